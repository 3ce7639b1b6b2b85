"""Everything the page needs to draw a match and take the next tap: a turn part and a match part."""

from collections.abc import Sequence

from shutbox.analysis.computer import intention
from shutbox.analysis.readiness import odds_are_ready
from shutbox.analysis.winning import can_play_to_win, goal_in_force, is_settled, plan_for
from shutbox.formats.record import Played
from shutbox.formats.setup import Setup
from shutbox.game.match import Match
from shutbox.game.prospects import is_decided
from shutbox.game.rules import recipe_of
from shutbox.game.tiles import tiles_of
from shutbox.language.messages import tr, tr_later
from shutbox.web.play import narration
from shutbox.web.play.match_part import match_part
from shutbox.web.play.outcome import who_won
from shutbox.web.play.ranking import Ranking
from shutbox.web.play.result import result_view
from shutbox.web.play.turn_part import TurnViewer
from shutbox.web.shapes import ComputerPlan, TurnPart, View
from shutbox.web.words import Who, cast_of, measure, sentences

SHOW_THE_SCORE = tr_later("Show the score")

_RANKED = {
    "score": tr_later("Ranked for the lowest average."),
    "shut": tr_later("Ranked for the best chance to shut the box."),
    "win": tr_later("Ranked for the best chance to win."),
}
_RANKED_IN_A_RACE = tr_later("Ranked for the most points on average.")


def game_view(played: Played, seen: int, cast: Sequence[Who] = ()) -> View:
    """A finished turn stays on show until `seen` counts it, or the next action."""
    setup = played.record.setup
    cast = cast or cast_of(setup.seats)
    ready = _is_ready(played.match, setup)
    unseen = played.just_ended and len(played.turns) > seen and setup.dice != "pad"
    if unseen and _score_was_left_to_player(played):
        return _asking_for_score(played, cast, ready)
    if played.match.over:
        return _match_over(played, cast, ready)
    if unseen:
        return _turn_over(played, cast, ready)
    return _in_play(played, cast, ready)


def _is_ready(match: Match, setup: Setup) -> bool:
    """A small box waits only for a chance of winning, and only if something would use it."""
    uses_odds = setup.dice != "pad" and (setup.hints or setup.seats[match.seat].is_computer)
    return odds_are_ready(match) if uses_odds or match.board.is_big else True


def leaves_score_to_players(setup: Setup) -> bool:
    """Whether those who add up their own dice add up their own scores too."""
    in_a_room = any(seat.kind == "remote" for seat in setup.seats)
    keeps_score = not recipe_of(setup.format).must_shut
    return not setup.sums and keeps_score and setup.dice != "pad" and not in_a_room


def _score_was_left_to_player(played: Played) -> bool:
    setup = played.record.setup
    if not (played.just_ended and leaves_score_to_players(setup)):
        return False
    turn = played.turns[-1]
    return turn.score > 0 and setup.seats[turn.seat].kind == "person"


def _in_play(played: Played, cast: Sequence[Who], ready: bool) -> View:
    match, setup = played.match, played.record.setup
    who, seat, roll = cast[match.seat], setup.seats[match.seat], match.unplayed_roll
    gives_odds = ready and setup.hints and setup.dice != "pad"
    ranking = _ranking(played) if gives_odds else Ranking(match.board)
    is_race = match.recipe.highest_wins
    viewer = TurnViewer(ranking, who, setup.sums, seat.kind, match.dice_will_pass, is_race)
    if setup.dice == "pad":
        turn = viewer.at_rest(match.position)
        turn["phase"], turn["message"] = "choose", _pad_prompt(played, cast)
    elif roll:
        turn = viewer.after_roll(match.position, roll)
    else:
        turn = viewer.before_roll(match.position)
        turn["message"] = sentences(_news(played, cast), _roll_prompt(played, who))
    view = View(**turn, **match_part(played, cast, ready, match.seat, match.standings.round))
    view["first_turn"] = not played.turns and match.seat == 0
    view["title"] = who.says(tr("Your turn"), tr("{name}’s turn"), tr("The computer’s turn"))
    if seat.kind == "person" and setup.dice != "pad":
        view["tip"] = _tip(match, setup)
    if gives_odds:
        view["columns"] = [measure(goal, is_race) for goal in ranking.plans]
        view["basis"] = _basis(played, ranking)
    if seat.is_computer and ready:
        view["computer"] = _computer_plan(match, setup, who)
    return view


def _ranking(played: Played) -> Ranking:
    match, goal_setting = played.match, played.record.setup.goal
    if played.absent:
        return Ranking.of(match.rules, "shut" if match.recipe.must_shut else "score")
    contested = can_play_to_win(match) and not is_settled(match)
    winning_plan = plan_for(match, "win") if contested else None
    return Ranking.of(match.rules, goal_in_force(match, goal_setting), winning_plan)


def _basis(played: Played, ranking: Ranking) -> str:
    match, caveat = played.match, ""
    if can_play_to_win(match) and not played.absent:
        caveat = "" if "win" in ranking.plans else tr("Winning no longer depends on this turn.")
    elif len(match.names) > 1:
        caveat = tr("These odds are for your own turn, not for winning.")
    for_points = match.recipe.highest_wins and ranking.goal == "score"
    ranked = tr(_RANKED_IN_A_RACE if for_points else _RANKED[ranking.goal])
    return sentences(
        ranked, tr("★ marks the best. Each column assumes the best play for it."), caveat
    )


