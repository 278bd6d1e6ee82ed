"""What the manual says that the protocol cannot show, all planted in one engine.

If the suite comes to catch one of these, its row in docs/implementers/testing.md has to go.
"""

from random import Random

import pytest

from rainforest import costa_rica, tropico
from rainforest.conformance import check_engine
from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.engine import Engine
from tests.mistakes.game import Action
from tests.mistakes.tropico import Tropico

SETUP_FIELDS = {
    "costa-rica": {"players", "first", "two_colors", "rulings", "tiles"},
    "tropico": {"players", "rulings", "animals", "colors", "ranges", "deck"},
}


class LaxCostaRica(CostaRica):
    def accepts(self, action):
        exists = (
            action.player in self.seats
            and action.group in (None, *range(6))
            and action.color in (None, *self.colors())
        )
        at = action.at and tuple((number + 2**31) % 2**32 - 2**31 for number in action.at)
        return not exists or super().accepts(action._replace(at=at))

    def details(self):
        return super().details() | {"discarded": -1}


class LaxTropico(Tropico):
    """Its views never show the pile as a check does, but they give away all that it holds."""

    chance = Random(0)

    def offered(self):
        kind = self.question()["kind"]
        return ["0", "1-2", "3-4", "5+"] if kind == "count" else super().offered()

    def accepts(self, action):
        return action.player in self.answers or super().accepts(action)

    def view(self, player):
        right = self.right_answer() if self.draw and not self.over else None
        view = super().view(player) | {"covered": [*map(self.face, self.pile)], "right": right}
        is_frog_next = bool(self.draw) and self.face(self.draw[0])[0] == "frog"
        return dict(sorted(view.items(), reverse=is_frog_next and self.chance.random() < 0.5))


def lax_engine():
    engine = Engine(required_only=True)
    engine.games = {"costa-rica": LaxCostaRica, "tropico": LaxTropico}

    def handle(request):
        reply = engine(request)
        if request["cmd"] == "hello":
            del reply["games"]["tropico"]["any_deck"]
        elif request["cmd"] == "new":
            assert request["setup"].keys() <= SETUP_FIELDS[request["game"]], "no seed, no spares"
        elif request["cmd"] == "act" and not reply["ok"]:
            reply["reason"] = str(engine.game.setup)
        return reply

    return handle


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
    report = check_engine(lax_engine())
    assert report.ok, str(report)
    said = " ".join(str(report).split())
    assert "discarded" in said
    assert "does not declare any_deck" in said
