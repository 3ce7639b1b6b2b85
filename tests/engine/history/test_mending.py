"""A past match can be corrected, reseated or deleted, and every figure follows."""

import pytest

from shutbox.formats.seats import Seat, identities
from tests.support.histories import StoredHistory
from tests.support.matches import on_the_pad, scripted

ANN, BO, CY = (Seat(name, id=name.lower()) for name in ("Ann", "Bo", "Cy"))


def history_of(*records):
    """With the key of the first."""
    history = StoredHistory.of(*records).change({"name|cy": "Cy", "name|di": "Di"})
    return history, history.oldest_first[0]["key"]


def listed(history):
    return [(each["label"], each["score"]) for each in history.summaries()[0]["players"]]


def test_a_corrected_score_counts_as_if_it_had_been_entered():
    history, key = history_of(on_the_pad(5, 9, seats=(ANN, BO)), on_the_pad(1, 2, seats=(ANN, BO)))
    right, _ = history_of(on_the_pad(15, 9, seats=(ANN, BO)), on_the_pad(1, 2, seats=(ANN, BO)))
    assert history.opened(key)["on_the_pad"]
    assert history.correct(key, 1, 0, 15).totals == right.totals
    assert listed(history) == [("Bo", "9"), ("Ann", "15")]


def test_a_correction_holds_whatever_the_clock_says():
    history, key = history_of(on_the_pad(5, 9, seats=(ANN, BO)))
    for now, score in [(2**33, 20), (0, 4), (0, 3)]:
        history.now = now
        assert ("Ann", str(score)) in listed(history.correct(key, 1, 0, score))


def test_only_a_score_that_was_entered_on_the_pad_can_be_corrected():
    history, key = history_of(scripted(8))
    assert not history.opened(key)["on_the_pad"]
    with pytest.raises(ValueError, match="the score pad takes whole scores"):
        history.correct(key, 1, 0, 3)


def test_a_deleted_match_counts_for_nothing_until_that_is_undone():
    history, key = history_of(scripted(8), scripted(24))
    before = history.summary(), history.overview()
    history.change({f"deleted|{key}": True})
    assert (history.summary()["bests"], history.overview()["results"]["best"]) == (
        {"tiles=9": 24},
        "24",
    )
    history.change({f"deleted|{key}": False})
    assert (history.summary(), history.overview()) == before


def test_a_backup_brings_back_what_was_cleared_but_not_what_was_deleted():
    history, key = history_of(scripted(8))
    backup = history.export()
    history.change({f"deleted|{key}": True}).load(backup)
    assert history.records == []
    history.clear()
    history.load(backup)
    assert len(history.records) == 1


def test_a_seat_can_have_been_somebody_else():
    history, key = history_of(scripted(8, 24, seats=(ANN, BO)))
    assert (
        history.reseat(key, 0, "cy").totals == history_of(scripted(8, 24, seats=(CY, BO)))[0].totals
    )
    assert (listed(history), history.opened(key)["people"]) == (
        [("Cy", "8"), ("Bo", "24")],
        ["cy", "bo"],
    )


def test_picking_somebody_from_another_seat_swaps_the_two_and_leaves_a_merge_undoable():
    history, key = history_of(scripted(8, 24, seats=(ANN, BO)))
    history.merge("ann", "cy").merge("bo", "di").reseat(key, 0, "di")
    assert listed(history) == [("Di", "8"), ("Cy", "24")]
    for id in ("cy", "di"):
        history.change(history.options(id)["aliases"][0]["changes"])
    assert listed(history) == [("Bo", "8"), ("Ann", "24")]


def test_reseating_one_of_two_namesakes_leaves_the_other_alone():
    seats = (Seat("Sam"), Seat("Sam"))
    history, key = history_of(scripted(8, 24, seats=seats))
    assert history.reseat(key, 0, "cy").opened(key)["people"] == ["cy", identities(seats)[1]]


def test_a_seat_can_have_been_mine_or_a_guests():
    history, key = history_of(scripted(8, 24, seats=(ANN, BO)))
    history.reseat(key, 0, "me").reseat(key, 1, "seat-2")
    assert listed(history) == [("You", "8"), ("Player 2", "24")]
    assert history.summaries()[0]["result"] == "You win!"


def test_two_devices_that_give_one_person_two_seats_agree_and_can_mend_it_again():
    one, key = history_of(scripted(8, 24, 43, seats=(ANN, BO, Seat())))
    other = StoredHistory(now=one.now + 100)
    other.load(one.export())
    one.reseat(key, 0, "cy").load(other.reseat(key, 1, "cy").export())
    assert one.opened(key)["people"] == ["ann", "cy", "seat-3"]
    assert one.reseat(key, 2, "di").opened(key)["people"] == ["ann", "cy", "di"]
