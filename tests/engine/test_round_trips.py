"""What is written as JSON, as a record or as a position reads back as the same thing."""

from functools import reduce
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rainforest import IllegalAction, costa_rica, strategies, tropico
from rainforest.conformance import reference_engine
from tests.engine.games import sent

MODULES = {"costa-rica": costa_rica, "tropico": tropico}
both = pytest.mark.parametrize("name", MODULES)
briefly = settings(max_examples=8)


def games(name):
    return strategies.games(name, components=strategies.components(name))


def plays_on_alike(game, twin, rng):
    while True:
        assert (twin.legal_actions(), twin.to_act) == (game.legal_actions(), game.to_act)
        assert (twin.scores, twin.winners) == (game.scores, game.winners)
        if game.is_over or len(twin.actions) == 150:
            return
        action = rng.choice(game.legal_actions())
        game, twin = game.apply(action), twin.apply(action)
        assert twin.events == game.events


@both
@briefly
@given(data=st.data())
def test_an_action_legal_or_not_comes_back_from_json(name, data):
    module, game = MODULES[name], data.draw(games(name))
    for action in (*game.legal_actions(), data.draw(strategies.illegal_actions(game))):
        assert module.action_from_json(sent(module.to_json(action))) == action
    spelt = [step["action"] for step in game.to_record()["steps"]]
    assert [module.to_json(action) for action in game.actions] == spelt


@both
@briefly
@given(data=st.data())
def test_views_and_events_are_plain_json(name, data):
    module, game = MODULES[name], data.draw(games(name))
    for seat in (None, *range(game.players)):
        view = sent(module.to_json(game.view(seat)))
        assert (view["player"], view["scores"]) == (seat, list(game.scores))
    for event in game.history:
        data = sent(module.to_json(event))
        assert (data["clause"], data["sentence"]) == (event.clause, str(event))


@both
@briefly
@given(data=st.data())
def test_history_and_actions_survive_a_record(name, data):
    module, game = MODULES[name], data.draw(games(name))
    record = sent(game.to_record())
    moments = [module.from_record(record | {"steps": []})]
    for action in game.actions:
        moments.append(moments[-1].apply(action))
    assert game.history == tuple(event for moment in moments for event in moment.events)
    again = module.from_record(record)
    assert (again, again.history, again.actions) == (game, game.history, game.actions)


def check_position(module, game, rng):
    position = sent(game.to_position())
    twin = module.from_record(position)
    assert (twin, twin.actions, twin.history) == (game, (), ())
    assert twin.to_position() == twin.to_record() == position
    assert all(twin.view(seat) == game.view(seat) for seat in range(game.players))
    plays_on_alike(game, twin, rng)


@both
@briefly
@given(data=st.data(), seed=st.integers())
def test_play_from_a_position_goes_as_from_its_game(name, data, seed):
    check_position(MODULES[name], data.draw(games(name)), Random(seed))


@pytest.mark.parametrize(
    ("name", "case"),
    [
        ("costa-rica", "a forced choice of colour"),
        ("costa-rica", "a group lost at a dead end"),
        ("costa-rica", "the last tile taken"),
        ("costa-rica", "a stolen corner"),
        ("tropico", "a play-off"),
        ("tropico", "too few cards to pay"),
        ("tropico", "a buried question asked again"),
        ("tropico", "no winner"),
    ],
)
@settings(max_examples=2)
@given(data=st.data())
def test_a_rare_moment_and_the_one_before_it_are_positions(name, case, data):
    module, game = MODULES[name], data.draw(strategies.games(name, rare_case=case))
    record = game.to_record()
    before = module.from_record(record | {"steps": record["steps"][:-1]})
    for moment in (before, game):
        check_position(module, moment, Random(0))


@both
@briefly
@given(data=st.data())
def test_a_game_that_began_at_a_position_is_recorded_from_there(name, data):
    module, game = MODULES[name], data.draw(games(name))
    cut = data.draw(st.integers(0, len(game.actions)))
    record = game.to_record()
    middle = module.from_record(record | {"steps": record["steps"][:cut]})
    later = reduce(module.Game.apply, game.actions[cut:], module.from_record(middle.to_position()))
    again = module.from_record(sent(later.to_record()))
    assert (again, again.actions) == (game, game.actions[cut:])
    assert middle.history + again.history == game.history


def snapshots(game):
    """The state that the protocol reports at the start and after each action."""
    engine, record = reference_engine(), game.to_record()
    states = [engine({"cmd": "new", **record})["state"]]
    return states + [engine({"cmd": "act", **step})["state"] for step in record["steps"]]


@both
@briefly
@given(data=st.data())
def test_a_server_that_keeps_only_snapshots_has_its_transitions_judged(name, data):
    module, game = MODULES[name], data.draw(games(name))
    states, record = snapshots(game), game.to_record()
    between = [at for at, s in enumerate(states) if not s.get("revealed") and not s.get("answered")]
    cut = data.draw(st.sampled_from(between))
    steps = [
        step | {"expect": state}
        for step, state in zip(record["steps"][cut:], states[cut + 1 :], strict=True)
    ]
    record = sent(record | {"position": states[cut], "steps": steps})
    again = module.from_record(record)
    assert (again.legal_actions(), again.scores) == (game.legal_actions(), game.scores)
    assert module.from_record(sent(again.to_record())) == again
    assert module.from_record(sent(again.to_position())).scores == game.scores
    if steps:
        record["steps"][-1]["expect"]["scores"][0] += 1
        with pytest.raises(IllegalAction, match=f"Step {len(steps) - 1}"):
            module.from_record(record)


@briefly
@given(game=games("costa-rica"), seed=st.integers(), fronts=st.booleans(), data=st.data())
def test_any_table_can_be_typed_in_as_counts_and_resampled(game, seed, fronts, data):
    """The typist knows the terrains that show and this round's tiles, and perhaps those gone."""
    record = game.to_position()
    del record["components"]
    position, dealt = record["position"], record["setup"]["tiles"]
    box = [costa_rica.Tile(t["terrain"], tuple(t["animals"]), t["threat"]) for t in dealt]
    box += data.draw(st.lists(st.sampled_from(box), min_size=11, max_size=11))
    for name in ("piles", "discards"):
        position.pop(name, None)
    record["setup"]["tiles"] = [
        {"at": tile["at"], "terrain": tile["terrain"]} if is_down else tile
        for tile in dealt
        if (is_down := tile["at"] in position["face_down"])
        or tile["at"] in position["revealed"]
        or fronts
    ]
    whole = costa_rica.resample(costa_rica.from_record(record), None, seed=seed, components=box)
    assert whole.to_position()["position"]["animals"] == position["animals"]
    assert whole.view(0).face_down == game.view(0).face_down
    assert (whole.scores, whole.legal_actions()) == (game.scores, game.legal_actions())
    plays_on_alike(whole, costa_rica.from_record(sent(whole.to_position())), Random(seed))
