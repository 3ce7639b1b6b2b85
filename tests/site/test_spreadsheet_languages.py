"""The CSV opens in columns in a spreadsheet that is set to the page's language."""

import csv
import io
import os
import subprocess
from xml.etree import ElementTree

import pytest

from shutbox import Format
from shutbox.builder.site.build import source_folder
from shutbox.builder.translation.languages import Language
from shutbox.builder.translation.marked_text import every_marked
from shutbox.formats.seats import Seat
from tests.support.histories import StoredHistory
from tests.support.matches import call, scripted
from tests.support.runs import program

SETTINGS = {"en": (",", 2057), "de": (";", 1031), "fr": (";", 1036), "es": (";", 3082)}
"""The separator that a spreadsheet expects, and LibreOffice's number for the language."""
MISREAD = {
    "en": ["TRUE", "May 5", "Sept 5", "1.5"],
    "de": ["WAHR", "falsch", "Mai 5", "März 5", "Dez 24", "1,5"],
    "fr": ["VRAI", "mai 5", "août 5", "déc. 24", "1,5"],
    "es": ["VERDADERO", "mayo 5", "dic 24", "1,5"],
}
HARMLESS = ["x;=1+1;", "x,=1+1,", 'Jo "J";=2', "Åsa 🎲"]
TABLE, OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{n}:1.0}}" for n in ("table", "office"))


def downloads(code):
    """The names, which come in this order, and the two files. The winner averages 5.5."""
    names = [*HARMLESS, "=1+1", "007", *MISREAD[code]]
    scores = [f"p{first + seat}" for first in (5, 6) for seat in range(len(names))]
    seats = tuple(map(Seat, names))
    history = StoredHistory.of(scripted(*scores, seats=seats, dice="pad", format=Format(rounds=2)))
    with Language(code, source_folder()).in_use(every_marked(source_folder())):
        table = call("spreadsheet.table", rows=history.table()["rows"])
        rows = call("spreadsheet.match_rows", matches=history.oldest_first, people={}, first=1)
        return names, table, call("spreadsheet.match_headings") + rows["text"]


@pytest.mark.parametrize("code", SETTINGS)
def test_the_separator_and_the_names_suit_the_language(code):
    names, *files = downloads(code)
    delimiter = SETTINGS[code][0]
    table, matches = (list(csv.reader(io.StringIO(f[1:]), delimiter=delimiter)) for f in files)
    assert ({len(row) for row in table}, {len(row) for row in matches}) == ({6}, {8})
    cells = [name if name in HARMLESS else f"'{name}" for name in names]
    assert [row[1] for row in table[1:]] == [row[4] for row in matches[1:]] == cells
    assert table[1][4] == ("5.5" if code == "en" else "5,5")


def opened_in_libreoffice(folder, code, *texts):
    """For each file, rows of cells. A number is a float, and only text is a string."""
    files = [folder / f"{number}.csv" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text, "utf-8", newline="")
    delimiter, language = SETTINGS[code]
    # Quoted with ", in UTF-8, from line 1. At its most eager: a quoted cell need not be text,
    # dates and truth values are detected, and formulas are run.
    settings = f"CSV:{ord(delimiter)},34,76,1,,{language},false,true,,,,,true"
    command = [program("soffice"), f"-env:UserInstallation={(folder / 'profile').as_uri()}"]
    command += ["--headless", f"--infilter={settings}", "--convert-to", "fods", *files]
    home = os.environ | {"HOME": str(folder)}
    subprocess.run(command, cwd=folder, env=home, check=True, capture_output=True, timeout=120)
    sheets = [ElementTree.parse(file.with_suffix(".fods")) for file in files]
    return [[cells_of(row) for row in sheet.iter(f"{TABLE}table-row")] for sheet in sheets]


def cells_of(row):
    cells = []
    for cell in row:
        assert cell.get(f"{TABLE}formula") is None
        kind, text = cell.get(f"{OFFICE}value-type"), "".join(cell.itertext()).strip()
        if kind == "float":
            value = float(cell.get(f"{OFFICE}value"))
        else:
            value = text if kind in ("string", None) else (kind, text)
        cells += [value] * int(cell.get(f"{TABLE}number-columns-repeated", 1))
    return cells


@pytest.mark.full
@pytest.mark.parametrize("code", SETTINGS)
def test_libreoffice_finds_columns_with_names_as_text_and_figures_as_numbers(tmp_path, code):
    names, *files = downloads(code)
    unguarded = f'"{MISREAD[code][0]}"'
    table, matches, control = opened_in_libreoffice(tmp_path, code, *files, unguarded)
    assert control[0][0][0] == "boolean", "these settings do not read the language's own words"
    assert ({len(row) for row in table}, {len(row) for row in matches}) == ({6}, {8})
    assert [row[1].removeprefix("'") for row in table[1:]] == names
    assert [row[4].removeprefix("'") for row in matches[1:]] == names
    assert table[1] == [1, names[0], 1, 1, 5.5, 0]
    assert (matches[1][1][0], *matches[1][5:]) == ("date", 11, "", 1)
