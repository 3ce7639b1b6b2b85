"""A language's catalog and articles, which are in site_src/languages/CODE/."""

import io
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from gettext import c2py
from hashlib import sha1
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from shutbox.builder.errors import BuildError
from shutbox.builder.translation.marked_text import Marked
from shutbox.language.compiled import use_compiled_catalog
from shutbox.language.messages import use_catalog
from shutbox.web.words import capital

ENGLISH = "en"
VERSION_LINE = re.compile(r"\A\{# English version: (\w+) #\}\n")
"""A translated article's first line says which English text it was made from."""
UNTRANSLATED = "untranslated"
"""The version of an article that is still a copy of the English."""

_PLACEHOLDER_OR_BRACE = re.compile(r"\{[^{}]*\}|[{}]")
_CATALOG_LINE = re.compile(r'|#.*|(msg[a-z_]+(\[\d+\])?\s*)?"([^"\\]|\\.)*"')
_TAG = re.compile(r"</?[a-z][^<>]*>")


def language_code(text: str) -> str:
    """As web pages write it, such as "de" or "pt-BR"."""
    try:
        return str(Locale.parse(text.strip().replace("-", "_"))).replace("_", "-")
    except (ValueError, UnknownLocaleError):
        raise ValueError(f"must name a language by a code such as de, not {text!r:.20}") from None


def version_of(english: Path) -> str:
    """Git's name for the text, so that `git diff` can show how it has changed since."""
    content = english.read_text("utf-8").encode()
    return sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()[:10]


class Language:
    def __init__(self, code: str, source: Path) -> None:
        self.code = code
        self.source = source
        self.locale = Locale.parse(code, sep="-")
        self.name = capital(self.locale.display_name or code)
        self.catalog_file = source / "languages" / code / "messages.po"
        self.articles = source / "languages" / code / "articles"
        self.catalog = self._read_catalog()

    @property
    def is_english(self) -> bool:
        return self.code == ENGLISH

    def _read_catalog(self) -> Catalog:
        if not self.catalog_file.exists():
            return Catalog(self.locale, fuzzy=False)
        try:
            text = _checked_lines(self.catalog_file.read_text("utf-8-sig"))
            catalog = read_po(io.StringIO(text), self.locale, charset="utf-8", abort_invalid=True)
            c2py(catalog.plural_expr)  # It goes into a script, so it must be only arithmetic.
            return catalog
        except UnicodeDecodeError as error:
            raise BuildError(
                f"languages/{self.code}/messages.po is not UTF-8 text. Save it again as UTF-8."
            ) from error
        except (PoFileError, ValueError) as error:
            raise BuildError(f"languages/{self.code}/messages.po is damaged: {error}") from error

    def translations(self, wanted: Iterable[Marked]) -> dict[Marked, str | tuple[str, ...]]:
        """Those that are finished: every form is written, and none is flagged as fuzzy."""
        found: dict[Marked, str | tuple[str, ...]] = {}
        for marked in wanted:
            message = self.catalog.get(marked.english, marked.context)
            if not message or message.fuzzy or not message.string:
                continue
            if isinstance(message.string, str):
                if isinstance(marked.english, str):
                    found[marked] = message.string
            elif tuple(message.id) == marked.english and all(message.string):
                found[marked] = tuple(message.string)
        return found

    def compiled(self, wanted: Iterable[Marked]) -> bytes:
        """These messages in the form that gettext reads."""
        # Its date is fixed, so that the same words always make the same file.
        catalog = Catalog(self.locale, fuzzy=False, creation_date=datetime(2000, 1, 1, tzinfo=UTC))
        catalog.mime_headers = [("Plural-Forms", self.catalog.plural_forms)]
        for marked, words in self.translations(wanted).items():
            catalog[marked.english] = Message(marked.english, words, context=marked.context)
        file = io.BytesIO()
        write_mo(file, catalog)
        return file.getvalue()

    @contextmanager
    def in_use(self, wanted: Iterable[Marked]) -> Iterator[None]:
        """Inside this, `tr` gives this language's words."""
        if not self.is_english:
            use_compiled_catalog(self.compiled(wanted))
        try:
            yield
        finally:
            use_catalog(None)

    def english_articles(self) -> dict[str, Path]:
        """By name, such as "rules.md" or "games/thai.md"."""
        content = self.source / "content"
        return {
            path.relative_to(content).as_posix(): path for path in sorted(content.rglob("*.md"))
        }

    def file_of(self, article: str) -> str:
        """Its translation if there is one, or else the English, as a path within the source."""
        if self.made_from(article) == UNTRANSLATED:
            return f"content/{article}"
        return f"languages/{self.code}/articles/{article}"

    def made_from(self, article: str) -> str:
        """The version of the English that an article says it was made from."""
        path = self.articles / article
        if not path.exists():
            return UNTRANSLATED
        line = VERSION_LINE.match(path.read_text("utf-8-sig"))
        return line[1] if line else "unknown"

    def gaps(self, wanted: Collection[Marked]) -> list[str]:
        """A line for each thing that is missing or out of date."""
        if self.is_english:
            return []
        lines = []
        for article, english in self.english_articles().items():
            version = self.made_from(article)
            if version == UNTRANSLATED:
                lines.append(f"missing article: {article}")
            elif version != version_of(english):
                lines.append(f"stale article: {article}, made from {version}")
        done = self.translations(wanted)
        return lines + [f"missing: {each.english!r}" for each in wanted if each not in done]

    def mistakes(self, wanted: Iterable[Marked]) -> list[str]:
        """A line for each translation whose placeholders or markup differ from the English."""
        lines = []
        for marked, words in self.translations(wanted).items():
            for form in _forms(words):
                if mistake := _mistake(_forms(marked.english), form):
                    lines.append(f"{form!r} {mistake}. It translates {marked.english!r}.")
        return lines


def _checked_lines(text: str) -> str:
    """Babel takes a line's last character for a quote, and fails on `msgmerge --previous`."""
    lines = ["" if line.startswith("#~|") else line for line in text.split("\n")]
    for number, line in enumerate(lines, 1):
        if not _CATALOG_LINE.fullmatch(line.strip()):
            raise ValueError(f"line {number} needs one text in straight quotes: {line:.60}")
    return "\n".join(lines)


def _forms(words: str | tuple[str, ...]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else words


def _mistake(english: tuple[str, ...], translation: str) -> str:
    def fixed_parts(text: str) -> set[str]:
        return {*_PLACEHOLDER_OR_BRACE.findall(text), *_TAG.findall(text)}

    first, last, used = fixed_parts(english[0]), fixed_parts(english[-1]), fixed_parts(translation)
    optional = {"{count}"} if len(english) > 1 else set()
    if unknown := used - first - last - optional:
        return f"has {min(unknown)}, which the English does not"
    if lacking := (first & last) - used - optional:
        return f"lacks {min(lacking)}"
    return ""
