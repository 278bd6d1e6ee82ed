"""Each scenario still gives the game that it was chosen for."""

from collections import Counter
from random import Random

import pytest

from rainforest._games import GAMES
from rainforest._scenarios.play import play_scenario
from rainforest._scenarios.scenario import Check
from rainforest._scenarios.setups import Setups
from tests.scenarios.__main__ import GAMES_KEPT, greedy
from tests.scenarios.survey import Survey

PAIRS_MET = {"costa-rica": 1682, "tropico": 1855}  # as docs/reference/contributing.md has it
both = pytest.mark.parametrize("name", GAMES)


@both
def test_each_scenario_reaches_its_rare_cases_and_every_point_has_a_scenario(name):
    plugin, sought = GAMES[name], set()
    for scenario in filter(lambda scenario: scenario.bots, plugin.scenarios):
        played = play_scenario(plugin, scenario)
        assert played.positions[-1].is_over, scenario.cases
        assert set(scenario.reaches) <= set().union(*played.event_points), scenario.cases
        if {Check.ILLEGAL_ACTIONS, Check.VIEWS} <= set(scenario.cases):
            sought.update(scenario.reaches)
    assert sought == {point.name for point in plugin.coverage.event_points}


@both
def test_the_chosen_games_still_combine_what_they_were_chosen_for(name):
    """If this fails, run `make scenarios`."""
    chosen = [each for each in GAMES[name].scenarios if not each.bots]
    surveys = [Survey(name, scenario) for scenario in chosen[:GAMES_KEPT]]
    sizes = Counter(map(len, set().union(*(survey.combinations(2) for survey in surveys))))
    assert sizes[2] == PAIRS_MET[name]
    for survey in surveys:
        assert set(survey.scenario.moments) <= set(survey.stages.values())


@pytest.mark.parametrize("seed", range(6))
def test_a_users_own_tiles_are_dealt_as_they_are(seed):
    plugin, box = GAMES["costa-rica"], GAMES["costa-rica"].components.stand_in()
    scenario = Setups(plugin, plugin.rules.seatings(), {}).random_scenario(Random(seed), box)
    dealt = play_scenario(plugin, scenario).positions[-1]._state.setup.tiles
    assert Counter(dealt.values()) <= Counter(box)


def test_an_offer_counts_only_for_what_is_new_and_against_its_cost():
    offers = [("much", 1, "abc"), ("the same", 1, "ab"), ("dear", 9, "def"), ("other", 1, "d")]
    assert greedy(offers, dict.fromkeys("abcdef", 1), 3) == ["much", "other", "dear"]
