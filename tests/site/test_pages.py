"""What every page must have."""

import json
import re
import subprocess
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest

from tests.support.fixtures import FIXTURES
from tests.support.pages import RELEASED, pages

FORK_ADDRESS = "https://example.org/w%C3%BCrfel/"
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(dist):
    return pages(dist)


@pytest.mark.parametrize("build", ["dist", pytest.param("fork_dist", marks=pytest.mark.full)])
def test_html_is_valid(request, build):
    files = list(request.getfixturevalue(build).rglob("*.html"))
    validator = ROOT / "node_modules" / "html-validate" / "bin" / "html-validate.mjs"
    command = ["node", validator, "--config", ".htmlvalidate.json", *files]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr


def test_every_internal_link_and_anchor_leads_somewhere(dist, site):
    checked = 0
    for address, page in site.items():
        for tag in page.select("[href], [src]"):
            link = tag.get("href") or tag["src"]
            if urlsplit(link).scheme:
                assert tag.name == "a" or link == "data:,", "only links may leave the site"
                continue
            assert address == "404.html" or not link.startswith("/")
            target = urlsplit(urljoin(f"/{address}", link))
            path = target.path[1:]
            assert path in site or (dist / path).is_file(), (address, link)
            assert not target.fragment or site[path].find(id=target.fragment), (address, link)
            checked += 1
    assert checked > 200


def test_every_page_describes_itself(dist, site):
    assert {"", "rules/", "odds/", "strategy/", "advisor/", "404.html"} <= site.keys()
    assert len({page.title.text for page in site.values()}) == len(site)
    for address, page in site.items():
        assert len(page.select_one("[name=description]")["content"]) > 50
        assert len(page.select("h1")) == 1
        image = urljoin(f"/{address}", page.select_one('[property="og:image"]')["content"])
        assert (dist / image[1:]).read_bytes().startswith(b"\x89PNG")
        assert not page.select("[rel=canonical]")
        for heading in page.select(".prose :is(h2, h3):not(#sheet-heading)"):
            assert heading.a["href"] == f"#{heading['id']}"
    assert not (dist / "sitemap.xml").exists()


def test_a_base_url_gives_canonical_links_a_sitemap_and_an_absolute_404(fork_dist):
    site = pages(fork_dist)
    missing = site.pop("404.html")
    assert all(a["href"].startswith(FORK_ADDRESS) for a in missing.select("li a"))
    assert site.pop("offline/").select_one("[name=robots]")["content"] == "noindex"
    listed = re.findall("<loc>(.*)</loc>", (fork_dist / "sitemap.xml").read_text())
    assert listed == sorted(f"{FORK_ADDRESS}{address}" for address in site)
    for address, page in site.items():
        assert page.select_one("[rel=canonical]")["href"] == f"{FORK_ADDRESS}{address}"


def test_the_policy_allows_only_the_site_wasm_and_the_relays(site, options, fork_dist):
    def policy(page):
        return page.select_one("[http-equiv=Content-Security-Policy]")["content"]

    def hashed(script):
        return f"'sha256-{b64encode(sha256(script.string.encode()).digest()).decode()}'"

    inline = " ".join(map(hashed, reversed(site[""].select("script:not([type])"))))
    scripts = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
    start = f"{scripts} {inline}; connect-src 'self'"
    assert policy(site["rules/"]).startswith(f"{scripts}; connect-src 'self'")
    assert policy(site[""]).startswith(f"{start} {' '.join(options.relays)};")
    assert policy(pages(fork_dist)[""]).startswith(f"{start};")
    assert not (fork_dist / "online").exists()


def test_every_address_and_anchor_that_was_released_remains(site):
    assert site.keys() >= {"", "advisor/", "about/", "404.html"}
    for address, anchors in RELEASED["anchors"].items():
        assert [anchor for anchor in anchors if not site[address].find(id=anchor)] == [], address


def test_every_anchor_of_the_last_releases_rules_remains(site):
    anchors = json.loads((FIXTURES / "rules-anchors-51fef65.json").read_text())
    assert len(anchors) > 30
    assert [anchor for anchor in anchors if not site["rules/"].find(id=anchor)] == []


def test_no_template_or_markdown_shows_through(site):
    for address, page in site.items():
        text = page.main.get_text(" ")
        assert not re.findall(r"{[{%:]|\*\*|\]\(|^#|&\w+;|</?[a-z]", text, re.MULTILINE), address


def test_only_the_odds_page_speaks_like_a_solver(site):
    articles = [each for each in site if each.startswith(("rules/", "strategy/", "teachers/"))]
    assert len(articles) > 10
    for address in articles:
        assert not re.findall(r"\b(?:mean|par|engine|solver)\b", site[address].main.text), address


def test_no_figure_is_typed_into_the_content():
    for path in (ROOT / "site_src" / "content").rglob("*.md"):
        prose = re.sub(r"{{.*?}}|{%.*?%}|License 2\.0", "", path.read_text("utf-8"), flags=re.S)
        assert not re.findall(r"\d\.\d|\d%", prose), path.name


def test_the_faq_data_is_the_text_of_the_page(site):
    page = site["rules/"]
    questions = json.loads(page.select_one('[type="application/ld+json"]').text)["mainEntity"]
    assert len(questions) == 5
    text = " ".join(page.main.text.split())
    assert all(f"{each['name']} {each['acceptedAnswer']['text']}" in text for each in questions)


def test_whatever_must_print_in_colour_says_so_to_older_browsers_too():
    sheets = {
        path.name: path.read_text("utf-8") for path in ROOT.glob("site_src/static/css/**/*.css")
    }
    counts = {
        name: (text.count("-webkit-print-color-adjust"), text.count("print-color-adjust"))
        for name, text in sheets.items()
    }
    assert counts["pictures.css"] != (0, 0)
    assert [name for name, (prefixed, both) in counts.items() if 2 * prefixed != both] == []
