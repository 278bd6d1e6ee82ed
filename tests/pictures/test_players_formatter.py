"""Each game's players have words of their own, with no seat's number and no coordinates."""

import re
from random import Random

import pytest
from attrs import evolve

from rainforest import IllegalAction, costa_rica, tropico
from rainforest._engine.terms import Terms
from rainforest._games import GAMES
from rainforest._io.errors import refusal_in
from rainforest_site.playground.controller import with_names

COSTA_RICA, TROPICO = GAMES["costa-rica"].formatter, GAMES["tropico"].formatter
NUMBERED = re.compile(r"(?i)(player|colour) \d|\[-?\d")


def reason(game, action):
    with pytest.raises(IllegalAction) as refused:
        game.apply(action)
    return refusal_in(refused.value).reason


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("costa-rica", {"players": 5}),
        ("costa-rica", {"players": 2, "two_colors": True}),
        ("tropico", {"players": 8}),
    ],
)
def test_a_whole_game_is_described_and_drawn_without_numbering(name, options):
    plugin, rng = GAMES[name], Random(1)
    game = plugin.rules.new_game(seed=1, **options)
    while not game.is_over:
        game = game.apply(rng.choice(game.legal_actions()))
        for words in (*map(plugin.formatter.say, game.events), game._repr_svg_()):
            assert not NUMBERED.search(words)


def test_names_that_people_give_replace_only_their_own_seats():
    formatter = with_names(COSTA_RICA, ["Ann", ""])
    assert formatter.names == ("Ann", "Blue")
    assert formatter.say(costa_rica.Take(0, 2)) == "Ann takes with yellow"
    assert TROPICO.say(tropico.Answer(1, "no")) == 'Player B answers "no"'


def test_a_colour_that_no_explorer_has_keeps_its_number():
    assert COSTA_RICA.say(costa_rica.Take(1, 9)) == "Blue takes with colour 9"


def test_players_point_at_a_tile_unless_coordinates_are_shown():
    game = costa_rica.new_game(2, seed=1, first=0)
    far = reason(game, costa_rica.Reveal(0, 0, (0, 0)))
    assert COSTA_RICA.say(far) == "That tile does not touch group 0."
    named = "[0, 0] does not touch group 0, on [5, 0]."
    assert evolve(COSTA_RICA, coordinates=True).say(far) == str(far) == named


def test_animals_are_counted_by_their_plural_unless_the_word_is_not_ours():
    parrots = tropico.Question("count", "parrot")
    assert str(parrots) == "How many parrots are there?"
    assert Terms(words={"ara": "parrot"}).say(parrots) == "How many ara cards are there?"
    mixed = tropico.Question("as_many", "red", "butterfly")
    assert str(mixed) == "Are there as many red cards as butterflies?"
