"""A fault of the protocol is told as one, and never as a broken rule."""

import sys

import pytest

from rainforest.conformance import check_engine
from tests.mistakes.engine import Engine
from tests.support.records import ROOT, rainforest

SERVER = """
import json, sys, threading, time
from tests.mistakes.engine import Engine
engine, lock = Engine(), threading.Lock()
def say(line):
    with lock:
        print(line, flush=True)
for number, request in enumerate(map(json.loads, sys.stdin)):
    line = json.dumps(engine(request))
    say(line)
"""
AFTER_EACH_REPLY = {
    "repeats each reply late": "time.sleep(0.05); say(line)",
    "repeats each move late": "if request['cmd'] == 'act': time.sleep(0.05); say(line)",
    "repeats them from a thread": "threading.Timer(0.05, say, [line]).start(); time.sleep(0.01)",
    "repeats one reply": "if number == 20: time.sleep(0.05); say(line)",
}


@pytest.mark.parametrize("fault", AFTER_EACH_REPLY)
def test_a_repeated_reply_is_not_blamed_on_a_rule(fault, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    code = f"{SERVER}    {AFTER_EACH_REPLY[fault]}\n"
    run = rainforest("test", "--run", "tropico.end.f*", "--", sys.executable, "-c", code)
    assert (run.status, run.out.count("ERROR"), run.out.count("FAIL")) == (2, 1, 0)
    assert "more than one line for one request" in run.text
    assert "In play" not in run.out


@pytest.mark.parametrize("required_only", [False, True])
@pytest.mark.parametrize("game", ["costa-rica", "tropico"])
def test_the_state_from_before_the_action_is_not_blamed_on_a_rule(game, required_only):
    engine = Engine(required_only=required_only)

    def lagging(request):
        if request["cmd"] != "act":
            return engine(request)
        before = engine.game.state(required_only)
        return engine(request) | {"state": before}

    text = str(check_engine(lagging, run=f"{game}.example.*"))
    assert (text.count("ERROR"), text.count("FAIL")) == (1, 0)
    assert "the state from before the action" in text


def test_a_crash_still_says_which_rule_was_in_play():
    report = check_engine(Engine("tropico.empty-pile-crashes"), run="tropico.empty-pile.*")
    assert "In play   tropico.end.empty-pile" in str(report)
