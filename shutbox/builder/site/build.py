"""The build, top to bottom. Nothing is written until every file is ready."""

from collections.abc import Callable
from pathlib import Path

from shutbox.builder.articles import odds_files
from shutbox.builder.articles.facts import Facts
from shutbox.builder.errors import BuildError
from shutbox.builder.site import assets, output
from shutbox.builder.site.bundler import Bundler
from shutbox.builder.site.offline import Edition, service_worker
from shutbox.builder.site.options import Options
from shutbox.builder.site.pages import Pages
from shutbox.builder.translation.languages import Language
from shutbox.builder.translation.marked_text import Marked, every_marked

_MOST_GAPS_LISTED = 20


def source_folder() -> Path:
    """site_src/ sits inside the package in a wheel, and beside it in a checkout."""
    here = Path(__file__).parents[1]
    return here / "site_src" if (here / "site_src").is_dir() else here.parents[1] / "site_src"


def build(
    out: Path, options: Options, report: Callable[[str], None], source: Path | None = None
) -> None:
    source = source or source_folder()
    output.check_destination(out, source)
    marked = every_marked(source)
    languages = [_checked(code, source, marked, report) for code in options.languages]
    shared = assets.collect(source, options, report)

    bundler = Bundler(report)
    report("Solving every rule set")
    facts = Facts(source / "published.toml")

    pages = Pages(source, facts, options, languages, marked, bundler)
    editions = []
    for language in languages:
        report(f"Writing the pages in {language.locale.english_name}")
        with language.in_use(marked):
            own = assets.in_language(shared, bundler, language, marked, options, report)
        own_files = own.files | pages.in_language(language, own, report)
        editions.append(Edition(options.home_of(language.code), own.folder, own_files))

    files = shared.files | pages.for_search_engines()
    files["odds/odds.csv"] = odds_files.as_csv(facts.every_rule_set)
    files["odds/odds.json"] = odds_files.as_json(facts.every_rule_set)
    files["social.png"] = (source / "social.png").read_bytes()
    files[".nojekyll"] = b""
    script = bundler.minified((source / "service-worker.js").read_text("utf-8"))
    files["sw.js"] = service_worker(script, files, editions)
    for edition in editions:
        files |= edition.files

    output.publish(files, out)
    report(f"Built {len(files)} files in {out}")


def _checked(
    code: str, source: Path, marked: dict[Marked, list[str]], report: Callable[[str], None]
) -> Language:
    language = Language(code, source)
    command = f"`shutbox translate {code}`"
    if not language.is_english and not language.catalog_file.exists():
        raise BuildError(f"languages has {code}, which has no catalog. {command} starts one.")
    if mistakes := language.mistakes(marked):
        raise BuildError("\n".join(f"languages/{code}/messages.po: {each}" for each in mistakes))
    gaps = language.gaps(marked)
    for gap in gaps[:_MOST_GAPS_LISTED]:
        report(f"{code}: {gap}")
    if len(gaps) > _MOST_GAPS_LISTED:
        report(f"{code}: and {len(gaps) - _MOST_GAPS_LISTED} more, which {command} lists")
    return language
