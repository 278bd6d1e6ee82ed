"""Which readings a game has been indifferent to, so that it need not be played again under them."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from rainforest._core.rulings import in_force
from rainforest.tropico._engine.dealing import RULINGS
from rainforest.tropico._engine.game import Game
from rainforest_spec.tropico.events import Checked
from rainforest_spec.tropico.questions import AS_MANY, POSITION_FROM, right_answer


def idle_rulings(games: Sequence[Game]) -> Iterator[str]:
    """The rulings on questions under all of whose readings each check had the same right answer."""
    setup = games[0]._state.setup
    checks = [
        (event, game._state.table.pile)  # A check leaves the pile as it was.
        for game in games
        for event in game.events
        if type(event) is Checked
    ]
    for ruling in (AS_MANY, POSITION_FROM):
        others = [
            evolve(setup, rulings=in_force({**setup.rulings, ruling.name: reading}, RULINGS))
            for reading in ruling.readings
            if reading != setup.rulings[ruling.name]
        ]
        if all(
            right_answer(other, check.question, pile) == check.right
            for other in others
            for check, pile in checks
        ):
            yield ruling.name
