"""Words stay on their card and inside the picture, as a browser sets them."""

from xml.etree import ElementTree

import pytest

from rainforest import tropico
from rainforest._games import GAMES
from rainforest._vectors import directed_vectors
from rainforest.tropico import Card, Question
from rainforest_site.playground.controller import with_names
from tests.support.browser import chromium, page  # noqa: F401

# ruff: noqa: F811 (a fixture is named again by each test that uses it)

pytestmark = pytest.mark.browser

EDGES = "all => all.map(each => [each.getBBox().x, each.getBBox().x + each.getBBox().width])"


@pytest.mark.parametrize(
    "question",
    [
        Question("as_many", "yellow", "butterfly"),
        Question("as_many", "green", "yellow"),
        Question("count", "butterfly"),
        Question("animal_at", position=3),
    ],
    ids=str,
)
def test_a_question_stays_on_its_card(page, question):
    page.set_content(tropico.new_game(2, deal=[Card("frog", "red", question)] * 40)._repr_svg_())
    lines = page.locator('text[font-size="16"]')
    assert " ".join(lines.all_text_contents()) == str(question)
    assert all(left >= 10 and right <= 260 for left, right in lines.evaluate_all(EDGES))


@pytest.mark.parametrize(
    "id", ["tropico.ruling.empty_pile.most_cards", "costa-rica.winner.nobody-scores"]
)
def test_the_winners_line_names_them_all(page, id):
    vector = next(vector for vector in directed_vectors() if vector.id == id)
    game, plugin = vector.compiled({}).games[-1], GAMES[vector.game]
    names = [f"Wilhelmina {letter}" for letter in "MNOPQRST"[: game.players]]
    picture = plugin.game_svg(game, with_names(plugin.formatter, names), False)
    page.set_content(picture)
    bold = page.locator("svg > text[font-weight], svg > g > text[font-weight]")
    line = ElementTree.fromstring(picture).findtext("{*}title").partition(". ")[2]
    assert all(names[seat] in line for seat in game.winners)
    assert line in " ".join(bold.all_text_contents())
    assert all(left >= 0 and right <= 400 for left, right in bold.evaluate_all(EDGES))
