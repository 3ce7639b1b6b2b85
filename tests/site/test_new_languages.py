"""Plurals, numbers and dates, in the engine and the scripts, for languages added with no code."""

import dataclasses
import json
import shutil
import subprocess

import pytest

from shutbox.builder.site.assets import read_folder
from shutbox.builder.site.build import build, source_folder
from shutbox.builder.site.options import Options
from shutbox.builder.translation.languages import Language
from shutbox.builder.translation.marked_text import Marked, every_marked, with_words
from shutbox.builder.translation.translating import translate, update_catalog
from shutbox.language.messages import number, plural, plural_amount
from tests.support.pages import pages

STREAK = ("Streak: {count} day", "Streak: {count} days")
SAVED = "The dice saved {amount} points."
THOUSANDS = Marked(",", "between thousands")
A_FEW_STRINGS = {
    "ru": {Marked(STREAK): ("{count} день", "{count} дня", "{count} дней"), THOUSANDS: "\xa0"},
    "pl": {Marked(STREAK): ("{count} runda", "{count} rundy", "{count} rund"), THOUSANDS: "\xa0"},
    "pt-BR": {Marked(STREAK): ("{count} dia", "{count} de dias", "{count} dias"), THOUSANDS: "."},
}
COUNTS = (1, 2, 5, 21, 22, 12_345)
DATES = ("2026-12-01", "2026-12-30")

_ASK_THE_SCRIPTS = """
const [lang, counts, dates] = JSON.parse(process.argv[1]);
globalThis.document = {
  documentElement: { lang },
  getElementById: () => ({ textContent: '{"home": ""}' }),
};
const { number } = await import("./js/ui/language.js");
globalThis.addEventListener = () => {};
Object.defineProperty(globalThis, "localStorage", { value: null });
const { replaceSummary } = await import("./js/store/summary.js");
const { inWords, streakToShare } = await import("./js/day/days.js");
function streakInWords(streak) {
  replaceSummary({ days: { streak, lasts_until: "9999-12-31" } }, []);
  return streakToShare();
}
console.log(JSON.stringify({
  streaks: counts.map(streakInWords), numbers: counts.map(number), dates: dates.map(inWords),
}));
"""


@pytest.fixture(scope="module")
def marked():
    return every_marked(source_folder())


def added(code, source, words):
    """As a translator would: `shutbox translate`, and then some of the entries that it wrote."""
    (source / "languages" / code).mkdir(parents=True)
    translate(code, [], source, lambda _line: None)
    language = Language(code, source)
    for marked, text in words.items():
        language.catalog.add(marked.english, context=marked.context)
        language.catalog.get(marked.english, marked.context).string = text
    update_catalog(language, every_marked(source) | dict.fromkeys(words, ()))
    return Language(code, source)


def said_in(language, marked, folder):
    """What its scripts say of COUNTS and DATES, once the engine is seen to say the same."""
    words, rule = language.translations(marked), language.catalog.plural_expr
    scripts = {
        f"js/{name}": with_words(script.decode(), words, rule).encode()
        for name, script in read_folder(source_folder() / "static" / "js").items()
    }
    for name, content in (scripts | {"package.json": b'{"type": "module"}'}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    command = ["node", "--input-type=module", "-e", _ASK_THE_SCRIPTS]
    asked = json.dumps([language.code, COUNTS, DATES])
    said = json.loads(subprocess.check_output([*command, asked], cwd=folder))
    with language.in_use(marked):
        assert said["streaks"] == [plural(count, *STREAK) for count in COUNTS]
        assert said["numbers"] == [number(count) for count in COUNTS]
    return said


@pytest.mark.parametrize(
    ("code", "streaks", "date"),
    [
        ("ru", "1 день|2 дня|5 дней|21 день|22 дня|12\xa0345 дней", "30 декабря"),
        ("pl", "1 runda|2 rundy|5 rund|21 rund|22 rundy|12\xa0345 rund", "30 grudnia"),
        ("pt-BR", "1 dia|2 dias|5 dias|21 dias|22 dias|12.345 dias", "30 de dezembro"),
    ],
    ids=list(A_FEW_STRINGS),
)
def test_a_few_strings_get_their_own_plurals_and_dates(tmp_path, marked, code, streaks, date):
    said = said_in(added(code, tmp_path, A_FEW_STRINGS[code]), marked, tmp_path)
    assert (said["streaks"], said["dates"][1]) == (streaks.split("|"), date)


def test_a_plural_that_is_not_translated_stays_right_english(tmp_path, marked):
    streaks = said_in(added("ru", tmp_path, {}), marked, tmp_path)["streaks"]
    assert streaks == ["Streak: 1 day", *(f"Streak: {count:,} days" for count in COUNTS[1:])]


@pytest.mark.parametrize(
    ("code", "dates"),
    [
        ("en", ["1 December", "30 December"]),
        ("de", ["1. Dezember", "30. Dezember"]),
        ("fr", ["1er décembre", "30 décembre"]),
        ("es", ["1 de diciembre", "30 de diciembre"]),
    ],
)
def test_a_shipped_language_has_its_dates_and_one_way_with_numbers(tmp_path, marked, code, dates):
    assert said_in(Language(code, source_folder()), marked, tmp_path)["dates"] == dates


def test_an_amount_with_decimals_has_its_plural(marked):
    with Language("fr", source_folder()).in_use(marked):
        said = [plural_amount(amount, SAVED) for amount in ("0,50", "1,06", "2,00")]
    assert ["points" in each for each in said] == [False, False, True]


@pytest.mark.full
def test_a_site_in_those_languages_builds_without_an_address(tmp_path, options):
    source = shutil.copytree(source_folder(), tmp_path / "source")
    for code, words in A_FEW_STRINGS.items():
        added(code, source, words)
    languages = ("ru", "pl", "pt-BR")
    site = dataclasses.replace(options, languages=languages, rules="tiles=4")
    build(tmp_path / "dist", site, print, source)
    built = pages(tmp_path / "dist")
    homes = [built[home] for home in ("", "pl/", "pt-br/")]
    assert tuple(page.html["lang"] for page in homes) == languages
    assert not any(page.select("link[hreflang]") for page in built.values()), "it must be absolute"
    manifests = list((tmp_path / "dist").rglob("manifest.webmanifest"))
    ids = [json.loads(path.read_text("utf-8"))["id"] for path in manifests]
    assert ids == [Options().app_id] * 3
    assert ids[0].startswith("/"), "a relative id would differ for each language"
