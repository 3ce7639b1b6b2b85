"""What luck can't end: turns in a row with no mistake, boxes shut, and the computer's record."""

from shutbox import Format
from shutbox.formats.record import Action
from shutbox.formats.seats import Seat
from tests.support.histories import StoredHistory
from tests.support.matches import scripted

SLIP = "r45 s1+2+6 r11"
CLEAN = "r11 s2 r11"
ANN, ANNIE = Seat("Ann", id="ann"), Seat("Annie", id="annie")


def chase_after(*records):
    return StoredHistory.of(*records).summary()["chase"]


def test_a_mistake_ends_the_run_and_bad_dice_do_not():
    clean, slip = scripted(CLEAN), scripted(SLIP)
    assert chase_after(clean, slip)["run"] == 0
    chase = chase_after(clean, slip, clean, clean)
    assert (chase["match"], chase["run"], chase["run_may_be_longer"]) == ("m3", 2, False)
    assert chase_after(clean, clean)["run_may_be_longer"]


def test_a_run_can_begin_in_the_middle_of_a_match():
    rounds = scripted(CLEAN, SLIP, CLEAN, CLEAN, format=Format(rounds=4))
    assert chase_after(scripted(CLEAN), rounds, scripted(CLEAN))["run"] == 3


def test_a_helped_turn_is_passed_over():
    roll, move, dead = scripted(SLIP).log
    helped = scripted()._replace(log=(roll, Action("shut", move.numbers, helped=True), dead))
    assert chase_after(scripted(CLEAN), helped, scripted(CLEAN))["run"] == 2


def test_each_person_has_their_own_and_a_table_has_none():
    anns = [scripted(0, seats=(ANN,)), scripted(SLIP, seats=(ANN,))]
    chase = chase_after(scripted(0), scripted(SLIP), scripted(CLEAN), *anns, scripted(CLEAN))
    assert (chase["run"], chase["shut"], chase["against_computer"]) == (2, 1, None)
    assert chase_after(scripted(8, 24, seats=2)) is None
    assert chase_after() is None


def test_each_computer_has_its_own_record_and_its_shut_boxes_are_its_own():
    def against(kind, *turns):
        return scripted(*turns, seats=(Seat(), Seat(kind=kind)))

    won, lost, gentle = against("computer", 0), against("computer", 8, 0), against("gentle", 24, 8)
    chase = chase_after(won, gentle, lost, won)
    assert (chase["against_computer"], chase["shut"]) == ([2, 1], 2)
    assert chase_after(won, lost, gentle)["against_computer"] == [0, 1]
    assert chase_after(won, against("computer", 8), won)["against_computer"] == [2, 0]


def test_merged_people_share_one_chase():
    history = StoredHistory.of(
        scripted(0, seats=(ANN, Seat(kind="computer"))),
        scripted(SLIP, seats=(ANN,)),
        scripted(CLEAN, seats=(ANN,)),
        scripted(CLEAN, 8, seats=(ANNIE, Seat(kind="computer"))),
    )

    def figures():
        chase = history.summary()["chase"]
        return chase["run"], chase["shut"], chase["against_computer"]

    assert figures() == (1, 0, [0, 1])
    history.merge("annie", "ann")
    assert figures() == (2, 1, [1, 1])
