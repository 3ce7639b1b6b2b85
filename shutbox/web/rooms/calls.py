"""Online play for the page: signed texts and one intent in, what to publish and show out."""

import json
import re
from typing import Literal, NotRequired, TypedDict

from shutbox.formats.links import read_query, setup_from
from shutbox.formats.record import Action
from shutbox.formats.setup import Setup
from shutbox.formats.shapes import StoredRecord, StoredSetup
from shutbox.game.referee import IllegalMove
from shutbox.language.messages import Explained, explanation, tr, tr_later
from shutbox.web.play.actions import PageAction, logged, readable
from shutbox.web.rooms.document import PROTOCOL
from shutbox.web.rooms.document_store import DocumentStore
from shutbox.web.rooms.for_history import for_history
from shutbox.web.rooms.member import Member
from shutbox.web.rooms.older import matches_in
from shutbox.web.rooms.shapes import RoomMemory, RoomView
from shutbox.web.rooms.view import OTHER_VERSION, RoomViewer, empty_view, searching_view
from shutbox.web.rooms.waiting import Timers

# Chat apps often take the full stop or bracket after a link into it, or add to its end.
_LINK = re.compile(r"([0-9]{1,4})\.([0-9a-f]{32})\.([0-9a-f]{32})(?![0-9a-z])")
_PROTOCOLS = [str(number) for number in range(1, PROTOCOL + 1)]
_WHY_NOT = {
    "sit": tr_later("There is no free seat, but you can watch."),
    "identify": tr_later("A seat stays with the same person once they have played."),
    "rules": tr_later("Only the host can do that, between matches."),
    "help": tr_later("Only the host can do that, between matches."),
}


class RoomLink(TypedDict):
    is_older: bool
    """Such a room is no longer played, but this browser may hold its matches."""
    secret: str
    host: str
    text: str
    """The part after `#room=`, as it should be passed on."""


class RoomIntent(TypedDict):
    do: Literal[
        "create",
        "sit",
        "identify",
        "rename",
        "rules",
        "help",
        "start",
        "ready",
        "pick",
        "play",
        "look_on",
        "go_on",
        "resume",
        "leave",
    ]
    name: NotRequired[str]
    person: NotRequired[str]
    """The identity that goes with `name`."""
    query: NotRequired[str]
    """A new room's rules."""
    setup: NotRequired[StoredSetup]
    allowed: NotRequired[bool]
    place: NotRequired[str]
    wait: NotRequired[str]
    turns: NotRequired[int]
    tiles: NotRequired[list[int]]
    actions: NotRequired[list[PageAction]]


class RoomReader(TypedDict):
    """This browser's own side of a room."""

    id: str
    secret: str
    active: bool
    """False in a tab that only watches, because another has the seat."""
    memory: RoomMemory


class RoomMoment(TypedDict):
    now: float
    here: list[str] | None
    """None while no relay is connected."""
    since: dict[str, float]


class RoomReply(TypedDict):
    kept: list[int]
    """Which of the texts are still needed."""
    written: str
    """This player's new document, to sign and publish."""
    contradicted: list[str]
    refusal: str
    for_history: list[StoredRecord]
    memory: RoomMemory
    since: dict[str, float]
    due: float | None
    """When to ask again, even if nothing arrives."""
    view: RoomView


def new_link(secret: str, host: str) -> RoomLink:
    return read_link(f"{PROTOCOL}.{secret}.{host}")


def read_link(link: str) -> RoomLink:
    link = link.strip().lower().replace("%2e", ".")
    protocol, dot, _ = link.partition(".")
    if dot and protocol.isdecimal() and protocol not in _PROTOCOLS:
        raise Explained(tr(OTHER_VERSION))
    found = _LINK.match(link)
    if not found:
        raise Explained(tr("This room link is cut off or changed. Ask for it to be sent again."))
    return RoomLink(
        is_older=int(found[1]) < PROTOCOL, secret=found[2], host=found[3], text=found[0]
    )


def older_matches(
    host: str, reader: str, person: str, texts: list[tuple[str, str]]
) -> list[StoredRecord]:
    """From the documents that an older version stored, which it had checked."""
    documents = {author: json.loads(text) for author, text in reversed(texts)}
    return [record.to_json() for record in matches_in(documents, host, reader, person)]


def step(
    link: RoomLink,
    reader: RoomReader,
    texts: list[tuple[str, str]],
    moment: RoomMoment,
    intent: RoomIntent | None = None,
) -> RoomReply:
    """`texts` are pairs of author and text: those kept from the last step, then new ones."""
    timers = Timers(moment["now"], moment["here"], moment["since"])
    me, memory, refusal = reader["id"], reader["memory"], ""
    store = DocumentStore(link["host"], me, texts)
    member, before = Member(store, timers, memory, reader["secret"]), store.texts.get(me)
    records = []
    if reader["active"] and not member.cheats():
        try:
            if intent and _is_still_wanted(member, intent):
                if "person" in intent and member.may_identify:
                    memory["person"] = intent["person"]
                _apply(member, intent)
            member.respond()
        except ValueError as error:
            refusal = explanation(error)
        records = for_history(member)

    if link["host"] in store.other_version:
        view = empty_view("halted", tr(OTHER_VERSION))
    elif rules := member.room.rules:
        view = RoomViewer(member, rules.setup, reader["active"]).view()
    else:
        view = searching_view(timers)
    positions = {(author, text): index for index, (author, text) in enumerate(texts)}
    return RoomReply(
        kept=[positions[each] for each in store.held() if each in positions],
        written=store.texts[me] if store.texts.get(me) != before else "",
        contradicted=list(store.contradictions),
        refusal=refusal,
        for_history=[record.to_json() for record in records],
        memory=memory,
        since=timers.since,
        due=timers.due,
        view=view,
    )


def _is_still_wanted(member: Member, intent: RoomIntent) -> bool:
    """False if it has been done already, as after a second tap. Raises if it cannot be done."""
    do = intent["do"]
    if do in ("play", "pick") and intent["place"] != member.place:
        raise Explained(tr("The match has moved on."))
    if do == "go_on" and not ((wait := member.wait()) and wait.key == intent["wait"]):
        return False
    if do == "sit" and member.is_seated:
        return False
    if do in ("start", "ready", "go_on", "resume"):
        return do in member.abilities()
    if do in _WHY_NOT and do not in member.abilities():
        raise Explained(tr(_WHY_NOT[do]))
    return True


def _apply(member: Member, intent: RoomIntent) -> None:
    match intent["do"]:
        case "create":
            member.set_rules(setup_from(read_query(intent["query"])))
            member.sit(intent["name"])
        case "rules":
            member.set_rules(Setup.from_json(intent["setup"]))
        case "sit":
            member.sit(intent["name"])
        case "identify" | "rename":
            member.rename(intent["name"])
        case "help":
            member.allow_help(intent["allowed"])
        case "start":
            member.start()
        case "ready":
            member.get_ready()
        case "pick":
            member.pick(intent["tiles"])
        case "play":
            member.play(list(map(_action, intent["actions"])))
        case "look_on":
            member.look_on(intent["turns"])
        case "go_on":
            member.go_on()
        case "resume":
            member.resume()
        case "leave":
            member.leave()


def _action(action: PageAction) -> Action:
    if action["do"] not in ("roll", "shut"):
        raise IllegalMove("a room takes only rolls and moves")
    return logged(readable(action))
