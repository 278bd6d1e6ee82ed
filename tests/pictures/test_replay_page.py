"""The one-file replay, opened from a folder as its reader would."""

import json
import subprocess
import sys
from random import Random

import pytest
from playwright.sync_api import expect

from rainforest import costa_rica, tropico
from rainforest._checking.source import Entry
from rainforest._checking.verdict import verdict_on
from rainforest._engine.bots import play_out
from rainforest._engine.terms import Terms
from rainforest._games import GAMES
from rainforest._records.log import Options
from rainforest._replay_page import replay_html, stepper_data
from tests.support.browser import chromium, page  # noqa: F401

# ruff: noqa: F811 (a fixture is named again by each test that uses it)


def played(module, players, bot):
    start = module.new_game(players, seed=5)
    return [start, *(game for _, game in play_out(start, [module.BOTS[bot]] * players, Random(5)))]


def judged(record):
    return verdict_on(Entry("game.json", 1, json.dumps(record)), Options())


@pytest.fixture
def show(page, tmp_path):
    def show(record):
        path = tmp_path / "replay.html"
        path.write_text(replay_html(judged(record)), "utf-8")
        page.goto(path.as_uri())
        return page.locator(".stepper-caption")

    return show


@pytest.mark.parametrize(("module", "bot"), [(costa_rica, "careful"), (tropico, "forgetful")])
@pytest.mark.browser
def test_each_step_has_the_engines_picture_forwards_and_back(page, show, module, bot):
    games = played(module, 3, bot)
    shown = show(games[-1].to_record())
    expect(shown).to_contain_text("Setup")
    plugin = GAMES[games[0].to_record()["game"]]
    last = len(games) - 1
    for key, index in [("ArrowRight", 1), ("End", last), ("ArrowLeft", last - 1), ("Home", 0)]:
        page.keyboard.press(key)
        caption = str(games[index].events[-1]).replace("places an answer.", "answers")
        expect(shown).to_contain_text(caption)
        as_html = "svg => Object.assign(document.createElement('p'), {innerHTML: svg}).innerHTML"
        wanted = page.evaluate(as_html, plugin.game_svg(games[index], Terms(), True))
        assert page.locator(".stepper-picture").inner_html() == wanted


@pytest.mark.browser
def test_it_opens_on_an_illegal_step_and_names_the_rule(page, show):
    record = played(costa_rica, 3, "careful")[-1].to_record()
    record["steps"][1]["action"] = {"player": 2, "type": "pass"}
    shown = show(record)
    expect(shown).to_contain_text("Step 1: breaks the rulebook")
    expect(shown.get_by_text("The leader decides first")).to_be_visible()
    page.get_by_role("button", name="Back").click()
    expect(shown).to_contain_text("Step 0")
    page.get_by_role("button", name="Go to the fault").click()
    expect(shown).to_contain_text("costa-rica.offers.order")


@pytest.mark.browser
def test_a_wrong_state_is_shown_as_expected_against_found(show):
    record = played(tropico, 2, "forgetful")[-1].to_record()
    record["steps"][0]["expect"] = {"scores": [7, 0]}
    expected, found = show(record).locator("dd").all_inner_texts()
    assert (expected[:8], "7" in expected) == ("Expected", False)
    assert (found[:5], "7" in found) == ("Found", True)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"steps": [{"action": {"player": 0, "type": "jump"}}]}, "Step 0: the record cannot be"),
        ({"setup": {"players": "two"}}, "Setup: the record cannot be read"),
        ({"setup": {"players": 9}}, "Setup: breaks the rulebook"),
        ({"setup": {"players": 9}, "refused": True}, "Setup: rightly refused"),
    ],
)
@pytest.mark.browser
def test_a_record_that_goes_wrong_at_once_says_so(show, change, said):
    expect(show(costa_rica.new_game(2, seed=1).to_record() | change)).to_contain_text(said)


@pytest.mark.browser
def test_names_and_titles_stay_text(page, show):
    name = "</script><!--<script><i>$data"
    record = played(costa_rica, 2, "hasty")[3].to_record() | {"title": name}
    record["setup"]["players"] = [name, "Bo"]
    expect(show(record)).to_contain_text(f"{name} leads")
    expect(page.locator("h1")).to_have_text(f"Costa Rica: {name}")
    assert page.locator("i").count() == 0


def test_a_long_game_costs_a_small_part_of_its_pictures():
    games = played(costa_rica, 5, "patient")
    assert len(games) > 200
    every_picture = sum(len(game._repr_svg_()) for game in games)
    assert len(replay_html(judged(games[-1].to_record()))) < every_picture / 15


def test_a_game_that_passes_opens_on_its_setup():
    data = stepper_data(judged(played(tropico, 2, "sharp")[4].to_record()).judgement)
    assert (data["open"], data["key"], len(data["frames"])) == (0, None, 5)


def test_it_needs_none_of_the_sites_libraries():
    code = "import sys, rainforest._replay_page; print({'markdown', 'mkdocs'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
