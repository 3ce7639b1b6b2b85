"""What friends do in a room: dawdle, leave, come back, change the rules, invite one more."""

from shutbox import Format, Rules
from shutbox.formats.record import Record
from shutbox.formats.seats import identities
from shutbox.formats.setup import Setup
from tests.support.members import Room, lobby, started

SMALL = Rules(tiles=4)
LONG = Format(rounds=3, shut_wins=False)
ONE_ROUND = Format(shut_wins=False)


def finished(names):
    room, *players = started(names, rules=SMALL, format=ONE_ROUND)
    return room.play(), *players


def labels(browser):
    return [row["label"] for row in browser.view["scores"]]


def test_a_room_that_is_not_found_says_so_in_time():
    room = Room()
    seeker = room.arrive("f" * 32)
    assert seeker.shown["status"] == "Looking for the room…"
    room.wait(10)
    assert "was not found" in seeker.shown["status"]


def test_the_seventh_watches_and_takes_the_first_free_seat():
    room, host, leaver, *_ = lobby(6, rules=SMALL)
    seventh = room.arrive()
    assert "no free seat" in seventh.step(do="sit", name="Gus")
    host.do("start")
    room.sync()
    assert len(seventh.statuses) == 6
    assert seventh.shown["status"] == "Every seat is taken. You can watch."
    assert "not your turn" in seventh.step(do="play", actions=[])
    room.play()
    leaver.do("leave")
    room.sync().browsers.remove(leaver)
    seventh.do("sit", name="Gus")
    room.rematch()
    assert labels(host) == ["Player 1", "Gus", "Player 3", "Player 4", "Player 5", "Player 6"]


def test_only_the_host_changes_the_rules_and_only_between_matches():
    room, ann, bob = started("Ann Bob", rules=SMALL)
    ten = Setup(Rules(tiles=10)).to_json()
    assert "between matches" in ann.step(do="rules", setup=ten)
    room.play()
    assert "Only the host" in bob.step(do="rules", setup=ten)
    ann.do("rules", setup=ten)
    room.sync()
    assert (len(bob.view["tiles"]), bob.shown["rules"]) == (4, "Next rules: 10 tiles.")
    room.rematch()
    assert len(bob.view["tiles"]) == 10


def test_nobody_stays_ready_when_the_host_changes_the_game_even_asleep():
    room, ann, bob, cy = finished("Ann Bob Cy")
    room.rematch(bob, cy)
    ann.do("help", allowed=False)
    assert room.sync().present[0].shown["status"] == "Next match: 2 of 3 ready."
    cy.awake = False
    ann.do("rules", setup=Setup(Rules(tiles=10)).to_json())
    room.rematch(ann)
    assert ann.shown["status"] == "Next match: 1 of 3 ready."
    assert "host has changed the game" in bob.shown["status"]
    cy.awake = True
    assert room.rematch(bob).wait(15).present[0].shown["stage"] == "between"
    room.rematch(cy)
    assert len(cy.view["tiles"]) == 10


def test_guests_in_the_lobby_keep_their_place_when_the_host_changes_the_game():
    room, ann, bob = lobby("Ann Bob")
    ann.do("rules", setup=Setup(Rules(tiles=10)).to_json()).do("start")
    room.sync()
    assert len(bob.view["tiles"]) == 10


def test_help_can_be_switched_off_for_the_room():
    room, host, guest = lobby(2)
    assert "Only the host" in guest.step(do="help", allowed=False)
    host.do("help", allowed=False).do("start")
    room.sync()
    assert guest.shown["help"] is host.act().view["help"] is False
    assert not any(move["then"]["odds"] for move in host.view["moves"])


def test_the_others_play_on_without_the_host_with_new_dice_and_a_count_of_wins():
    room, ann, bob, cy = finished("Ann Bob Cy")
    ann.awake = False
    bob.do("ready")
    cy.do("ready")
    room.wait(25)
    assert bob.shown["status"] == "Next match: 2 of 3 ready."
    assert bob.offer == "Start without them"
    bob.do("go_on")
    room.wait(5).play()
    first, second = bob.history.values()
    assert (labels(bob), first["log"][:20] != second["log"][:20]) == (["Bob", "Cy"], True)
    counts = {name: bob.winners.count(name) for name in ("Ann", "Bob", "Cy")}
    wins = {0: "", 1: "1 win", 2: "2 wins"}
    assert [each["wins"] for each in cy.shown["people"]] == [wins[n] for n in counts.values()]
    # One absence is waited for only once.
    assert room.wait(30).rematch().present[0].shown["stage"] == "playing"


