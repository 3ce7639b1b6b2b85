"""Both Histories count a challenge once, by its first attempt."""

from itertools import permutations
from random import Random

from shutbox.formats.record import Record
from tests.support.challenges import accepted, link_of, opened, played_out
from tests.support.histories import NOW, StoredHistory
from tests.support.matches import scripted

SENT = scripted("r66 s3+9 r45 s1+8 r33 s6 r12")
LINK = link_of(SENT, name="Ann")
BETTER = accepted(LINK)._replace(log=scripted("r66 s3+9 r45 s4+5 r33 s6 r12 s1+2").log)
WIN = played_out(BETTER, Random(0))
LATER_TIE = accepted(LINK, NOW + 60)._replace(log=SENT.log)


def answer(record, name="Bo", now=NOW):
    return Record.from_json(opened(link_of(record, name=name), now)["answered"])


def filing(*records):
    history = StoredHistory()
    for record in records:
        history.file([record.to_json()])
    return history


def friends(history):
    return [tuple(each.values()) for each in history.overview()["friends"]]


def test_the_friends_first_attempt_counts_once():
    history = filing(WIN, LATER_TIE, WIN)
    assert (history.records, history.totals) == ([WIN.to_json()], filing(WIN).totals)
    assert friends(history) == [("Ann", 1, 0, 0)]
    assert history.summaries()[0]["result"] == "You win!"


def test_the_sender_counts_it_once_however_often_it_comes_back():
    return_match = link_of(scripted(8, sums=False), reply_to=WIN, name="Bo")
    again = Record.from_json(opened(return_match, NOW + 5)["answered"])
    history = filing(SENT, answer(WIN), again, answer(LATER_TIE, "bo", NOW + 99))
    assert friends(history) == [("Bo", 0, 1, 0)]
    assert history.summaries()[-1]["result"] == "Bo wins!"


def test_the_senders_turns_are_not_counted_again():
    alone, answered = filing(SENT).totals, filing(SENT, answer(WIN)).totals
    assert {row for row in answered if answered[row] != alone.get(row)} == {"chase|me", "met|me"}
    assert answered["chase|me"] == {"lost|friend|Bo": 1}


def test_given_dice_stay_out_of_the_dice_chart_and_personal_bests():
    assert not [row for row in filing(WIN).totals if row.startswith(("rolls", "totals"))]


def test_one_link_sent_to_several_friends_counts_against_each():
    answers = [answer(WIN), answer(WIN, "Cy"), answer(WIN, ""), answer(LATER_TIE, "")]
    assert sorted(friends(filing(SENT, *answers))) == [
        ("", 0, 1, 1),
        ("Bo", 0, 1, 0),
        ("Cy", 0, 1, 0),
    ]


def test_the_running_record_covers_challenges_in_both_directions():
    mine = scripted(43)
    tie = answer(played_out(accepted(link_of(mine)), Random(0)), "ANN", NOW + 99)
    history = filing(WIN, mine, tie)
    record = history.summary()["chase"]["against_friend"]
    assert (record["name"].lower(), record["won"], record["lost"], record["tied"]) == (
        "ann",
        1,
        0,
        1,
    )


def test_the_first_attempt_stands_in_any_order_of_import():
    for first, second in ((WIN, LATER_TIE), (answer(WIN), answer(LATER_TIE, now=NOW + 99))):
        files = [filing(*each).export() for each in ([first], [second], [first, second])]
        for order in permutations(files):
            history = StoredHistory()
            for file in order:
                history.load(file)
            assert (history.records, history.totals) == ([first.to_json()], filing(first).totals)
