"""A wrong Costa Rica state, with the facts that the search for its cause keeps coming back to."""

from collections.abc import Iterable
from typing import TypeVar

from rainforest._core.kit import Mismatch
from rainforest.costa_rica._engine.game import Game
from rainforest_spec.clause import Event
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.state import Action, Group, Reveal, State
from rainforest_spec.costa_rica.two_colors import owner

EventT = TypeVar("EventT", bound=Event)


def flips(actions: Iterable[Action]) -> list[Reveal]:
    """Those of the actions that flip a tile."""
    return [action for action in actions if isinstance(action, Reveal)]


class Symptoms:
    """`state` and `round` are as the rules have them; `found` and `legal` are the engine's.

    `round` is the one that the last action belongs to, even if that ended it.
    """

    def __init__(self, mismatch: Mismatch) -> None:
        self.action, self.found, self.wrong = mismatch.action, mismatch.found, set(mismatch.wrong)
        self.game: Game = mismatch.games[-1]
        self.state: State = self.game._state
        self.before: State = mismatch.games[max(0, len(mismatch.games) - 2)]._state
        self.extra: list[Action] = mismatch.extra_actions()
        self.missing: list[Action] = mismatch.missing_actions()
        self.legal: list[Action] = list(self.found.get("legal", ()))
        self.flips = flips(self.legal)
        flipped = self.event(events.Flipped)
        self.round = flipped.round if flipped else self.before.round
        self.cut_offs = [
            e for g in mismatch.games for e in g.events if isinstance(e, events.CutOff)
        ]
        self.variant = self.state.setup.two_colors

    def event(self, kind: type[EventT]) -> EventT | None:
        """The first event of this kind that the last action should have caused."""
        return next((event for event in self.game.events if isinstance(event, kind)), None)

    def members(self, *groups: Group) -> set[int]:
        """The seats with an explorer in any of these groups."""
        return {owner(color, self.game.players) for group in groups for color in group.explorers}
