"""Online play for the page: signed texts and one intent in, what to publish and show out."""

import re
from functools import partial
from typing import Literal, NotRequired, TypedDict

from shutbox.formats.links import read_query, setup_from
from shutbox.formats.record import Action, Record
from shutbox.formats.setup import Setup
from shutbox.formats.shapes import StoredRecord, StoredSetup
from shutbox.game.referee import IllegalMove
from shutbox.language.messages import Explained, explanation, tr, tr_later
from shutbox.web.play.actions import PageAction, logged, readable
from shutbox.web.rooms.contact import Contact, RelayReport, StoredContact
from shutbox.web.rooms.document import PROTOCOL, parse_document
from shutbox.web.rooms.document_store import DocumentStore
from shutbox.web.rooms.first.document import FIRST_PROTOCOL, parse_first_document
from shutbox.web.rooms.first.member import FirstMember
from shutbox.web.rooms.for_history import for_history
from shutbox.web.rooms.member import Member
from shutbox.web.rooms.names import RoomNames
from shutbox.web.rooms.shapes import RoomView
from shutbox.web.rooms.view import OTHER_VERSION, RoomViewer, empty_view, searching_view
from shutbox.web.rooms.waiting import Timers

# Chat apps often take the full stop or bracket after a link into it, or add to its end.
_LINK = re.compile(r"([0-9]{1,4})\.([0-9a-f]{32})\.([0-9a-f]{32})(?![0-9a-z])")
_PROTOCOLS = [str(number) for number in range(FIRST_PROTOCOL, PROTOCOL + 1)]
_WHY_NOT = {
    "sit": tr_later("There is no free seat, but you can watch."),
    "identify": tr_later("A seat stays with the same person once they have played."),
    "rename": tr_later("Names in this room were fixed when it started."),
    "rules": tr_later("Only the host can do that, between matches."),
    "help": tr_later("Only the host can do that, between matches."),
    "vote": tr_later("They still have time to play."),
}


class RoomLink(TypedDict):
    protocol: int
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
        "stay",
        "vote",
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
    against: NotRequired[list[str]]
    tiles: NotRequired[list[int]]
    actions: NotRequired[list[PageAction]]


class RoomReader(TypedDict):
    """This browser's own side of a room."""

    id: str
    secret: str
    person: str
    """The identity that this device knows its player by, if it knows them."""
    active: bool
    """False in a tab that only watches, because another has the seat."""
    seen: tuple[int, int]
    """A match's number, and how many of its turns this player has looked at."""
    filed: list[str]
    contact: StoredContact


class RoomMoment(TypedDict):
    now: float
    hidden: bool
    relays: list[RelayReport]
    since: dict[str, float]


class RoomReply(TypedDict):
    kept: list[int]
    """Which of the texts are still needed."""
    written: str
    """This player's new document, to sign and publish."""
    contradicted: list[str]
    refusal: str
    for_history: list[StoredRecord]
    filed: list[str]
    """What to pass as `filed`, once History has those."""
    person: str
    contact: StoredContact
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
    return {"protocol": int(found[1]), "secret": found[2], "host": found[3], "text": found[0]}


def step(
    link: RoomLink,
    reader: RoomReader,
    texts: list[tuple[str, str]],
    moment: RoomMoment,
    intent: RoomIntent | None = None,
) -> RoomReply:
    """`texts` are pairs of author and text: those kept from the last step, then new ones."""
    contact = Contact(reader["contact"], moment["relays"])
    can_tell_who_is_here = contact.is_connected and not moment["hidden"]
    timers = Timers(moment["now"], contact.here if can_tell_who_is_here else None, moment["since"])
    member = _member(link, reader, texts, timers, contact)
    store, me, person, refusal = member.store, reader["id"], reader["person"], ""
    before = store.texts.get(me)
    if reader["active"] and not member.cheats():
        try:
            if intent and _is_still_wanted(member, intent):
                _apply(member, intent)
                if "person" in intent and "identify" in member.abilities():
                    person = intent["person"]
            member.respond()
        except ValueError as error:
            refusal = explanation(error)

    records: list[Record] = []
    filed = reader["filed"]
    if link["host"] in store.other_version:
        view = empty_view("halted", tr(OTHER_VERSION))
    elif state := member.state():
        names = RoomNames(state.people, me, person)
        viewer = RoomViewer(
            state, names, timers, host=link["host"], reader=me, active=reader["active"]
        )
        view = viewer.view(reader["seen"])
        if reader["active"] and not state.cheats:
            records, filed = for_history(state, names, me, filed)
    else:
        view = searching_view(timers)
    positions = {(author, text): index for index, (author, text) in enumerate(texts)}
    return RoomReply(
        kept=[positions[each] for each in store.held() if each in positions],
        written=store.texts[me] if store.texts.get(me) != before else "",
        contradicted=list(store.contradictions),
        refusal=refusal,
        for_history=[record.to_json() for record in records],
        filed=filed,
        person=person,
        contact=contact.to_json(store.documents),
        since=timers.since,
        due=timers.due,
        view=view,
    )


def _member(
    link: RoomLink,
    reader: RoomReader,
    texts: list[tuple[str, str]],
    timers: Timers,
    contact: Contact,
) -> Member | FirstMember:
    host, me, protocol = link["host"], reader["id"], link["protocol"]
    if protocol == FIRST_PROTOCOL:
        first_store = DocumentStore(host, me, parse_first_document, texts)
        return FirstMember(first_store, reader["secret"], timers)
    store = DocumentStore(host, me, partial(parse_document, protocol=protocol), texts)
    return Member(store, protocol, reader["secret"], timers, contact)


def _is_still_wanted(member: Member | FirstMember, intent: RoomIntent) -> bool:
    """False if it has been done already, as after a second tap. Raises if it cannot be done."""
    do = intent["do"]
    if do in ("play", "pick") and intent["place"] != member.place:
        raise Explained(tr("The match has moved on."))
    if do == "vote":
        wait = member.wait()
        if not wait or wait.vote_texts != intent["against"]:
            raise Explained(tr("They have come back, or play has moved on."))
    if do == "sit" and member.is_seated:
        return False
    if do in ("start", "ready"):
        return do in member.abilities()
    if do in _WHY_NOT and do not in member.abilities():
        raise Explained(tr(_WHY_NOT[do]))
    return True


def _apply(member: Member | FirstMember, intent: RoomIntent) -> None:
    match intent["do"]:
        case "create" if isinstance(member, Member):
            member.set_rules(setup_from(read_query(intent["query"])))
            member.sit(intent["name"])
        case "rules" if isinstance(member, Member):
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
        case "stay":
            member.stay()
        case "vote":
            member.vote()
        case "leave":
            member.leave()


def _action(action: PageAction) -> Action:
    if action["do"] not in ("roll", "shut"):
        raise IllegalMove("a room takes only rolls and moves")
    return logged(readable(action))
