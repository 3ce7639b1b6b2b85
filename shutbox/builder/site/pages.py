"""Renders each Markdown file in content/ through Jinja, then into its layout."""

import base64
import html
import re
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from shutbox.analysis.rounding import fixed, percent
from shutbox.builder.articles import charts
from shutbox.builder.articles.conversion import ArticleLoader, converted, front_matter
from shutbox.builder.articles.facts import Facts
from shutbox.builder.baking.games import baked_in_page
from shutbox.builder.errors import BuildError
from shutbox.builder.site.assets import Assets
from shutbox.builder.site.bundler import OLDEST_BROWSERS, Bundler
from shutbox.builder.site.options import Options
from shutbox.builder.translation.languages import ENGLISH, Language
from shutbox.builder.translation.marked_text import Marked
from shutbox.builder.vendor import Files, pinned
from shutbox.formats.links import query_of
from shutbox.formats.setup import Setup
from shutbox.formats.untrusted import Json
from shutbox.game.games import GAMES
from shutbox.game.rules import MOST_ON_THE_PAD, Format, Rules
from shutbox.language.messages import all_of, any_of, plural, tr
from shutbox.variants.length import MOST_ROUNDS
from shutbox.web import words

_QUESTION = re.compile(r"<h3[^>]*>(.*?)</h3>(.*?)(?=<h[23]|\Z)", re.DOTALL)


class FalseClaim(Exception):
    """A sentence on a page says something that the solver's figures do not bear out."""


class Pages:
    """Writes the pages of each language in turn, from one set of facts."""

    def __init__(
        self,
        source: Path,
        facts: Facts,
        options: Options,
        languages: list[Language],
        marked: Collection[Marked],
        bundler: Bundler,
    ) -> None:
        self._source = source
        self._options = options
        self._marked = marked
        self._bundler = bundler
        self._english = Language(ENGLISH, source)
        self._articles = [path.name for path in sorted((source / "content").glob("*.md"))]
        self._names = _names(facts, options) | {
            "languages": [self._switch_to(language) for language in languages]
        }
        self._english_anchors: dict[str, list[str]] = {}

    def _switch_to(self, language: Language) -> Json:
        """What the pages of other languages say about this one, in its own words."""
        with language.in_use(self._marked):
            return {
                "code": language.code,
                "name": language.name,
                "home": self._options.home_of(language.code),
                "offer": tr("Continue in {language}", language=language.locale.display_name),
                "decline": tr("No thanks"),
            }

    def in_language(
        self, language: Language, assets: Assets, report: Callable[[str], None]
    ) -> Files:
        files = {}
        home = self._options.home_of(language.code)
        with self._errors_located():
            if not language.is_english and not self._english_anchors:
                self._find_english_anchors()
            with language.in_use(self._marked):
                environment = self._environment(language)
                environment.globals["assets"] = assets
                for name in self._articles:
                    address, text = self._page(environment, language, name, report)
                    files[address if address.endswith(".html") else f"{address}index.html"] = text
                manifest = environment.get_template("templates/manifest.webmanifest")
                files["manifest.webmanifest"] = manifest.render(site_root=_way_up(home))
        return {home + name: text.encode() for name, text in files.items()}

    def for_search_engines(self) -> Files:
        if not self._options.base_url:
            return {}
        pages = [front_matter(self._english, name) for name in self._articles]
        addresses = [page["address"] for page in pages if page.get("indexed", True)]
        environment = self._environment(self._english)
        with self._errors_located():
            return {
                name: environment.get_template(f"templates/{name}")
                .render(addresses=addresses)
                .encode()
                for name in ("sitemap.xml", "robots.txt")
            }

    def _find_english_anchors(self) -> None:
        """For a site that does not start with English."""
        environment = self._environment(self._english)
        for name in self._articles:
            text = environment.get_template(f"content/{name}").render(root="", site_root="")
            self._english_anchors[name] = converted(text, []).anchors

    def _page(
        self,
        environment: jinja2.Environment,
        language: Language,
        name: str,
        report: Callable[[str], None],
    ) -> tuple[str, str]:
        page = front_matter(language, name)
        roots = {
            "root": _way_up(page["address"]),
            "site_root": _way_up(self._options.home_of(language.code) + page["address"]),
        }
        text = environment.get_template(f"content/{name}").render(roots)
        article = converted(text, self._english_anchors.get(name, []))
        if language.is_english:
            self._english_anchors[name] = article.anchors
        elif article.anchors != self._english_anchors[name]:
            report(
                f"{language.code}: {name} has other headings than the English, so links may miss"
            )
        layout = environment.get_template(f"templates/{page.get('layout', 'article')}.html")
        return page["address"], layout.render(
            roots,
            page=page,
            body=Markup(article.body),
            sections=article.sections,
            questions=_questions(article.body),
        )

    def _environment(self, language: Language) -> jinja2.Environment:
        environment = jinja2.Environment(
            loader=ArticleLoader(language),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        environment.policies["json.dumps_kwargs"] = {
            "separators": (",", ":"),
            "ensure_ascii": False,
        }
        environment.filters |= _FILTERS
        environment.filters["minified"] = lambda script: Markup(self._bundler.minified(str(script)))
        environment.globals |= self._names | {
            "language": language.code,
            "language_folder": self._options.home_of(language.code),
            "opening": baked_in_page(self._options.setup),
        }
        return environment

    @contextmanager
    def _errors_located(self) -> Iterator[None]:
        try:
            yield
        except BuildError:
            raise
        except Exception as error:  # A template can raise anything that Python can.
            raise BuildError(_located(error, self._source)) from error


def _way_up(address: str) -> str:
    return "../" * address.count("/") or "./"


def _questions(body: str) -> list[Json]:
    """FAQ structured data, read from the page so that the two cannot differ."""

    def plain(markup: str) -> str:
        return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())

    section = body.partition('<h2 id="questions">')[2].partition("<h2")[0]
    return [
        {
            "@type": "Question",
            "name": plain(question),
            "acceptedAnswer": {"@type": "Answer", "text": plain(answer)},
        }
        for question, answer in _QUESTION.findall(section)
    ]


