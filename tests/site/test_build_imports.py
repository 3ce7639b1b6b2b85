"""A script that is loaded on demand names all that it needs."""

from shutbox.builder.site.imports import needed_by, with_indirect_imports

SCRIPTS = {
    "pages/game.js": b'import{a}from"../ui/dom.js";const open=()=>import("../panels/big.js");',
    "panels/big.js": b'import{b}from"./part.js";import("./later.js");',
    "panels/part.js": b'import{c}from"./piece.js";import{a}from"../ui/dom.js";',
    "panels/piece.js": b'import{b}from"./part.js";',
    "panels/later.js": b"",
    "ui/dom.js": b"",
}


def test_a_page_does_not_wait_for_what_it_loads_on_demand():
    assert needed_by("pages/game.js", SCRIPTS) == ["pages/game.js", "ui/dom.js"]


def test_only_a_script_that_is_loaded_on_demand_gains_its_indirect_imports():
    assert with_indirect_imports(SCRIPTS) == {
        "panels/big.js": SCRIPTS["panels/big.js"]
        + b'\nimport"./piece.js";\nimport"./../ui/dom.js";',
        "panels/later.js": b"",
    }
