"""Playing in another language, and a made-up one that shows what has not been translated."""

import re
import shutil

from shutbox.builder.site.build import source_folder
from shutbox.builder.translation.languages import Language
from shutbox.builder.translation.marked_text import Marked, every_marked
from shutbox.builder.translation.translating import translate, update_catalog

MADE_UP = "uk"
"""It borrows this code, which has three plurals, and no Latin letters in its dates."""

_ACCENTED = str.maketrans("aeiouyAEIOUY", "äéïöüÿÄÉÏÖÜŸ")
_NOT_WORDS = re.compile(r"(\{[^{}]*\}|<[^<>]*>)")
_JINJA = r"\{\{.*?\}\}|\{%.*?%\}|\{[#:].*?\}"
_TAG = r"</?[a-z](?:\{%[^%]*%\}|[^<>])*>"
_LINK_ENTITY_OR_CODE = r"\]\([^)]*\)|&\w+;|```.*?```|`.*?`"
_NOT_PROSE = re.compile(f"({_JINJA}|{_TAG}|{_LINK_ENTITY_OR_CODE})", re.S)
_LABEL = re.compile(r'(?<=aria-label=")[^"]*')
_STRING = re.compile(r'"[^"\n]*"')


def _lengthened(text):
    """Every word grows by about a third, as German does."""

    def longer(word):
        return word[0].translate(_ACCENTED) + "ñ" * round(len(word[0]) / 3)

    return re.sub("[A-Za-z]+", longer, text)


def _outside(pattern, text, inside=str):
    parts = pattern.split(text)
    return "".join(inside(part) if at % 2 else _lengthened(part) for at, part in enumerate(parts))


def made_up(message):
    return _outside(_NOT_WORDS, message)


def _made_up_article(text):
    def shown_strings(markup):
        """In Jinja, a string is for the reader if it is claimed, has a space or has a capital."""
        if not markup.startswith("{"):
            return _LABEL.sub(lambda label: _outside(_NOT_PROSE, label[0]), markup)

        def changed(string):
            is_shown = re.search(r'[a-z\d,] +[A-Za-z\d]|^" ?[A-Z][a-z]| [a-z]+|[a-z] "', string[0])
            is_claimed = markup[: string.start()].endswith("claim(")
            return made_up(string[0]) if is_shown or is_claimed else string[0]

        return _STRING.sub(changed, markup)

    front, body = re.fullmatch(r"(\+\+\+\n.*?\n\+\+\+\n)?(.*)", text, re.S).groups("")
    front = re.sub(r"(?m)^(title|description)(.*)", lambda m: m[1] + _lengthened(m[2]), front)
    return front + _outside(_NOT_PROSE, body, shown_strings)


def source_with_made_up_language(folder):
    """Adds it as a fork would: a catalog and a folder of articles."""
    source = shutil.copytree(source_folder(), folder)
    language = Language(MADE_UP, source)
    articles = language.english_articles()
    for name, english in articles.items():
        (language.articles / name).parent.mkdir(parents=True, exist_ok=True)
        (language.articles / name).write_text(_made_up_article(english.read_text("utf-8")), "utf-8")
    marked = every_marked(source)
    update_catalog(language, marked)
    for each in marked:
        entry = language.catalog.get(each.english, each.context)
        if isinstance(each.english, str):
            entry.string = made_up(each.english)
        else:
            one, several = map(made_up, each.english)
            entry.string = (one, several, several)
    update_catalog(language, marked)
    translate(MADE_UP, articles, source, print)
    return source


def words_in(code):
    """Gives a language's words for English ones. A name, which has none, stays as it is."""
    language = Language(code, source_folder())

    def words(message, **values):
        return (
            language.translations([Marked(message)]).get(Marked(message), message).format(**values)
        )

    return words


german = words_in("de")


_UNTRANSLATED = r"""() => {
  const faults = new Set();
  const english = (text) => {
    const lessNames = text.replace(/Safari|Firefox|Chrome/g, "")
      .replace(/\b(Christopher|Robert|Guest|Ann|Anm|Bo|Cy|Di|Ed|Flo|Gus|Hal|Ida|Jo|Kit)\b/gu, "")
      .replace(/\S*(:\/\/|\.csv|\.json|\.com)\S*|Shut the Box/g, "");
    const words = lessNames.match(/\p{L}+/gu) ?? [];
    if (words.some((word) => /^[a-z]+$/i.test(word) && /[aeiou]/i.test(word) && word.length > 1)) {
      faults.add(`untranslated: ${text.trim().slice(0, 80)}`);
    }
  };
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    if (parent.closest("script, noscript, code, [hreflang], .offer")) continue;
    english(node.data);
    }
  for (const name of ["aria-label", "title", "placeholder", "alt", "label"]) {
    document.body.querySelectorAll(`[${name}]`).forEach((each) => english(each.getAttribute(name)));
  }
  english(document.title);
  return [...faults];
}"""


def untranslated(page):
    """On a page in the made-up language. Text that is hidden or only heard counts too."""
    return page.evaluate(_UNTRANSLATED)
