"""What History counts, and whom it counts it for."""

from fractions import Fraction
from random import Random

import pytest

from shutbox import Format, Rules
from shutbox.analysis import solver
from shutbox.formats.seats import Seat, identities
from shutbox.formats.setup import Setup
from shutbox.game.games import GAMES
from shutbox.web.history.tally import rules_id, rules_with_id
from tests.support.histories import StoredHistory, filed, overview, totals_of
from tests.support.matches import (
    EVERY_FORMAT,
    EVERY_RULES,
    call,
    random_action,
    random_record,
    random_score,
    scripted,
)

ANN, BO = Seat("Ann"), Seat("Bo")
THAI = "one_die=never&style=thai&tiles=9"
PAIRS = "max_tiles=2&tiles=9"


def rolls(history):
    return {row: sum(each.values()) for row, each in history.totals.items() if "rolls|" in row}


def dice(**rows):
    totals = {f"rolls|{name.replace('_', '|')}": row for name, row in rows.items()}
    return call("progress.dice", totals=totals)


def test_history_keeps_rule_sets_and_rollers_apart():
    history = StoredHistory.of(
        scripted("r11 s2 r11 s1 r11", rules=Rules(style="thai")),
        scripted(8, 43, seats=(Seat(), Seat(kind="computer"))),
        scripted(0),
        scripted(43, dice="own"),
        scripted("r66"),
    )
    standard, thai = history.overview(), history.overview(rules=THAI)
    assert standard["progress"]["par"] == "Perfect play averages 11.0 a turn."
    assert thai["progress"]["par"] == "Perfect play averages 13.8 a turn."
    assert standard["player"] == {"id": "me", "label": "You", "colour": 0}
    assert standard["results"] == {
        "best": "0",
        "shut": "1",
        "turns": "3",
        "average": "17.0",
        "matches": "3",
        "wins": "1 of 1",
    }
    assert rolls(history) == {
        "rolls|person|2": 5 + 5 + 3 + 1,
        "rolls|computer|2": 2,
    }  # No real dice.


def test_the_dice_check_charts_enough_rolls_with_their_average_and_the_usual_range():
    (chart,) = dice(person_1={"1": 30, "2": 50, "3": 100}, computer_2={"7": 35})["charts"]
    assert [(bar["low"], bar["high"]) for bar in chart["bars"]] == [(20, 40)] * 6
    assert chart["summary"] == (
        "180 rolls, averaging 2.39; fair dice average 3.50. Totals within the usual range: 1 of 6."
    )


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        ({"12": 35}, "too soon"),
        ({"7": 29, "12": 7}, "as fair dice do"),
        ({"7": 27, "12": 9}, "unusually high"),
        ({"7": 27, "2": 9}, "unusually low"),
    ],
)
def test_the_dice_get_a_verdict_in_one_line(row, verdict):
    assert verdict in dice(person_2=row)["verdict"]


def test_people_online_are_in_no_record_and_no_chart():
    history = StoredHistory.of(scripted(43, 8, seats=(Seat(), Seat("Far", "remote"))))
    assert [each["label"] for each in history.overview()["players"]] == ["You"]
    assert history.overview()["results"]["wins"] == "0 of 1"
    table = history.table(person="me")
    assert (len(table["rows"]), table["record"]) == (1, [])
    assert rolls(history) == {"rolls|person|2": 2}


def test_every_label_differs():
    seats = (ANN, ANN, Seat("Ann (2)"), Seat("You"))
    players = overview(scripted(8), scripted(8, 43, 43, 43, seats=seats))["players"]
    assert len({each["label"] for each in players}) == len(players) == 5


def test_it_opens_on_whoever_played_last_and_a_choice_that_does_not_exist_is_ignored():
    records = [scripted(8), scripted(8), scripted(43, seats=(BO,), rules=Rules(max_tiles=2))]
    for choice in ({}, {"player": "nobody", "rules": "tiles=12"}):
        shown = overview(*records, **choice)
        assert (shown["player"]["label"], shown["rules"]["id"]) == ("Bo", PAIRS)
    assert overview(*records, player="me", rules=PAIRS)["rules"]["id"] == "tiles=9"
    assert overview() is None


def test_the_ids_of_rule_sets_are_fixed_and_lead_back_to_their_rules():
    assert rules_id(Rules()) == "tiles=9"
    assert rules_id(Rules(12, scoring="digital")) == "scoring=digital&tiles=12"
    for rules in [*EVERY_RULES, *(game.rules for game in GAMES.values())]:
        assert rules_with_id(rules_id(rules)) == rules
        assert "|" not in rules_id(rules)


