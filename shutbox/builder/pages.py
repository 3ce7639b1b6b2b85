"""Renders each Markdown file in content/ through Jinja, then into its layout."""

import base64
import html
import re
import tomllib
import traceback
from hashlib import sha256
from pathlib import Path
from typing import Any

import jinja2
import markdown
import rjsmin
from markupsafe import Markup

from shutbox.analysis.rounding import fixed, percent
from shutbox.builder import charts
from shutbox.builder.assets import Assets
from shutbox.builder.baked_games import baked_in_page
from shutbox.builder.errors import BuildError
from shutbox.builder.facts import Facts
from shutbox.builder.options import Options
from shutbox.builder.vendor import Files, pinned
from shutbox.formats.links import query_of
from shutbox.formats.setup import Setup
from shutbox.formats.untrusted import Json
from shutbox.game.games import GAMES
from shutbox.game.rules import MOST_ON_THE_PAD, Format, Rules
from shutbox.language.messages import all_of, plural, tr
from shutbox.variants.length import MOST_ROUNDS
from shutbox.web import words

OLDEST_BROWSERS = "Safari 16.4, Firefox 114 or Chrome 108"
"""What site_src/check-browser.js lets through."""

_FRONT_MATTER = re.compile(r"\+\+\+\n(.*?\n)\+\+\+\n", re.DOTALL)
_QUESTION = re.compile(r"<h3[^>]*>(.*?)</h3>(.*?)(?=<h[23]|\Z)", re.DOTALL)


class FalseClaim(Exception):
    """A sentence on a page says something that the solver's figures do not bear out."""


def render_pages(source: Path, facts: Facts, assets: Assets, options: Options) -> Files:
    environment = _environment(source, facts, assets, options)
    files = {}
    addresses = []
    try:
        for path in sorted((source / "content").glob("*.md")):
            page, text = _page(environment, path)
            address = page["address"]
            files[address if address.endswith(".html") else f"{address}index.html"] = text
            if page.get("indexed", True):
                addresses.append(address)
        extras = ["manifest.webmanifest"]
        if options.base_url:
            extras += ["sitemap.xml", "robots.txt"]
        for name in extras:
            files[name] = environment.get_template(f"templates/{name}").render(addresses=addresses)
    except BuildError:
        raise
    except Exception as error:  # A template can raise anything that Python can.
        raise BuildError(_located(error, source)) from error
    return {name: text.encode() for name, text in files.items()}


def _page(environment: jinja2.Environment, path: Path) -> tuple[Json, str]:
    front_matter = _FRONT_MATTER.match(path.read_text("utf-8"))
    try:
        page = tomllib.loads(front_matter[1] if front_matter else "")
        root = "../" * page["address"].count("/") or "./"
    except (tomllib.TOMLDecodeError, KeyError) as error:
        raise BuildError(f"content/{path.name}: its +++ front matter is wrong: {error}") from error
    text = environment.get_template(f"content/{path.name}").render(root=root, site_root=root)
    converter = markdown.Markdown(
        extensions=["tables", "attr_list", "def_list", "toc", "smarty"],
        extension_configs={
            "toc": {"anchorlink": True, "anchorlink_class": "anchor"},
        },
        output_format="html",
    )
    body = converter.convert(_FRONT_MATTER.sub("", text, count=1))
    sections = [section for top in converter.toc_tokens for section in top["children"]]
    layout = environment.get_template(f"templates/{page.get('layout', 'article')}.html")
    return page, layout.render(
        page=page, root=root, body=Markup(body), sections=sections, questions=_questions(body)
    )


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


def _environment(
    source: Path, facts: Facts, assets: Assets, options: Options
) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(source),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "percent": percent,
        "fixed": fixed,
        "capital": words.capital,
        "listed": lambda tiles: all_of(sorted(tiles)),
        "csp_hash": _csp_hash,
        "minified": lambda script: Markup(rjsmin.jsmin(str(script))),
    }
    names: dict[str, Any] = {
        "language_folder": "",
        "facts": facts,
        "claim": claim,
        "tr": tr,
        "tr_html": _tr_html,
        "plural": plural,
        "charts": charts,
        "games": GAMES,
        "assets": assets,
        "options": options,
        "opening": baked_in_page(options.setup),
        "oldest_browsers": OLDEST_BROWSERS,
        "most_rounds": MOST_ROUNDS,
        "most_on_the_pad": MOST_ON_THE_PAD,
        "Rules": Rules,
        "Format": Format,
        "pinned": pinned,
        "play_query": lambda *game: query_of(Setup(*game)),
    }
    environment.globals |= names
    return environment


def _located(error: Exception, source: Path) -> str:
    """The error, with the template and line that caused it."""
    if isinstance(error, jinja2.TemplateSyntaxError):
        return f"{error.name}, line {error.lineno}: {error.message}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename).resolve()
        if path.is_relative_to(source.resolve()):
            return f"{path.relative_to(source.resolve()).as_posix()}, line {frame.lineno}: {error}"
    return f"A template failed: {error!r}"