def claim(words: str, holds: bool) -> str:
    """Put `words` on the page, or fail the build if they are not true."""
    if holds is not True:
        raise FalseClaim(f"the claim “{words}” is not true")
    return words


def _tr_html(message: str, /, **values: object) -> Markup:
    """For a sentence that holds markup. The values are escaped, and the sentence is not."""
    return Markup(tr(message)).format(**values)


def _csp_hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(text.encode()).digest()).decode()}'"


_FILTERS: dict[str, Callable[..., object]] = {
    "percent": percent,
    "fixed": fixed,
    "capital": words.capital,
    "listed": lambda tiles: all_of(sorted(tiles)),
    "csp_hash": _csp_hash,
}


def _names(facts: Facts, options: Options) -> dict[str, Any]:
    return {
        "facts": facts,
        "claim": claim,
        "tr": tr,
        "tr_html": _tr_html,
        "plural": plural,
        "charts": charts,
        "games": GAMES,
        "options": options,
        "oldest_browsers": lambda: any_of(OLDEST_BROWSERS),
        "most_rounds": MOST_ROUNDS,
        "most_on_the_pad": MOST_ON_THE_PAD,
        "Rules": Rules,
        "Format": Format,
        "pinned": pinned,
        "play_query": lambda *game: query_of(Setup(*game)),
    }


def _located(error: Exception, source: Path) -> str:
    """The error, with the template and line that caused it."""
    if isinstance(error, jinja2.TemplateSyntaxError):
        file = Path(error.filename or "").resolve().relative_to(source.resolve()).as_posix()
        return f"{file}, line {error.lineno}: {error.message}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename).resolve()
        if path.is_relative_to(source.resolve()):
            return f"{path.relative_to(source.resolve()).as_posix()}, line {frame.lineno}: {error}"
    return f"A template failed: {error!r}"
