"""A slice of the generated family, and the overflows and leaks that it has no member for."""

import json
from random import Random

import pytest

from rainforest.conformance import check_engine
from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.engine import Engine
from tests.mistakes.family.kinds import LAX_CHECKS, LEAKS, OVERFLOWS, ROW_LENGTHS
from tests.mistakes.family.members import members
from tests.mistakes.measure import is_caught
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico

KINDS = [
    pytest.param(game, kind, id=f"{game.name}: {kind}")
    for game in (CostaRica, Tropico)
    for kind in [*(each.__name__ for each in LEAKS[game] + OVERFLOWS[game]), *LAX_CHECKS[game]]
]


def member(game, kind, circumstance):
    name = f"{game.name}: {kind}: {circumstance}"
    return next(each for each in members(game) if each.mistake.name == name)


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_each_kind_is_caught_in_some_one_circumstance(game, kind):
    family = [each for each in members(game) if each.mistake.name.split(": ")[1] == kind]
    assert is_caught(Random(kind).choice(family))


@pytest.mark.parametrize(
    ("game", "kind", "circumstance"),
    [
        (Tropico, "sealed_answers", "a play-off"),
        (Tropico, "sealed_answers", "8 players"),
        (Tropico, "draw_pile", "a seat that is out or sits out"),
        (CostaRica, "every_front", "5 players"),
        (CostaRica, "any pass", "a seat that is out or sits out"),
        *((CostaRica, f"rows of {length}", "always") for length in ROW_LENGTHS[::3]),
    ],
)
def test_a_mistake_in_a_corner_is_caught(game, kind, circumstance):
    assert is_caught(member(game, kind, circumstance))


def test_a_member_that_is_never_switched_on_passes():
    leak = member(Tropico, "sealed_answers", "8 players")
    assert not is_caught(leak._replace(cases=["tropico.views.rival"]))


@pytest.mark.parametrize("length", [8, 49, 121])
def test_an_uncapped_table_that_stops_anywhere_is_caught(length):
    @breaks("score.cap")
    class TableStops(CostaRica):
        """The table of points has a last row."""

        def table(self, count):
            return super().table(min(count, length))

    assert check_engine(Engine(TableStops), run="costa-rica.illegal-actions.largest-herd").failed


def test_keys_in_the_order_of_the_draw_pile_are_a_leak():
    @breaks("view.draw-pile")
    class KeysFollowTheDeck(Tropico):
        """A map of the species is filled by going through the draw pile."""

        def view(self, player):
            met = [self.face(number)[0] for number in self.draw] + self.setup["animals"]
            return super().view(player) | {"pictures": dict.fromkeys(met, "")}

    report = check_engine(Engine(KeysFollowTheDeck), run="tropico.views.rival")
    assert "are always in the order" in " ".join(str(report).split())


@pytest.mark.parametrize(("right", "wrong"), [("0", "false"), ("1", "true")])
def test_a_boolean_is_no_score_even_in_a_list_that_was_right_before(right, wrong):
    engine, last = Engine(), []

    def handle(request):
        reply = engine(request)
        scores = reply.get("state", {}).get("scores", [])
        if scores and [scores] == last:
            reply["state"]["scores"] = json.loads(json.dumps(scores).replace(right, wrong))
        last[:] = [scores]
        return reply

    report = check_engine(handle, run="tropico.end.fifth-card-for-seat-0")
    assert f"found {wrong}" in str(report)
    assert "FAIL" not in str(report)
