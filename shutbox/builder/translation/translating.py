"""`shutbox translate`: starts a language or brings it up to date, and lists what is left to do."""

from collections.abc import Callable, Iterable
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from shutbox.builder.errors import BuildError
from shutbox.builder.translation.languages import (
    UNTRANSLATED,
    VERSION_LINE,
    Language,
    language_code,
    version_of,
)
from shutbox.builder.translation.marked_text import Marked, every_marked


def translate(code: str, done: Iterable[str], source: Path, report: Callable[[str], None]) -> None:
    """`done` names the articles that now say what the English says."""
    try:
        language = Language(language_code(code), source)
    except ValueError as error:
        raise BuildError(f"translate {error}.") from error
    if language.is_english:
        raise BuildError("English is the source text, so it has no catalog.")
    marked = every_marked(source)
    _copy_missing_articles(language)
    _record_versions(language, done)
    update_catalog(language, marked)

    gaps, mistakes = language.gaps(marked), language.mistakes(marked)
    for line in gaps:
        report(line)
    report(f"{language.name}: {len(gaps)} to do, in {language.catalog_file.parent}")
    if mistakes:
        raise BuildError("\n".join(["these would stop the build:", *mistakes]))


def _copy_missing_articles(language: Language) -> None:
    for article, english in language.english_articles().items():
        if not (language.articles / article).exists():
            _write_article(language.articles / article, UNTRANSLATED, english.read_text("utf-8"))


def _record_versions(language: Language, done: Iterable[str]) -> None:
    english = language.english_articles()
    for given in done:
        article = Path(given).as_posix().rpartition("articles/")[2]
        if article not in english:
            raise BuildError(f"{given} is not an article. They are named like rules.md.")
        path = language.articles / article
        text = VERSION_LINE.sub("", path.read_text("utf-8-sig"))
        _write_article(path, version_of(english[article]), text)


def _write_article(path: Path, version: str, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{{# English version: {version} #}}\n{text}", "utf-8", newline="\n")


def update_catalog(language: Language, marked: dict[Marked, list[str]]) -> None:
    """A translation whose English has gone is kept at the end, to be reused by hand."""
    template = Catalog()
    for message, files in marked.items():
        places = [(file, 0) for file in files]
        template.add(message.english, context=message.context, locations=places)
    catalog = language.catalog
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    catalog.obsolete = {key: old for key, old in catalog.obsolete.items() if any(old.string or "")}
    for entry in catalog:
        entry.flags.discard("python-format")  # Babel takes a percent sign for a placeholder.
    catalog.project = "Shut the Box"
    catalog.header_comment = f"# Shut the Box in {language.locale.english_name}."
    with language.catalog_file.open("wb") as file:
        write_po(file, catalog, width=0, include_lineno=False)
