"""The turn part of a view: the box, each choice and its odds. It knows nothing of the scores."""

from typing import NamedTuple

from shutbox.game.tiles import Mask, tiles_of
from shutbox.language.messages import all_of, plural, tr, tr_later
from shutbox.variants.kit import Roll
from shutbox.web.play import narration
from shutbox.web.play.box import box_view, number_sentence
from shutbox.web.play.ranking import Ranking
from shutbox.web.shapes import Move, Outlook, Pick, TurnPart
from shutbox.web.words import Who, capital, move_label, sentences

_WINNING_MOVE_DIFFERS = tr_later(
    "The move that wins most often here isn’t the one that scores lowest."
)
_WINNING_DICE_DIFFER = tr_later(
    "The dice that win most often here aren’t the ones that score lowest."
)
_ADVICE = {
    "score": tr_later("Shut {tiles}: it gives you the lowest average."),
    "shut": tr_later("Shut {tiles}: it gives you the best chance to shut the box."),
    "win": tr_later("Shut {tiles}: it gives you the best chance to win."),
}
_RACE_ADVICE = tr_later("Shut {tiles}: it gives you the most points on average.")


class TurnViewer(NamedTuple):
    """Shows any position and roll of one seat's turn."""

    ranking: Ranking
    who: Who
    sums: bool = True
    kind: str = "person"
    """The kind of seat. Only a person is told what to do."""
    dice_will_pass: bool = False
    is_race: bool = False

    def at_rest(self, position: Mask) -> TurnPart:
        """The tiles, with no roll and nothing to choose."""
        return self._without_choices(position, ())

    def before_roll(self, position: Mask) -> TurnPart:
        """It has no message, as what is said before a roll depends on the match."""
        part = self._without_choices(position, ())
        part["dice"] = self.ranking.dice(position)
        part["shutting"] = narration.shutting_roll(self.ranking.board, position, self.sums)
        if self.kind != "gentle" and self.ranking.winning_differs(position, ()):
            part["note"] = tr(_WINNING_DICE_DIFFER)
        return part

    def after_roll(self, position: Mask, roll: Roll) -> TurnPart:
        """The moves on offer. With none, the turn is over: the roll is dead or the box is shut."""
        part = self._without_choices(position, roll)
        part["comment"] = self._comment(position, roll)
        part["message"] = sentences(self._rolled(roll), part["comment"])
        if not self.ranking.board.moves(position, roll):
            part["phase"] = "turn-over"
            part["ending"] = "dead" if position else "shut"
            return part
        part["phase"], part["moves"] = "choose", self._moves(position, roll)
        if self.kind != "gentle" and self.ranking.winning_differs(position, roll):
            part["note"] = tr(_WINNING_MOVE_DIFFERS)
        return part

    def _comment(self, position: Mask, roll: Roll) -> str:
        board = self.ranking.board
        if not position:
            return ""
        if not board.moves(position, roll):
            why = narration.why_dead(board, position, roll, self.sums)
            return sentences(why, narration.scoring_note(board))
        if self.kind != "person":
            return ""
        return narration.what_to_shut(board, position, roll, self.sums)

    def _rolled(self, roll: Roll) -> str:
        return narration.rolled(self.who, all_of(roll))

    def _without_choices(self, position: Mask, roll: Roll) -> TurnPart:
        return TurnPart(
            **box_view(self.ranking.board, position, roll, self.sums),
            position=position,
            phase="roll",
            message="",
            comment="",
            moves=[],
            dice=[],
            note="",
            shutting="",
            standing=narration.still_open(self.ranking.board, position),
            ending="",
        )

    def _moves(self, position: Mask, roll: Roll) -> list[Move]:
        goal = self.ranking.deciding_goal(position, roll)
        return [
            {
                "pick": self._pick(roll, move, goal),
                "then": self._outlook(position ^ move, odds),
                "best": best,
            }
            for move, (odds, best) in self.ranking.moves(position, roll).items()
        ]

    def _pick(self, roll: Roll, move: Mask, goal: str) -> Pick:
        board, tiles = self.ranking.board, list(tiles_of(move))
        label = move_label(board, move)
        if self.kind == "person":
            workings = board.recipe.demand(roll).workings
            used = [number_sentence(working, made) for working, made in workings if tiles == [made]]
            picked = sentences(
                *used, plural(len(tiles), "{tiles} down.", "{tiles} down.", tiles=capital(label))
            )
        else:
            picked = sentences(self._rolled(roll), tr("Shutting {tiles}.", tiles=label))
        advice = _RACE_ADVICE if self.is_race and goal == "score" else _ADVICE.get(goal, "")
        advised = tr(advice, tiles=label)
        return {"tiles": tiles, "label": label, "picked": picked, "advised": advised}

    def _outlook(self, position: Mask, odds: list[str]) -> Outlook:
        ranking = self.ranking
        passes = self.dice_will_pass and bool(position)
        dice = [] if passes else ranking.dice(position)
        advises_dice = bool(ranking.goal) and len(dice) > 1
        shutting = "" if passes else narration.shutting_roll(ranking.board, position, self.sums)
        return {
            "position": position,
            "odds": odds,
            "dice": dice,
            "passes": passes,
            "advised": narration.then_roll(dice[0]["count"]) if advises_dice else "",
            "note": tr(_WINNING_DICE_DIFFER) if ranking.winning_differs(position, ()) else "",
            "shutting": shutting,
        }
