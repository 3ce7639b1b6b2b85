"""The sentences that tell what a roll asks for, and what just happened in a match."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from shutbox.formats.record import Played, Record
from shutbox.game.board import Board
from shutbox.game.dice import ROLLS
from shutbox.game.games import game_key, game_name
from shutbox.game.match import Match
from shutbox.game.rules import Format
from shutbox.game.standings import Turn, points_by_seat
from shutbox.game.tiles import Mask, tiles_of
from shutbox.language.messages import all_of, any_of, plural, tr
from shutbox.variants.kit import Roll
from shutbox.web.words import Who, move_label, sentences


class TurnEnd(NamedTuple):
    title: str
    sentence: str


def match_name(record: Record, beside_round: bool = False) -> str:
    if record.day:
        return day_name(record.day.number)
    rules, format = record.setup.rules, record.setup.format
    plain = format.rounds > 1 and format == Format(rounds=format.rounds, shut_wins=False)
    if beside_round and plain and not game_key(rules, format):
        format = Format()  # "Round 1 of 3" gives the length.
    name = game_name(rules, format)
    return tr("Challenge: {game}", game=name) if record.friend else name


def day_name(number: int | str) -> str:
    return tr("Box {number}", number=number)


def rolled(who: Who, faces: str) -> str:
    return who.says(
        tr("You rolled {faces}."),
        tr("{name} rolled {faces}."),
        tr("The computer rolled {faces}."),
        faces=faces,
    )


def what_to_shut(board: Board, position: Mask, roll: Roll, sums: bool = True) -> str:
    demand = board.recipe.demand(roll)
    if demand.total and sums:
        return sentences(
            tr("Shut tiles that make {total}.", total=demand.total), ban_on(board, position, roll)
        )
    if demand.total:
        return sentences(
            tr("Which tiles make {working}?", working=demand.working), ban_on(board, position, roll)
        )
    if not sums:
        return tr("Which tiles can you shut?")
    moves = [tiles_of(move) for move in sorted(board.moves(position, roll))]
    return one_of_these([move[0] for move in moves if len(move) == 1], max(moves, key=len))


def one_of_these(singles: Sequence[int], longest: Sequence[int]) -> str:
    """For the styles in which a roll shuts one of several single tiles, or else one pair."""
    if len(longest) == 1:
        return tr("Shut {tiles}.", tiles=any_of(singles))
    pair = {"first": longest[0], "second": longest[1]}
    if not singles:
        return tr("Shut both {first} and {second}.", **pair)
    return tr("Shut {tiles}, or both {first} and {second}.", tiles=any_of(singles), **pair)


def then_roll(dice: int) -> str:
    return tr("Then roll one die.") if dice == 1 else tr("Then roll two dice.")


def ban_on(board: Board, position: Mask, roll: Roll) -> str:
    """The rule, if any, that forbids a move which would otherwise fit this roll."""
    return next(iter(board.banned(position, roll).values()), "")


def why_dead(board: Board, position: Mask, roll: Roll, sums: bool = True) -> str:
    if ban := ban_on(board, position, roll):
        return ban
    demand = board.recipe.demand(roll)
    if not demand.total:
        return _none_open(demand.sets)
    target = demand.total if sums else demand.working
    some_are_covered = len(board.showing(position)) < position.bit_count()
    if some_are_covered:
        return tr("No tiles within reach make {target}.", target=target)
    return tr("No open tiles make {target}.", target=target)


def _none_open(sets: Sequence[tuple[int, ...]]) -> str:
    singles = [tiles[0] for tiles in sets if len(tiles) == 1]
    pairs = [tiles for tiles in sets if len(tiles) > 1 and set(tiles).isdisjoint(singles)]
    numbers = any_of(singles)
    if pairs:
        return tr(
            "There is no open {numbers}, and {pair} aren’t both open.",
            numbers=numbers,
            pair=all_of(pairs[0]),
        )
    return tr("There is no open {numbers}.", numbers=numbers)


def still_open(board: Board, position: Mask) -> str:
    tiles = move_label(board, position)
    return tr("Still open: {tiles}.", tiles=tiles) if position else ""


@lru_cache(maxsize=1024)
def _rolls_that_shut(board: Board, position: Mask) -> list[Roll]:
    rolls = [roll for count in board.dice(position) for roll in ROLLS[count]]
    return [roll for roll in rolls if position in board.moves(position, roll)]


def shutting_roll(board: Board, position: Mask, sums: bool) -> str:
    """What the next roll must be to shut the box, or "" if none can."""
    rolls = _rolls_that_shut(board, position)
    if not rolls:
        return ""
    if not sums:
        return tr("One good roll could shut the box!")
    numbers = [tile.number for tile in board.open_tiles(position)]
    total = sum(numbers)
    if len(numbers) > 1 and not board.recipe.demand(rolls[0]).total:
        return tr("Dice showing {numbers} shut the box!", numbers=all_of(numbers))
    if board.recipe.adds_the_dice:
        return tr("A roll of {total} shuts the box!", total=total)
    return tr("Make {total} with the dice to shut the box!", total=total)


def scoring_note(board: Board) -> str:
    """Why a score is more than the sum of the tiles that are left, on a box where it can be."""
    front_counts_double = any(tile.weight == 2 for tile in board.tiles.values())
    return tr("Tiles in the front row count double.") if front_counts_double else ""


def points_of(match: Match, turn: Turn) -> int:
    """Before anything that the rest of the round does to them."""
    return points_by_seat(match.recipe, match.board.full_score, [turn])[turn.seat]


def turn_end(match: Match, turn: Turn, who: Who) -> TurnEnd:
    return scored(match, who, str(points_of(match, turn))) if turn.score else shut_the_box(who)


def shut_the_box(who: Who) -> TurnEnd:
    cheer = who.says(
        tr("You shut the box!"), tr("{name} shut the box!"), tr("The computer shut the box!")
    )
    return TurnEnd(cheer, cheer)


def scored(match: Match, who: Who, points: str) -> TurnEnd:
    if match.recipe.must_shut:
        return TurnEnd(tr("Not this time"), tr("Not this time."))
    return TurnEnd(
        who.says(
            tr("You scored {points}"),
            tr("{name} scored {points}"),
            tr("The computer scored {points}"),
            points=points,
        ),
        who.says(
            tr("You scored {points}."),
            tr("{name} scored {points}."),
            tr("The computer scored {points}."),
            points=points,
        ),
    )


def ask_for_score(who: Who) -> TurnEnd:
    return TurnEnd(
        who.says(tr("What did you score?"), tr("What did {name} score?")),
        tr("Work out the score from the tiles that are left."),
    )


def round_news(played: Played, cast: Sequence[Who]) -> str:
    """What the last turn meant for a match that goes on: who was doubled, went out or tied."""
    standings, last = played.match.standings, played.turns[-1]
    turns = [turn for turn in played.turns[-len(cast) :] if turn.round == last.round]
    doubled = _doubling(played.match, turns)
    if standings.round == last.round:
        return doubled
    if standings.first_tie_break:
        return sentences(doubled, _tied([cast[seat] for seat in standings.contenders]))
    not_put_out = {*standings.contenders, *standings.departed}
    out = [cast[turn.seat] for turn in turns if turn.seat not in not_put_out]
    return sentences(
        doubled,
        *(
            who.says(tr("You are out."), tr("{name} is out."), tr("The computer is out."))
            for who in out
        ),
    )


def _doubling(match: Match, turns: Sequence[Turn]) -> str:
    last = turns[-1]
    points = points_by_seat(match.recipe, match.board.full_score, turns)[last.seat]
    if points != points_of(match, last):
        return tr("Doubled, that is {points}.", points=points)
    if not last.score and match.recipe.points_can_change and len(match.names) > 1:
        return tr("The other scores in this round count double.")
    return ""


def _tied(tied: Sequence[Who]) -> str:
    names = all_of(who.label for who in tied if not (who.you or who.the_computer))
    has_you, has_computer = any(who.you for who in tied), any(who.the_computer for who in tied)
    if has_you and has_computer:
        return tr("It’s a tie: you play on against the computer.")
    if has_you:
        return tr("It’s a tie: you play on against {names}.", names=names)
    if has_computer:
        return tr("It’s a tie: the computer plays on against {names}.", names=names)
    return tr("It’s a tie: {names} play on.", names=names)


def who_left(played: Played, cast: Sequence[Who]) -> str:
    """News of a player who has just left, if that was the last thing to happen."""
    log = played.record.log
    if not log or log[-1].kind != "leave":
        return ""
    who = cast[played.match.standings.departed[-1]]
    return who.says(
        tr("You have left the match."),
        tr("{name} has left the match."),
        tr("The computer has left the match."),
    )


def won_by_shutting(match: Match) -> bool:
    last = match.standings.last
    return match.recipe.shut_wins and last is not None and not last.score


def shut_to_finish(match: Match) -> bool:
    """Whether the winner's shut box is the whole story: it won at once, or was their one turn."""
    one_turn = match.standings.round == 1 and match.recipe.counts == "total"
    turns = match.standings.this_round
    shut = any(turn.seat == match.winner and not turn.score for turn in turns)
    return won_by_shutting(match) or (one_turn and shut)


def headline(played: Played, cast: Sequence[Who]) -> str:
    """The result in a few words, once nobody present has a turn to play."""
    match = played.match
    if match.winner is None:
        return tr("No winner")
    winner, rounds = cast[match.winner], match.standings.round
    if played.absent:
        return winner.says(tr("You lead, for now"), tr("{name} leads, for now"))
    if len(cast) > 1:
        return winner.says(tr("You win!"), tr("{name} wins!"), tr("The computer wins!"))
    if shut_to_finish(match):
        return shut_the_box(winner).title
    if match.recipe.counts == "lasted":
        return plural(rounds, "Out after {count} round", "Out after {count} rounds")
    if match.recipe.counts == "taken":
        return plural(rounds, "Home in {count} round", "Home in {count} rounds")
    return tr("Final score: {total}", total=match.totals[0])
