"""Every setting, in the order that they are applied. A variant can override only later ones."""

from shutbox.variants import (
    aids,
    first_tile,
    length,
    max_tiles,
    one_die,
    passing,
    rows,
    scoring,
    shutting,
    size,
    start,
    style,
    unlucky,
)

TURN_SETTINGS = (
    rows.ROWS,
    size.TILES,
    style.STYLE,
    one_die.ONE_DIE,
    max_tiles.MAX_TILES,
    scoring.SCORING,
    start.START,
    first_tile.FIRST_TILE,
    unlucky.UNLUCKY,
)
MATCH_SETTINGS = (
    length.LENGTH,
    length.ROUNDS,
    length.LIMIT,
    shutting.SHUT_DOUBLES,
    shutting.SHUT_WINS,
    passing.PASSING,
)
AID_SETTINGS = (aids.GOAL, aids.SUMS, aids.GREYING, aids.HINTS)
SETTINGS = {setting.field: setting for setting in (*TURN_SETTINGS, *MATCH_SETTINGS, *AID_SETTINGS)}
