"""The site as a reader with a phone meets it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, built_site, chromium, page, site_url, watched  # noqa: F401

# ruff: noqa: F811 (a fixture is named again by each test that uses it)

PAGES = [
    "index.html",
    "costa-rica/rules.html",
    "costa-rica/rulings.html",
    "tropico/examples.html",
    "implementers/index.html",
    "implementers/formats.html",
    "reference/api.html",
]


def test_a_reader_steps_through_an_example_and_follows_a_clause(page, site_url):
    page.goto(f"{site_url}costa-rica/rules.html#threats")
    page.get_by_text("A second threat leaves the leader").first.click()
    stepper = page.locator(".stepper")
    expect(stepper).to_contain_text("2 players set out")
    for _ in range(7):  # three flips, with both players passing after the first two
        stepper.get_by_role("button", name="Next").click()
    expect(stepper).to_contain_text("That is the round's second threat")
    expect(stepper.get_by_role("button", name="Next")).to_be_disabled()
    stepper.get_by_role("link", name="threats.discard").first.click()
    expect(page.locator(":target")).to_contain_text("both threat tiles leave the game")
    expect(page.locator(":target")).to_be_in_viewport()


def test_a_clauses_examples_are_one_click_away_and_open_on_their_point(page, site_url):
    page.goto(f"{site_url}tropico/rules.html")
    clause = page.locator(".clause", has=page.locator('[id="tropico.answer.once"]'))
    expect(clause.locator("pre")).to_be_hidden()
    clause.locator("summary").click()
    expect(clause.locator("pre")).to_be_visible()
    expect(clause.locator('a[href*="invariants.html#"]').first).to_be_visible()
    clause.locator('a[href*="examples.html#"]').first.click()
    expect(page.locator(":target .stepper")).to_have_attribute("data-key", "true")
    expect(page.locator(":target .stepper")).to_be_in_viewport()


def test_search_leads_to_a_single_rule(page, site_url):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(site_url)
    page.get_by_role("textbox", name="Search").press_sequentially("majority")
    found = page.locator('.md-search-result a[href$="#tropico.agree.same-answer"]')
    expect(found).to_be_visible()


def test_no_page_is_wider_than_a_phone_or_asks_another_host(page, site_url):
    for name in PAGES:
        page.goto(site_url + name)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], name


def test_no_name_in_a_table_is_split_on_a_phone(page, site_url):
    lines = "names => names.map(name => [name.textContent, name.getClientRects().length])"
    for name in ("implementers/index.html", "implementers/formats.html"):
        page.goto(site_url + name)
        found = page.locator("td code").evaluate_all(lines)
        assert found
        assert [text for text, count in found if count > 1 and not {" ", "-"} & set(text)] == []


def test_no_code_is_cut_off_on_a_wide_screen(page, site_url):
    page.set_viewport_size({"width": 1280, "height": 800})
    for name in ("implementers/tutorial.html", "implementers/formats.html"):
        page.goto(site_url + name)
        blocks = page.locator("pre > code")
        assert max(blocks.evaluate_all("all => all.map(b => b.scrollWidth - b.clientWidth)")) == 0


def test_pictures_follow_the_theme_switch(page, site_url):
    def brightness():
        fill = page.locator(".rf .paper").first.evaluate("paper => getComputedStyle(paper).fill")
        return sum(map(int, fill.removeprefix("rgb(").removesuffix(")").split(","))) / 3

    page.emulate_media(color_scheme="dark")
    page.goto(site_url)
    assert brightness() < 80
    page.get_by_title("Switch to the light theme").click()
    assert brightness() > 200


def test_a_printed_rules_page_has_prose_and_no_code(page, site_url):
    page.goto(f"{site_url}tropico/rules.html")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")  # the theme unfolds everything
    page.emulate_media(media="print")
    expect(page.locator('[id="tropico.end.tie"]')).to_be_visible()
    expect(page.locator("pre:visible")).to_have_count(0)


def test_a_printed_example_is_told_in_words_and_printing_fetches_no_other_game(page, site_url):
    page.goto(f"{site_url}tropico/examples.html")
    told = page.locator(".on-paper").get_by_text("A card goes to player 0 and player 2.")
    expect(told).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(told).to_be_visible()
    expect(page.locator("details.game").last).to_have_attribute("open", "")
    assert page.locator('script[src*="assets/games"]:not([src*=".example."])').count() == 0


def test_examples_work_from_a_folder(page, built_site):
    page.goto((built_site / "tropico/examples.html").as_uri())
    expect(page.locator(".stepper").first).to_contain_text("The Animals pile opens")
    page.wait_for_load_state("networkidle")
    page.faults[:] = [fault for fault in page.faults if "search_index" not in fault]


def test_the_watch_notices_an_error(chromium):
    with pytest.raises(AssertionError, match="on purpose"), watched(chromium) as page:
        page.evaluate("console.error('on purpose')")
