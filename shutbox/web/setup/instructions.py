"""“How to play”, written from the rules in force."""

from shutbox.game.board import board_of
from shutbox.game.rules import Format, Rules, recipe_of, settled
from shutbox.language.messages import number, plural, tr
from shutbox.variants import SETTINGS
from shutbox.web.words import sentences


def how_to_play(rules: Rules, format: Format) -> list[str]:
    """The usual steps. A setting that differs from the usual gives its own words instead."""
    board, recipe = board_of(rules), recipe_of(format)
    unusual = _unusual(rules)
    start = plural(
        len(board.tiles),
        "Start with {count} tile up, and roll the dice.",
        "Start with all {count} tiles up, and roll the dice.",
    )
    dice = tr("Once every tile above 6 is shut, you may roll one die instead of two.")
    if len(board.dice(board.start)) > 1:
        dice = tr("You may roll one die or two.")
    scoring = unusual.pop("scoring", tr("Add up what is left: that is your score."))
    if recipe.must_shut or recipe.highest_wins:
        scoring = ""
    start = unusual.pop("start", start)
    shutting = unusual.pop(
        "style", tr("Shut any open tiles that add up to the roll, then roll again.")
    )
    dice = unusual.pop("one_die", dice)
    return [
        start,
        shutting,
        *unusual.values(),
        dice,
        sentences(tr("When no open tiles fit the roll, your turn is over."), scoring),
        _winning(format),
    ]


def _unusual(rules: Rules) -> dict[str, str]:
    """By field, apart from the size of the box, which the first step gives."""
    return {
        field: sentences(
            tr(
                "{setting}: {choice}.", setting=tr(SETTINGS[field].legend), choice=tr(variant.label)
            ),
            tr(variant.line),
        )
        for field, variant in settled(rules).variants.items()
        if field != "tiles" and variant.value != SETTINGS[field].default
    }


def _winning(format: Format) -> str:
    recipe, variants = recipe_of(format), settled(format).variants
    told = [tr(variants["length"].line)]
    if recipe.counts == "total" and recipe.rounds == 1:
        told = [tr("The lowest score wins.")]
    elif recipe.counts == "total":
        told = [
            plural(
                recipe.rounds,
                "The lowest total over {count} round wins.",
                "The lowest total over {count} rounds wins.",
            )
        ]
    if recipe.has_limit:
        told.append(tr("The limit is {limit}.", limit=number(recipe.limit)))
    if recipe.shut_wins and not recipe.must_shut:
        told.append(tr("Shut every tile and you win on the spot."))
    if recipe.points_can_change:
        told.append(tr("A shut box doubles the other scores of its round."))
    if recipe.passes_each_roll:
        told.append(tr("Everyone has their own row, and the dice pass after every roll."))
    return sentences(*told)
