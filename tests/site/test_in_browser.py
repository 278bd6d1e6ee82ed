"""The site as a reader with a phone meets it."""

import re

import pytest
from playwright.sync_api import expect

from rainforest._games import GAMES
from rainforest_site.pages.guide import read_guide
from tests.support.browser import ROOT, built_site, chromium, page, site_url, watched  # noqa: F401

# ruff: noqa: F811 (a fixture is named again by each test that uses it)

pytestmark = pytest.mark.browser


def test_a_reader_steps_through_an_example_and_follows_a_clause(page, site_url):
    page.goto(f"{site_url}costa-rica/rules.html#threats")
    page.get_by_text("A second threat leaves the leader").first.click()
    stepper = page.locator(".stepper")
    expect(stepper).to_contain_text("2 players set out")
    for _ in range(7):  # three flips, with both players passing after the first two
        stepper.get_by_role("button", name="Next").click()
    expect(stepper).to_contain_text("That is the round's second threat")
    expect(stepper.get_by_role("button", name="Next")).to_be_disabled()
    stepper.get_by_role("link", name="rule").nth(2).click()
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


def test_nothing_on_any_page_scrolls_sideways_on_a_phone(page, built_site):
    scrolling = """() => [document.documentElement, ...document.querySelectorAll("article *")]
        .filter(each => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
        .filter(each => each.matches("html, pre > code, table, .md-typeset__scrollwrap"))
        .map(each => each.textContent.slice(0, 60))"""
    for path in sorted(set(built_site.rglob("*.html")) - {built_site / "404.html"}):
        if path.name != "playground.html":  # which has its own tests, and takes long to start
            page.goto(path.as_uri())
            assert page.evaluate(scrolling) == [], path.name


def test_a_table_is_stacked_rather_than_squeezed_to_a_word_a_line(page, site_url):
    page.goto(f"{site_url}programmers/bots.html")
    assert page.locator("td", has_text="the 11 spares").bounding_box()["width"] > 250


def test_a_wrapped_line_of_code_goes_on_to_the_right_of_where_it_began(page, site_url):
    page.goto(f"{site_url}programmers/bots.html")
    starts = """lines => lines.map(line => {
        const words = [...line.children].filter(each => each.textContent.trim());
        const [first, ...rest] = words.flatMap(each => [...each.getClientRects()]);
        return rest.filter(box => box.top > first.bottom - 1).map(box => box.left - first.left);
    })"""
    lines = page.locator("pre > code > span").filter(has_text=re.compile("^ {8}"))
    offsets = [offset for line in lines.evaluate_all(starts) for offset in line]
    assert min(offsets) > 0


def test_wrapped_code_is_copied_as_it_was_written(page, site_url):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site_url}implementers/tutorial.html")
    page.locator(".highlight", has_text="createInterface").get_by_title("Copy").click()
    written = (ROOT / "docs/examples/javascript/adapter.js").read_text("utf-8")
    assert page.evaluate("navigator.clipboard.readText()").strip() == written.strip()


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


def test_a_printed_rules_page_has_prose_and_other_readings_and_no_code(page, site_url):
    page.goto(f"{site_url}tropico/rules.html")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")  # the theme unfolds everything
    page.emulate_media(media="print")
    expect(page.locator('[id="tropico.end.tie"]')).to_be_visible()
    expect(page.locator("pre:visible")).to_have_count(0)
    expect(page.locator(".others").get_by_text("Card 1 is the newest card")).to_be_visible()


def test_a_printed_example_is_in_words_and_printing_fetches_no_other_game(page, site_url):
    page.goto(f"{site_url}tropico/examples.html")
    in_words = page.locator(".on-paper").get_by_text("A card goes to Player A and Player C.")
    expect(in_words).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(in_words).to_be_visible()
    expect(page.locator("details.game").last).to_have_attribute("open", "")
    assert page.locator('script[src*="assets/games"]:not([src*=".example."])').count() == 0


def test_examples_work_from_a_folder(page, built_site):
    page.goto((built_site / "tropico/examples.html").as_uri())
    expect(page.locator(".stepper").first).to_contain_text("The Animals pile opens")


def test_the_link_for_sharing_a_rule_shows_on_a_phone(page, site_url):
    page.goto(f"{site_url}tropico/rules.html")
    link = page.locator('[id="tropico.end.tie"] .headerlink')
    expect(link).to_have_css("opacity", "1")
    box = link.bounding_box()
    assert min(box["width"], box["height"]) >= 24
    link.click()
    assert page.url.endswith("#tropico.end.tie")


