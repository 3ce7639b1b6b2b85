import json

import pytest
from playwright.sync_api import expect

from tests.support.fixtures import FIXTURES
from tests.support.native import HOLD
from tests.support.player import LAPTOP, PERFECT_TURN, PHONE
from tests.support.runs import in_the_full_run

MATCH = "shutbox:/pub/box/:match"
NOTE_WRITES = """() => {
  window.written = [];
  for (const method of ["setItem", "removeItem"]) {
    const genuine = Storage.prototype[method];
    Storage.prototype[method] = function (key, ...value) {
      written.push(key);
      genuine.call(this, key, ...value);
    };
  }
}"""


def test_a_reload_in_every_phase(player):
    def snapshot():
        shown = player.message.text_content()
        return (
            player.phase,
            player.dice,
            player.tiles("picked"),
            player.tiles("shut"),
            player.scores(),
            shown,
        )

    phases = []
    for step in [
        lambda: player.choose("With friends here"),
        lambda: player.roll(1, 1),
        lambda: player.pick(2),
        lambda: player.roll(1, 1),
        lambda: player.press("Next turn").roll(1, 2).pick(1, 2).roll(1, 1),
    ]:
        step()
        before = snapshot()
        player.reload()
        assert snapshot() == before
        phases.append(player.phase)
    assert phases == ["roll", "choose", "choose", "turn-over", "match-over"]


def test_a_version_1_save_opens_whole(player):
    for name, value in json.loads((FIXTURES / "storage-v1.json").read_text()).items():
        player.store(json.dumps(value), name)
    player.reload().expect_phase("choose")
    assert (player.dice, player.tiles("shut")) == ("6,2", [9])
    assert player.totals() == {"Åsa": "43", "Bo": "–"}
    expect(player.page.locator("#odds")).to_be_visible()
    expect(player.notices).to_be_empty()
    player.press("New game").press("With friends here")
    expect(player.page.locator("#chosen-game")).to_contain_text("Five-round match")


@pytest.mark.full
def test_a_version_2_save_opens_whole(player):
    player.store(json.dumps(json.loads((FIXTURES / "storage-v2.json").read_text())["match"]))
    player.reload().stored()
    assert player.totals() == {"Åsa 🎲": "3", "Bo": "12"}


def test_a_version_3_save_opens_whole_with_its_people(player):
    for name, value in json.loads((FIXTURES / "storage-v3.json").read_text()).items():
        player.store(json.dumps(value), name)
    player.reload().expect_phase("choose")
    assert (player.dice, player.tiles("shut")) == ("6,2", [9])
    expect(player.notices).to_be_empty()
    field = player.press("New game").press("With friends here").page.locator(".seats-field")
    expect(field.locator(".seat-list li")).to_contain_text(["Åsa 🦊", "Bob"])
    expect(field.get_by_role("button", name="Anm")).to_be_visible()


def test_a_version_4_save_opens_whole(player):
    for name, value in json.loads((FIXTURES / "storage-v4.json").read_text()).items():
        player.store(json.dumps(value), name)
    player.reload().expect_phase("choose")
    assert (player.dice, player.tiles("shut"), player.tiles("picked")) == ("6,2", [9], [6])
    assert player.totals() == {"Åsa": "–", "Bo": "–"}
    assert player.stored()["record"]["log"] == "r45 s9 r62"
    expect(player.notices).to_be_empty()


def test_drawing_writes_nothing(player):
    page = player.score_43().press("Play again").play(PERFECT_TURN).page
    expect(page.locator("#result")).to_contain_text("Your first shut box!")
    player.stored()
    player.recorded()
    drawn = page.locator("#result").text_content()
    before = page.evaluate("({ ...localStorage })")
    page.evaluate(NOTE_WRITES)
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme="dark" if size is LAPTOP else "light")
        player.press("New game").press("Close")  # Any dialog that closes has the game drawn again.
    assert page.evaluate("written") == []
    player.press("Sound").press("Sound")
    assert set(page.evaluate("written")) == {MATCH.replace("match", "settings")}
    assert page.locator("#result").text_content() == drawn

    # A reload draws the result from nothing, and must not note its score again.
    assert player.reload().page.locator("#result").text_content() == drawn
    for name in ("summary", "told"):
        key = MATCH.replace("match", name)
        assert page.evaluate("key => localStorage[key]", key) == before[key]


