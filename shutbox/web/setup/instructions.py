"""Any mix of rules as a handful of plain sentences.

They are a table, and not code, so that rules/my-box/ can pick from the same ones without Python.
"""

from typing import TypedDict

from shutbox.formats.links import fields_of
from shutbox.formats.setup import Setup
from shutbox.game.rules import Format, Rules
from shutbox.language.messages import plural, tr
from shutbox.variants.length import MOST_ROUNDS
from shutbox.web.words import sentences

_SMALL = "1 2 3 4 5 6"
_BY_SCORE = "rounds tournament to-limit"


class Sentence(TypedDict):
    text: str
    """It may name any setting, such as {limit}."""
    when: dict[str, list[str]]
    unless: dict[str, list[str]]
    """Both give values as a link writes them. Every field of `when` must fit, and none of these."""


def how_to_play(rules: Rules, format: Format) -> list[str]:
    fields = fields_of(Setup(rules, format))
    spaced = {name: text.replace(",", ", ") for name, text in fields.items()}

    def applies(sentence: Sentence) -> bool:
        is_ruled_out = any(fields[name] in texts for name, texts in sentence["unless"].items())
        return not is_ruled_out and all(
            fields[name] in texts for name, texts in sentence["when"].items()
        )

    return [
        sentences(*(each["text"].format(**spaced) for each in step if applies(each)))
        for step in steps()
    ]


def steps() -> list[list[Sentence]]:
    return [_starting(), _shutting(), _dice(), _scoring(), _winning()]


def _say(text: str, **conditions: str) -> Sentence:
    """Each condition lists values, or after "not" the values that rule the sentence out."""
    words = {name: texts.split() for name, texts in conditions.items()}
    return {
        "text": text,
        "when": {name: each for name, each in words.items() if each[0] != "not"},
        "unless": {name: each[1:] for name, each in words.items() if each[0] == "not"},
    }


def _starting() -> list[Sentence]:
    return [
        _say(tr("Start with the tiles from 1 to {tiles} standing."), rows="1", start="all"),
        _say(tr("Start with only these tiles standing: {start}."), start="not all"),
        _say(
            tr(
                "Start with both rows standing. "
                "A back tile goes down only after the one in front of it, or with it."
            ),
            rows="2",
        ),
        _say(tr("Everyone has their own row, and the dice pass after every roll."), passing="roll"),
    ]


def _shutting() -> list[Sentence]:
    return [
        _say(
            tr("Roll, and shut any open tiles that add up to the roll."),
            style="classic",
            max_tiles="any",
        ),
        _say(tr("Roll, and shut up to three open tiles that add up to the roll."), max_tiles="3"),
        _say(tr("Roll, and shut one or two open tiles that add up to the roll."), max_tiles="2"),
        _say(tr("Roll, and shut the one tile that matches the total."), max_tiles="1"),
        _say(tr("Roll, and shut one tile: the total, or the number on either die."), style="thai"),
        _say(
            tr("Roll, and shut the total, the number on either die, or the numbers on both."),
            style="young",
        ),
        _say(
            tr(
                "Roll, and shut the total or the numbers on both dice. "
                "A double shuts only the total."
            ),
            style="exact",
        ),
        _say(
            tr(
                "Roll, and shut the total, the numbers on both dice, "
                "or one die taken from the other."
            ),
            style="difference",
        ),
        _say(
            tr("Roll, multiply the dice, and shut any open tiles that add up to the answer."),
            style="product",
        ),
        _say(tr("Then roll again."), passing="turn"),
        _say(tr("Your first move must include the {first_tile}."), first_tile="not any"),
    ]


def _dice() -> list[Sentence]:
    large = f"not {_SMALL}"
    return [
        _say(
            tr("Once every tile above 6 is shut, you may roll one die instead of two."),
            one_die="high-down",
            tiles=large,
        ),
        _say(tr("You may roll one die or two."), one_die="high-down", tiles=_SMALL),
        _say(
            tr("Once every tile above 6 is shut, roll just one die."),
            one_die="high-down-must",
            tiles=large,
        ),
        _say(tr("Always roll just one die."), one_die="high-down-must", tiles=_SMALL),
        _say(tr("Always roll just one die."), one_die="always"),
        _say(
            tr("When the tiles showing add up to 6 or less, you may roll one die instead of two."),
            one_die="total-six-may",
        ),
        _say(
            tr("When the tiles showing add up to 6 or less, roll just one die."),
            one_die="total-six",
        ),
        _say(tr("Roll two dice, or just one when only the 1 is left."), one_die="last-one"),
        _say(tr("Always roll both dice."), one_die="never"),
    ]


def _scoring() -> list[Sentence]:
    return [
        _say(tr("When no open tiles fit the roll, your turn is over.")),
        _say(tr("Two dice that make {unlucky} end it too."), unlucky="not none"),
        _say(tr("Add up what is left: that is your score."), scoring="golf", length=_BY_SCORE),
        _say(tr("Tiles in the front row count double."), rows="2", length=_BY_SCORE),
        _say(
            tr("Count the tiles that are left: that is your score."),
            scoring="missionary",
            length=_BY_SCORE,
        ),
        _say(
            tr("Read what is left as one number, so that 1, 2 and 5 score 125."),
            scoring="digital",
            length=_BY_SCORE,
        ),
        _say(tr("Add up the tiles that you shut: that is your score."), length="race"),
    ]


def _winning() -> list[Sentence]:
    over_rounds = [
        _say(
            plural(
                rounds,
                "The lowest total over {count} round wins.",
                "The lowest total over {count} rounds wins.",
            ),
            rounds=str(rounds),
        )
        for rounds in range(2, MOST_ROUNDS + 1)
    ]
    return [
        _say(tr("Take one turn each, and the lowest score wins."), length="rounds", rounds="1"),
        *over_rounds,
        _say(
            tr("When your total reaches {limit}, you are out. The last one left wins."),
            length="tournament",
        ),
        _say(tr("Keep taking turns. The first to shut every tile wins."), length="first-to-shut"),
        _say(
            tr("When anyone’s total reaches {limit}, finish the round. The lowest total wins."),
            length="to-limit",
        ),
        _say(
            tr("When anyone’s total reaches {limit}, finish the round. The highest total wins."),
            length="race",
        ),
        _say(
            tr("Shut every tile and you win on the spot."),
            shut_wins="yes",
            length="not first-to-shut",
        ),
        _say(tr("A shut box doesn’t end the game."), shut_wins="no"),
        _say(tr("It doubles the other scores of that round."), shut_doubles="yes"),
    ]
