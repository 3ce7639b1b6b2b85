"""Catalogs, articles, and what the build makes of them."""

import gzip
import json
import re
from fractions import Fraction
from urllib.parse import urljoin, urlsplit

import pytest
from babel import Locale

from shutbox.analysis.rounding import fixed, percent
from shutbox.builder.errors import BuildError
from shutbox.builder.site.build import build, source_folder
from shutbox.builder.site.options import Options
from shutbox.builder.translation.languages import Language
from shutbox.builder.translation.marked_text import Marked, every_marked, with_words
from shutbox.builder.translation.translating import translate
from shutbox.language.messages import all_of, plural, tr
from tests.support.languages import german
from tests.support.pages import page_at, pages

ROUNDS = Marked(("{count} round", "{count} rounds"))
SHIPPED = Options().languages[1:]


@pytest.fixture(scope="module")
def marked():
    return every_marked(source_folder())


@pytest.fixture
def source(tmp_path):
    """A site with one article, and no language yet."""
    (tmp_path / "content").mkdir()
    (tmp_path / "content" / "rules.md").write_text("# Rules\n")
    return tmp_path


def forms_of(marked):
    return [marked.english] if isinstance(marked.english, str) else marked.english


def with_catalog(source, entries, code="it"):
    (source / "languages" / code).mkdir(parents=True, exist_ok=True)
    (source / "languages" / code / "messages.po").write_text(entries, "utf-8")
    return Language(code, source)


@pytest.mark.parametrize("code", SHIPPED)
def test_a_shipped_language_is_whole_and_up_to_date(marked, code):
    """`shutbox translate CODE` lists the same, and docs/languages.md says what to do."""
    language = Language(code, source_folder())
    assert language.gaps(marked) + language.mistakes(marked) == []


def test_no_entry_is_a_fragment_to_go_inside_another(marked):
    """Only the parts of a game's name may be, and a word whose context says where it goes."""
    names_games = ("shutbox/variants/", "shutbox/game/games.py")
    fragments = [
        each.english
        for each, files in marked.items()
        if not each.context
        and not all(file.startswith(names_games) for file in files)
        and any(re.match(r"(<[^>]*>|[\s“(,;:])*[a-z]", form) for form in forms_of(each))
    ]
    assert fragments == []


def test_every_singular_shows_its_count(marked):
    """Russian takes the singular for 21, so it cannot be a sentence that is true only of 1."""
    plurals = [each.english for each in marked if isinstance(each.english, tuple)]
    assert len(plurals) > 20
    assert [one for one, several in plurals if ("{count}" in one) != ("{count}" in several)] == []


def test_every_call_in_a_script_can_be_translated():
    """The build replaces only English that is written out in the call, as one string."""
    for path in (source_folder() / "static" / "js").rglob("*.js"):
        if path.name != "language.js":
            script = path.read_text("utf-8")
            assert not re.findall(r"""\btr\(\s*+(?:[^"']|"[^"]*"\s*\+)""", script), path
            assert not re.findall(r"\bplural\([^[;]*;", script), path


def test_a_script_gets_the_words_that_there_are():
    script = 'tr(\n"Play", {}); tr("Stop"); plural(f(a, b), ["{count} round", "{count} rounds"])'
    words = {Marked("Play"): 'Spiel "an"', ROUNDS: ("eine", "viele")}
    assert with_words(script, words, "n > 1") == (
        'tr(\n"Spiel \\"an\\"", {}); tr("Stop"); '
        'plural(f(a, b), (n) => ["eine", "viele"][Number(n > 1)])'
    )
    assert with_words('trAs("noun", "Play")', words, "0") == 'trAs("noun", "Play")'
    assert with_words('trAs("a", "Play")', {Marked("Play", "a"): "B"}, "0") == 'trAs("a", "B")'


def test_numbers_lists_and_plurals_follow_the_language_and_then_go_back(marked):
    with Language("fr", source_folder()).in_use(marked):
        assert re.fullmatch(r"1\s234,50", fixed(Fraction(2469, 2)))
        assert re.fullmatch(r"12,5\s%", percent(Fraction(1, 8), 1))
        assert all_of([1, 2, 5]) == "1, 2 et 5"
        none, one, two = (plural(count, *ROUNDS.english)[1:] for count in range(3))
        assert none == one != two
    assert (fixed(Fraction(2469, 2)), all_of([1, 2])) == ("1,234.50", "1 and 2")