def test_the_dead_end_figures_fit_what_is_said_of_their_bots(page, site_url):
    page.goto(f"{site_url}costa-rica/rulings.html")
    for bot, said, is_often in (("careful", "often", True), ("dead-ender", "seldom", False)):
        row = page.locator("table").first.locator("tr", has_text=f"4 {bot}")
        share = float(row.locator("td").last.inner_text().partition("%")[0])
        assert (share > 50) == is_often
        under_table = page.locator(".md-typeset__scrollwrap + #bots li", has_text=f"{bot}:")
        expect(under_table).to_contain_text(f"{said} meet")


def test_the_watch_notices_an_error(chromium):
    with pytest.raises(AssertionError, match="on purpose"), watched(chromium) as page:
        page.evaluate("console.error('on purpose')")


@pytest.mark.parametrize("game", GAMES)
def test_the_readings_of_a_ruling_open_on_different_pictures(page, site_url, game):
    page.goto(f"{site_url}{game}/rulings.html")
    for name, ruling in GAMES[game].rules.rulings.items():
        drawn = set()
        for reading in ruling.readings:
            host = f'[data-game="{game}.ruling.{name}.{reading}"]'
            page.locator(f"summary:has(~ {host})").click()
            page.locator(f"{host} svg").wait_for()
            drawn.add(tuple(page.locator(f"{host} svg text").all_text_contents()))
        assert len(drawn) == len(ruling.readings), name


def test_the_arrow_keys_go_on_working_from_the_rules_at_work(page, site_url):
    page.goto(f"{site_url}costa-rica/examples.html")
    stepper = page.locator('[data-game="costa-rica.example.claim"] .stepper')
    stepper.get_by_text("The rules at work").click()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(stepper).to_contain_text("Step 3 of")
    expect(stepper.locator("details")).to_have_attribute("open", "")


@pytest.mark.parametrize("name", ["examples", "rulings"])
def test_back_from_a_rule_returns_to_the_same_step(page, site_url, name):
    page.goto(f"{site_url}costa-rica/{name}.html")
    host = page.locator("[data-game]").nth(2)
    if name == "rulings":
        page.locator("details.game > summary").nth(2).click()
    host.get_by_role("slider").fill("2")
    host.get_by_role("link").first.click()
    page.wait_for_url("**/rules.html#*")
    page.go_back()
    expect(host).to_contain_text("Step 2 of")
    expect(host.get_by_role("link").first).to_be_in_viewport()


@pytest.mark.parametrize("id", ["tropico.example.all-wrong", "costa-rica.example.shared-win"])
def test_a_link_to_an_example_lands_on_its_title_on_a_desktop(page, site_url, id):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{site_url}{id.partition('.')[0]}/examples.html#{id}")
    expect(page.locator("article > [data-game] > noscript")).to_have_count(0)
    is_below_header = """() => {
        const top = document.querySelector(":target").getBoundingClientRect().top;
        return top >= document.querySelector("header").offsetHeight && top < 150;
    }"""
    page.wait_for_function(is_below_header)


@pytest.mark.parametrize("game", GAMES)
def test_learning_the_rules_leads_to_the_guide_and_each_step_leads_to_its_rules(
    page, site_url, game
):
    page.goto(site_url)
    page.get_by_role("link", name="Learn the rules").nth(list(GAMES).index(game)).click()
    expect(page.locator("h1")).to_contain_text(f"How to play {GAMES[game].rules.title}")
    page.wait_for_load_state()  # The heading shows before the last step has arrived.
    linked = "all => all.map(step => [...step.querySelectorAll('a')].map(a => a.hash.slice(1)))"
    covered = [step.clauses for steps in read_guide(game).parts.values() for step in steps]
    assert page.locator(".step").evaluate_all(linked) == covered


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_guide_prints_on_one_sheet(page, site_url, game, paper):
    page.goto(f"{site_url}{game}/how-to-play.html")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) in (1, 2)


def test_the_anchor_of_a_section_that_has_moved_sends_the_reader_on(page, site_url):
    page.goto(f"{site_url}reference/search.html#how-it-ranks")
    expect(page.locator(":target")).to_have_text(re.compile("^How search works"))
