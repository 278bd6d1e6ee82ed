"""The mistakes in `undetectable.py` are real, and the cases nearest to them still pass."""

import pytest

from rainforest import costa_rica, tropico
from rainforest.conformance import check_engine
from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import Action
from tests.mistakes.undetectable import LaxCostaRica, LaxTropico, engine_with_undetectable_mistakes


def started(kind, game):
    played = kind(game.to_record()["setup"], {})
    played.start()
    return played


@pytest.mark.parametrize(
    "action",
    [
        Action(2, "pass"),
        Action(0, "reveal", 6, (4, 0)),
        Action(0, "take", color=2),
        Action(0, "reveal", 0, (4 + 2**32, 0)),
    ],
)
def test_the_lax_checks_are_real(action):
    game = costa_rica.new_game(2, seed=0, first=0)
    assert started(LaxCostaRica, game).accepts(action)
    assert not started(CostaRica, game).accepts(action)


def test_the_second_answer_and_the_leak_are_real():
    played = started(LaxTropico, tropico.new_game(2, seed=0))
    first = played.moves()[0]
    played.apply(first)
    assert played.accepts(first)
    assert played.view(1)["right"] in played.offered()


def test_the_suite_cannot_show_any_of_them():
    report = check_engine(
        engine_with_undetectable_mistakes(),
        run=["*.illegal-actions.look-alikes", "tropico.views.rival", "tropico.views.gaps"],
    )
    assert report.ok, str(report)
    said = " ".join(str(report).split())
    assert "discarded" in said
    assert "does not declare any_deck" in said
