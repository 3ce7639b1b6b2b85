"""Reads the built pages without a browser."""

import json
from functools import cache
from urllib.parse import parse_qsl, urlsplit

from bs4 import BeautifulSoup

from tests.support.fixtures import FIXTURES

RELEASED = json.loads((FIXTURES / "articles-v1.json").read_text("utf-8"))
"""Released anchors, and rows of the odds page, that others may link to or quote."""


@cache
def page_at(dist, address):
    path = dist / (address if address.endswith(".html") else f"{address}index.html")
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def pages(dist):
    paths = (path.relative_to(dist).as_posix() for path in dist.rglob("*.html"))
    addresses = (path.removesuffix("index.html") for path in paths)
    return {address: page_at(dist, address) for address in addresses}


def rows(page, caption=""):
    """The text of each cell, in the tables whose captions include these words."""
    tables = [table for table in page.select("table") if caption in table.caption.text]
    return [
        [cell.text for cell in row.select("th, td")]
        for table in tables
        for row in table.select("tbody tr")
    ]


def fields(address):
    return dict(parse_qsl(urlsplit(address).query))