def test_the_guests_can_start_if_the_host_goes_from_the_lobby():
    room, ann, bob, _ = lobby("Ann Bob Cy")
    assert "start" not in bob.shown["can"]
    assert "others can play on" in ann.shown["leaving"]["text"]
    ann.do("leave")
    room.sync()
    bob.do("start")
    assert labels(room.sync().present[1]) == ["Bob", "Cy"]


def test_closing_a_lobby_asks_first():
    _, host = lobby(1)
    assert host.shown["leaving"]["text"].startswith("Close this room?")


def test_a_player_keeps_one_number_and_colour():
    room, _, leaver, third, _ = finished(4)
    leaver.do("leave")
    room.sync().rematch()
    rows = [(row["label"], row["colour"]) for row in third.view["scores"]]
    assert rows == [("Player 1", 0), ("Player 3", 2), ("Player 4", 3)]
    assert third.notes["Player 3"] == "You"


def test_a_seat_stays_with_its_person_whose_name_can_still_be_corrected():
    room, ann = lobby("Ann", rules=SMALL)
    bob = room.arrive().do("sit", name="Cy", person="cy").do("identify", name="Bbo", person="bob")
    room.sync()
    ann.do("start")
    assert "same person" in room.sync().present[1].step(do="identify", name="Cy", person="cy")
    bob.do("rename", name="Bob")
    room.sync().play()
    bob.do("leave").do("sit", name="Cy", person="cy")
    room.sync().rematch().play()
    assert labels(ann) == ["Ann", "Bob"]
    seats = [Record.from_json(record).setup.seats for record in bob.history.values()]
    assert [identities(each) for each in seats] == [["remote", "bob"]] * 2


def test_a_player_called_you_is_not_taken_for_the_reader():
    room, _, bob = started("You Bob")
    room.wait(10)
    assert bob.shown["wait"]["text"] == "Waiting for “You”."


def test_namesakes_are_told_apart_by_their_numbers():
    _, sam, _ = lobby("Sam sam")
    assert list(sam.notes) == ["Sam (1)", "sam (2)"]


def test_a_rematch_with_nobody_else_starts_nothing():
    room, ann, bob = finished("Ann Bob")
    bob.do("leave")
    room.sync().rematch(ann).wait(600)
    assert ann.shown["stage"] == "between"
    assert "Everyone else has left" in ann.shown["status"]


def test_a_seat_in_a_forgotten_match_is_free_in_the_end():
    room, *players = started(6, rules=SMALL)
    for browser in players:
        browser.awake = False
    newcomer = room.arrive()
    assert "sit" not in room.wait(200).present[0].shown["can"]
    room.wait(101)
    assert newcomer.do("sit", name="Gus").shown["seated"]


def test_a_match_that_ended_while_away_is_completed_with_its_own_time():
    room, ann, bob, cy = started("Ann Bob Cy", rules=Rules(tiles=6), format=LONG)
    began = room.now
    room.play(until=lambda view: view["round"] == "Round 3 of 3" and bob.on_turn)
    ann.awake = False
    room.play().wait(100).rematch().wait(21)
    bob.do("go_on")
    room.wait(5).play()
    assert ann.winners == [None]
    ann.awake = True
    room.sync()
    assert ann.winners == cy.winners[:1] != [None]
    first, second = (record["started"] for record in cy.history.values())
    assert first == began < second - 100


def test_everyone_sees_at_once_who_is_away_or_has_left():
    room, ann, _, cy, dee = started("Ann Bob Cy Dee", format=ONE_ROUND)
    dee.awake = False
    ann.do("leave")
    room.sync()
    assert cy.notes == {"Ann": "Host, Left", "Bob": "Here", "Cy": "You", "Dee": "Away"}
    assert cy.statuses == ["left", "playing", "", ""]


def test_whoever_leaves_as_a_match_starts_is_not_waited_for():
    room, ann, bob = lobby("Ann Bob")
    ann.do("start").do("leave")
    room.sync()
    assert (bob.statuses, ann.shown["playing"]) == (["left", "playing"], False)


def test_a_proposal_that_somebody_never_joins_lapses():
    room, ann, bob, cy = lobby("Ann Bob Cy")
    cy.awake = False
    ann.do("start")
    assert room.wait(11).present[1].shown["status"] == "Starting…"
    room.wait(30)
    assert labels(ann) == labels(bob) == ["Ann", "Bob"]
