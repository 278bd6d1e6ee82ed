"""The OpenSpiel adapter, under OpenSpiel's own tests and bots."""

import pickle
from functools import partial
from itertools import product
from random import Random

import pytest

from rainforest.tropico._components import stand_in_csv

pyspiel = pytest.importorskip("pyspiel")

import numpy as np  # noqa: E402
from open_spiel.python import rl_environment  # noqa: E402
from open_spiel.python.algorithms import (  # noqa: E402
    generate_playthrough,
    ismcts,
    mcts,
    random_agent,
    tabular_qlearner,
)
from open_spiel.python.observation import make_observation  # noqa: E402

from rainforest import BadInput, IllegalAction, IllegalSetup, costa_rica, tropico  # noqa: E402
from rainforest.adapters import open_spiel  # noqa: E402

GAMES = [
    "rainforest_costa_rica",
    "rainforest_costa_rica(players=5,first=3,dead_end=discard,score_cap=none)",
    "rainforest_costa_rica(two_colors=true,dead_end=last_offered_takes)",
    "rainforest_tropico",
    "rainforest_tropico(players=8,tie_play_on=tied_only,empty_pile=no_winner)",
    "rainforest_tropico(players=3,max_questions=2)",
    "turn_based_simultaneous_game(game=rainforest_tropico(players=5,tie_play_on=tied_only))",
]
TIED_ONLY = "rainforest_tropico(players=8,tie_play_on=tied_only)"
SIT_OUT = 14


def states_of(game, seed):
    """The one state at each moment of a random game, from the end of the deal."""
    state, rng = game.new_initial_state(), Random(seed)
    while state.is_chance_node():
        state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    yield state
    while not state.is_terminal():
        if state.is_simultaneous_node():
            seats = range(game.num_players())
            state.apply_actions([rng.choice(state.legal_actions(seat)) for seat in seats])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
        yield state


def engine_game(state):
    record = open_spiel.to_record(state)
    return (tropico if record["game"] == "tropico" else costa_rica).from_record(record)


@pytest.mark.parametrize("name", GAMES)
def test_random_sim_test(name):
    serialize = "(" not in name  # Serializing every state is slow, and no parameter bears on it.
    pyspiel.random_sim_test(pyspiel.load_game(name), 1, serialize=serialize, verbose=False)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_saved_as_a_record_that_passes_and_its_winners_share_1(name):
    *_, state = states_of(pyspiel.load_game(name), 1)
    game = engine_game(state)
    assert game.is_over != ("max_questions" in name)
    assert [seat for seat, paid in enumerate(state.returns()) if paid] == list(game.winners)
    assert sum(state.returns()) == pytest.approx(int(game.is_over))


@pytest.mark.parametrize("name", GAMES)
def test_a_resampled_state_looks_the_same_and_has_a_real_history(name):
    game, sampler = pyspiel.load_game(name), Random(0).random
    for step, state in enumerate(states_of(game, 2)):
        if step % 29 == 0 or state.is_terminal():
            player = step % game.num_players()
            fresh = open_spiel.resample(state, player, sampler)
            assert fresh.information_state_string(player) == state.information_state_string(player)
            assert fresh.history() != state.history()
            assert len(fresh.history()) == len(state.history())
            assert engine_game(fresh).view(player) == engine_game(state).view(player)


def test_resampling_in_mid_deal_and_with_open_spiels_sampler():
    state = pyspiel.load_game("rainforest_tropico").new_initial_state()
    state.apply_action(0)
    fresh = state.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(0.0, 1.0))
    assert fresh.is_chance_node()
    assert len(fresh.history()) == 1


def play_off(game):
    """The state at a question from which some players are left out, and the top scorers."""
    states = (state for seed in range(50) for state in states_of(game, seed))
    state = next(s for s in states if 0 < len(s.episode.game.to_act) < game.num_players())
    scores = state.episode.game.scores
    return state, [seat for seat, score in enumerate(scores) if score == max(scores)]


def test_a_player_who_is_out_of_a_play_off_can_only_sit_out():
    state, tied = play_off(pyspiel.load_game(TIED_ONLY))
    out = [seat for seat in range(8) if seat not in tied]
    assert [seat for seat in range(8) if state.legal_actions(seat) == [SIT_OUT]] == out
    assert all(SIT_OUT not in state.legal_actions(seat) for seat in tied)
    assert state.action_to_string(out[0], SIT_OUT) == f"player {out[0]} sits out"
    with pytest.raises(ValueError, match=f"player {tied[0]} is asked, and so cannot sit out"):
        state.apply_actions([SIT_OUT] * 8)

    joint, ignored = [state.legal_actions(seat)[0] for seat in range(8)], state.clone()
    state.apply_actions(joint)
    ignored.apply_actions([0 if seat in out else joint[seat] for seat in range(8)])
    assert str(ignored) == str(state)
    assert open_spiel.resample(state, 0).observation_string(0) == state.observation_string(0)


