"""Matches for tests: scripted ones, and seeded random ones."""

import json
from itertools import product

from shutbox import Format, Match, Rules
from shutbox.formats.record import VERSION, Action, Record, parse_action
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup, seat_to_json
from shutbox.game.tiles import tiles_of
from shutbox.web.api import handle

EVERY_RULES = list(
    dict.fromkeys(
        Rules(*each)
        for each in product(
            (9, 10, 12),
            ("classic", "thai", "young"),
            ("high-down", "never", "total-six"),
            (None, 2),
            ("golf", "missionary", "digital"),
        )
    )
)
"""Every mix of turn rules that the first release offered."""
EVERY_FORMAT = [
    *(Format(rounds=rounds, shut_wins=wins) for rounds in (1, 3) for wins in (True, False)),
    *(Format(length="tournament", shut_wins=wins) for wins in (True, False)),
    Format(length="first-to-shut"),
    *(Format(length="to-limit", shut_wins=wins) for wins in (True, False)),
    *(Format(length="race", limit=100, shut_wins=wins) for wins in (True, False)),
    Format(rounds=2, shut_doubles=True),
    Format(length="tournament", shut_doubles=True),
    Format(passing="roll"),
    Format(length="tournament", shut_wins=False, passing="roll"),
]
"""A race needs Golf scoring on one row: see `can_be_played`."""

ALONE = (Seat(),)
TURNS = {
    0: "r45 s9 r44 s8 r34 s7 r56 s5+6 r46 s1+2+3+4",
    8: "r45 s9 r65 s3+8 r34 s7 r46 s4+6 r22",
    24: "r66 s3+9 r45 s1+8 r12",
    43: "r11 s2 r11",
}
"""A standard turn for each of these scores."""


def play(match, *turns):
    """Each turn is a score from TURNS, or a log."""
    for token in " ".join(TURNS.get(turn, turn) for turn in turns).split():
        match = parse_action(token).applied_to(match)
    return match


def scripted(*turns, seats=1, **setup):
    log = tuple(map(parse_action, " ".join(TURNS.get(turn, turn) for turn in turns).split()))
    people = (Seat(),) * seats if isinstance(seats, int) else seats
    return Record("scripted", 1_700_000_000, Setup(seats=people, **setup), log)


def can_be_played(rules, format):
    return format.length != "race" or (rules.scoring == "golf" and rules.rows == 1)


def random_action(match, random):
    board, position = match.board, match.position
    if roll := match.unplayed_roll:
        return Action("shut", tiles_of(random.choice(board.moves(position, roll))))
    count = random.choice(board.dice(position))
    return Action("roll", tuple(random.randint(1, 6) for _ in range(count)))


def random_score(match, random):
    """For `random_record` on the score pad."""
    return Action("score", (random.choice(match.board.scores),))


def random_record(setup, random, choose=random_action, most_actions=400):
    match, log = setup.start(), []
    while not match.over and len(log) < most_actions:
        log.append(choose(match, random))
        match = log[-1].applied_to(match)
    return Record(
        f"{random.getrandbits(96):024x}",
        random.randint(1_700_000_000, 1_790_000_000),
        setup,
        tuple(log),
    )


def call(name, attachment=None, **arguments):
    """The engine, as the page reaches it."""
    reply = json.loads(handle(json.dumps({"call": name, **arguments}), attachment))
    return reply.get("result", reply)


def act(record, *actions, seen=0, **more):
    return call("play.act", record=record.to_json(), seen=seen, actions=actions, **more)


def page_action(action):
    """A roll, a move or a score from a log, as the page sends it."""
    if action.kind == "score":
        return {"do": "score", "score": action.numbers[0]}
    field = {"roll": "dice", "shut": "tiles"}[action.kind]
    return {"do": action.kind, field: list(action.numbers)}


def rewritten(stored):
    """A record of any version, as it is written now: only its version changes."""
    return stored | {"version": VERSION}


def choice(rules="", way="link", rounds=None, seats=ALONE, dice="site"):
    stored = [seat_to_json(seat) for seat in seats]
    return {"way": way, "rules": rules, "rounds": rounds, "seats": stored, "dice": dice}


def starting(rules="", **more):
    """The page's action that starts a match."""
    return {"do": "start", "id": "next", "started": 1, "choice": choice(rules, **more)}


def view_of(record, seen=99):
    """On a small box, later seats are solved first, so that no test depends on an earlier one."""
    view = act(record, seen=seen)["view"]
    if view["solving"] and not record.setup.start().board.is_big:
        solve_fully(record)
        return act(record, seen=seen)["view"]
    return view


def start(seats=2, rules=None, **format):
    return Match.start(rules or Rules(), Format(**format), [""] * seats)


def on_the_pad(*scores, seats=2, rules=None, **format):
    """A record of whole scores, in the order of play."""
    log = (f"p{score}" for score in scores)
    return scripted(*log, seats=seats, rules=rules or Rules(), format=Format(**format), dice="pad")


def solve_fully(record):
    while call("play.solve_more", record=record.to_json()) < 1:
        pass
