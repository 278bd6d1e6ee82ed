"""A vector holds under every reading that it does not require."""

import pytest

from rainforest._games import GAMES
from rainforest._scenarios.vector_parser import VectorError
from rainforest._vectors import all_vectors, directed_vectors

OTHER_READINGS = [
    (plugin.rules.name, {ruling.name: reading})
    for plugin in GAMES.values()
    for ruling in plugin.rules.rulings.values()
    for reading in list(ruling.readings)[1:]
] + [
    (
        plugin.rules.name,
        {ruling.name: list(ruling.readings)[-1] for ruling in plugin.rules.rulings.values()},
    )
    for plugin in GAMES.values()
]


@pytest.mark.parametrize(("game", "readings"), OTHER_READINGS, ids=str)
def test_written_expectations_and_points_hold(game, readings):
    failed = []
    for vector in (each for each in directed_vectors() if each.game == game):
        try:
            played, usual = vector.compiled(readings), vector.compiled({})
            assert played.games or vector.refused  # Playing checks the expectations.
        except VectorError as error:
            failed.append(str(error))
        else:
            if len(played.steps) == len(usual.steps):  # A question is shorter if players sit out.
                assert played.point == usual.point, vector.id
    assert not failed, "If these depend on a reading, name it in `requires`:\n" + "\n".join(failed)


@pytest.mark.parametrize(
    ("game", "readings"), [*OTHER_READINGS, *((g, {}) for g in GAMES)], ids=str
)
def test_bot_games_are_whole(game, readings):
    for vector in all_vectors():
        if vector.game == game and vector.bots:
            assert vector.compiled(readings).games[-1].is_over, vector.id


def test_what_a_vector_requires_wins_and_the_other_games_readings_are_ignored():
    (vector,) = [v for v in all_vectors() if v.id == "costa-rica.ruling.dead_end.leader_takes"]
    record = vector.record({"dead_end": "discard", "score_cap": "none", "as_many": "at_least"})
    assert record["setup"]["rulings"] == {
        "dead_end": "leader_takes",
        "score_cap": "none",
        "two_color_tiebreak": "pooled",
    }


def test_a_record_is_the_callers_own():
    vector = directed_vectors()[0]
    for write in (vector.script, vector.record):
        before, spoilt = repr(write({})), write({})
        spoilt["setup"]["tiles"].clear()
        for step in spoilt["steps"]:
            step.get("expect", {}).clear()
        assert repr(write({})) == before
