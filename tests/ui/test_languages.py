"""The switch, the offer, and play in another language."""

import dataclasses
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from shutbox.builder.build import build
from tests.support.languages import (
    MADE_UP,
    PlayerIn,
    german,
    made_up,
    source_with_made_up_language,
    untranslated_or_cut,
)
from tests.support.layout import unfold
from tests.support.pages import pages
from tests.support.player import PERFECT_TURN
from tests.support.rooms import person, sit, start


@pytest.fixture
def url(host, translated_dist):
    return host.deploy(translated_dist)


def switch_to(player, name):
    player.page.locator("#languages").get_by_role("link", name=name).click()


def test_the_switch_keeps_the_page_its_query_and_the_match(player, url):
    player.roll(1, 2).pick(3).roll(1, 1).stored()
    switch_to(player, "Deutsch")
    expect(player.page).to_have_url(f"{url}de/")
    player.ready()
    assert (player.tiles("shut"), player.dice) == ([3], "1,1")
    expect(player.message).not_to_contain_text("You")

    player.page.goto(f"{url}de/odds/?tiles=10#method")
    switch_to(player, "English")
    expect(player.page).to_have_url(f"{url}odds/?tiles=10#method")


def test_a_preferred_language_is_offered_once_and_nobody_is_redirected(new_player, url):
    page = new_player(locale="de-AT").page
    page.goto(f"{url}rules/")
    offer = page.locator(".offer")
    expect(offer.get_by_role("link")).to_contain_text("Deutsch")
    assert page.url == f"{url}rules/"
    offer.get_by_role("button").click()
    expect(offer).to_be_hidden()
    page.goto(f"{url}strategy/")
    expect(offer).to_be_hidden()

    page.goto(f"{url}de/404.html")
    for link in page.get_by_role("listitem").get_by_role("link").all()[:2]:
        assert link.get_attribute("href").startswith("https://example.org/de/")


def test_two_people_play_in_one_room_in_two_languages(phone, url):
    host = phone().visit(url).press("Play online")
    link = host.page.get_by_role("textbox", name="Room link")
    expect(host.page.get_by_role("img", name="QR code")).to_be_visible()
    guest = sit(phone().visit(link.input_value()), "Uwe")
    expect(person(host, "Uwe")).to_contain_text("here")
    switch_to(guest, "Deutsch")
    expect(guest.page).to_have_url(f"{url}de/#{urlsplit(link.input_value()).fragment}")
    expect(person(guest.ready(), "Uwe")).to_be_visible()
    start([host, guest])

    host.press("Roll two dice")
    expect(host.game).not_to_have_attribute("data-roll", "")
    expect(guest.game).to_have_attribute("data-roll", host.dice)
    expect(guest.page.locator("#seats")).to_contain_text(german("Player {number}").format(number=1))
    expect(host.page.locator("#seats")).to_contain_text("Player 1")


@pytest.mark.full
class TestAMadeUpLanguage:
    """Its words are long, and have no plain vowels. It is built after English, in one process."""

    @pytest.fixture
    def dist(self, made_once, options, tmp_path):
        def make(out):
            source = source_with_made_up_language(tmp_path / "source")
            build(out, dataclasses.replace(options, languages=("en", MADE_UP)), print, source)

        return made_once("made-up", make)

    @pytest.fixture
    def url(self, host, dist):
        return f"{host.deploy(dist)}{MADE_UP}/"

    @pytest.fixture
    def player(self, new_player):
        return PlayerIn(made_up, new_player(viewport={"width": 320, "height": 640}))

    @pytest.fixture
    def look(self, player):
        """Notes the faults of the screen as it is. The test fails at its end if there were any."""
        faults = {}

        def note(screen):
            player.page.wait_for_load_state("networkidle")
            unfold(player.page)
            for fault in untranslated_or_cut(player.page):
                faults.setdefault(f"{fault} ({screen})" if "sideways" in fault else fault, screen)

        yield note
        assert not faults, "\n".join(f"{screen}: {fault}" for fault, screen in faults.items())

    def test_every_page(self, player, look, url, dist):
        for address in pages(dist / MADE_UP):
            player.page.goto(url + address)
            look(address or "the game")

    def test_a_game_and_its_panels(self, player, look, url):
        def open_panel(name, shown):
            player.press(name)
            expect(player.page.locator(f"dialog[open] {shown}").first).to_be_visible()
            look(name)

        player.visit(url).press("Show the odds").roll(4, 5).pick(4)
        look("a choice")
        player.pick(5).roll(1, 1).pick(2).roll(1, 1)
        look("a lost game")
        open_panel("Review", "h3")
        player.press("Close").press("Play again").play(PERFECT_TURN)
        look("a shut box")
        open_panel("History", ".match-list li")
        player.press("Close")
        open_panel("Rule choices", "#choices-odds :text('%')")
        player.press("Close")
        player.page.locator("#today").click()
        expect(player.game).to_have_attribute("data-day", "today")
        look("the day's box")

    @pytest.mark.parametrize(
        "way", ["Against the computer", "With friends here", "With a real box", "For children"]
    )
    def test_each_way_to_play(self, player, look, url, way):
        player.visit(url).press("New game")
        player.button(way).wait_for()
        look("New game")
        player.press(way).button("Start").wait_for()
        look(way)
        player.press("Start")
        expect(player.page.locator("#chooser")).to_be_hidden()
        look("the start")
        if way != "With a real box":
            player.settled().finish_turn()
            look("the end of a turn")

    def test_a_room(self, relays, player, look, new_player, url):
        player.visit(url).press("Play online")
        expect(player.page.locator("#room-people li")).to_have_count(1)
        look("the lobby")
        link = player.page.get_by_role("textbox", name=made_up("Room link")).input_value()
        assert link.startswith(url)
        sit(new_player().visit(link.replace(f"/{MADE_UP}/", "/")), "Bö")
        expect(person(player, "Bö")).to_contain_text(made_up("here"))
        player.press("Start the match").press("Roll two dice")
        look("a match in a room")
