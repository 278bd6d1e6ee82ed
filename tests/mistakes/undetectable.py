"""The mistakes that the manual says the protocol cannot show, all planted in one engine.

`make mistakes` checks that this engine passes the whole suite. If the suite comes to catch one of
these mistakes, the manual has to stop listing it.
"""

from random import Random

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.engine import Engine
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


def engine_with_undetectable_mistakes():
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