def test_what_is_missing_or_unsure_stays_english(source):
    entries = 'msgid "Play"\nmsgstr "Gioca"\n\n#, fuzzy\nmsgid "Close"\nmsgstr "Vicino"\n'
    language = with_catalog(source, entries, "pl")
    wanted = [Marked("Play"), Marked("Close"), ROUNDS]
    with language.in_use(wanted):
        said = [tr("Play"), tr("Close"), plural(5, *ROUNDS.english)]
    assert said == ["Gioca", "Close", "5 rounds"]
    assert language.file_of("rules.md") == "content/rules.md"
    assert language.gaps(wanted[:2]) == ["missing article: rules.md", "missing: 'Close'"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("{altri} e {last}", "has {altri}, which the English does not"),
        ("{others} e", "lacks {last}"),
        ("{others} e {last} {", "has {, which"),
        ("{others} e <b>{last}", "has <b>, which"),
    ],
)
def test_a_bad_placeholder_stops_the_build_by_name(source, tmp_path_factory, words, message):
    with_catalog(source, f'msgid "{{others}} and {{last}}"\nmsgstr "{words}"\n')
    with pytest.raises(BuildError, match=f"languages/it/messages.po: .*{re.escape(message)}"):
        build(tmp_path_factory.mktemp("out"), Options(languages=("it",)), print, source)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('msgid "Clear"\nmsgstr "Verlauf löschen\n'.encode(), "is damaged: line 2 needs one text"),
        (b'msgid "Clear"\nmsgstr "Verlauf\\"\n', "is damaged: line 2 needs one text"),
        ('msgid "Clear"\nmsgstr „Verlauf“\n'.encode(), "is damaged: line 2 needs one text"),
        ('msgid "Clear"\nmsgstr "löschen"\n'.encode("cp1252"), "is not UTF-8 text. Save it again"),
        ('msgid "Clear"\nmsgstr "löschen"\n'.encode("utf-16"), "is not UTF-8 text. Save it again"),
    ],
    ids=["no closing quote", "an escaped one", "curly quotes", "Windows-1252", "UTF-16"],
)
def test_a_damaged_catalog_says_what_is_wrong(source, content, message):
    with_catalog(source, "", "de").catalog_file.write_bytes(content)
    with pytest.raises(BuildError, match=f"languages/de/messages.po {message}"):
        Language("de", source)


def test_a_catalog_may_come_from_msgmerge_and_from_windows(source):
    entries = (
        '\ufeff#| msgid "Begin"\r\nmsgid "Play"\r\nmsgstr ""\r\n"\\"Gioca\\""\r\n\r\n'
        '#, fuzzy\r\n#~| msgid "Older"\r\n#~ msgid "Old"\r\n#~ msgstr "Vecchio"\r\n'
    )
    assert with_catalog(source, entries).translations([Marked("Play")]) == {
        Marked("Play"): '"Gioca"'
    }


@pytest.mark.parametrize("languages", [[], "de", ["klingon!"], [7]])
def test_languages_must_be_a_list_of_codes(languages):
    with pytest.raises(BuildError, match="languages must"):
        Options(languages=languages)


def test_a_language_without_a_catalog_says_how_to_start_one(source, tmp_path_factory):
    with pytest.raises(BuildError, match="`shutbox translate pt-BR` starts one"):
        build(tmp_path_factory.mktemp("out"), Options(languages=(" PT_br",)), print, source)


def test_translate_keeps_the_work_so_far_and_notices_a_changed_article(source):
    def listed(*done):
        lines = []
        translate("it", done, source, lines.append)
        return "\n".join(lines)

    with_catalog(source, 'msgid "Close"\nmsgstr "Chiudi"\n')
    first = listed()
    assert "missing article: rules.md" in first
    assert "missing: 'Computer'" in first
    assert "missing: 'Close'" not in first
    assert "article: rules.md" not in listed("rules.md")
    (source / "content" / "rules.md").write_text("# New rules\n")
    assert "stale article: rules.md" in listed()
    assert Language("it", source).file_of("rules.md") == "languages/it/articles/rules.md"


