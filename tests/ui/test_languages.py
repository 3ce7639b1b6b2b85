"""The switch, the offer, and play in another language."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.languages import german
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

    player.page.goto(f"{url}de/odds/#method")
    player.page.locator("#pick-tiles").select_option("10")
    switch_to(player, "English")
    expect(player.page).to_have_url(f"{url}odds/?tiles=10#method")
    expect(player.page.locator("#pick-tiles")).to_have_value("10")


def test_a_chosen_language_is_followed_for_a_link_from_outside(new_player, url):
    player = new_player(locale="de-AT")
    page = player.page

    def follow(address):
        page.goto(url + address, wait_until="commit")

    follow("es/about/")
    switch_to(player, "Français")
    expect(page).to_have_url(f"{url}fr/about/")
    for home in ("", "de/"):
        follow(f"{home}rules/?from=chat#scoring")
        expect(page).to_have_url(f"{url}fr/rules/?from=chat#scoring")
        page.wait_for_load_state()
        expect(page.locator(".offer:visible")).to_have_count(0)
    switch_to(player, "English")
    expect(page).to_have_url(f"{url}rules/?from=chat#scoring")
    follow("fr/about/")
    expect(page).to_have_url(f"{url}about/")


def test_a_preferred_language_is_offered_in_view_until_it_is_answered(new_player, url):
    page = new_player(locale="de-AT").page
    offer = page.locator(".offer:visible")
    for address in ("rules/", "odds/#method"):
        page.goto(url + address)
        expect(offer.get_by_role("link")).to_contain_text("Deutsch")
        assert page.url == url + address, "nobody is redirected who has not chosen"
    expect(page.locator("#method")).to_be_in_viewport()
    expect(offer).to_be_in_viewport(ratio=1)
    masthead, heading = (page.locator(id).bounding_box() for id in ("#masthead", "#method"))
    assert masthead["y"] + masthead["height"] <= heading["y"], "the offer hides the section"
    offer.get_by_role("button").click()
    expect(offer).to_have_count(0)
    page.goto(f"{url}strategy/")
    expect(offer).to_have_count(0)

    page.goto(f"{url}de/404.html")
    for link in page.get_by_role("listitem").get_by_role("link").all()[:2]:
        assert link.get_attribute("href").startswith("https://example.org/de/")


def test_two_people_play_in_one_room_in_two_languages(phone, url):
    host = phone().visit(url).press("Play online")
    link = host.page.get_by_role("textbox", name="Room link")
    host.page.get_by_text("Scan to join").click()
    expect(host.page.get_by_role("img", name="QR code")).to_be_visible()
    guest = sit(phone().visit(link.input_value()), "Uwe")
    expect(person(host, "Uwe")).to_contain_text("Here")
    in_german = f"{url}de/#{urlsplit(link.input_value()).fragment}"
    switch_to(guest, "Deutsch")
    expect(guest.page).to_have_url(in_german)
    guest.ready().page.goto(link.input_value(), wait_until="commit")  # The choice is remembered.
    expect(guest.page).to_have_url(in_german)
    expect(person(guest.ready(), "Uwe")).to_be_visible()
    start([host, guest])

    host.press("Roll two dice")
    expect(host.game).not_to_have_attribute("data-roll", "")
    expect(guest.game).to_have_attribute("data-roll", host.dice)
    expect(guest.page.locator("#seats")).to_contain_text(german("Player {number}", number=1))
    expect(host.page.locator("#seats")).to_contain_text("Player 1")
