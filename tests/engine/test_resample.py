"""`resample` keeps all that a player has seen, and depends on nothing else."""

from collections import Counter
from itertools import permutations, product
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from rainforest import BadInput, IllegalSetup, costa_rica, tropico
from rainforest.tropico._deck import UNKNOWN, UNKNOWN_QUESTION, could_be
from rainforest.tropico._resampling import Matchings
from tests.engine.games import both_games, played, positions, seeds, seen_by, twin
from tests.support.records import CELLS
from tests.support.tables import forest

some = settings(max_examples=10, deadline=None)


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
    assert module.from_record(fresh.to_record()) == fresh
    assert fresh.events == game.events


@both_games
@some
@given(data=st.data(), seed=seeds)
def test_twins_that_differ_only_in_the_unseen_give_the_same_result(module, data, seed):
    game, player = data.draw(positions(module))
    other = twin(game, player, seed)
    assert seen_by(other, player) == seen_by(game, player)
    assert module.to_json(other.view(player)) == module.to_json(game.view(player))
    records = [module.resample(each, player, seed=seed).to_record() for each in (game, other)]
    assert records[0] == records[1]


@both_games
def test_twins_and_seeds_do_differ(module):
    game = module.new_game(3, seed=1)
    assert twin(game, 0, 1) != game
    assert len({module.resample(game, 0, seed=seed) for seed in range(5)}) == 5
    assert module.resample(game, 0) != module.resample(game, 0)


@pytest.mark.parametrize("from_view", [False, True])
def test_a_face_down_tile_is_any_unseen_tile_of_its_terrain_spares_included(from_view):
    game = costa_rica.new_game(2, seed=3)
    game = game.apply(game.legal_actions()[0])
    ((_, flipped),) = game.view(0).revealed
    cell = next(cell for cell, terrain in game.view(0).face_down if terrain == flipped.terrain)
    unseen = Counter(tile for tile in costa_rica.stand_in() if tile.terrain == flipped.terrain)
    unseen[flipped] -= 1
    source = game.view(0) if from_view else game
    found = (costa_rica.resample(source, 0, seed=s)._state.setup.tiles[cell] for s in range(1000))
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
    matchings, rng = Matchings(seen, box), Random(0)
    assert matchings.count == len(fitting)
    counts = Counter(tuple(matchings.draw(rng)) for _ in range(3000))
    assert_frequencies(counts, dict.fromkeys(fitting, 1 / len(fitting)))


def test_only_the_sealed_answers_of_others_change():
    game = tropico.new_game(3, seed=2)
    offered = game.view(0).offered
    game = game.apply(tropico.Answer(2, offered[0])).apply(tropico.Answer(1, offered[0]))
    fresh = [tropico.resample(game, 1, seed=seed) for seed in range(100)]
    assert {each.view(1).own_answer for each in fresh} == {offered[0]}
    theirs = Counter(each.view(2).own_answer for each in fresh)
    assert_frequencies(theirs, dict.fromkeys(offered, 1 / len(offered)))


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
    rng = Random(0)
    while not game.is_over:
        game = game.apply(rng.choice(game.legal_actions()))
    assert module.from_record(game.to_record()) == game


@both_games
def test_bad_arguments_are_named(module):
    with pytest.raises(ValueError, match="the seats are 0 to 1, not 2"):
        module.resample(module.new_game(2), 2)
    other = tropico if module is costa_rica else costa_rica
    with pytest.raises(TypeError, match="expected a game or a view of"):
        module.resample(other.new_game(2), 0)


@both_games
def test_json_has_to_be_read_first(module):
    with pytest.raises(TypeError, match="view_from_json"):
        module.resample(module.to_json(module.new_game(2).view(0)), 0)


@both_games
@pytest.mark.parametrize("change", [{"scores": [1, 0]}, {"winners": [0]}, {"waiting": [1, 0, 1]}])
def test_a_view_that_contradicts_itself_is_refused(module, change):
    view = module.view_from_json(module.to_json(module.new_game(2).view(0)) | change)
    with pytest.raises((BadInput, IllegalSetup), match=r"does not fit|add up to 1"):
        module.resample(view, 0)


@both_games
@pytest.mark.parametrize("seat", [-1, 2])
def test_a_view_of_a_seat_that_does_not_exist_is_bad_input(module, seat):
    view = module.view_from_json(module.to_json(module.new_game(2).view(0)) | {"player": seat})
    with pytest.raises(BadInput, match=rf"player.*the seats are 0 to 1, not {seat}"):
        module.resample(view, None)


@both_games
def test_a_damaged_view_is_either_refused_clearly_or_resampled_faithfully(module):
    game, rng = played(module, 1)[9], Random(0)
    data = module.to_json(game.view(0))
    for name, value in product(data, [None, -1, 99, "x", [], [7], [[]], {}, [{}], "gone"]):
        damaged = {k: v for k, v in (data | {name: value}).items() if v != "gone"}
        try:
            view = module.view_from_json(damaged)
            fresh = module.resample(view, None, seed=rng.getrandbits(8))
        except (BadInput, IllegalSetup):
            continue
        assert fresh.view(view.player).scores == view.scores


def test_a_view_of_counted_animals_can_be_resampled():
    record = forest([(0, 0)], unknown=CELLS, animals=[{"frog": 2}, {}, {}])
    view = costa_rica.from_record(record, components=costa_rica.stand_in()).view(0)
    fresh = costa_rica.resample(costa_rica.view_from_json(costa_rica.to_json(view)), 0)
    assert fresh.scores == (3, 0, 0)
    assert costa_rica.Tile("wetland", ("frog", "frog"), True) not in costa_rica.unseen_tiles(fresh)


def test_a_remembered_pile_gives_the_right_answer_from_a_view():
    for game in played(tropico, 3)[:40:3]:
        pile = [*game.history[0].animals]
        pile += [event.added for event in game.history if isinstance(event, tropico.Agreed)]
        fresh = tropico.resample(game.view(0), 0, pile=pile)
        assert tropico.right_answer(fresh) == tropico.right_answer(game)
    with pytest.raises(BadInput, match=r"pile: expected \d+ animals"):
        tropico.resample(game.view(0), 0, pile=pile[1:])
    with pytest.raises(ValueError, match="this is the view of player 0, not 1"):
        tropico.resample(game.view(0), 1)