def test_every_turn_of_a_turn_based_play_off_can_be_resampled_and_saved():
    game = pyspiel.load_game(TIED_ONLY)
    together, tied = play_off(game)
    state = pyspiel.convert_to_turn_based(game).new_initial_state()
    for action in together.history():
        state.apply_action(action)
    for seat in range(8):
        assert state.current_player() == seat
        for player in (0, seat):
            fresh = open_spiel.resample(state, player, Random(seat).random)
            assert fresh.information_state_string(player) == state.information_state_string(player)
        state.apply_action(state.legal_actions()[0])
        answers = len(engine_game(state).actions) - len(engine_game(together).actions)
        assert answers == sum(each <= seat for each in tied)


def test_only_a_game_in_which_players_sit_out_has_an_action_for_it():
    names = ["rainforest_costa_rica", "rainforest_tropico", TIED_ONLY]
    assert [pyspiel.load_game(name).num_distinct_actions() for name in names] == [368, 14, 15]


def test_chance_follows_the_box():
    game = pyspiel.load_game("rainforest_costa_rica")
    state, lone = game.new_initial_state(), costa_rica.Tile("highland", ("jaguar", "jaguar"))
    monkey = game.outcomes[costa_rica.Tile("forest", ("monkey",))]
    assert dict(state.chance_outcomes())[monkey] == 11 / 72
    state.apply_action(game.outcomes[lone])
    assert dict(state.chance_outcomes())[monkey] == 11 / 71
    with pytest.raises(ValueError, match="no tile or card is left"):
        state.apply_action(game.outcomes[lone])
    with pytest.raises(ValueError, match="the deal is not finished"):
        open_spiel.to_record(state)


@pytest.mark.parametrize("name", ["rainforest_costa_rica", GAMES[-1]])
def test_the_python_search_bots_choose_legal_actions(name):
    game, rng = pyspiel.load_game(name), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
    informed = ismcts.ISMCTSBot(game, evaluator, 1.0, 8, random_state=rng)
    if name.startswith("turn_based"):
        informed.set_resampler(partial(open_spiel.resample, sampler=rng.uniform))
    states = states_of(game, 3)
    state = [next(states) for _ in range(3)][-1]
    for bot in (informed, mcts.MCTSBot(game, 1.0, 8, evaluator, random_state=rng)):
        assert bot.step(state) in state.legal_actions()


def test_an_illegal_action_names_its_clause_and_changes_nothing():
    state = next(states_of(pyspiel.load_game("rainforest_costa_rica"), 0))
    before = state.history()
    with pytest.raises(IllegalAction, match=r"costa-rica\.explore\.must-flip"):
        state.apply_action(366)
    with pytest.raises(ValueError, match="the actions are 0 to 367, not -2"):
        state.apply_action(-2)
    assert state.history() == before


def test_bad_parameters_are_refused_on_loading():
    with pytest.raises(IllegalSetup, match="Two to five can play, not 6"):
        pyspiel.load_game("rainforest_costa_rica(players=6)")
    with pytest.raises(BadInput, match='did you mean "at_least"'):
        pyspiel.load_game("rainforest_tropico(as_many=at_lest)")
    with pytest.raises(TypeError, match="not of kuhn_poker"):
        open_spiel.to_record(pyspiel.load_game("kuhn_poker").new_initial_state())


