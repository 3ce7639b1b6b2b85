"""An article's Markdown, in whichever language has it, turned into HTML."""

import re
import tomllib
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

import jinja2
import markdown
from markdown.treeprocessors import Treeprocessor

from shutbox.builder.errors import BuildError
from shutbox.builder.translation.languages import VERSION_LINE, Language
from shutbox.formats.untrusted import Json

_FRONT_MATTER = re.compile(r"\+\+\+\n(.*?\n)\+\+\+\n", re.DOTALL)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_AFTER_ATTRIBUTES_BEFORE_CONTENTS = 7
"""Markdown runs attr_list at priority 8, and toc at 5."""


class Article(NamedTuple):
    body: str
    sections: list[Json]
    anchors: list[str]
    """Each heading's id, in order."""


class ArticleLoader(jinja2.FileSystemLoader):
    """Asked for a file in content/, it gives the language's own if there is one."""

    def __init__(self, language: Language) -> None:
        super().__init__(language.source, encoding="utf-8-sig")
        self._language = language

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        if template.startswith("content/"):
            template = self._language.file_of(template.removeprefix("content/"))
        return super().get_source(environment, template)


def front_matter(language: Language, article: str) -> Json:
    """A translation gives only the title and the description."""

    def read(file: str, needed: tuple[str, ...]) -> Json:
        text = VERSION_LINE.sub("", (language.source / file).read_text("utf-8-sig"))
        found = _FRONT_MATTER.match(text)
        try:
            values = tomllib.loads(found[1] if found else "")
            return values | {key: values[key] for key in needed}
        except (tomllib.TOMLDecodeError, KeyError) as error:
            raise BuildError(f"{file}: its +++ front matter is wrong: {error}") from error

    english = read(f"content/{article}", ("address",))
    own = read(language.file_of(article), ("title", "description"))
    return english | {"title": own["title"], "description": own["description"]}


class _Anchors(Treeprocessor):
    """Gives the headings these ids if there are as many of each, and notes the ids they have."""

    def __init__(self, wanted: list[str]) -> None:
        super().__init__()
        self._wanted = wanted
        self.headings: list[Element] = []

    def run(self, root: Element) -> None:
        self.headings = [element for element in root.iter() if element.tag in _HEADINGS]
        if len(self.headings) == len(self._wanted):
            for heading, anchor in zip(self.headings, self._wanted, strict=True):
                heading.set("id", anchor)


def converted(text: str, english_anchors: list[str]) -> Article:
    """A translation takes the English headings' ids, so that a link works in every language."""
    converter = markdown.Markdown(
        extensions=["tables", "attr_list", "def_list", "toc", "smarty"],
        extension_configs={"toc": {"anchorlink": True, "anchorlink_class": "anchor"}},
        output_format="html",
    )
    anchors = _Anchors(english_anchors)
    converter.treeprocessors.register(anchors, "anchors", _AFTER_ATTRIBUTES_BEFORE_CONTENTS)
    body = converter.convert(_FRONT_MATTER.sub("", text, count=1))
    sections = [dict(section) for top in converter.toc_tokens for section in top["children"]]
    return Article(body, sections, [heading.attrib["id"] for heading in anchors.headings])
