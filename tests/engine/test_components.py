"""A game keeps the components that it was dealt from, and never guesses them."""

import json
import pickle
from collections import Counter
from random import Random

import pytest
from attrs import evolve

from rainforest import BadInput, IllegalSetup, costa_rica, tropico
from tests.engine.games import both_games, own_components, sent
from tests.support.records import ROOT, board

UNKNOWN_BOX = r"does not say which .* components=\w+\.stand_in\(\)"


def test_a_loaded_game_has_its_own_odds_although_its_deal_fits_the_stand_in():
    stand_in = Counter(costa_rica.stand_in())
    lone = costa_rica.Tile("highland", ("jaguar", "jaguar"))
    box = [tile for tile in stand_in.elements() if tile != lone]
    box.append(costa_rica.Tile("wetland", ("frog", "frog")))
    games = (costa_rica.new_game(2, seed=seed, components=box) for seed in range(100))
    game = next(g for g in games if Counter(g._state.setup.tiles.values()) <= stand_in)
    for loaded in (
        costa_rica.from_record(sent(game.to_record())),
        costa_rica.from_record(sent(game.to_position())),
        pickle.loads(pickle.dumps(game)),
    ):
        assert Counter(costa_rica.unseen_tiles(loaded)) == Counter(box) != stand_in


def test_a_record_of_the_first_release_opens_and_has_no_box_until_it_is_given_one():
    record = json.loads((ROOT / "tests/gates/format1/record-costa-rica-saved.json").read_bytes())
    game = costa_rica.from_record(record)
    assert "components" not in game.to_record()
    for source in (game, game.view(0)):
        with pytest.raises(IllegalSetup, match=UNKNOWN_BOX):
            costa_rica.unseen_tiles(source)
        with pytest.raises(IllegalSetup, match=UNKNOWN_BOX):
            costa_rica.resample(source, 0)
    dealt = list(game._state.setup.tiles.values())
    upgraded = costa_rica.from_record(record, components=dealt + dealt[:11])
    again = costa_rica.from_record(upgraded.to_record())
    assert (again, Counter(again.view(0).components)) == (game, Counter(dealt + dealt[:11]))


def test_a_deal_has_a_box_only_if_it_is_given_one():
    monkeys = [costa_rica.Tile("forest", ("monkey",))] * 72
    assert costa_rica.new_game(2, deal=board()).view(0).components is None
    game = costa_rica.new_game(2, deal=board(), components=monkeys)
    assert costa_rica.unseen_tiles(game) == tuple(monkeys)
    with pytest.raises(IllegalSetup, match="The deal has 61 of the tile monkey; the list has 11"):
        costa_rica.new_game(2, deal=board(), components=costa_rica.stand_in())


def test_a_whole_deck_is_its_own_box_but_a_view_does_not_list_it_unasked():
    deck = own_components(tropico, Random(0))
    game = tropico.new_game(2, deal=deck)
    fresh = tropico.resample(game, 0, seed=1)
    assert Counter(fresh._state.setup.deck) == Counter(deck.cards)
    assert game.view(0).components is fresh.view(0).components is None
    with pytest.raises(IllegalSetup, match=UNKNOWN_BOX):
        tropico.resample(game.view(0), 0)
    assert tropico.resample(game.view(0), 0, components=deck).view(0) == game.view(0)


def test_a_deck_with_gaps_is_not_taken_for_the_stand_in():
    record = tropico.new_game(2, seed=1).to_record()
    record["setup"]["deck"][-1] = {}
    assert tropico.resample(tropico.from_record(record), 0).to_act == (0, 1)
    del record["components"]
    with pytest.raises(IllegalSetup, match=UNKNOWN_BOX):
        tropico.resample(tropico.from_record(record), 0)


@both_games
def test_the_order_of_the_components_does_not_show(module):
    given = module.stand_in()
    if module is costa_rica:
        turned = [evolve(tile, animals=tile.animals[::-1]) for tile in reversed(given)]
    else:
        turned = given.cards[::-1]
    views = [module.new_game(2, components=each).view(0) for each in (None, given, turned)]
    assert len({json.dumps(module.to_json(view)["components"]) for view in views}) == 1


@both_games
def test_a_records_components_are_a_component_file(module, tmp_path):
    game = module.new_game(2, components=own_components(module, Random(0)))
    (tmp_path / "box.json").write_text(json.dumps(game.to_record()["components"]))
    assert module.load_components(tmp_path / "box.json") == game.view(0).components


@pytest.mark.parametrize(
    ("module", "key", "other", "clause"),
    [
        (
            costa_rica,
            "tiles",
            {"terrain": "forest", "animals": ["monkey"], "threat": False},
            "deal",
        ),
        (tropico, "deck", {"animal": "frog", "color": "red"}, "draw-pile"),
    ],
)
def test_a_records_deal_has_to_fit_its_components(module, key, other, clause):
    record = module.new_game(2, seed=1).to_record()
    listed = record["components"][key]
    record["components"][key] = [entry | other for entry in listed]
    with pytest.raises(IllegalSetup, match=rf"setup\.{clause}"):
        module.from_record(record)
    record["components"][key] = listed[1:]
    with pytest.raises(IllegalSetup, match=r"has (72 tiles|40 cards), not"):
        module.from_record(record)
    record["components"][key] = [listed[0] | {"count": "two"}]
    with pytest.raises(BadInput, match=rf"components\.{key}\[0\]\.count: expected a whole number"):
        module.from_record(record)
