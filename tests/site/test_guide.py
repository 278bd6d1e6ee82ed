"""How to play: short, complete, and one sheet of paper."""

import re

import pytest
from playwright.sync_api import expect

from rainforest._engine.rulings import clauses_of
from rainforest._games import GAMES
from rainforest_site.pages.guide import read_guide
from tests.support.browser import built_site, chromium, page, site_url  # noqa: F401

# ruff: noqa: F811 (a fixture is named again by each test that uses it)

pytestmark = pytest.mark.parametrize("game", GAMES)


def steps_of(game):
    return [step for steps in read_guide(GAMES[game]).parts.values() for step in steps]


def test_every_rule_is_either_covered_or_marked_as_detail(game):
    covered = [id for step in steps_of(game) for id in step.clauses]
    named = [*covered, *read_guide(GAMES[game]).detail]
    assert sorted(named) == sorted(clause.id for clause in clauses_of(game))


def test_it_is_short(game):
    words = sum(len(step.text.split()) for step in steps_of(game))
    assert words <= {"costa-rica": 600, "tropico": 350}[game]


def test_learning_the_rules_leads_here_and_each_step_leads_to_its_rules(page, site_url, game):
    page.goto(site_url)
    page.get_by_role("link", name="Learn the rules").nth(list(GAMES).index(game)).click()
    expect(page.locator("h1")).to_contain_text(f"How to play {GAMES[game].rules.title}")
    page.wait_for_load_state()  # The heading shows before the last step has arrived.
    linked = "all => all.map(step => [...step.querySelectorAll('a')].map(a => a.hash.slice(1)))"
    assert page.locator(".step").evaluate_all(linked) == [s.clauses for s in steps_of(game)]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_on_one_sheet(page, site_url, game, paper):
    page.goto(f"{site_url}{game}/how-to-play.html")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) in (1, 2)
