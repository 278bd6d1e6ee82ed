"""The manual's server hosts the manual's bots, through JSON alone and across a restart."""

import json
import sys
from functools import partial
from importlib import import_module
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rainforest import costa_rica, tropico
from tests.engine.games import both_games, own_components
from tests.support.records import EXAMPLES


@pytest.fixture
def match(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / "python")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield import_module("match")
    for name in ("match", "server", "monte_carlo", "perfect_memory"):
        del sys.modules[name]


def saved(game, folder):
    path = folder / "game.json"
    path.write_text(json.dumps(game.to_record()))
    return path


@both_games
def test_bots_play_a_whole_game_with_their_own_box_across_a_restart(
    module, match, tmp_path, monkeypatch
):
    start = module.new_game(3, seed=1, components=own_components(module, Random(0)))
    path, starts, server = saved(start, tmp_path), [], match.Server
    monkeypatch.setattr(
        match, "Server", lambda path: starts.append(server(path).game) or server(path)
    )
    monkeypatch.setattr(match.monte_carlo, "choose", partial(match.monte_carlo.choose, deals=2))
    bots = [match.BOTS[start.to_record()["game"]], match.random_bot, match.random_bot]
    winners = match.host(path, bots, Random(0))
    end = module.from_record(json.loads(path.read_text()))
    assert [len(game.actions) for game in starts] == [0, 7]
    assert end.is_over
    assert (list(end.winners), end.view(0).components) == (winners, start.view(0).components)


def test_the_monte_carlo_bot_takes_a_haul_that_a_rival_would_otherwise_get(match):
    box = [costa_rica.Tile("forest", ("monkey", "monkey"))] * 72
    game = costa_rica.new_game(2, components=box, rulings={"score_cap": "none"})
    while len(game.view(0).revealed) < 12:
        game = game.apply(game.legal_actions()[-1 if game.view(0).waiting else 0])
    view = costa_rica.to_json(game.view(game.to_act[0]))
    assert match.monte_carlo.choose(view, Random(0))["type"] == "take"


def test_a_late_answer_is_refused_after_a_restart(match, tmp_path):
    card = tropico.Card("frog", "red", tropico.Question("count", "red"))
    path = saved(tropico.new_game(2, deal=[card] * 40), tmp_path)
    answer = json.dumps({"type": "answer", "answer": "5+", "question_number": 1})
    for seat in (0, 1):
        assert match.Server(path).receive(seat, answer).keys() == {0, 1, None}
    assert "Question 2 is open, not question 1" in match.Server(path).receive(0, answer)[0]


NAMES = st.sampled_from(["type", "answer", "question_number", "at", "group", "color", "Player"])
LEAVES = st.sampled_from(["answer", "reveal", "take", "\ud800", None, True, 1e400, 10**40, -1, ""])
VALUES = st.recursive(
    LEAVES, lambda inner: st.lists(inner) | st.dictionaries(NAMES, inner), max_leaves=4
)
AWKWARD = [
    "",
    "[]",
    "null",
    '"pass"',
    b"\xff\xfe\x00",
    "9" * 5000,
    "[" * 100_000,
    '{"type": "pass", "at": ' + "[" * 600 + "]" * 600 + "}",
    json.dumps({"type": "answer", "answer": "x" * 100_000}),
]


@both_games
def test_the_server_survives_any_message_and_replies_briefly(module, match, tmp_path):
    path = saved(module.new_game(2, seed=1), tmp_path)
    server, before = match.Server(path), path.read_text()

    def check(text):
        for seat in (1, None):
            (reply,) = server.receive(seat, text).values()
            assert json.loads(reply).keys() == {"error"}
            assert len(reply) < 600

    for text in AWKWARD:
        check(text)
    texts = (VALUES | st.dictionaries(NAMES, VALUES)).map(json.dumps)
    settings(max_examples=25)(given(text=texts)(check))()
    assert path.read_text() == before
