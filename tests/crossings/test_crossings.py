"""The crossings still meet what they were chosen for. If not, run `make crossings`."""

from collections import Counter
from random import Random

import pytest

from rainforest._games import GAMES
from tests.crossings.__main__ import GAMES_KEPT, greedy
from tests.crossings.meetings import Survey

# As docs/implementers/testing.md has it.
PAIRS_MET = {"costa-rica": 1682, "tropico": 1855}


@pytest.mark.parametrize("name", GAMES)
def test_the_seeds_still_give_the_games_that_were_chosen(name):
    crossings = GAMES[name].suite.crossings
    assert len(crossings) == GAMES_KEPT
    surveys = [Survey(name, crossing) for crossing in crossings]
    sizes = Counter(map(len, set().union(*(survey.meetings(2) for survey in surveys))))
    assert sizes[2] == PAIRS_MET[name]
    for survey in surveys:
        assert set(survey.crossing.moments) <= set(survey.stages.values())


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_a_users_own_components_are_not_repainted(name, seed):
    plugin = GAMES[name]
    start = plugin.rules.new_game(3, seed=seed)
    games = plugin.suite.improvise(start, Random(seed), may_repaint=False)
    assert games[-1].is_over
    assert games[-1].to_record()["setup"] == start.to_record()["setup"]


def test_an_offer_counts_only_for_what_is_new_and_against_its_cost():
    offers = [("much", 1, "abc"), ("the same", 1, "ab"), ("dear", 9, "def"), ("other", 1, "d")]
    assert greedy(offers, dict.fromkeys("abcdef", 1), 3) == ["much", "other", "dear"]