def test_a_tally_does_not_depend_on_the_order_of_fields():
    record = scripted(8, rules=Rules(max_tiles=2)).to_json()
    reversed_rules = dict(reversed(record["setup"]["rules"].items()))
    other = record | {"setup": record["setup"] | {"rules": reversed_rules}}
    one, two = (StoredHistory().file([each]) for each in (record, other))
    assert one.entries == two.entries
    assert one.totals[f"scores|{PAIRS}|me"] == {"8": 1}


def test_opening_solves_one_rule_set_however_many_there_are():
    records = [scripted("p0", rules=rules, dice="pad") for rules in EVERY_RULES[::-1]]
    solver._solved.cache_clear()
    assert len(overview(*records)["rule_sets"]) == len(EVERY_RULES)
    assert solver._solved.cache_info().misses == 1


def check_counted(setup, seed):
    choose = random_score if setup.dice == "pad" else random_action
    record = random_record(setup, Random(seed), choose, most_actions=150)
    played, history = record.played(), StoredHistory.of(record)
    scores = [turn.score for turn in played.turns if turn.seat == 0]
    results = history.overview(player=identities([ANN])[0])["results"]
    assert (results["turns"], results["best"]) == (str(len(scores)), str(min(scores)))
    assert abs(Fraction(results["average"]) - Fraction(sum(scores), len(scores))) <= 0.0501
    won = f"{int(played.match.winner == 0)} of 1"
    assert results["wins"] == (won if played.match.over else "–")
    (summary,) = history.summaries()
    assert summary["reviewable"] == (setup.dice != "pad")
    assert summary["result"].endswith("wins!") == played.match.over
    winners = [row["player"]["label"] for row in history.table()["rows"] if row["won"]]
    assert winners == [player["label"] for player in summary["players"] if player["won"]]
    assert len(winners) == played.match.over


@pytest.mark.parametrize("dice", ["site", "pad"])
@pytest.mark.parametrize("name", GAMES)
def test_every_named_game_is_counted(name, dice):
    game = GAMES[name]
    check_counted(Setup(game.rules, game.format, (ANN, BO), goal="score", dice=dice), name)


@pytest.mark.parametrize("dice", ["own", "pad"])
@pytest.mark.parametrize("format", EVERY_FORMAT, ids=str)
def test_every_format_is_counted(format, dice):
    check_counted(Setup(Rules(), format, (ANN, BO, Seat()), dice=dice), str(format))


def scores_in(summary):
    return [(each["label"], each["score"], each["tie_break"]) for each in summary["players"]]


def test_the_list_of_matches_says_who_played():
    records = [scripted(8), scripted(8, seats=(BO,))]
    records += [scripted(*turns, seats=(ANN, BO)) for turns in ([43], [43, 8], [43, 0])]
    summaries = StoredHistory.of(*records).summaries()
    assert [each["named"] for each in summaries] == [False, True, True, True, True]
    assert [scores_in(each) for each in summaries[1:]] == [
        [("Bo", "8", "")],
        [("Ann", "", ""), ("Bo", "", "")],
        [("Bo", "8", ""), ("Ann", "43", "")],
        [("Bo", "Shut!", ""), ("Ann", "43", "")],
    ]


def test_a_tie_break_is_told_as_such():
    record = scripted("p5 p5 p6 p20 p30", seats=(ANN, BO, Seat("Cy")), dice="pad")
    (summary,) = StoredHistory.of(record).summaries()
    assert scores_in(summary) == [("Ann", "5", "20"), ("Bo", "5", "30"), ("Cy", "6", "")]
    assert "Ann" in summary["remark"]
    assert "tie-break" in summary["remark"]
    assert summary["game"] == "Standard (score pad)"


def test_a_race_on_the_score_pad_counts_the_tiles_left_standing():
    race = Format(length="race", limit=200, shut_wins=False)
    results = overview(scripted("p5 p0", format=race, dice="pad"))["results"]
    assert (results["best"], results["shut"], results["average"]) == ("0", "1", "2.5")


def test_solo_totals_are_kept_by_game():
    five = Format(rounds=5, shut_wins=False)
    totals = totals_of(filed(scripted(8), scripted(8, 8, 0, 8, 8, format=five), scripted("r45")))
    assert [dict(row) for name, row in totals.items() if name.startswith("totals|")] == [
        {"8": 1},
        {"32": 1},
    ]
