"""Asking a question, on the site and with `rainforest explain`."""

import json
import re

import pytest
from playwright.sync_api import expect

from rainforest._games import GAMES
from rainforest._search import rules_for
from rainforest._search.language import stem
from rainforest._search.sources import questions
from tests.site.asking import HELD_OUT, misses, results
from tests.support.browser import built_site, chromium, page, site_url  # noqa: F401

# ruff: noqa: F811 (a fixture is named again by each test that uses it)

WANTED = {
    "stuck": ["costa-rica.dead-end.taker", "costa-rica.cut-off.no-tile"],
    "bonus": ["costa-rica.score.sets"],
    "tie": ["costa-rica.winner.tie-break", "tropico.end.tie"],
    "nobody right": ["tropico.check.all-wrong"],
    "trapped": ["costa-rica.cut-off.no-tile"],
    "tiebreaker": ["costa-rica.winner.tie-break", "tropico.end.tie"],
    "mosquitos": ["costa-rica.threats.second"],
    "who goes first": ["costa-rica.setup.first-leader"],
    "setup": ["costa-rica.setup.deal", "tropico.setup.draw-pile"],
    "2 mosqitoes": ["costa-rica.threats.second"],
    "We can't find a tile to flip, and everyone's passed!": ["costa-rica.dead-end.taker"],
    "is the card that I win from the draw piel, or not?": ["tropico.check.prizes"],
    "tiebr": ["costa-rica.winner.tie-break"],
}


@pytest.mark.parametrize("plugin", GAMES.values(), ids=GAMES)
def test_players_ask_about_every_clause(plugin):
    assert [clause.id for clause, asked in questions(plugin) if not asked] == []


@pytest.mark.parametrize(
    "forms", ["flip flips flipped flipping", "tie ties tied", "pass passes passed", "agree agreed"]
)
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize("question", ["", "what is the", "xyzzy", "?!", "ü" * 5000, "a" * 5000])
def test_words_that_ask_nothing_find_nothing(question):
    assert rules_for(question) == []


def test_players_words_find_their_rules_among_the_first_three(page, site_url):
    page.goto(site_url)
    for question, wanted in WANTED.items():
        assert set(wanted) <= set(results(page, question)[:3]), question


def test_most_held_out_questions_find_their_rule(page, site_url):
    asked = json.loads(HELD_OUT.read_text("utf-8"))
    assert len(misses(page, site_url, asked, from_home=True)) <= 0.15 * len(asked)


def test_the_command_and_the_site_give_one_order(page, site_url):
    page.goto(site_url)
    for question in [*WANTED, "constructor", "can the leeder peak at 3 tiles", "Tropico: a draw?"]:
        assert results(page, question) == [each.id for each in rules_for(question)[:5]], question


def test_an_address_opens_its_results_and_each_is_one_labelled_rule(page, site_url):
    page.goto(f"{site_url}index.html?q=nobody+right")
    expect(page.locator("input:is([type=search], [type=text])")).to_have_count(1)
    first = page.locator(".ask-results a").first
    expect(first).to_contain_text("nobody is right, the question goes to the bottom")
    expect(first.locator("small")).to_have_text("Tropico stated")
    first.click()
    expect(page.locator(":target")).to_have_id("tropico.check.all-wrong")
    expect(page.locator(":target")).to_be_in_viewport()
    page.go_back()
    expect(first).to_be_visible()


@pytest.mark.parametrize("game", GAMES)
def test_on_a_games_pages_that_game_comes_first_unless_the_other_is_named(page, site_url, game):
    page.goto(f"{site_url}{game}/how-to-play.html")
    assert all(id.startswith(game) for id in results(page, "tie")[:3])
    assert results(page, "tie in Tropico")[0] == "tropico.end.tie"


def test_the_programmers_pages_are_found_after_the_rules(page, site_url):
    page.goto(site_url)
    results(page, "junit")
    expect(page.locator(".ask-pages a").first).to_be_in_viewport()
    results(page, "legal_actions")
    expect(page.locator(".ask-pages a").first).to_have_attribute(
        "href", re.compile("/programmers/|/api")
    )
    expect(page.locator(".ask-results h2")).to_have_text(["Rules", "Other pages"])


def test_it_works_from_a_folder_and_by_the_keyboard_alone(page, built_site):
    page.goto((built_site / "costa-rica/rules.html").as_uri())
    page.keyboard.type("/xyzzy")
    expect(page.get_by_role("search").get_by_role("status")).to_contain_text("Nothing was found")
    page.keyboard.press("Escape")
    expect(page.locator(".ask-results")).to_be_hidden()
    results(page, "bonus")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_have_id("costa-rica.score.sets")
