"""Finds the English that is marked for translation, in Python, in scripts and in templates."""

import ast
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
import jinja2.ext

import shutbox

_FUNCTIONS = ("tr", "tr_later", "tr_html", "tr_as", "plural", "plural_amount")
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
    for paths, folder, prefix, find in (
        (python, package, "shutbox", _in_python),
        (list(source.glob("static/js/**/*.js")), source, "site_src", _in_script),
        (templates, source, "site_src", _in_template),
    ):
        for path in sorted(paths):
            name = f"{prefix}/{path.relative_to(folder).as_posix()}"
            for marked in dict.fromkeys(find(path.read_text("utf-8"))):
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


def _in_script(text: str) -> list[Marked]:
    return [_of_script_call(call) for call in _SCRIPT_CALL.finditer(text)]


@cache
def _in_python(text: str) -> list[Marked]:
    calls = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    found: list[Marked] = []
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in _FUNCTIONS:
            values: list[object] = [
                each.value if isinstance(each, ast.Constant) else None for each in call.args
            ]
            found += _of_call(call.func.id, values)
    return found


@cache
def _in_template(text: str) -> list[Marked]:
    try:
        tree = jinja2.Environment().parse(text)
    except jinja2.TemplateSyntaxError:
        return []  # Rendering it reports the mistake, with its file and line.
    found: list[Marked] = []
    for _, function, values in jinja2.ext.extract_from_ast(tree, _FUNCTIONS):
        found += _of_call(function, list(values) if isinstance(values, tuple) else [values])
    return found


def _of_call(function: str, arguments: list[object]) -> Iterator[Marked]:
    """An argument that is not written out was marked somewhere else, with `tr_later`."""
    match function, arguments:
        case "plural", [_, str(one), str(several), *_]:
            yield Marked((one, several))
        case "plural_amount", [_, str(english), *_]:
            yield Marked((english, english))
        case "tr_as", [str(context), str(english)]:
            yield Marked(english, context)
        case "tr" | "tr_later" | "tr_html", [str(english), *_] if english:
            yield Marked(english)