def _computer_plan(match: Match, setup: Setup, who: Who) -> ComputerPlan:
    gentle = setup.seats[match.seat].kind == "gentle"
    move, dice = intention(match, goal_in_force(match, setup.goal), gentle)
    if dice == 1:
        named = tr("Roll one die for {name} and tap in the result.")
        asks = who.says("", named, tr("Roll one die for the computer and tap in the result."))
    else:
        named = tr("Roll two dice for {name} and tap in the result.")
        asks = who.says("", named, tr("Roll two dice for the computer and tap in the result."))
    return {
        "tiles": list(tiles_of(move)),
        "dice": dice,
        "asks": asks if dice else "",
        "hurries": len(match.names) > 1 and is_decided(match),
    }


def _tip(match: Match, setup: Setup) -> str:
    if match.dice_will_pass:
        return tr("Pass the dice, or tap a tile to change your mind.")
    if setup.dice == "own":
        return tr("Tap in the next roll, or tap a tile to change your mind.")
    return tr("Roll again, or tap a tile to change your mind.")


def _news(played: Played, cast: Sequence[Who]) -> str:
    """What has happened that no screen has told yet."""
    if _score_was_left_to_player(played):
        return _last_turn_told(played, cast)
    return narration.who_left(played, cast)


def _last_turn_told(played: Played, cast: Sequence[Who]) -> str:
    turn = played.turns[-1]
    told = narration.turn_end(played.match, turn, cast[turn.seat]).sentence
    return sentences(told, narration.round_news(played, cast))


def _pad_prompt(played: Played, cast: Sequence[Who]) -> str:
    ask = cast[played.match.seat].says(
        tr("Tap the tiles you left standing, or type your score."),
        tr("Tap the tiles {name} left standing, or type the score."),
    )
    news = _last_turn_told(played, cast) if played.just_ended else narration.who_left(played, cast)
    return sentences(news, ask)


def _roll_prompt(played: Played, who: Who) -> str:
    record = played.record
    if record.setup.dice == "own":
        return who.says(
            tr("Roll your dice, then tap the number on each one."),
            tr("Roll the dice for {name}, then tap the number on each one."),
            tr("Roll the dice for the computer, then tap the number on each one."),
        )
    if record.setup.seats[played.match.seat].kind != "person":
        return who.says(
            tr("You are about to roll."),
            tr("{name} is about to roll."),
            tr("The computer is about to roll."),
        )
    if record.day and not record.log:
        return tr("Five rounds, on the same dice as everyone else. Your first try counts.")
    if who.you and not record.log:
        return tr("Roll the dice, then tap tiles to match. Try to shut them all.")
    return who.says(tr("Your turn. Roll the dice."), tr("{name}’s turn. Roll the dice."))


def _last_turn_part(played: Played, cast: Sequence[Who]) -> TurnPart:
    turn = played.turns[-1]
    viewer = TurnViewer(Ranking(played.match.board), cast[turn.seat], played.record.setup.sums)
    if turn.steps:
        return viewer.after_roll(turn.left_open, turn.steps[-1].roll)
    part = viewer.at_rest(turn.left_open)
    part["ending"] = "dead" if turn.score else "shut"
    return part


def _asking_for_score(played: Played, cast: Sequence[Who], ready: bool) -> View:
    """The match is shown as it stood before the last roll, so that nothing gives the score away."""
    record, turn = played.record, played.turns[-1]
    before = record._replace(log=record.log[:-1]).played()
    standing = match_part(before, cast, ready, turn.seat, turn.round)
    view = View(**_last_turn_part(played, cast), **standing)
    view["title"], view["sequel"] = narration.ask_for_score(cast[turn.seat])
    view["next_label"] = tr(SHOW_THE_SCORE)
    return view


def _turn_over(played: Played, cast: Sequence[Who], ready: bool) -> View:
    match, turn, seats = played.match, played.turns[-1], played.record.setup.seats
    standing = match_part(played, cast, ready, turn.seat, turn.round)
    view = View(**_last_turn_part(played, cast), **standing)
    view["title"] = narration.turn_end(match, turn, cast[turn.seat]).title
    up_next = (
        cast[match.seat].says(
            tr("You are next."), tr("{name} is next."), tr("The computer is next.")
        )
        if len(cast) > 1
        else ""
    )
    view["sequel"] = sentences(_last_turn_told(played, cast), up_next)
    view["moves_on"] = seats[turn.seat].is_computer and seats[match.seat].is_computer
    return view


def _match_over(played: Played, cast: Sequence[Who], ready: bool) -> View:
    match = played.match
    if played.just_ended:
        turn = played.turns[-1]
        part = _last_turn_part(played, cast)
        last_event = narration.turn_end(match, turn, cast[turn.seat]).sentence
    else:
        part = TurnViewer(Ranking(match.board), cast[match.seat]).at_rest(match.position)
        last_event = narration.who_left(played, cast)
    view = View(**part, **match_part(played, cast, ready, match.seat, match.standings.round))
    view["phase"], view["round"] = "match-over", ""
    view["title"] = narration.headline(played, cast)
    if match.winner is not None:
        view["colour"], view["picture"] = cast[match.winner].colour, cast[match.winner].picture
    view["sequel"] = sentences(last_event, who_won(played, cast))
    view["result"] = result_view(played, cast, ready)
    return view
