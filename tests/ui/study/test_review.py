"""The review's panel and its link."""

from playwright.sync_api import expect

from shutbox import Rules
from shutbox.formats import share
from tests.support.matches import scripted


def test_a_shared_review_outlasts_a_reload_and_leads_to_its_own_rules(new_player, url):
    packed = share.pack(scripted("r45 s1+8 r11 s2 r11", rules=Rules(tiles=10)))
    reader = new_player().visit(f"{url}#review={packed}")
    page, review = reader.page, reader.page.locator("#review")
    expect(review).to_contain_text("Try these again")
    reader.reload()
    link = review.get_by_role("link", name="More to practise")
    expect(link).to_have_attribute("href", f"{url}practice/?tiles=10")
    expect(review.get_by_role("textbox")).to_be_hidden()
    reader.press("Close")
    expect(page).to_have_url(url)
    expect(reader.reload().page.locator("dialog[open]")).to_have_count(0)
