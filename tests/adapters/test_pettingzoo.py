"""The PettingZoo adapter, under PettingZoo's own tests."""

from typing import get_type_hints

import pytest

pytest.importorskip("pettingzoo")

import numpy as np
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo import test as zoo

from rainforest import BadInput, IllegalSetup, costa_rica, tropico
from rainforest.adapters.pettingzoo import env, parallel_env

COSTA_RICA = [{}, {"players": 5, "rulings": {"dead_end": "discard"}}, {"two_colors": True}]
TROPICO = [{}, {"players": 8, "rulings": {"tie_play_on": "tied_only"}}, {"max_questions": 2}]
ENVIRONMENTS = [("costa-rica", options) for options in COSTA_RICA] + [
    ("tropico", o) for o in TROPICO
]

# PettingZoo's own board games have these too, and are exempted by name.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation space for each agent probably should be",
    "ignore:Observation is not a NumPy array",
    "ignore:Action mask numpy array is all zeros",
)


@pytest.mark.parametrize(("game", "options"), ENVIRONMENTS)
def test_api_test_and_seed_test(game, options):
    zoo.api_test(env(game, **options), num_cycles=300)
    zoo.seed_test(lambda: env(game, **options))


@pytest.mark.filterwarnings("ignore:An illegal action")  # parallel_seed_test ignores the mask
@pytest.mark.parametrize("options", TROPICO)
def test_parallel_api_test_and_parallel_seed_test(options):
    zoo.parallel_api_test(parallel_env("tropico", **options))
    zoo.parallel_seed_test(lambda: parallel_env("tropico", **options))


def test_render_test(capsys):
    zoo.render_test(lambda render_mode=None: env("tropico", render_mode=render_mode))
    assert "Animals pile: 5 cards" in capsys.readouterr().out


@pytest.mark.parametrize(("game", "options"), ENVIRONMENTS)
def test_an_episode_is_saved_as_a_record_that_passes_and_its_winners_share_1(game, options):
    environment, rng, rewards = env(game, **options), np.random.default_rng(0), {}
    environment.reset(seed=3)
    for agent in environment.agent_iter():
        seen, rewards[agent], ended, cut_short, _ = environment.last()
        legal = np.flatnonzero(seen["action_mask"])
        environment.step(None if ended or cut_short else rng.choice(legal))
    played = (tropico if game == "tropico" else costa_rica).from_record(environment.to_record())
    assert played.is_over == ended != cut_short == ("max_questions" in options)
    assert [agent for agent in sorted(rewards) if rewards[agent]] == [
        f"player_{seat}" for seat in played.winners
    ]
    assert sum(rewards.values()) == pytest.approx(int(ended))


def test_a_parallel_episode_is_saved_as_a_record_that_passes():
    environment, rng = parallel_env("tropico", players=3), np.random.default_rng(0)
    seen, _ = environment.reset(seed=1)
    while environment.agents:
        actions = {
            a: rng.choice(np.flatnonzero(seen[a]["action_mask"])) for a in environment.agents
        }
        seen, rewards, *_ = environment.step(actions)
    (winner,) = tropico.from_record(environment.to_record()).winners
    assert rewards[f"player_{winner}"] == 1
    with pytest.raises(RuntimeError, match="the episode is over"):
        environment.step(actions)


def test_a_seed_gives_the_engines_deal_and_fixes_the_deals_after_it():
    environment, deals = env("costa-rica"), []
    for seed in (np.int64(7), None, 7, None):
        environment.reset(seed=seed, options={"unknown": 1})
        deals.append(environment.game)
    assert deals[0] == deals[2] == costa_rica.new_game(2, seed=7) != deals[1] == deals[3]


@pytest.mark.parametrize(("game", "options"), ENVIRONMENTS)
def test_only_the_agent_on_turn_has_actions_in_its_mask(game, options):
    environment, rng = env(game, **options), np.random.default_rng(0)
    environment.reset(seed=3)
    while not any([*environment.terminations.values(), *environment.truncations.values()]):
        masks = {agent: environment.observe(agent)["action_mask"] for agent in environment.agents}
        assert [agent for agent in masks if masks[agent].any()] == [environment.agent_selection]
        environment.step(rng.choice(np.flatnonzero(masks[environment.agent_selection])))


def test_an_environment_has_the_type_that_its_function_declares():
    for make, api in [(env, AECEnv), (parallel_env, ParallelEnv)]:
        environment, declared = make("tropico"), get_type_hints(make)["return"]
        assert type(environment) is declared
        assert issubclass(declared, api)
    assert str(env("tropico")) == "rainforest_tropico_v0"


def test_an_illegal_action_ends_the_episode_and_names_its_clause():
    environment = env("costa-rica")
    environment.reset(seed=0)
    with pytest.warns(UserWarning, match="has to flip a tile"):
        environment.step(366)
    assert environment.rewards == {"player_0": -1, "player_1": 0}
    assert all(environment.terminations.values())
    assert environment.infos["player_0"]["clause"] == "costa-rica.explore.must-flip"
    assert environment.to_record()["steps"] == []


def test_an_illegal_answer_leaves_the_whole_question_unanswered():
    environment = parallel_env("tropico")
    mask = environment.reset(seed=0)[0]["player_0"]["action_mask"]
    with pytest.warns(UserWarning, match=r"tropico\.question\.answers"):
        _, rewards, *_ = environment.step({"player_0": mask.argmax(), "player_1": mask.argmin()})
    assert rewards == {"player_0": 0, "player_1": -1}
    assert (environment.agents, environment.to_record()["steps"]) == ([], [])


@pytest.mark.parametrize(
    ("action", "error"), [(-1, ValueError), (368, ValueError), (1.0, TypeError), (True, TypeError)]
)
def test_what_is_no_action_at_all_is_an_error(action, error):
    environment = env("costa-rica")
    environment.reset()
    with pytest.raises(error, match="action"):
        environment.step(action)
    assert not any(environment.terminations.values())


def test_bad_arguments_are_named():
    with pytest.raises(BadInput, match='did you mean "costa-rica"'):
        env("costa_rica")
    with pytest.raises(IllegalSetup, match="Two to eight can play, not 9"):
        env("tropico", players=9)
    with pytest.raises(ValueError, match="max_questions must be 1 or more"):
        env("tropico", max_questions=0)
    with pytest.raises(ValueError, match="render_mode"):
        env("tropico", render_mode="rgb_array")
    with pytest.raises(ValueError, match="use env, not parallel_env"):
        parallel_env("costa-rica")
    environment = parallel_env("tropico")
    with pytest.raises(RuntimeError, match=r"call reset\(\) first"):
        environment.to_record()
    environment.reset()
    with pytest.raises(ValueError, match="no action for player_1"):
        environment.step({"player_0": 0})