def check_editions(dist, homes):
    """`homes` gives each language's folder."""
    site = pages(dist)
    others = tuple(home for home in homes.values() if home)
    addresses = [address for address in site if not address.startswith(others)]
    sitemap = (dist / "sitemap.xml").read_text("utf-8")
    assert len(site) == len(addresses) * len(homes)
    for code, home in homes.items():
        manifest = json.loads((dist / home / "manifest.webmanifest").read_text("utf-8"))
        assert manifest["id"] == "/", "every language is the same installed app"
        assert (manifest["lang"], urljoin(f"/{home}", manifest["scope"])) == (code, "/")
        for address in addresses:
            page = site[home + address]
            assert page.html["lang"] == code
            ids = [
                [tag["id"] for tag in each.select("main [id]")] for each in (page, site[address])
            ]
            assert ids[0] == ids[1], home + address
            if address not in ("404.html", "offline/"):
                assert f"<loc>https://example.org/{home}{address}</loc>" in sitemap
                twins = {tag["hreflang"]: tag["href"] for tag in page.select("link[hreflang]")}
                assert twins == {
                    other: f"https://example.org/{folder}{address}"
                    for other, folder in (homes | {"x-default": ""}).items()
                }
                check_links(dist, site, home, home + address)


def check_links(dist, site, home, address):
    for tag in site[address].select("[href], [src]"):
        target = urlsplit(urljoin(f"/{address}", tag.get("href") or tag["src"]))
        path = target.path[1:]
        if path in site and not target.scheme:
            assert path.startswith(home) or tag.get("hreflang"), (address, path)
            assert not target.fragment or site[path].find(id=target.fragment), (address, path)
        else:
            assert target.scheme or (dist / path).is_file(), (address, path)


def test_each_language_has_every_page_with_the_same_anchors_and_its_own_links(translated_dist):
    check_editions(translated_dist, {"en": ""} | {code: f"{code}/" for code in SHIPPED})


def numbers_in_markup(page):
    """Every attribute that holds a number and is neither for reading nor an address."""
    prose = ("aria-label", "title", "alt", "placeholder", "label", "data-line", "data-shown")
    return {
        (tag.name, name, str(value))
        for tag in page.select("main *")
        for name, value in tag.attrs.items()
        if name not in (*prose, "href", "src") and re.search(r"\d", str(value))
    }


@pytest.mark.parametrize("code", SHIPPED)
def test_a_number_in_markup_is_the_same_in_every_language(translated_dist, code):
    for address in pages(translated_dist / code):
        theirs = numbers_in_markup(page_at(translated_dist / code, address))
        assert theirs == numbers_in_markup(page_at(translated_dist, address)), address
    for address in ("odds/", "strategy/"):
        charted = numbers_in_markup(page_at(translated_dist / code, address))
        assert any(re.fullmatch(r"\d+\.\d+%", value) for _, _, value in charted)


def test_about_names_no_translation_that_a_site_may_lack(dist, translated_dist):
    assert not page_at(dist, "about/").find(id="translations")
    for code in Options().languages:
        about = page_at(translated_dist, f"{Options().home_of(code)}about/")
        assert about.find(id="translations")
        names = Locale(code).languages
        text = about.main.text.casefold()
        assert [each for each in SHIPPED if each != code and names[each].casefold() in text] == []


def test_each_language_has_only_its_own_words(translated_dist):
    def words_of(home):
        config = json.loads(page_at(translated_dist, home).find(id="config").string)
        files = (translated_dist / config["build"]).rglob("*.js*")
        return "".join(path.read_text("utf-8") for path in files), config["downloads"]

    (english, for_english), (theirs, for_german) = words_of(""), words_of("de/")
    for message in ("You are offline.", "You shut the box!"):
        assert message in english
        assert message not in theirs
        assert german(message) in theirs
        assert german(message) not in english
    assert for_german.keys() - for_english.keys() == {"catalog.bin"}
    catalog = gzip.decompress((translated_dist / for_german["catalog.bin"]["path"]).read_bytes())
    assert b"You are offline." not in catalog, "only scripts say this"
    assert "Full house" in (translated_dist / "odds" / "odds.json").read_text("utf-8")


@pytest.mark.full
def test_all_four_are_built_with_any_of_them_first(tmp_path):
    said = []
    options = Options("https://example.org/", (), languages=("fr", "en", "de", "es"))
    build(tmp_path / "dist", options, said.append)
    assert [line for line in said if re.match(r"\w\w: |Leaving out", line)] == []
    check_editions(tmp_path / "dist", {"fr": "", "en": "en/", "de": "de/", "es": "es/"})
