"""Asking a question, on the site and with `rainforest explain`."""

import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rainforest._games import GAMES
from rainforest._search import find_rules, players_questions
from rainforest._search.language import stem
from tests.site.measure_search import measure, read_questions
from tests.support.browser import built_site, chromium, page, site_url  # noqa: F401
from tests.support.records import rainforest

# ruff: noqa: F811 (a fixture is named again by each test that uses it)

OWN_QUESTIONS = {
    kind: text.splitlines()
    for kind, text in tomllib.loads(
        Path(__file__).with_name("own_questions.toml").read_text("utf-8")
    ).items()
}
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


def results(page, question):
    """Type a question into the site's box, and return the ids of the rules that are then shown."""
    page.get_by_role("searchbox").fill(question)
    is_answered = "asked => document.querySelector('.ask-results').dataset.question === asked"
    page.wait_for_function(is_answered, arg=question)
    return page.locator(".ask-rules a").evaluate_all("all => all.map(a => a.hash.slice(1))")


@pytest.mark.parametrize("game", GAMES)
def test_players_ask_about_every_clause(game):
    assert [clause.id for clause, asked in players_questions(game) if not asked] == []


@pytest.mark.parametrize(
    "forms", ["flip flips flipped flipping", "tie ties tied", "pass passes passed", "agree agreed"]
)
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize(
    "question", ["", "what is the", "xyzzy", "?!", "ü" * 5000, "a" * 5000], ids=range(6)
)
def test_words_that_ask_nothing_find_nothing(question):
    assert find_rules(question).clauses == []


@pytest.mark.parametrize("question", WANTED)
def test_players_words_find_their_rules_among_the_first_three_with_no_warning(question):
    found = find_rules(question)
    assert set(WANTED[question]) <= {clause.id for clause in found.clauses[:3]}
    assert not found.is_weak


def test_the_warning_comes_with_most_unanswered_questions_and_few_answered_ones():
    warned = {
        kind: sum(find_rules(question).is_weak for question in questions) / len(questions)
        for kind, questions in OWN_QUESTIONS.items()
    }
    assert warned["unanswered"] >= 0.85
    assert warned["answered"] <= 0.1


def test_most_held_out_questions_find_their_rule():
    counts = measure(read_questions("held_out_questions.json"), on_games_page=False)
    assert counts["found"] >= 0.85 * counts["answerable"]


def test_most_held_out_questions_with_no_answer_get_a_warning():
    counts = measure(read_questions("held_out_mixed_questions.json"), on_games_page=False)
    assert counts["warned of, or nothing shown"] >= 0.8 * counts["unanswerable"] > 0
    assert counts["found"] >= 0.85 * counts["answerable"]


def test_the_command_says_when_the_match_is_weak_and_still_lists_the_nearest_rules():
    weak, good = rainforest("explain", "may I sell my tiles"), rainforest("explain", "tie break")
    assert weak.text.startswith("No rule is a good match.")
    assert "costa-rica." in weak.text
    assert "good match" not in good.text


def test_the_command_explains_a_rule_under_the_reading_that_is_named():
    rule, _, readings = rainforest("explain", "score_cap=none").text.partition("Status")
    assert "eight animals score 36" in rule
    assert readings.strip().startswith("ruling")


@pytest.mark.browser
def test_the_command_and_the_site_give_the_same_rules_and_warnings(page, site_url):
    page.goto(site_url)
    results(page, "tie")  # which loads the index
    asked = [
        *WANTED,
        "constructor",
        "Tropico: a draw?",
        *OWN_QUESTIONS["answered"],
        *OWN_QUESTIONS["unanswered"],
    ]
    search = """asked => {
        const { findRules } = RainforestRanking(RainforestIndex);
        return asked.map(each => findRules(each)).map(it => [it.rules.map(r => r.id), it.isWeak]);
    }"""
    for question, (ids, is_weak) in zip(asked, page.evaluate(search, asked), strict=True):
        found = find_rules(question)
        assert (ids[:5], is_weak) == ([each.id for each in found.clauses[:5]], found.is_weak), (
            question
        )


@pytest.mark.browser
def test_the_site_says_when_the_match_is_weak(page, site_url):
    page.goto(site_url)
    status = page.get_by_role("search").get_by_role("status")
    assert results(page, "may I sell my tiles")
    expect(status).to_contain_text("No rule is a good match.")
    assert results(page, "who goes first")
    expect(status).to_be_empty()


@pytest.mark.browser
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


@pytest.mark.browser
@pytest.mark.parametrize("game", GAMES)
def test_on_a_games_pages_that_game_comes_first_unless_the_other_is_named(page, site_url, game):
    page.goto(f"{site_url}{game}/how-to-play.html")
    assert all(id.startswith(game) for id in results(page, "tie")[:3])
    assert results(page, "tie in Tropico")[0] == "tropico.end.tie"


@pytest.mark.browser
def test_the_programmers_pages_are_found_after_the_rules(page, site_url):
    page.goto(site_url)
    results(page, "junit")
    expect(page.locator(".ask-pages a").first).to_be_in_viewport()
    results(page, "legal_actions")
    expect(page.locator(".ask-pages a").first).to_have_attribute(
        "href", re.compile("/programmers/|/api")
    )
    expect(page.locator(".ask-results h2").last).to_have_text("Other pages")


@pytest.mark.browser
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