def test_own_components_come_from_a_file(tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text(stand_in_csv().replace("snake", "sloth"))
    game = pyspiel.load_game("rainforest_tropico", {"components": str(path)})
    *_, state = states_of(game, 0)
    assert "sloth" in open_spiel.to_record(open_spiel.resample(state, 0))["setup"]["animals"]


def test_games_and_states_pickle():
    game = pyspiel.load_game(GAMES[1])
    *_, state = states_of(game, 0)
    assert str(pickle.loads(pickle.dumps(game))) == str(game)
    assert engine_game(pickle.loads(pickle.dumps(state))) == engine_game(state)


@pytest.mark.parametrize("name", ["a,b.csv", "a=b (2).csv", "(1)", "50%2C, or so", "5%2C", "12"])
def test_a_state_pickles_whatever_its_components_are_called(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(stand_in_csv().replace("snake", "sloth"))
    game = pyspiel.load_game("rainforest_tropico", {"components": name})
    for each in (game, pyspiel.convert_to_turn_based(game)):
        *_, state = states_of(each, 0)
        copy = pickle.loads(pickle.dumps(state))
        assert "sloth" in open_spiel.to_record(copy)["setup"]["animals"]
        assert engine_game(copy) == engine_game(state)


@pytest.mark.parametrize("name", ["rainforest_costa_rica", "rainforest_tropico"])
def test_deals_that_players_cannot_tell_apart_are_different_states(name):
    state = pyspiel.load_game(name).new_initial_state()
    dealt = next(states_of(state.get_game(), 0))
    for outcome in dealt.history()[:20]:
        state.apply_action(outcome)
    for real in (state, dealt):
        twin = open_spiel.resample(real, 0, Random(1).random)
        assert twin.information_state_string(0) == real.information_state_string(0)
        assert twin.observation_string(0) == real.observation_string(0)
        assert str(twin) != str(real) == str(real.clone())


def test_different_answers_lead_to_different_states():
    state = next(states_of(pyspiel.load_game("rainforest_tropico"), 0))
    agreed = [state.clone() for _ in state.legal_actions(0)]
    for each, answer in zip(agreed, state.legal_actions(0), strict=True):
        each.apply_actions([answer, answer])
    assert len(set(map(str, agreed))) == len(agreed) > 1


@pytest.mark.parametrize(
    ("name", "total"), [("rainforest_costa_rica", 1.0), ("rainforest_tropico", None)]
)
def test_open_spiels_playthrough(name, total):
    lines = generate_playthrough.playthrough_lines(name, seed=0)
    assert f"UtilitySum() = {total}" in lines
    assert "IsTerminal() = True" in lines


@pytest.mark.parametrize("agent_class", [random_agent.RandomAgent, tabular_qlearner.QLearner])
@pytest.mark.parametrize("name", ["rainforest_costa_rica", "rainforest_tropico", TIED_ONLY])
def test_open_spiels_stock_agents_play_whole_episodes(name, agent_class):
    table = rl_environment.Environment(name, enable_legality_check=True)
    table.seed(0)
    np.random.seed(0)
    size = table.action_spec()["num_actions"]
    agents = [agent_class(seat, size) for seat in range(table.num_players)]
    for _ in range(20):
        step = table.reset()
        while not step.last():
            asked = [agents[step.current_player()]] if table.is_turn_based else agents
            step = table.step([agent.step(step).action for agent in asked])
        for agent in agents:
            agent.step(step)
        winners = engine_game(table.get_state).winners
        assert tuple(seat for seat, reward in enumerate(step.rewards) if reward) == winners != ()
        if name != TIED_ONLY or SIT_OUT in table.get_state.history()[40:]:
            return
    pytest.fail("nobody sat out in any episode")


def test_a_public_observation_is_the_same_for_all():
    game = pyspiel.load_game("rainforest_tropico")
    kind = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    public, state, seen = make_observation(game, kind), next(states_of(game, 0)), []
    for player in (0, 1):
        public.set_from(state, player)
        seen.append((public.tensor.tolist(), public.string_from(state, player)))
    assert seen[0] == seen[1]
    assert public.dict["sizes"].tolist() == [5, 35]


def test_the_win_rate_script_runs(capsys):
    from tests.adapters.ismcts_win_rate import main

    main(["--players", "2", "--games", "1", "--simulations", "2", "--baseline-games", "2"])
    assert capsys.readouterr().out.count("95% Wilson interval") == 2


@pytest.mark.parametrize("name", ["goofspiel(num_cards=3)", "rainforest_tropico(players=3)"])
def test_a_simultaneous_node_has_flat_joint_actions_as_in_open_spiels_own_games(name):
    game = pyspiel.load_game(name)
    state, seats = next(states_of(game, 0)), range(game.num_players())
    # Seat 0's action changes fastest.
    joint = [each[::-1] for each in product(*map(state.legal_actions, reversed(seats)))]
    assert state.legal_actions() == list(range(len(joint)))
    for flat, actions in enumerate(joint):
        names = list(map(state.action_to_string, seats, actions))
        assert state.action_to_string(flat) == f"[{', '.join(names)}]"
        assert state.string_to_action(state.action_to_string(flat)) == flat
        assert tuple(map(state.string_to_action, seats, names)) == actions
        one_by_one, applied, checked = state.clone(), state.clone(), state.clone()
        one_by_one.apply_actions(actions)
        applied.apply_action(flat)
        checked.apply_action_with_legality_check(flat)
        for same in (applied, checked, state.child(flat)):
            assert (str(same), same.history()) == (str(one_by_one), one_by_one.history())


def test_every_answer_and_sitting_out_come_back_from_their_strings():
    state, _ = play_off(pyspiel.load_game(TIED_ONLY))
    for moment in (state, *states_of(pyspiel.load_game("rainforest_tropico"), 0)):
        for seat in range(moment.num_players()):
            for action in moment.legal_actions(seat):
                assert (
                    moment.string_to_action(seat, moment.action_to_string(seat, action)) == action
                )
    for flat in (-1, len(state.legal_actions())):
        with pytest.raises(ValueError, match=f"no joint action {flat}"):
            state.apply_action(flat)
    with pytest.raises(pyspiel.SpielError, match="player 0 has no legal action 'maybe'"):
        state.string_to_action(0, "maybe")
    with pytest.raises(ValueError, match="a mask needs a player"):
        state.legal_actions_mask()
