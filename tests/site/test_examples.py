"""The worked examples: what they say, and a reader's place in them."""

import json
import re

import pytest
from playwright.sync_api import expect

from rainforest._games import GAMES
from rainforest_site.pages.examples import vector_named
from rainforest_site.pages.titles import title_of
from tests.support.browser import built_site, chromium, page, site_url  # noqa: F401

# ruff: noqa: F811 (a fixture is named again by each test that uses it)


@pytest.fixture(scope="module")
def games(built_site):
    """What the stepper is given, by the vector's id."""
    scripts = {path.stem: path.read_text("utf-8") for path in built_site.glob("assets/games/*")}
    return {id: json.loads(text.partition("=")[2].rstrip(";\n")) for id, text in scripts.items()}


@pytest.mark.parametrize(
    ("id", "title"),
    [
        ("costa-rica.lead.skips-seat-0", "and skips Red, who has no explorer"),
        ("costa-rica.offers.clockwise-from-4", "Purple leads, the offer goes to Purple, Red, Blue"),
        ("costa-rica.two-colors.only-color-3-leaves", "White is named"),
        ("costa-rica.cap.nine-none", "score 45 under another reading"),
        ("tropico.end.play-off-between-0-and-2", "Player A and Player C reach five together"),
        ("tropico.compare.animal-and-color", "as many frogs as blue cards? With 2 and 2"),
    ],
)
def test_a_title_is_in_the_players_words(id, title):
    assert title in title_of(vector_named(id))


def test_nobody_has_a_number_and_only_a_refused_flip_brings_coordinates(games):
    for id, data in games.items():
        words = " ".join([*data["parts"], *(text for text, _ in data["sentences"])])
        assert not re.search(r"(?i)(player|colour) \d", words), id
        if ".example." in id or ".ruling." in id or not re.search(r"Refused: \w+ flips", words):
            assert not re.search(r"\[-?\d, ", words), id


def test_a_step_lists_only_the_few_rules_that_matter_in_it(games):
    assert max(len(scene["rules"]) for data in games.values() for scene in data["frames"]) <= 5
    data = games["costa-rica.example.second-threat"]
    listed = {data["clauses"][n][0].partition(".")[2] for n in data["frames"][-1]["rules"]}
    assert listed >= {"threats.second", "threats.discard", "threats.leader-keeps"}
    assert "claim.all-tiles" not in listed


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
