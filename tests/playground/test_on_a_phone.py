"""What is on a screen of 390 by 720."""

import re

import pytest
from playwright.sync_api import expect

from rainforest import costa_rica
from tests.playground.screen import THREE_PEOPLE, TWO_COLORS

LONG_NAMES = [(f"Grandmother Josephine the {which}", "") for which in ("Elder", "Younger", "Wise")]


def alone(bot):
    return [("Ana", ""), ("", bot), ("", bot)]


@pytest.mark.parametrize(
    ("title", "seats"),
    [
        ("Costa Rica", alone("careful")),
        ("Tropico", alone("forgetful")),
        ("Tropico", THREE_PEOPLE),
    ],
)
def test_the_newest_line_is_in_view_all_through_a_game(screen, title, seats):
    screen.start(title, seats)
    if title == "Costa Rica":
        screen.page.get_by_label("Bots' pace").evaluate("(pace) => (pace.value = 0)")
    updates = screen.play_out()
    assert len({update["news"] for update in updates}) > 5
    assert [update["news"] for update in updates if not update["inView"]] == []
    assert screen.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_three_people_follow_a_game_to_its_final_scores_and_their_working(screen):
    screen.start("Costa Rica")
    assert all(update["inView"] for update in screen.play_out())
    working = screen.page.locator(".pg-working")
    expect(working).to_be_in_viewport(ratio=1)
    scores = costa_rica.from_record(screen.saved()).scores
    heads = [f"{name}: {score}" for (name, _), score in zip(THREE_PEOPLE, scores, strict=True)]
    expect(working.locator("dt")).to_have_text(heads)
    for line, score in zip(working.locator("dd").all_inner_texts(), scores, strict=True):
        assert sum(map(int, re.findall(r"(\d+) for ", line))) == score


@pytest.mark.parametrize(("reading", "numbers"), [("first_revealed", "12345"), ("top", "54321")])
def test_a_check_numbers_its_cards_as_the_reading_counts_them(screen, reading, numbers):
    screen.start("Tropico", [("Ana", ""), ("", "sharp")], ticked=[reading])
    screen.press("Cover them and go on", "red")
    check = screen.picture.locator("svg > g", has_text="The Animals pile is checked, oldest first")
    expect(check.locator("> text[font-weight]")).to_have_text(list(numbers))


@pytest.mark.parametrize("title", ["Costa Rica", "Tropico"])
def test_long_names_are_kept_apart(screen, title):
    screen.start(title, LONG_NAMES)
    names = screen.picture.locator("text[font-size='14']", has_text=re.compile("^Gr.*…"))
    assert len(set(names.all_text_contents())) == 3
    assert screen.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_page_says_take_with_a_colour_and_names_no_setting(screen):
    screen.start("Costa Rica", THREE_PEOPLE[:2], ticked=[TWO_COLORS, "discard"])
    screen.flip()
    buttons = screen.page.locator(".pg-controls .pg-buttons button")
    expect(buttons).to_have_text(["Take with red", "Take with yellow", "Pass"])
    assert len({button.bounding_box()["y"] for button in buttons.all()}) == 1
    screen.unfold("All that has happened")
    expect(screen.page.locator(".pg-history li")).not_to_have_count(0)
    read = " ".join(screen.page.locator("#pg-play :is(p, li, label, legend)").all_text_contents())
    assert not re.findall(r"\w+[_=]\w+|\[-?\d|[Pp]layer \d", read)
