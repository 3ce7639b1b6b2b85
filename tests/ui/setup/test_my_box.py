"""rules/my-box/, for a family with a new box and its leaflet."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from shutbox import Format, Rules
from shutbox.web.setup.instructions import how_to_play
from tests.support.axe import violations

OURS = "tiles=12&max_tiles=2"
OUR_STEPS = how_to_play(Rules(tiles=12, max_tiles=2), Format())


@pytest.fixture
def reader(new_player):
    return new_player()


def answer(page, *answers):
    for words in answers:
        page.locator("#leaflet label", has_text=words).click()


def steps(page):
    return page.locator("#sheet-steps li")


def test_two_lines_of_a_leaflet_combine_without_python_and_the_address_holds_them(
    new_player, url, host
):
    page = new_player(pyodide=True).page
    page.goto(f"{url}rules/my-box/")
    answer(page, "Twelve tiles", "One or two tiles")
    expect(steps(page)).to_have_text(OUR_STEPS)
    expect(page.locator("#picker-figures")).to_contain_text("0.40%")
    expect(page).to_have_url(f"{url}rules/my-box/?{OURS}")
    expect(page.get_by_label("Link to these rules", exact=True)).to_have_value(page.url)
    assert violations(page) == []
    page.reload()
    expect(page.get_by_role("radio", name="Twelve tiles")).to_be_checked()

    answer(page, "Only when the 1", "Read them as one number")
    rare = Rules(tiles=12, max_tiles=2, one_die="last-one", scoring="digital")
    expect(steps(page)).to_have_text(how_to_play(rare, Format()))
    expect(page.get_by_role("button", name="Work it out")).to_be_visible()
    assert "Standard" not in page.locator("#picker").inner_text()
    assert not [path for path, _ in host.requests if "/runtime/" in path]


def test_play_it_here_has_the_same_sentences_under_the_game(reader, url):
    reader.page.goto(f"{url}rules/my-box/?{OURS}")
    reader.page.get_by_role("link", name="Play it here").click()
    expect(reader.ready().page.locator("#play-steps li")).to_have_text(OUR_STEPS)
    assert len(reader.tiles("open")) == 12


@pytest.mark.parametrize(
    "answers",
    [
        ("Twelve tiles", "Five rounds"),
        pytest.param(("Ten tiles",), marks=pytest.mark.full),
        pytest.param(("Four sides",), marks=pytest.mark.full),
        pytest.param(("Two rows", "Reach 45"), marks=pytest.mark.full),
        pytest.param(("race to 200", "Play goes on"), marks=pytest.mark.full),
    ],
)
def test_keeping_score_opens_the_pad_under_the_same_rules(reader, url, answers):
    page = reader.page
    page.goto(f"{url}rules/my-box/")
    answer(page, *answers)
    sentences = steps(page).all_text_contents()
    page.get_by_role("link", name="Keep score for our box").click()
    reader.ready().press("Start")
    expect(page.locator("#pad-score")).to_be_visible()
    expect(page.locator("#play-steps li")).to_have_text(sentences)


def test_a_sent_link_shows_the_rules_first_and_names_what_it_cannot_read(reader, url):
    page = reader.page
    for query, unread in [
        ("tiles=12&amp;max_tiles=2).", ""),
        ("tiles=12%26max_tiles%3D2", ""),
        (f"{OURS}?utm_source=chat&fbclid=1", ""),
        (f"{OURS}&scoring=digtal", "scoring=digtal"),
        (f"{OURS}&scorng=digital", "scorng=digital"),
    ]:
        page.goto(f"{url}rules/my-box/?{query}")
        expect(steps(page)).to_have_text(OUR_STEPS)
        expect(steps(page).last).to_be_in_viewport()
        problem = page.locator("#sheet-problem").text_content()
        assert f"“{unread}”" in problem if unread else not problem


def test_a_race_has_no_mean_of_what_is_left_and_a_clash_is_explained(reader, url):
    page = reader.page
    page.goto(f"{url}rules/my-box/")
    answer(page, "race to 200")
    expect(page.get_by_text("Mean score")).to_be_hidden()
    answer(page, "Count them")
    expect(page.locator("#sheet-problem")).to_contain_text("A race needs")
    expect(page.get_by_role("link", name="Play it here")).to_be_hidden()
    answer(page, "One turn each")
    expect(page.get_by_text("Mean score")).to_be_visible()


def test_it_prints_one_small_sheet_with_a_qr_code(reader, url):
    page = reader.page
    page.goto(f"{url}rules/my-box/?{OURS}")
    (sheet,) = PdfReader(io.BytesIO(page.pdf(format="A5"))).pages
    assert "from 1 to 12" in sheet.extract_text()
    assert "Which box" not in sheet.extract_text()
    page.emulate_media(media="print")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()


@pytest.mark.full
def test_a_site_with_house_rules_starts_from_them_and_shares_its_own_name(reader, host, fork_dist):
    url, page = host.deploy(fork_dist), reader.page
    house = how_to_play(Rules(tiles=6, style="thai"), Format())
    page.goto(f"{url}rules/")
    expect(page.get_by_text("Here we play…")).to_be_in_viewport()
    expect(page.locator(".house li")).to_have_text(house)
    page.goto(f"{url}rules/my-box/?fbclid=1")
    expect(steps(page)).to_have_text(house)
    reader.visit(url).finish_turn().press("Share")
    assert page.get_by_label("Your result").input_value().startswith("Tom & Jo’s <b>")
