"""Costa Rica's scores, with each expected value worked out from the rules."""

import pickle

import pytest

from rainforest import BadInput, costa_rica
from rainforest_spec.costa_rica import scoring, winning
from rainforest_spec.costa_rica.state import Setup

SPECIES = ("toucan", "jaguar", "basilisk", "frog", "monkey", "beetle")


def counts(*numbers):
    return dict(zip(SPECIES, (*numbers, 0, 0, 0, 0, 0, 0), strict=False))


def test_the_rulebooks_example():
    score = costa_rica.score({"jaguar": 3, "toucan": 1, "monkey": 5})
    assert score == 22
    assert str(score) == "22"
    assert score.species == counts(1, 6, 0, 0, 15, 0)
    assert score.bonus == 0
    assert pickle.loads(pickle.dumps(score)).species == score.species


@pytest.mark.parametrize(
    ("numbers", "cap", "points"),
    [
        ((), "seven", 0),
        ((1, 3, 0, 0, 5, 0), "seven", 22),
        ((2,), "seven", 3),
        ((1, 1, 1, 1, 1, 1), "seven", 26),
        ((2, 2, 2, 2, 2, 2), "seven", 58),
        ((2, 2, 2, 2, 2, 1), "seven", 36),
        ((8, 1, 1, 1, 1, 1), "seven", 53),
        ((8, 1, 1, 1, 1, 1), "none", 61),
        ((8, 8, 8, 8, 8, 8), "seven", 6 * 28 + 8 * 20),
    ],
)
def test_one_pile(numbers, cap, points):
    assert costa_rica.score(counts(*numbers), score_cap=cap) == points


@pytest.mark.parametrize(
    ("piles", "tiebreak", "scores", "winners"),
    [
        ([(4,), (3, 2, 1)], "pooled", (10, 10), (0,)),
        ([(3, 2), (3, 1, 1, 1)], "pooled", (9, 9), (0, 1)),
        ([(8,), (7,)], "pooled", (28, 28), (0,)),
        ([(1, 1, 1), (), (0, 0, 0, 1, 1, 1), ()], "pooled", (6, 0), (0,)),
        ([(3,), (), (3,), ()], "pooled", (12, 0), (0,)),
        ([(2,), (3,), (2,), ()], "pooled", (6, 6), (0,)),
        ([(2,), (3,), (2,), ()], "best_color", (6, 6), (1,)),
    ],
)
def test_two_players_by_colour(piles, tiebreak, scores, winners):
    readings = {"score_cap": "seven", "two_color_tiebreak": tiebreak}
    setup = Setup(2, 0, len(piles) == 4, readings, {}, 4)
    herds = [counts(*pile) for pile in piles]
    assert scoring.scores(setup, herds) == scores
    assert winning.winners(setup, herds, scores) == winners


@pytest.mark.parametrize(
    ("animals", "message"),
    [
        ({"jagaur": 1}, 'did you mean "jaguar"'),
        ({"frog": -1}, "frog: a count cannot be negative"),
        ({"frog": True}, "frog: expected a whole number"),
        ({"frog": 1.5}, "frog: expected a whole number"),
        ({"frog": 1, "Frog": 2}, "given twice"),
    ],
)
def test_bad_counts_are_refused(animals, message):
    with pytest.raises(BadInput, match=message):
        costa_rica.score(animals)


def test_a_pile_of_tiles_scores_as_its_animals():
    pair = costa_rica.Tile("highland", ("toucan", "jaguar"))
    assert costa_rica.score([pair, pair, costa_rica.Tile("highland", ("toucan",))]) == 6 + 3
    game = costa_rica.new_game(2, components=[pair] * 72)
    game = game.apply(game.legal_actions()[0]).apply(costa_rica.Take(0, 0))
    assert [costa_rica.score(pile) for pile in game.view(0).piles] == [2, 0]
