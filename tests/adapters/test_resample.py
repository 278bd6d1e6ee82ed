"""`resample` keeps all that a player has seen, and depends on nothing else."""

import pickle
from collections import Counter
from itertools import permutations
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from rainforest import IllegalSetup, costa_rica, tropico
from rainforest.tropico._deck import UNKNOWN, UNKNOWN_QUESTION, could_be
from rainforest.tropico._resampling import Matchings as _Deals
from tests.adapters.twins import positions, seeds, seen_by, twin

both_games = pytest.mark.parametrize("module", [costa_rica, tropico], ids=["costa-rica", "tropico"])
some = settings(max_examples=25, deadline=None)


def is_from_the_box(game):
    setup = game._state.setup
    if isinstance(game, costa_rica.Game):
        return Counter(setup.tiles.values()) <= Counter(costa_rica.stand_in())
    return Counter(setup.deck) == Counter(tropico.stand_in().cards)


def assert_frequencies(counts, chances):
    """Each count is within four standard deviations of what its chance predicts."""
    total = counts.total()
    assert counts.keys() <= chances.keys()
    for key, chance in chances.items():
        assert abs(counts[key] - total * chance) <= 4 * (total * chance * (1 - chance)) ** 0.5, key


@both_games
@some
@given(data=st.data(), seed=seeds)
def test_the_player_has_seen_the_same_and_the_record_passes(module, data, seed):
    game, player = data.draw(positions(module))
    fresh = module.resample(game, player, seed=seed)
    assert seen_by(fresh, player) == seen_by(game, player)
    assert is_from_the_box(fresh)
    assert module.from_record(fresh.to_record()) == fresh
    assert fresh.events == game.events


@both_games
@some
@given(data=st.data(), seed=seeds)
def test_twins_that_differ_only_in_the_unseen_give_the_same_result(module, data, seed):
    game, player = data.draw(positions(module))
    one, other = (module.resample(g, player, seed=seed) for g in (game, twin(game, player, seed)))
    assert one.to_record() == other.to_record()


@both_games
def test_twins_and_seeds_do_differ(module):
    game = module.new_game(3, seed=1)
    assert twin(game, 0, 1) != game
    assert len({module.resample(game, 0, seed=seed) for seed in range(5)}) == 5
    assert module.resample(game, 0) != module.resample(game, 0)


def test_a_face_down_tile_is_any_unseen_tile_of_its_terrain_spares_included():
    game = costa_rica.new_game(2, seed=3)
    game = game.apply(game.legal_actions()[0])
    ((_, flipped),) = game.view(0).revealed
    cell = next(cell for cell, terrain in game.view(0).face_down if terrain == flipped.terrain)
    unseen = Counter(tile for tile in costa_rica.stand_in() if tile.terrain == flipped.terrain)
    unseen[flipped] -= 1
    found = (costa_rica.resample(game, 0, seed=s)._state.setup.tiles[cell] for s in range(1000))
    assert_frequencies(Counter(found), {tile: n / 23 for tile, n in unseen.items()})


def test_every_deck_that_fits_is_equally_likely():
    red, blue = (tropico.Question("count", color) for color in ("red", "blue"))
    faces = [("frog", red), ("frog", blue), ("snake", red), ("frog", red), ("snake", blue)]
    box = [tropico.Card(animal, "red", question) for animal, question in faces]
    frog, asks_red = (
        tropico.Card("frog", "red", UNKNOWN_QUESTION),
        tropico.Card(UNKNOWN, UNKNOWN, red),
    )
    seen = [frog, asks_red, asks_red]
    fitting = [
        places
        for places in permutations(range(len(box)), len(seen))
        if all(could_be(card, box[at]) for card, at in zip(seen, places, strict=True))
    ]
    deals, rng = _Deals(seen, box), Random(0)
    draws = (deals.draw(rng) for _ in range(3000))
    counts = Counter((*found[frog], *found[asks_red]) for found in draws)
    assert_frequencies(counts, dict.fromkeys(fitting, 1 / len(fitting)))


