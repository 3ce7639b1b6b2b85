"""The boxes that look or play differently: four-sided, two rows, and the children's."""

import re

import pytest
from playwright.sync_api import expect


@pytest.mark.full
def test_a_four_sided_box_shows_every_row_and_passes_after_each_roll(new_player, url):
    player = new_player(viewport={"width": 390, "height": 720}).visit(url)
    page = player.set_up("Four-sided box", keep=True).page
    player.choose("With friends here", names=["Ann", "Bo", "Cy", "Dee"])
    rows = page.locator("#seats").get_by_role("img")
    player.roll(4, 6)
    expect(player.button("Pass the dice")).to_be_disabled()
    player.pick(10).press("Pass the dice").roll(1, 1).pick(2).press("Pass the dice")
    expect(page.locator("#title")).to_have_text("Cy’s turn")
    assert player.tiles("shut") == []
    expect(rows.nth(0)).to_have_accessible_name("Standing: 1, 2, 3, 4, 5, 6, 7, 8, 9")
    expect(rows.nth(1)).to_have_accessible_name("Standing: 1, 3, 4, 5, 6, 7, 8, 9, 10")
    page.evaluate("scrollTo(0, 0)")
    for part in (*rows.all(), player.button("Roll two dice")):
        expect(part).to_be_in_viewport(ratio=1)

    for _ in range(2):
        player.roll(4, 5).pick(9).press("Pass the dice")
    assert player.tiles("shut") == [10]
    player.roll(1, 2).pick(3).press("Pass the dice").roll(1, 1).expect_phase("turn-over")
    assert player.reload().totals() == {"Ann": "–", "Bo": "53", "Cy": "–", "Dee": "–"}


@pytest.mark.full
def test_two_rows_uncover_their_back_tiles(new_player, url):
    player = new_player().visit(f"{url}?rows=2")
    player.press("Show the odds").roll(4, 6)
    behind = player.tile(1, row=1)
    expect(behind).to_have_accessible_name("Tile 1, back row, covered")
    behind.click()
    expect(player.message).to_contain_text("is behind the 9")
    player.pick(9)
    expect(behind).to_have_accessible_name("Tile 1, back row")
    behind.click()
    player.roll(6, 6)
    assert player.tiles("shut") == [1, 9]
    expect(player.page.locator("#odds tbody tr").first).to_contain_text("%")
    expect(player.page.locator("#solving")).to_be_hidden()


@pytest.mark.full
def test_a_child_does_the_sums_and_the_link_carries_the_switches(new_player, player):
    switches = ["Don’t add the dice", "Don’t grey out tiles", "No hints or odds"]
    player.press("Show the odds").choose("For children", options=switches).open_choices()
    pupil = new_player().visit(player.page.locator("#rules-link").input_value())
    player.press("Close")
    for child in (player, pupil):
        child.roll(2, 3)
        expect(child.page.locator("#target")).to_have_text("?")
        expect(child.message).not_to_contain_text("5")
        expect(child.tile(6)).to_have_accessible_name("Tile 6")
        expect(child.button("Shut the best for me")).to_be_hidden()
        expect(child.page.locator("#odds")).to_be_hidden()
    pupil.pick(4, 2)
    expect(pupil.message).to_contain_text("2 + 4 is 6. The dice say 2 + 3.")


@pytest.mark.full
def test_take_aways_never_refuses_the_right_answer_nor_points_at_shut_tiles(player):
    player.choose("For children", options=["Take-aways"]).roll(6, 2).pick(6, 4)
    assert player.tiles("picked") == [4]
    expect(player.message).to_contain_text("4 down.")
    player.roll(4, 2).pick(6).roll(5, 1).pick(2)
    expect(player.message).to_contain_text("The 2 doesn’t fit this roll.")
    expect(player.message).not_to_contain_text(re.compile("5 [+−] 1"))
