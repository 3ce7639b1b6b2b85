"""The JSON that the game page draws. The page's own types are generated from these."""

from typing import Literal, NotRequired, TypedDict

from shutbox.web.words import Mood

Phase = Literal["roll", "choose", "turn-over", "match-over"]
Actor = Literal["person", "computer", "remote"]
DiceSource = Literal["site", "own", "pad", "day", "challenge"]
SeatStatus = Literal["", "playing", "winner", "out", "left", "absent"]


class TileView(TypedDict):
    id: int
    number: int
    row: int
    cover: int
    name: str


class BoxView(TypedDict):
    """A position, and a roll if there is one."""

    tiles: list[TileView]
    open: list[int]
    roll: list[int]
    target: str
    """What stands large on the felt."""
    adds_up: bool
    """Whether picks are shown as a sum."""
    why: dict[str, str]
    """By tile id: what to say if that tile is tapped and is in no move."""
    misfit: str
    """For a tile that spoils the sum of those picked. The page fills {tile}, {sum} and {total}."""


class DiceOption(TypedDict):
    count: int
    label: str
    odds: list[str]
    best: list[bool]


class Pick(TypedDict):
    tiles: list[int]
    label: str
    picked: str
    advised: str


class Outlook(TypedDict):
    """Where a move leads."""

    position: int
    odds: list[str]
    dice: list[DiceOption]
    passes: bool
    """The dice go to somebody else."""
    advised: str
    note: str
    shutting: str
    """Which roll would then shut the box, if any would."""


class Move(TypedDict):
    pick: Pick
    then: Outlook
    best: list[bool]


class RoundScore(TypedDict):
    round: int
    name: str
    points: str


class ScoreRow(TypedDict):
    label: str
    colour: int
    picture: int | None
    is_person: bool
    status: SeatStatus
    note: str
    total: str
    tie_break: str
    """Their scores in any tie-breaks, which the total leaves out."""
    rounds: list[RoundScore]


class SideView(TypedDict):
    """One player's row on a four-sided box."""

    label: str
    colour: int
    open: list[int]
    note: str
    on_turn: bool


class Figure(TypedDict):
    label: str
    value: str


class Placing(Figure):
    seat: int
    colour: int
    tie_break: str
    """Their scores in any tie-breaks, which the value leaves out."""


class PersonalScore(TypedDict):
    key: str
    score: int


class Skill(TypedDict):
    line: str
    can_retry: bool
    """Whether the review has a choice to try again."""


class NextBox(TypedDict):
    text: str
    query: str


class Result(TypedDict):
    heading: str
    """The verdict."""
    mood: Mood
    figure: Figure | None
    lines: list[str]
    skill: Skill | None
    next_box: NextBox | None
    """To suggest, if this is the player's first shut box."""
    beside: list[Figure]
    table: list[Placing]
    marks: NotRequired[list[Figure]]
    """How each round of a day's box was played."""
    share: str
    link: str
    """The query to share it with."""
    personal: PersonalScore | None
    """To hold against the lowest that this device has seen for the same key."""


class ComputerPlan(TypedDict):
    tiles: list[int]
    dice: int
    asks: str
    hurries: bool
    """Whether the match is decided, so that this turn needs no watching."""


class TurnPart(BoxView):
    """What follows from the position and the roll, whatever the scores are."""

    position: int
    phase: Phase
    message: str
    comment: str
    """What the message says after naming the roll. It names nobody."""
    moves: list[Move]
    dice: list[DiceOption]
    note: str
    shutting: str
    """Before a roll: which one would shut the box, if any would."""
    standing: str
    """The open tiles in words, for a player who cannot see them."""
    ending: Literal["", "dead", "shut"]


class MatchPart(TypedDict):
    """Who is playing, how they stand, and what they play for."""

    game: str
    """The same for any two matches whose first turns read alike, but for the names."""
    same_again: bool
    """Whether "Play again" starts the same game, with everybody in the same seat."""
    first_turn: bool
    """Whether this is the match's first turn, and it is still in play."""
    may_be_faultless: bool
    """False once a baked first turn could not end "Perfectly played", after a slip or with help."""
    awaits_engine: bool
    """Set only in a baked view: the turn has ended, and the match has yet to take in its score."""
    actor: Actor
    entry: DiceSource
    name: str
    how_to_play: list[str]
    title: str
    colour: int
    picture: int | None
    for_children: bool
    round: str
    sequel: str
    """What follows the message when a turn ends."""
    next_label: str
    """For the button that leaves a finished turn."""
    need: str
    tip: str
    """What a newcomer is told once a move is picked."""
    columns: list[str]
    basis: str
    """What the odds assume."""
    help: bool
    greying: bool
    solving: bool
    """The odds are still to come."""
    under_way: bool
    can_take_back: bool
    computer: ComputerPlan | None
    only_computers: bool
    moves_on: bool
    scores: list[ScoreRow]
    totals: str
    """The scores so far in words, for a player who cannot see them."""
    sides: list[SideView]
    ranking: list[tuple[int, int]]
    """On the score pad once anybody has scored: each seat in order, with its place or 0."""
    up_next: int | None
    """On the score pad, the seat after the one on turn."""
    can_challenge: bool
    result: Result | None


class View(TurnPart, MatchPart):
    """One screen of a match."""
