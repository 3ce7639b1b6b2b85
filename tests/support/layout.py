"""What the tour checks on each screen."""

import io
from pathlib import Path

from pypdf import PdfReader

_FAULTS = Path(__file__).with_suffix(".js").read_text("utf-8").rstrip().removesuffix(";")


def faults_on(page, in_view=""):
    """Cut or split text, sideways scrolling, empty charts, and any of `in_view` that is not."""
    return page.evaluate(_FAULTS, in_view)


def sheets_taken(page):
    """A fault for each kind of paper on which the page takes more than one sheet."""
    counts = {
        paper: len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages)
        for paper in ("A4", "Letter")
    }
    return [f"takes {count} sheets of {paper}" for paper, count in counts.items() if count > 1]


def text_sizer(page):
    """A function that sets the browser's own text size, which media queries follow too."""
    session = page.context.new_cdp_session(page)
    return lambda size: session.send("Page.setFontSizes", {"fontSizes": {"standard": size}})


def unfold(page):
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