@pytest.mark.parametrize("query", ["", in_the_full_run("?rounds=3"), in_the_full_run("?day=today")])
def test_a_reload_in_a_baked_turn_keeps_the_roll_and_the_picks_without_python(
    new_player, url, query
):
    player = new_player(script=HOLD)
    page = player.page
    page.clock.set_fixed_time("2026-12-25T12:00:00Z")
    page.goto(url + query)
    # These are the first two rolls of that day's box.
    player.roll(3, 4).pick(7).roll(4, 3).pick(6)
    before = (
        player.dice,
        player.tiles("shut"),
        player.tiles("picked"),
        player.message.inner_text(),
    )
    assert before[1:3] == ([7], [6])
    page.reload()
    expect(player.game).to_have_attribute("data-roll", before[0])
    player.settled()
    assert (
        player.dice,
        player.tiles("shut"),
        player.tiles("picked"),
        player.message.inner_text(),
    ) == before
    assert player.game.get_attribute("data-engine") == "loading"


def test_two_tabs_share_one_match(new_player, player, url):
    other = new_player(beside=player).visit(url)
    player.roll(4, 5).pick(9)
    expect(other.tile(9)).to_have_attribute("data-state", "picked")
    other.roll(4, 4)
    expect(player.game).to_have_attribute("data-roll", "4,4")


def test_a_tab_that_missed_the_news_does_not_overwrite(new_player, url):
    deaf = "addEventListener('storage', event => event.stopImmediatePropagation());"
    first = new_player(script=deaf).visit(url)
    second = new_player(beside=first).visit(url).roll(4, 5)
    first.roll(1, 1)
    assert first.dice == second.reload().dice == "4,5"


@pytest.mark.full
def test_only_one_tab_plays_for_the_computer(new_player, player, url):
    player.choose("Against the computer").score_43()
    other = new_player(beside=player).visit(url)
    other.load_dice(4, 5, 4, 4, 3, 4)
    other.press("Next turn")
    expect(player.button("Resume")).to_be_visible()
    expect(player.game).to_have_attribute("data-roll", "4,4")


@pytest.mark.parametrize(
    "script",
    [
        "for (const name of ['localStorage', 'indexedDB']) Object.defineProperty(window, name,"
        " { get() { throw new DOMException('blocked', 'SecurityError'); } });",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); };",
    ],
    ids=["blocked", "full"],
)
def test_the_game_plays_without_storage(new_player, url, script):
    player = new_player(script=script).visit(url).score_43()
    expect(player.notices).to_contain_text("can’t be saved")
    assert player.phase == "match-over"
    assert player.press("Play again").roll(4, 5).phase == "choose"


def replacing(old, new):
    return lambda text: text.replace(old, new, 1)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        pytest.param(lambda text: text[:200], "damaged", id="cut"),
        pytest.param(replacing('"r45"', '"r45 s8"'), "action 2 (s8) is illegal", id="illegal"),
        in_the_full_run(replacing('"pending": []', '"pending": [7]'), "damaged", id="bad action"),
        in_the_full_run(
            replacing('"pending": []', '"pending": [{}]'),
            "last taps cannot be read",
            id="no action",
        ),
        in_the_full_run(
            lambda text: text.replace('"moves": [', '"mauves": ['), None, id="bad cache"
        ),
        in_the_full_run(
            replacing('"version": 5', '"version": 9'), "newer version", id="newer save"
        ),
        in_the_full_run(
            replacing('{"version": 4, "id"', '{"version": 9, "id"'),
            "newer version",
            id="newer record",
        ),
    ],
)
def test_a_save_that_cannot_be_opened_is_kept_aside(player, spoil, message):
    spoiled = spoil(json.dumps(player.roll(4, 5).stored()))
    player.store(spoiled)
    player.reload()
    if message is None:  # Only the cached drawing is spoiled, so the match itself opens.
        player.expect_phase("choose")
        return
    expect(player.notices).to_contain_text(message)
    player.roll(6, 6).reload()
    with player.page.expect_download() as download:
        player.press("Download it")
    assert (download.value.path().read_text(), player.dice) == (spoiled, "6,6")


@pytest.mark.full
def test_an_old_tab_leaves_a_newer_tabs_match_alone(new_player, player, url):
    save = player.roll(4, 5).stored() | {"build": "next"}
    save["record"]["version"] = 9
    newer = new_player(beside=player)
    newer.page.goto(f"{url}about/")
    newer.page.evaluate("text => localStorage['shutbox:/pub/box/:match'] = text", json.dumps(save))
    expect(player.notices).to_contain_text("newer version of the site is open in another tab")
    assert player.stored() == save


def test_a_roll_that_was_not_baked_is_saved_and_waits_for_the_engine(new_player, host, url):
    player = new_player(script=HOLD)
    host.faults["turn.json"] = "missing"
    player.page.goto(url)
    player.roll(4, 5).pick(9).load_dice(6, 2)
    player.button("Roll two dice").click()
    expect(player.message).to_contain_text("That is saved")
    player.page.reload()
    expect(player.message).to_contain_text("That is saved")
    assert player.tiles("picked") == [9]
    player.page.evaluate("releaseEngine()")
    assert (player.ready().dice, player.tiles("shut")) == ("6,2", [9])
