"""The score pad, in a browser."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
GUARD_PRESSES = True

HERDS = {"Red": {"jaguar": 3, "toucan": 1, "monkey": 5}, "Blue": {"frog": 6, "beetle": 1}}


def box(panel, player, species):
    return panel.get_by_role("group", name=player).get_by_role("spinbutton", name=species)


def filled_in(tab):
    panel = tab.go_to("Score a game")
    for player, counts in HERDS.items():
        for species, count in counts.items():
            box(panel, player, species).fill(str(count))
    panel.get_by_role("textbox", name="Name for Blue").fill("Bo")
    expect(panel.locator(".pg-total:visible")).to_have_text(["22", "★ 22"])
    expect(panel.get_by_role("status")).to_contain_text("The winner on the tie-break is Bo.")
    return panel


def test_it_outlives_the_tab_until_it_is_cleared(blank):
    tab = blank.open()
    filled_in(tab)
    later = tab.next_visit()
    panel = later.go_to("Score a game")
    totals = panel.locator(".pg-total:visible")
    expect(totals).to_have_text(["22", "★ 22"])
    later.press_twice(later.button("Clear"), 130)
    expect(panel.get_by_role("status")).to_have_text("Fill in the counts to see who wins.")
    later.press("Undo")
    expect(totals).to_have_text(["22", "★ 22"])
    later.press("Clear")
    later.reload()
    expect(box(panel, "Red", "jaguar")).to_have_value("")
    expect(panel.get_by_role("textbox", name="Name for Blue")).to_have_value("Bo")


def test_an_error_marks_the_box_that_it_is_about(tab):
    panel = filled_in(tab)
    marked = panel.locator("[aria-invalid=true]")
    for field, typed, message, mended in [
        (box(panel, "Blue", "frog"), "-1", "Bo, frog: expected a whole number", "6"),
        (box(panel, "Red", "frog"), "1.5", "Red, frog: expected a whole number", ""),
        (panel.get_by_role("textbox", name="Name for Blue"), "Red", 'are called "Red"', "Bo"),
    ]:
        field.fill(typed)
        expect(panel.get_by_role("alert")).to_contain_text(message)
        expect(marked).to_have_count(1)
        expect(field).to_have_attribute("aria-invalid", "true")
        field.fill(mended)
        expect(marked).to_have_count(0)
    panel.get_by_role("radio", name="Tropico").check()
    box(panel, "Player B", "Cards won").fill("100")
    expect(marked).to_have_value("100")
