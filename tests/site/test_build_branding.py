"""A deployer's own colour and logo."""

import io
import json
import re
from itertools import product

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from shutbox.builder.errors import BuildError
from shutbox.builder.site import colours
from shutbox.builder.site.assets import read_folder
from shutbox.builder.site.branding import branded
from shutbox.builder.site.build import source_folder
from shutbox.builder.site.options import Options, read_options

STATIC = read_folder(source_folder() / "static")
BASE_SHEET = STATIC["css/base.css"].decode()
RED, BLUE = (200, 0, 0), (0, 0, 128)
TEXT_ON_BACKGROUND = [
    *product(["ink", "soft", "accent"], ["paper", "card", "wash"]),
    ("on-accent", "accent"),
    *product(["ivory", "maple"], ["felt"]),
]


def themes_of(sheet):
    light, dark = (
        dict(re.findall(r"--([\w-]+): *(#\w+)", block))
        for block in re.findall(r":root \{(.*?)\}", sheet, re.DOTALL)[:2]
    )
    return [light, light | dark]


def picture(content):
    return Image.open(io.BytesIO(content)).convert("RGB")


def is_near(rgb, wanted):
    return rgb == pytest.approx(wanted, abs=8)


@pytest.mark.parametrize(
    "typed", ["#8b0000", " 8B0000 ", "DarkRed", "dark red", "rgb(139, 0, 0);", "#8b0000ff"]
)
def test_a_colour_as_people_write_it(typed):
    assert Options(colour=typed).colour == "#8b0000"


@pytest.mark.parametrize("typed", ["#12345", "reddish", "rgb(300,0,0)", "#8b000080", "red;}a{", 7])
def test_a_bad_colour_is_refused_by_name(typed):
    with pytest.raises(BuildError, match=r"^colour must"):
        Options(colour=typed)


def test_text_keeps_its_contrast_whatever_the_colour():
    assert colours.contrast(colours.WHITE, colours.rgb_of("#767676")) == pytest.approx(4.54, 0.001)
    for rgb in product((0, 128, 255), repeat=3):
        for theme in themes_of(colours.recoloured(BASE_SHEET, colours.hex_of(rgb))):
            for text, background in TEXT_ON_BACKGROUND:
                pair = colours.rgb_of(theme[text]), colours.rgb_of(theme[background])
                assert colours.contrast(*pair) >= 4.5, (rgb, text, background)


def test_a_dark_colour_is_used_as_it_is_and_reaches_both_themes():
    light, dark = themes_of(branded(STATIC, "#000080", "")["css/base.css"].decode())
    assert light["felt"] == light["accent"] == "#000080"
    for theme, name in product((light, dark), ("felt", "accent", "wash", "bar")):
        red, green, blue = colours.rgb_of(theme[name])
        assert red == green < blue


def test_a_colour_alone_recolours_the_sites_own_icons():
    assert branded(STATIC, "", "") == {}
    files = branded(STATIC, "#000080", "")
    assert b"#000080" in files["icons/icon.svg"]
    for size in (192, 512):
        icon = picture(files[f"icons/icon-{size}.png"])
        assert (icon.size, icon.getpixel((0, 0))) == ((size, size), BLUE)


@pytest.mark.parametrize("name", ["logo.png", "Logo.JPG", "logo.webp", "logo.gif"])
def test_a_logo_is_found_beside_the_settings_and_keeps_its_shape(tmp_path, name):
    Image.new("RGB", (300, 100), RED).save(tmp_path / name)
    (tmp_path / "pub.toml").write_text(f'logo = "{name}"\ncolour = "navy"')
    options = read_options(tmp_path / "pub.toml", {})
    files = branded(STATIC, options.colour, options.logo)
    icon = picture(files["icons/icon-512.png"])
    assert is_near(icon.getpixel((256, 256)), RED)
    assert is_near(icon.getpixel((256, 150)), BLUE)
    assert picture(files["icons/logo.png"]).size == (192, 64)


def test_a_photograph_is_turned_upright_and_loses_its_details(tmp_path):
    details = Image.Exif()
    details[0x0112], details[0x013B] = 6, "The photographer"  # Orientation, and artist.
    Image.new("RGB", (200, 100), RED).save(tmp_path / "sign.jpg", exif=details)
    files = branded(STATIC, "", str(tmp_path / "sign.jpg"))
    assert picture(files["icons/logo.png"]).size == (32, 64)
    assert not [name for name, content in files.items() if b"photographer" in content]


@pytest.mark.parametrize(
    ("fill", "colour", "background"),
    [("white", "#000080", BLUE), ("black", "#000080", colours.WHITE), ("white", "#fe8", (0, 0, 0))],
)
def test_a_see_through_logo_is_never_lost_against_the_colour(tmp_path, fill, colour, background):
    (tmp_path / "logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="20mm" viewBox="0 0 2 2">'
        f'<circle cx="1" cy="1" r="1" fill="{fill}"/></svg>'
    )
    files = branded(STATIC, colour, str(tmp_path / "logo.svg"))
    for name in ("icon-192.png", "logo.png"):
        assert is_near(picture(files[f"icons/{name}"]).getpixel((0, 0)), background)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.png", None, "could not be read from"),
        (".", None, "could not be read from"),
        ("empty.png", b"", "is not, or is damaged"),
        ("menu.pdf", b"%PDF-1.7", "must be an SVG, PNG"),
        ("half.png", STATIC["icons/icon-192.png"][:500], "is not, or is damaged"),
        ("broken.svg", b"<svg", "is not, or is damaged"),
        ("blank.svg", b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>', "is blank"),
        ("huge.png", 20_000_001, "at most 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_logo_is_refused_by_name(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(bytes(content))
    (tmp_path / "pub.toml").write_text(f'logo = "{name}"')
    with pytest.raises(BuildError, match=f"pub.toml: logo .*{message}"):
        read_options(tmp_path / "pub.toml", {})


def test_the_colour_and_the_logo_reach_every_page_and_the_manifest(fork_dist, dist):
    manifest = json.loads((fork_dist / "manifest.webmanifest").read_text())
    assert manifest["theme_color"] == manifest["background_color"] == "#8b0000"
    for icon in manifest["icons"]:
        assert is_near(
            picture((fork_dist / icon["src"]).read_bytes()).getpixel((0, 0)), (139, 0, 0)
        )
    assert re.search("--felt: ?#8b0000", next(fork_dist.glob("assets/*/base.css")).read_text())
    for page in fork_dist.rglob("index.html"):
        soup = BeautifulSoup(page.read_text(), "html.parser")
        assert soup.select_one('[name="theme-color"]')["content"] == "#8b0000"
        assert (page.parent / soup.select_one(".brand img")["src"]).is_file()
    assert "background: #14432f" not in (fork_dist / "404.html").read_text()
    assert "logo.png" not in (dist / "index.html").read_text()
