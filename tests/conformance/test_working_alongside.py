"""Sending the next action while a reply is being judged changes no verdict."""

import io
import json

import pytest
from rainforest.conformance._trial import Script, play

from rainforest._games import SUITE_PLUGINS
from rainforest._records.result import Summary
from rainforest.conformance._known_failures import matches
from rainforest.conformance._suite import run_suite, whole_suite
from rainforest.conformance._transport import InProcess
from tests.mistakes.engine import Engine
from tests.support.records import example


def connected(handle, alongside):
    engine = InProcess(handle)
    engine.works_alongside, engine.wire = alongside, io.StringIO()
    return engine


def run(engine, *globs):
    cases = [case for case in whole_suite() if matches(case.id, globs)]
    results = run_suite(engine, cases, Summary("test", "case"))
    return [(r.status, r.failure and (r.failure.step, r.failure.clauses)) for r in results]


def test_a_right_engine_is_sent_the_same_requests():
    engines = [connected(Engine(), alongside) for alongside in (False, True)]
    for engine in engines:
        assert set(run(engine, "*.look-alikes", "*.views.rival")) == {("pass", None)}
    assert engines[0].wire.getvalue() == engines[1].wire.getvalue()


def test_a_wrong_engine_gets_the_same_results():
    mistake = "costa-rica.lead-passes-from-taker"
    waiting, early = (connected(Engine(mistake), alongside) for alongside in (False, True))
    assert run(early, "costa-rica.claim.*") == run(waiting, "costa-rica.claim.*")
    assert "does not count" in early.wire.getvalue()


@pytest.fixture
def answers():
    record = example("tropico")
    actions = tuple(step["action"] for step in record["steps"])
    return Script(SUITE_PLUGINS["tropico"], record["setup"], actions)


def test_a_crash_after_a_wrong_state_does_not_hide_it(answers):
    engine = Engine()

    def handle(request):
        assert request.get("action") != answers.actions[1]
        reply = engine(request)
        if request["cmd"] == "act":
            reply["state"]["answered"] = []
        return reply

    connection = connected(handle, alongside=True)
    trial = play(answers, connection)
    assert (trial.failure.step, trial.error, connection.works_alongside) == (0, None, False)


def test_a_second_answer_is_not_sent_early_either(answers):
    first, second = answers.actions[:2]
    engine = connected(Engine(), alongside=True)
    assert not play(Script(answers.plugin, answers.setup, (first, first, second)), engine).failure
    sent = [json.loads(line[2:]) for line in engine.wire.getvalue().splitlines() if line[0] == ">"]
    assert [request["action"] for request in sent[2:]] == [first, second]