def test_only_the_sealed_answers_of_others_change():
    game = tropico.new_game(3, seed=2)
    offered = game.view(0).offered
    game = game.apply(tropico.Answer(2, offered[0])).apply(tropico.Answer(1, offered[0]))
    fresh = [tropico.resample(game, 1, seed=seed) for seed in range(100)]
    assert {each.view(1).own_answer for each in fresh} == {offered[0]}
    theirs = Counter(each.view(2).own_answer for each in fresh)
    assert_frequencies(theirs, dict.fromkeys(offered, 1 / len(offered)))


def test_a_game_remembers_its_tiles():
    box = [evolve(tile, threat=False) for tile in costa_rica.stand_in()]
    game = costa_rica.new_game(2, components=box, seed=1)
    game = game.apply(game.legal_actions()[0])
    for _ in range(2):
        game = costa_rica.resample(pickle.loads(pickle.dumps(game)), 0)
        assert not any(tile["threat"] for tile in game.to_record()["setup"]["tiles"])

    loaded = costa_rica.from_record(game.to_record())
    with pytest.raises(IllegalSetup, match=r"box is not known.*stand-in.*components"):
        costa_rica.resample(loaded, 0)
    assert costa_rica.resample(loaded, 0, seed=1, components=box) == costa_rica.resample(
        game, 0, seed=1
    )


def test_given_tiles_have_to_fit_what_was_seen():
    box = [costa_rica.Tile("forest", ("beetle", "monkey"))] * 72
    game = costa_rica.new_game(2, components=box)
    game = game.apply(game.legal_actions()[0])
    turned = [costa_rica.Tile("forest", ("monkey", "beetle"))] * 72
    assert costa_rica.resample(game, 0, components=turned) == game
    with pytest.raises(IllegalSetup, match=r"components have no beetle\+monkey tile left for \["):
        costa_rica.resample(game, 0, components=[costa_rica.Tile("forest", ("monkey",))] * 72)
    with pytest.raises(IllegalSetup, match="72 tiles, not 71"):
        costa_rica.resample(game, 0, components=box[1:])


@pytest.mark.parametrize("animals", [("frog",), tropico.stand_in().animals])
def test_a_game_knows_its_cards_unless_its_record_leaves_some_out(animals):
    card = tropico.Card("frog", "red", tropico.Question("count", "red"))
    deck = tropico.Deck([card] * 40, animals=animals)
    game = tropico.new_game(2, components=deck)
    record = game.to_record()
    assert tropico.resample(game, 0) == tropico.resample(tropico.from_record(record), 0) == game
    with pytest.raises(IllegalSetup, match="cannot all come from these components"):
        tropico.resample(game, 0, components=tropico.stand_in())

    record["setup"]["deck"][-1] = {}
    with pytest.raises(IllegalSetup, match=r"box is not known.*stand-in cards.*components"):
        tropico.resample(tropico.from_record(record), 0)
    assert tropico.resample(tropico.from_record(record), 0, components=deck) == game


def test_a_question_is_the_same_whether_or_not_it_lists_its_answers():
    cards = [evolve(c, question=evolve(c.question, answers=None)) for c in tropico.stand_in().cards]
    game = tropico.new_game(2, seed=0, components=cards)
    assert tropico.resample(game, 0).view(0) == game.view(0)


@both_games
def test_a_log_with_gaps_is_filled_and_can_be_played_on(module):
    record = module.new_game(2, seed=5).to_record()
    if module is costa_rica:
        del record["setup"]["tiles"][20:]
    else:
        record["setup"]["deck"][5:] = [{}] * 35
    game = module.resample(module.from_record(record), 0, seed=1)
    assert is_from_the_box(game)
    rng = Random(0)
    while not game.is_over:
        game = game.apply(rng.choice(game.legal_actions()))
    assert module.from_record(game.to_record()) == game


@both_games
def test_bad_arguments_are_named(module):
    with pytest.raises(ValueError, match="the seats are 0 to 1, not 2"):
        module.resample(module.new_game(2), 2)
    other = tropico if module is costa_rica else costa_rica
    with pytest.raises(TypeError, match="expected a game of"):
        module.resample(other.new_game(2), 0)
