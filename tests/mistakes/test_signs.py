"""Every sign of the diagnosis is shown by the planted mistake that it names."""

from functools import partial

import pytest

from rainforest._games import GAMES
from rainforest._records.diagnosis import Symptoms, signs_shown
from rainforest._records.result import Summary
from rainforest.conformance._cases import all_cases
from rainforest.conformance._session import open_session
from tests.mistakes.engine import PLANTABLE, Engine
from tests.mistakes.rehearsal import Planted

SIGNS = [
    pytest.param(game, sign, id=f"{game}.{sign.holds.__qualname__}")
    for game, plugin in GAMES.items()
    for situation in plugin.records.diagnosis.SITUATIONS
    for sign in situation.signs()
]


def wrong_states(mistake, monkeypatch):
    """What the suite gives the diagnosis, from the likeliest cases first to save time."""
    plugin, mismatches = GAMES[mistake.game], []

    def note(mismatch):
        mismatches.append(mismatch)
        return [mistake.clause]

    monkeypatch.setattr(plugin.records.diagnosis, "blame", note)
    engines = [partial(Engine, mistake.name, required_only=only) for only in (False, True)]
    sessions = [open_session(Planted(make), Summary("test", "case")) for make in engines]
    cases = all_cases({mistake.game: plugin})
    cases.sort(key=lambda case: (mistake.clause not in case.clauses, "illegal" not in case.id))
    for case in cases:
        for session in sessions:
            session.run(case)
        yield from mismatches
        mismatches.clear()


@pytest.mark.parametrize(("game", "sign"), SIGNS)
def test_a_sign_is_shown_by_its_mistake(game, sign, monkeypatch):
    mistake = PLANTABLE[f"{game}.{sign.shown_by}"]
    assert mistake.clause == sign.clause
    assert sign.holds.__doc__
    situations = GAMES[game].records.diagnosis.SITUATIONS
    states = wrong_states(mistake, monkeypatch)
    assert any(sign in signs_shown(situations, state) for state in states)


def test_no_situation_is_left_out():
    def with_signs(kind):
        below = {found for child in kind.__subclasses__() for found in with_signs(child)}
        return below | {kind} if kind.signs() else below

    consulted = {kind for plugin in GAMES.values() for kind in plugin.records.diagnosis.SITUATIONS}
    assert with_signs(Symptoms) == consulted
