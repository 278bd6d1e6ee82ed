"""The playground's layout on a phone."""

import re

import pytest
from playwright.sync_api import expect

from rainforest import costa_rica
from tests.playground.tab import PHONE, THREE_PEOPLE, TWO_COLORS

pytestmark = pytest.mark.browser

LONG_NAMES = [(f"Grandmother Josephine the {which}", "") for which in ("Elder", "Younger", "Wise")]


NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
PEOPLE = [(name, "") for name in NAMES]
SMALL_PHONE = {"width": 360, "height": 640}

# How far the picture, with its scores, is from being wholly on the screen and uncovered.
HIDDEN_PIXELS = """() => {
  const picture = document.querySelector(".pg-picture svg").getBoundingClientRect();
  const controls = document.querySelector(".pg-controls").getBoundingClientRect();
  return Math.max(0, -picture.top, picture.bottom - controls.top, controls.bottom - innerHeight);
}"""


@pytest.mark.parametrize(
    ("title", "seats", "ticked"),
    [
        ("Costa Rica", [PEOPLE[0], *[("", "hasty")] * 4], []),
        ("Costa Rica", [PEOPLE[0], ("", "hasty")], [TWO_COLORS]),
        ("Tropico", [*PEOPLE[:2], *[("", "sharp")] * 6], []),
    ],
)
def test_the_news_the_tiles_and_the_buttons_are_in_view_all_through_a_game(
    tab, title, seats, ticked
):
    tab.page.set_viewport_size(SMALL_PHONE)
    tab.start(title, seats, ticked=ticked)
    tab.page.get_by_label("Bots' pace").evaluate("(pace) => (pace.value = 0)")
    updates = tab.play_out()
    assert len({update["news"] for update in updates}) > 5
    assert [update["news"] for update in updates if not update["inView"]] == []
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("players", "ticked"), [(5, []), (2, [TWO_COLORS])])
def test_the_board_all_scores_and_the_buttons_fit_on_a_small_phone(tab, players, ticked):
    tab.page.set_viewport_size(SMALL_PHONE)
    tab.start("Costa Rica", PEOPLE[:players], ticked=ticked)
    tab.flip()
    assert tab.page.evaluate(HIDDEN_PIXELS) < 1
    assert tab.picture.locator("[data-cell='0,0']").bounding_box()["width"] >= 24


def test_three_people_follow_a_game_to_its_final_scores_and_their_sums(tab):
    tab.page.set_viewport_size(PHONE)
    tab.start("Costa Rica")
    assert all(update["inView"] for update in tab.play_out())
    breakdown = tab.page.locator(".pg-breakdown")
    expect(breakdown).to_be_in_viewport(ratio=1)
    scores = costa_rica.from_record(tab.saved()).scores
    heads = [f"{name}: {score}" for (name, _), score in zip(THREE_PEOPLE, scores, strict=True)]
    expect(breakdown.locator("dt")).to_have_text(heads)
    for line, score in zip(breakdown.locator("dd").all_inner_texts(), scores, strict=True):
        assert sum(map(int, re.findall(r"(\d+) for ", line))) == score


@pytest.mark.parametrize(("reading", "numbers"), [("first_revealed", "12345"), ("top", "54321")])
def test_a_check_numbers_its_cards_as_the_reading_counts_them(tab, reading, numbers):
    tab.start("Tropico", [("Ana", ""), ("", "sharp")], ticked=[reading])
    tab.press("Cover them and go on", "red")
    check = tab.picture.locator("svg > g", has_text="The Animals pile is checked, oldest first")
    expect(check.locator("> text[font-weight]")).to_have_text(list(numbers))


@pytest.mark.parametrize("title", ["Costa Rica", "Tropico"])
def test_long_names_are_kept_apart(tab, title):
    tab.start(title, LONG_NAMES)
    names = tab.picture.locator("text[font-size='14']", has_text=re.compile("^Gr.*…"))
    assert len(set(names.all_text_contents())) == 3
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_page_says_take_with_a_colour_and_names_no_setting(tab):
    tab.start("Costa Rica", THREE_PEOPLE[:2], ticked=[TWO_COLORS, "discard"])
    tab.flip()
    buttons = tab.page.locator(".pg-controls .pg-buttons button")
    expect(buttons).to_have_text(["Take with red", "Take with yellow", "Pass"])
    assert len({button.bounding_box()["y"] for button in buttons.all()}) == 1
    tab.unfold("All that has happened")
    expect(tab.page.locator(".pg-history li")).not_to_have_count(0)
    read = " ".join(tab.page.locator("#pg-play :is(p, li, label, legend)").all_text_contents())
    assert not re.findall(r"\w+[_=]\w+|\[-?\d|[Pp]layer \d", read)
