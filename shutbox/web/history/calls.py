"""What History shows. All but the list of matches comes from the running totals."""

from shutbox.formats.people import StoredPeople
from shutbox.web.history.dice_check import DiceCheck, dice_check
from shutbox.web.history.entry import HistoryEntry, solve_for_score
from shutbox.web.history.matches import MatchSummary, match_summary
from shutbox.web.history.player import PlayerOverview, player_overview
from shutbox.web.history.progress import BakedRulesOfThumb, Progress, progress_view
from shutbox.web.history.table import RankBy, RankedTable, ranked_table
from shutbox.web.history.tally import Tally, rules_with_id, with_merges


def overview(
    totals: Tally, people: StoredPeople, latest: Tally, player: str, rules: str
) -> PlayerOverview | None:
    """Of one player under one set of turn rules. Where they are "", `latest` decides."""
    return player_overview(
        with_merges(totals, people), people, with_merges(latest, people), player, rules
    )


def given_away(
    totals: Tally, people: StoredPeople, player: str, rules: str, baked: BakedRulesOfThumb
) -> Progress | None:
    """What that player's choices cost. None until a big box is solved."""
    if solve_more(rules) < 1:
        return None
    return progress_view(with_merges(totals, people), rules, player, baked)


def solve_more(rules: str) -> float:
    """A slice of the work behind a big box's progress. Returns the share that is done."""
    return solve_for_score(rules_with_id(rules))


def table(
    totals: Tally,
    period: Tally | None,
    people: StoredPeople,
    game: str,
    person: str,
    by: RankBy = "wins",
) -> RankedTable:
    """`period` holds the totals of the period on show, or is None for all time.

    `game` is "" for all games, and `person` is whoever's record is open.
    """
    shown = totals if period is None else period
    return ranked_table(
        with_merges(totals, people), with_merges(shown, people), people, game, person, by
    )


def dice(totals: Tally) -> DiceCheck:
    return dice_check(totals)


def summaries(entries: list[HistoryEntry], people: StoredPeople) -> list[MatchSummary]:
    return [match_summary(entry, people) for entry in entries]
