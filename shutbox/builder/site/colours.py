"""A deployer's own colour, in shades that keep every text as readable as the site's own do."""

import re
from collections.abc import Callable

from PIL import ImageColor

Rgb = tuple[int, int, int]

BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)

_DECLARATION = re.compile(r"(?P<property>--(?P<name>felt|accent|wash|bar): *)(?P<value>#\w+)")
"""The named colours in base.css that follow the deployer's."""
_MIDDLE_LUMINANCE = 0.18
"""It contrasts equally with black and with white."""


def colour_named(text: str) -> str:
    """As #rrggbb, from any way that CSS writes a solid colour."""
    typed = "".join(text.split()).rstrip(";")
    if re.fullmatch(r"[0-9a-fA-F]{6}|[0-9a-fA-F]{3}", typed):
        typed = f"#{typed}"
    try:
        channels = ImageColor.getrgb(typed)
    except ValueError:
        channels = None
    if channels is None or max(channels) > 255:
        raise ValueError(f'must be a colour such as "#8b1a1a" or "navy", not {text!r:.40}')
    if channels[3:] not in ((), (255,)):
        raise ValueError(f"must not be see-through, as {text!r} is")
    return hex_of((channels[0], channels[1], channels[2]))


def rgb_of(colour: str) -> Rgb:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return red, green, blue


def hex_of(rgb: Rgb) -> str:
    return f"#{bytes(rgb).hex()}"


def luminance(rgb: Rgb) -> float:
    """WCAG's relative luminance, which is all that contrast depends on."""

    def linear(channel: int) -> float:
        share = channel / 255
        return share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4)

    red, green, blue = map(linear, rgb)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def no_lighter_than(limit: Rgb, colour: Rgb) -> Rgb:
    return _first_mix(colour, BLACK, lambda mix: luminance(mix) <= luminance(limit))


def no_darker_than(limit: Rgb, colour: Rgb) -> Rgb:
    return _first_mix(colour, WHITE, lambda mix: luminance(mix) >= luminance(limit))


def recoloured(sheet: str, colour: str) -> str:
    """base.css, with each colour that follows the deployer's replaced by a shade of it."""

    def replacement(found: re.Match[str]) -> str:
        shade = _shade_for(found["name"], rgb_of(found["value"]), rgb_of(colour))
        return found["property"] + hex_of(shade)

    return _DECLARATION.sub(replacement, sheet)


def _shade_for(name: str, original: Rgb, colour: Rgb) -> Rgb:
    if name in ("wash", "bar"):
        # These must stand out from both the text and the page, so their luminance cannot move.
        return no_lighter_than(original, no_darker_than(original, colour))
    if luminance(original) < _MIDDLE_LUMINANCE:
        return no_lighter_than(original, colour)
    return no_darker_than(original, colour)


def _first_mix(colour: Rgb, towards: Rgb, is_enough: Callable[[Rgb], bool]) -> Rgb:
    """`colour`, with as little of `towards` mixed in as is enough."""
    for step in range(255):
        red, green, blue = (
            own + (other - own) * step // 255 for own, other in zip(colour, towards, strict=True)
        )
        if is_enough((red, green, blue)):
            return red, green, blue
    return towards
