import pytest
from playwright.sync_api import expect

from shutbox import Rules, solve


@pytest.mark.full
def test_the_picker_works_out_a_rare_mix_after_a_failed_download(new_player, url, host):
    reader = new_player()
    page = reader.page
    page.goto(f"{url}odds/")
    page.get_by_label("Tiles", exact=True).select_option("6")
    page.get_by_text("More rules").click()
    page.get_by_label("An unlucky roll").select_option("7")
    host.faults[".wasm"] = "missing"
    reader.button("Work it out").click()
    expect(page.locator("#picker-message")).to_contain_text("That didn’t load. ")
    host.faults.clear()
    reader.button("Work it out").click()
    chance = solve(Rules(tiles=6, unlucky=7), "shut").odds().shut_chance
    expect(page.locator("#picker-figures strong").first).to_have_text(f"{float(chance):.2%}")
