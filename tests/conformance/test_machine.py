"""The state machine that users get: what it catches, what it prints, and how it is extended."""

import json
import re
from collections import Counter

import hypothesis
import pytest
from hypothesis import Phase, settings
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.stateful import invariant, precondition, rule, run_state_machine_as_test

from rainforest import tropico
from rainforest.conformance import reference_engine, state_machine
from tests.mistakes.engine import Engine

NOTE = "The shrunk game as a record: "
TOPICS = [
    ("costa-rica.first-threat-kept", "costa-rica.threats.discard"),
    ("costa-rica.only-moved-group-cut-off", "costa-rica.cut-off"),
    ("tropico.six-cards-needed", "tropico.end"),
    ("costa-rica.tie-break-on-all-animals", "costa-rica.winner"),
]
"""A planted mistake for threat discard, explorer removal, end conditions and tie-breaks."""


def run(machine, **changes):
    """Run a machine. Hypothesis's own shrinking is slow, and only one test is about it."""
    changes = {"phases": [Phase.reuse, Phase.generate], **changes}
    run_state_machine_as_test(machine, settings=settings(machine.TestCase.settings, **changes))


def failure_of(machine, **changes):
    with pytest.raises(AssertionError) as caught:
        run(machine, **changes)
    return caught.value


@pytest.mark.parametrize("game", ["costa-rica", "tropico"])
def test_a_right_engine_passes_whole_games_with_illegal_actions_and_views(game):
    engine, seen = Engine(), Counter()

    def handle(request):
        reply = engine(request)
        seen[request["cmd"]] += 1
        seen["refused"] += reply.get("ok") is False
        seen["ended"] += bool(reply.get("ok") and reply.get("state", {}).get("over"))
        return reply

    run(state_machine(handle, game), max_examples=8)
    assert seen["ended"] >= 6
    assert seen["refused"]
    assert seen["view"]


def test_the_machine_keeps_to_what_is_declared():
    engine, setups = Engine(declares={"as_many": "at_least"}, views=False), []

    def handle(request):
        assert request["cmd"] != "view"
        reply = engine(request)
        if request["cmd"] == "hello":
            del reply["games"]["costa-rica"]
            del reply["games"]["tropico"]["any_deck"]
        if request["cmd"] == "new":
            setups.append(request["setup"])
        return reply

    run(state_machine(handle), max_examples=15)
    found = {(s["rulings"]["as_many"], s["rulings"]["empty_pile"], *s["ranges"]) for s in setups}
    assert found == {("at_least", "most_cards", "0", "1-2", "3-4", "5+")}
    assert "does not declare costa-rica" in str(failure_of(state_machine(handle, "costa-rica")))


@pytest.mark.parametrize(("mistake", "clause"), TOPICS)
def test_a_mistake_of_each_topic_is_caught_and_named(mistake, clause, monkeypatch):
    monkeypatch.setattr("rainforest.conformance._machine._SHRINK_SECONDS", 0.2)
    error = failure_of(state_machine(Engine(mistake, views=False), mistake.partition(".")[0]))
    assert re.search(rf"shrunk to \d+ actions?.*Clause +{clause}", str(error), re.DOTALL)


def test_the_printed_game_is_short():
    error = failure_of(state_machine(Engine("tropico.all-wrong-discards"), "tropico"))
    record = json.loads(error.__notes__[0].removeprefix(NOTE))
    assert len(record["steps"]) == record["setup"]["players"]  # One question is enough.


def test_a_leak_in_a_view_is_caught():
    engine, setups = reference_engine(), []

    def leaking(request):
        setups.extend([request["setup"]] if "setup" in request else [])
        reply = engine(request)
        return reply | {"view": [reply["view"], setups[-1]["deck"]]} if "view" in reply else reply

    assert "gives away" in str(failure_of(state_machine(leaking, "tropico")))


def test_an_exception_of_the_engine_is_reported():
    engine = reference_engine()

    def handle(request):
        return engine(request) if request["cmd"] != "act" else request["no such key"]

    assert "the engine raised KeyError" in str(failure_of(state_machine(handle, "tropico")))


def test_a_users_invariant_sees_every_position_and_a_users_rule_makes_moves():
    runs = []

    @settings(max_examples=6, stateful_step_count=8)
    class Mine(state_machine(Engine(views=False), "tropico")):
        def __init__(self):
            super().__init__()
            self.seen, self.own_moves = [], 0
            runs.append(self)

        @precondition(lambda self: not self.game.is_over)
        @rule()
        def give_the_last_answer_on_the_card(self):
            self.own_moves += 1
            self.play(self.game.legal_actions()[-1])

        @invariant()
        def note_the_position(self):
            self.seen.append(len(self.game.actions))

    Mine.TestCase().runTest()
    finished = [run for run in runs if run.seen and run.game.is_over]
    assert 3 <= len(finished) <= 6
    assert all(set(run.seen) == set(range(len(run.game.actions) + 1)) for run in finished)
    assert any(run.own_moves for run in runs)


def test_an_action_that_the_protocol_cannot_carry_is_not_blamed_on_the_engine():
    state = state_machine(reference_engine(), "tropico")()
    state.start_a_game({"game": "tropico", "seed": 0})
    with pytest.raises(ValueError, match="the protocol never sends"):
        state.play(tropico.Answer(99, "yes"))


def test_the_steps_of_a_failure_run_when_pasted():
    my_engine = Engine("tropico.all-wrong-discards", views=False)
    machine = state_machine(my_engine, game="tropico")
    error = failure_of(machine, phases=[Phase.generate, Phase.shrink], stateful_step_count=3)
    lines = "\n".join(error.__notes__).splitlines()
    steps = [line.strip() for line in lines if line.strip().startswith("state")]
    assert steps[0] == "state = state_machine(my_engine, game='tropico')()"
    with pytest.raises(AssertionError, match=r"tropico\.check\.all-wrong"):
        exec("\n".join(steps), {"state_machine": state_machine, "my_engine": my_engine})


def test_one_machine_does_not_delete_the_failure_that_another_saved():
    database = InMemoryExampleDatabase()
    saving = {"database": database, "derandomize": False}
    wrong, right = [
        state_machine(handle, "tropico")
        for handle in (Engine("tropico.all-wrong-discards", views=False), Engine(views=False))
    ]
    failure_of(wrong, **saving)
    run(right, **saving, max_examples=2)
    assert "tropico.check.all-wrong" in str(failure_of(wrong, **saving, phases=[Phase.reuse]))


@pytest.mark.slow
@pytest.mark.parametrize(("mistake", "clause"), TOPICS)
def test_default_settings_catch_each_topic_on_ten_seeds(mistake, clause, monkeypatch):
    monkeypatch.setattr("rainforest.conformance._machine._SHRINK_SECONDS", 0)
    for seed in range(10):
        machine = state_machine(Engine(mistake, views=False), mistake.partition(".")[0])
        assert "FAIL" in str(failure_of(hypothesis.seed(seed)(machine), derandomize=False))
