"""Finds the English that is marked for translation, in Python, in scripts and in templates."""

import ast
import json
import re
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages.extract import extract

import shutbox

_FUNCTIONS: dict[str, Any] = {
    **dict.fromkeys(["tr", "tr_later", "tr_html"]),
    **dict.fromkeys(["tr_as", "trAs"], ((1, "c"), 2)),
    "plural": (2, 3),
    "plural_amount": (2, 2),
}
"""Which arguments are English, as Babel writes it."""
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_SCRIPT_CALL = re.compile(
    rf"(?P<tr>\btr\(\s*|\btrAs\(\s*(?P<context>{_STRING}),\s*)(?P<text>{_STRING})"
    rf"|(?P<plural>\bplural\([^\"';]*?)\[\s*(?P<one>{_STRING}),\s*(?P<several>{_STRING}),?\s*\]"
)


class Marked(NamedTuple):
    english: str | tuple[str, str]
    """A plural has a form for one and a form for several."""
    context: str | None = None


def every_marked(source: Path) -> dict[Marked, list[str]]:
    """Each message, with the files that use it."""
    package = Path(shutbox.__file__).parent
    python = [
        path for path in package.rglob("*.py") if "site_src" not in path.relative_to(package).parts
    ]
    templates = [*source.glob("templates/*.*"), *source.glob("content/**/*.md")]
    found: dict[Marked, list[str]] = {}
    for paths, folder, prefix, method in (
        (python, package, "shutbox", "python"),
        (list(source.glob("static/js/**/*.js")), source, "site_src", "javascript"),
        (templates, source, "site_src", "jinja2.ext:babel_extract"),
    ):
        for path in sorted(paths):
            name = f"{prefix}/{path.relative_to(folder).as_posix()}"
            for marked in dict.fromkeys(_extracted(method, path.read_bytes())):
                found.setdefault(marked, []).append(name)
    return found


def used_by_the_engine(marked: dict[Marked, list[str]]) -> list[Marked]:
    def ships(file: str) -> bool:
        return file.startswith("shutbox/") and not file.startswith(
            ("shutbox/builder/", "shutbox/cli/")
        )

    return [message for message, files in marked.items() if any(map(ships, files))]


def with_words(
    script: str, translations: dict[Marked, str | tuple[str, ...]], plural_rule: str
) -> str:
    """The script, with a translation in place of the English in each call that has one."""

    def replaced(call: re.Match[str]) -> str:
        words = translations.get(_of_script_call(call))
        if words is None:
            return call[0]
        literal = json.dumps(words, ensure_ascii=False)
        if call["tr"]:
            return call["tr"] + literal
        return f"{call['plural']}(n) => {literal}[Number({plural_rule})]"

    return _SCRIPT_CALL.sub(replaced, script)


def _of_script_call(call: re.Match[str]) -> Marked:
    # JavaScript writes a plain string as Python does.
    if call["tr"]:
        context = ast.literal_eval(call["context"]) if call["context"] else None
        return Marked(ast.literal_eval(call["text"]), context)
    return Marked((ast.literal_eval(call["one"]), ast.literal_eval(call["several"])))


@cache
def _extracted(method: str, content: bytes) -> list[Marked]:
    """A call whose text is not written out is passed over: that was marked with `tr_later`."""
    found = extract(method, BytesIO(content), _FUNCTIONS)
    return [Marked(english, context) for _, english, _, context in found if english]  # type: ignore[arg-type]
