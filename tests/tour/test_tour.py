"""The tour, and proof that each of its checks can fail."""

import dataclasses

import pytest

from shutbox.builder.site.build import build
from shutbox.builder.site.options import Options
from tests.support.axe import violations
from tests.support.broker import Broker, free_port
from tests.support.languages import MADE_UP, made_up, source_with_made_up_language, untranslated
from tests.support.layout import faults_on, sheets_taken
from tests.support.pages import pages
from tests.tour.screens import SCREENS
from tests.tour.walk import LOOKS, Tour

NAMES = [screen.name for screen in SCREENS]
EACH_LANGUAGE = pytest.mark.parametrize("language", Options().languages)


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('<p style="width: 2em; overflow-wrap: anywhere">12568</p>', "“12568” is split"),
        ('<p style="width: 2em; overflow-wrap: anywhere">Summe</p>', "“Summe” is split"),
        ('<p style="width: 2em; overflow: hidden">Christopher</p>', "“Christopher” is cut"),
        ('<p style="height: 6px; overflow: hidden">7</p>', "“7” is cut"),
        ("<p><b>1</b><b>0 of 1</b></p>", "1 touches 0"),
        ('<p style="width: 400px">7</p>', "the page scrolls sideways"),
        ('<div id="t" style="overflow: auto"><hr width="500"></div>', "#t scrolls sideways"),
        (
            '<svg class="chart" id="c"><rect width="44,21%" height="9"/></svg>',
            "the chart #c has no marks",
        ),
        ('<p id="q" style="margin-top: 900px">Why?</p>', "#q is out of view"),
        ('<p id="q">Why?</p><div style="position: fixed; inset: 0"></div>', "#q is covered"),
    ],
)
def test_each_check_finds_a_planted_fault(chromium, markup, fault):
    page = chromium.new_page(viewport={"width": 390, "height": 844})
    page.set_content(f"<!DOCTYPE html>{markup}")
    assert faults_on(page, "#q") == [fault]
    page.close()


def test_a_second_sheet_is_found_on_the_paper_that_needs_it(chromium):
    page = chromium.new_page()
    page.set_content('<body style="margin: 0"><div style="height: 290mm">Sums</div>')
    assert sheets_taken(page) == ["takes 2 sheets of Letter"]
    page.close()


def test_a_console_error_is_found(chromium, host, dist):
    tour = Tour(chromium, host, dist, "en", [])
    host.alter("/rules/index.html", lambda page: page.replace("</h1>", '</h1><svg width="4,2%"/>'))
    tour.walk(["rules"])
    (fault,) = tour.faults
    assert "4,2%" in fault


@EACH_LANGUAGE
def test_every_article_loads_in_every_language(new_player, host, translated_dist, language):
    url, page = host.deploy(translated_dist), new_player().page
    home = "" if language == "en" else f"{language}/"
    for address in pages(translated_dist / "de"):
        page.goto(url + home + address)
        assert faults_on(page) == [], address


@pytest.fixture(scope="module")
def toured_site(made_once, options):
    """The shipped languages, and one whose words are long and have no plain vowels."""

    def make(folder):
        folder.mkdir()
        source = source_with_made_up_language(folder / "source")
        languages = (*Options().languages, MADE_UP)
        (folder / "port").write_text(str(free_port()))
        relays = (f"ws://127.0.0.1:{(folder / 'port').read_text()}",)
        changed = dataclasses.replace(options, languages=languages, relays=relays)
        build(folder / "dist", changed, print, source)

    return made_once("toured", make)


@pytest.fixture
def walk(chromium, host, toured_site, tmp_path):
    relay = Broker(tmp_path, int((toured_site / "port").read_text()))
    relay.start()

    def faults(language, looks, **options):
        tour = Tour(chromium, host, toured_site / "dist", language, looks, **options)
        tour.walk(NAMES)
        return "\n".join(tour.faults)

    yield faults
    relay.stop()


@pytest.mark.full
@pytest.mark.xdist_group("tour")
class TestTheWholeTour:
    @EACH_LANGUAGE
    def test_in_every_size(self, walk, language):
        assert walk(language, LOOKS, check=violations if language == "en" else None) == ""

    def test_no_screen_has_english_that_cannot_be_translated(self, walk):
        def words(message, **values):
            return made_up(message).format(**values)

        def check(page):
            """The offer of this language is made on an English page."""
            return [] if page.locator(".offer:visible").count() else untranslated(page)

        assert walk(MADE_UP, [], words=words, check=check) == ""
