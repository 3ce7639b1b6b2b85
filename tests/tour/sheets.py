"""Puts the tour's pictures on contact sheets, and the sheets on one page."""

from html import escape

from PIL import Image, ImageDraw

SHEET_WIDTH = 2000
WIDEST_PICTURE = 660
CAPTION = 24
GAP = 6


def picture_file(out, language, look, screen):
    return out / "pictures" / language / look / f"{screen}.jpg"


def write_sheets(out, languages, names, looks, faults):
    (out / "sheets").mkdir(parents=True, exist_ok=True)
    for old in (out / "sheets").iterdir():
        old.unlink()
    parts = ["<!DOCTYPE html><meta charset=utf-8><title>Tour</title>"]
    parts += [f"<h1>Faults: {len(faults)}</h1>", *(f"<p>{escape(each)}" for each in faults)]
    for language in languages:
        for file in sorted(out.glob(f"printed/{language}/*.pdf")):
            parts.append(f'<a href="{file.relative_to(out).as_posix()}">{language} {file.stem}</a>')
        for look in looks:
            parts.append(f"<h2>{language}, {look}</h2>")
            files = [picture_file(out, language, look, name) for name in names]
            for number, sheet in enumerate(_sheets([each for each in files if each.exists()]), 1):
                name = f"sheets/{language}-{look}-{number}.png"
                sheet.save(out / name, compress_level=1)
                parts.append(f'<a href="{name}"><img src="{name}" width="100%" alt=""></a>')
    (out / "index.html").write_text("\n".join(parts), "utf-8")
    return out / "index.html"


def _sheets(files):
    pictures = {file.stem: Image.open(file) for file in files}
    for picture in pictures.values():
        picture.thumbnail((WIDEST_PICTURE, picture.height))
    if not pictures:
        return
    width, height = next(iter(pictures.values())).size
    across = SHEET_WIDTH // (width + GAP)
    down = max(2, SHEET_WIDTH * 3 // 4 // (height + CAPTION))
    names = list(pictures)
    for first in range(0, len(names), across * down):
        batch = names[first : first + across * down]
        rows = (len(batch) - 1) // across + 1
        sheet = Image.new("RGB", (across * (width + GAP), rows * (height + CAPTION)), "#444")
        for place, name in enumerate(batch):
            x, y = place % across * (width + GAP), place // across * (height + CAPTION)
            ImageDraw.Draw(sheet).text((x + 4, y + 3), name, "white", font_size=16)
            sheet.paste(pictures[name], (x, y + CAPTION))
        yield sheet
