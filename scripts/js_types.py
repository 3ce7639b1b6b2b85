"""Writes the page's types for everything that passes between it and Python.

They come from the annotations in `shutbox/web/`, so renaming a key there fails `tsc`.
"""

import inspect
import json
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from shutbox.builder.articles.my_box import MyBox
from shutbox.builder.baking.games import Baked, Boxes
from shutbox.builder.baking.tables import Tables
from shutbox.web.api import MODULES, Refusal
from shutbox.web.shapes import BoxView

TARGET = Path(__file__).parents[1] / "site_src/static/js/engine/shapes.d.ts"
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null"}


class Declarations:
    def __init__(self) -> None:
        self.shapes: dict[str, type] = {}
        self.lines: list[str] = []

    def name_of(self, hint: Any) -> str:
        origin, inner = get_origin(hint), get_args(hint)
        if is_typeddict(hint):
            return self._declared(hint)
        if origin is Literal:
            return " | ".join(map(json.dumps, inner))
        if origin in (Union, UnionType):
            return " | ".join(map(self.name_of, inner))
        if origin is list:
            return f"({self.name_of(inner[0])})[]"
        if origin is tuple:
            return f"[{', '.join(map(self.name_of, inner))}]"
        if origin is dict:
            return f"Record<string, {self.name_of(inner[1])}>"
        return "any" if hint is Any else _PLAIN[hint]

    def fields(self, hints: dict[str, Any], optional: set[str]) -> str:
        pairs = []
        for key, hint in hints.items():
            name = f"{key}?" if key in optional else key
            pairs.append(f"{name}: {self.name_of(hint)};")
        return f"{{ {' '.join(pairs)} }}"

    def _declared(self, shape: Any) -> str:
        name: str = shape.__name__
        if name not in self.shapes:
            self.shapes[name] = shape
            body = self.fields(get_type_hints(shape), set(shape.__optional_keys__))
            self.lines.append(f"export type {name} = {body};")
        if self.shapes[name] is not shape:
            raise TypeError(f"two shapes are called {name}")
        return name


def every_call() -> Iterator[tuple[str, Any]]:
    for prefix, path in MODULES.items():
        module = import_module(f"shutbox.web.{path}")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and not name.startswith("_"):
                yield f"{prefix}.{name}", function


def declarations() -> str:
    found = Declarations()
    for shape in (Refusal, Baked, Tables, Boxes, BoxView, MyBox):
        found.name_of(shape)
    entries = []
    for name, function in every_call():
        hints = get_type_hints(function)
        reply = found.name_of(hints.pop("return"))
        hints.pop("attachment", None)
        parameters = inspect.signature(function).parameters.values()
        request = found.fields(hints, {p.name for p in parameters if p.default is not p.empty})
        entries.append(f'  "{name}": {{ request: {request}; reply: {reply} }};')
    return "\n".join([*found.lines, "export type Calls = {", *entries, "};", ""])


if __name__ == "__main__":
    TARGET.write_text(declarations())
