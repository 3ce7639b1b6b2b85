"""A seeded walk through weeks of use in a browser, with storage that is sound, full or spoiled."""

import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.history_panel import HistoryPanel
from tests.support.storage_faults import FILL_LOCAL_STORAGE

pytestmark = pytest.mark.full

HOUSE_GAMES = {"Standard": 9, "Full house": 12}


class Walk:
    """Each step leaves a finished match on the table, or a new one."""

    def __init__(self, player, url, random):
        self.player, self.page, self.url, self.random = player, player.page, url, random
        self.now = datetime(2026, 12, 20, 19, tzinfo=UTC)
        self.people = ["Ann", "Bo", "Cy", "Dee"]
        self.house_tiles = 9
        self.finished = []
        """For each match, the names of its people."""
        self.changes = 0

    def finish(self, names):
        player = self.player
        while player.settled().phase != "match-over":
            player.tap_through(["roll-two", "roll-one", "next-turn", "pass-dice"])
            if player.button("Skip").is_visible():
                player.press("Skip")
                expect(player.button("Skip")).to_be_hidden()
        self.finished.append(set(names))
        self.now += timedelta(minutes=5)
        self.page.clock.set_fixed_time(self.now)

    def start(self, way, count, **more):
        names = self.random.sample(self.people, count)
        self.player.choose(way, names=names, **more)
        if way != "For children":
            expect(self.page.locator("#rack button")).to_have_count(self.house_tiles)
        return names

    def alone(self):
        self.finish(self.start("On your own", 1))

    def against_the_computer(self):
        self.finish(self.start("Against the computer", 1, rounds=1))

    def with_friends(self):
        self.finish(self.start("With friends here", 2))

    def with_children(self):
        self.finish(self.start("For children", 1))

    def on_the_pad(self):
        names, player = self.start("With a real box", 2), self.player
        for score in ("5", "9"):
            self.page.locator("#pad-score").fill(score)
            player.press("Next")
            expect(self.page.locator("#pad-score")).to_have_value("")
        self.page.get_by_role("button", name="Correct 5 (").click()
        self.page.get_by_label("Score (").fill("20")
        player.press("Correct it")
        expect(self.page.locator("#result")).to_contain_text(f"{names[1]} wins!")
        player.press("Take back")
        expect(self.page.locator("#result")).to_contain_text(f"{names[0]} wins!")
        self.finish(names)

    def follow_a_link(self):
        self.all_filed()
        self.player.visit(f"{self.url}?tiles=10")
        expect(self.page.locator("#rack button")).to_have_count(10)
        self.finish([])

    def reload(self):
        self.all_filed()
        self.player.reload()

    def come_back_another_day(self):
        self.now += timedelta(days=self.random.randint(1, 9))
        self.page.clock.set_fixed_time(self.now)
        self.reload()

    def change_the_rules(self):
        game, keep = self.random.choice(list(HOUSE_GAMES)), self.random.random() < 0.5
        self.player.choose("On your own").open_choices().press(game)
        expect(self.page.locator("#choices-odds")).to_contain_text(game)
        if HOUSE_GAMES[game] != self.house_tiles:
            self.page.get_by_label("Keep these as our house rules").set_checked(keep)
        self.player.press("Play with these rules")
        expect(self.page.locator("#choices")).to_be_hidden()
        if keep:
            self.house_tiles = HOUSE_GAMES[game]

    def rename(self):
        old = self.random.choice(self.people)
        self.changes += 1
        new = f"{old.split()[0]} {self.changes}"
        self.player.open_way("On your own").seat(old).rename(old, new)
        expect(self.player.button(f"Edit {new}")).to_be_visible()
        self.player.press("Close")
        self.people[self.people.index(old)] = new
        self.call_them(old, new)

    def merge_a_typo(self):
        self.changes += 1
        typo, meant = f"Typo {self.changes}", self.random.choice(self.people)
        self.player.choose("On your own", names=[meant]).choose("On your own", names=[typo])
        self.finish([typo])
        self.player.open_way("On your own").press(f"Edit {typo}").merge_into(meant)
        expect(self.player.button(f"Edit {meant}")).to_be_visible()
        self.player.press("Close")
        self.call_them(typo, meant)

    def call_them(self, old, new):
        self.finished = [
            {new if each == old else each for each in names} for names in self.finished
        ]

    def export_clear_and_import(self):
        history = HistoryPanel(self.player).open()
        content = history.exported()
        history.clear()
        history.choose(content)
        expect(history.status).to_contain_text("Imported")
        self.player.press("Close")

    def all_filed(self):
        """Where storage is full, a reload must not overtake the filing."""
        HistoryPanel(self.player).open("Matches").player.press("Close")

    def check_history(self):
        matches = HistoryPanel(self.player).open("Matches").matches
        expect(matches.first).to_be_visible()
        while self.player.button("Older matches").is_visible():
            shown = matches.count()
            self.player.press("Older matches")
            expect(matches).not_to_have_count(shown)
        expect(matches).to_have_count(len(self.finished))
        listed = matches.evaluate_all(
            "all => all.map(match => [...match.querySelectorAll('.listed-player')]"
            ".map(player => player.textContent.split(':')[0]))"
        )
        people = [frozenset(names) - {"Computer"} for names in listed]
        assert Counter(people) == Counter(map(frozenset, self.finished))
        self.player.press("Close")


PLAYING = [
    *(Walk.alone, Walk.against_the_computer, Walk.with_friends, Walk.with_children),
    *(Walk.on_the_pad, Walk.follow_a_link, Walk.reload, Walk.come_back_another_day),
    Walk.export_clear_and_import,
]
CHANGING = [Walk.change_the_rules, Walk.rename, Walk.merge_a_typo]


@pytest.mark.parametrize("storage", ["sound", "full", "spoiled"])
def test_weeks_on_one_device(new_player, url, storage):
    player, random = new_player(script=FILL_LOCAL_STORAGE), Random(storage)
    walk = Walk(player, url, random)
    player.page.clock.set_fixed_time(walk.now)
    player.visit(url).choose("With friends here", names=walk.people)
    walk.finish(walk.people)
    walk.all_filed()
    if storage == "full":
        player.press("Play again").stored()
        player.page.evaluate("window.name = 'full'")
    if storage == "spoiled":
        save = player.stored()
        bad = [{}, save["record"] | {"id": "bad", "log": "r45 s1"}]
        player.store(json.dumps(save | {"version": 4, "unfiled": bad}))
        expect(player.reload().notices).to_contain_text("kept aside")
    steps = 2 * (PLAYING + CHANGING)
    for step in random.sample(steps, len(steps)):
        step(walk)
    walk.check_history()
