"""Puts a deployer's colour and logo into the style sheet and the icons."""

import base64
import io
from pathlib import Path

import resvg_py
from PIL import Image, ImageOps, ImageStat

from shutbox.builder.site import colours
from shutbox.builder.site.colours import Rgb
from shutbox.builder.vendor import Files

ICON_GREEN = "#17553a"
"""The background of icons/icon.svg."""

_LARGEST_FILE = 20_000_000
_MOST_PIXELS = 50_000_000
_FORMATS = ["PNG", "JPEG", "WEBP", "GIF"]
_ICON_SIZES = (192, 512)
_FAVICON_SIZE = 48
_MASTHEAD_SIZE = (256, 64)
"""The most pixels that the logo takes beside the title, which shows it at half that size."""
_MASKED_ICON_SHARE = 0.6
"""A phone may cut an icon to a circle, and the logo must stay inside that."""
_LEAST_CONTRAST = 3


def read_logo(path: Path) -> Image.Image:
    """As pixels. The file itself is never published, so nothing hidden in it can be."""
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise ValueError(f"must be at most {_LARGEST_FILE // 1_000_000} MB, unlike {path}")
        content = path.read_bytes()
    except OSError as error:
        raise ValueError(f"could not be read from {path}: {error.strerror}") from error
    try:
        if path.suffix.lower() == ".svg":
            content = resvg_py.svg_to_bytes(svg_path=str(path), width=512, height=512, dpi=96)
        logo = _decoded(content)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        formats = f"an SVG, PNG, JPEG, WebP or GIF of up to {_MOST_PIXELS // 1_000_000} megapixels"
        raise ValueError(f"must be {formats}, and {path} is not, or is damaged") from error
    drawn_part = logo.getbbox()
    if drawn_part is None:
        raise ValueError(f"must show something, and {path} is blank")
    return logo.crop(drawn_part)


def branded(static: Files, colour: str, logo: str) -> Files:
    """The files that replace or join those of static/. Either setting may be ""."""
    files: Files = {}
    if colour:
        files["css/base.css"] = colours.recoloured(static["css/base.css"].decode(), colour).encode()
    if logo:
        files |= _logo_files(read_logo(Path(logo)), colours.rgb_of(colour or ICON_GREEN))
    elif colour:
        files |= _recoloured_icons(static["icons/icon.svg"].decode(), colour)
    return files


def _decoded(content: bytes) -> Image.Image:
    picture = Image.open(io.BytesIO(content), formats=_FORMATS)
    if picture.width * picture.height > _MOST_PIXELS:
        raise ValueError("too many pixels")
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    upright.thumbnail((1024, 1024))
    return upright


def _recoloured_icons(drawing: str, colour: str) -> Files:
    """The site's own icon. Its tiles and its die are pale, so they need a dark background."""
    dark = colours.no_lighter_than(colours.rgb_of(ICON_GREEN), colours.rgb_of(colour))
    background = colours.hex_of(dark)
    drawing = drawing.replace(ICON_GREEN, background)
    files = {"icons/icon.svg": drawing.encode()}
    for size in _ICON_SIZES:
        files[f"icons/icon-{size}.png"] = resvg_py.svg_to_bytes(
            drawing, background=background, width=size, height=size, skip_system_fonts=True
        )
    return files


def _logo_files(logo: Image.Image, colour: Rgb) -> Files:
    background = _background_for(logo, colour)
    files = {
        f"icons/icon-{size}.png": _png(logo, (size, size), _MASKED_ICON_SHARE, background)
        for size in _ICON_SIZES
    }
    favicon = base64.b64encode(_png(logo, (_FAVICON_SIZE, _FAVICON_SIZE), 0.9, background)).decode()
    files["icons/icon.svg"] = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
        f'<image width="1" height="1" href="data:image/png;base64,{favicon}"/></svg>'
    ).encode()
    # Its own background keeps a see-through logo visible on both the light page and the dark one.
    share = 0.85 if _is_see_through(logo) else 1
    files["icons/logo.png"] = _png(logo, _fitted(logo, _MASTHEAD_SIZE), share, background)
    return files


def _is_see_through(logo: Image.Image) -> bool:
    return ImageStat.Stat(logo.getchannel("A")).mean[0] < 250


def _background_for(logo: Image.Image, colour: Rgb) -> Rgb:
    """The deployer's colour, unless the logo would be lost against it."""
    if not _is_see_through(logo):
        return colour
    drawn = ImageStat.Stat(logo.convert("RGB"), mask=logo.getchannel("A"))
    red, green, blue = map(int, drawn.mean)
    average = (red, green, blue)
    for background in (colour, colours.WHITE):
        if colours.contrast(average, background) >= _LEAST_CONTRAST:
            return background
    return colours.BLACK


def _fitted(logo: Image.Image, room: tuple[float, float]) -> tuple[int, int]:
    """The largest size of the logo's own shape that fits."""
    scale = min(room[0] / logo.width, room[1] / logo.height)
    return max(1, int(logo.width * scale)), max(1, int(logo.height * scale))


def _png(logo: Image.Image, size: tuple[int, int], share: float, background: Rgb) -> bytes:
    """The logo in the middle of a picture of this size, filling `share` of its width or height."""
    width, height = size
    scaled = logo.resize(_fitted(logo, (width * share, height * share)), Image.Resampling.LANCZOS)
    picture = Image.new("RGB", size, background)
    picture.paste(scaled, ((width - scaled.width) // 2, (height - scaled.height) // 2), scaled)
    buffer = io.BytesIO()
    picture.quantize().save(buffer, "PNG", optimize=True)  # 256 colours take a third of the bytes.
    return buffer.getvalue()
