"""Making a disagreement short enough to follow.

Delta debugging chooses which parts of the game to keep. The game's `rebuild` makes a playable game
of whatever is kept, since taking out one round changes who acts in all the later ones.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from rainforest._engine.game import refusal_of
from rainforest.conformance._connection import Connection
from rainforest.conformance._trial import Script, Trial, play


class _OutOfTime(Exception):
    """The time for shrinking is used up."""


def _size(script: Script) -> tuple[int, int]:
    return len(script.actions), script.setup["players"]


class _Shrinker:
    def __init__(self, trial: Trial, engine: Connection, seconds: float) -> None:
        self.best, self.engine, self.deadline = trial, engine, time.monotonic() + seconds
        self.crashes = bool(trial.error)
        self._keep(trial)

    def _keep(self, trial: Trial) -> None:
        trial.script = trial.up_to_failure
        if _size(trial.script) < _size(self.best.script):
            self.best = trial

    def fails(self, script: Script) -> bool:
        if time.monotonic() > self.deadline:
            raise _OutOfTime
        trial = play(script, self.engine)
        if trial.error and trial.error.slow:
            raise _OutOfTime
        if failed := bool(trial.failure) and bool(trial.error) == self.crashes:
            self._keep(trial)
        return failed

    def drop(self, parts: Sequence[Any], build: Callable[[list[Any]], Script]) -> None:
        """Drop every run of parts that the failure can do without: long runs first, then short."""
        kept, length = list(parts), len(parts)
        while length:
            # From the end, so that a drop does not move the runs that are still to be tried.
            for end in range(len(kept), 0, -length):
                rest = kept[: max(0, end - length)] + kept[end:]
                if self.fails(build(rest)):
                    kept = rest
            length //= 2

    def drop_refusals(self) -> None:
        script = self.best.script
        refused = [step for step in self.best.refusals if step < self.best.progress]
        self.drop(refused, lambda kept: script.without(set(refused).difference(kept)))

    def drop_play(self) -> None:
        script = self.best.script
        plugin, log, last = script.plugin, script.open(), []
        for action in map(log.read_action, script.actions):
            last = [action] if refusal_of(log.game, action) else []
            if not last:
                log.apply(action)
        games = [log.start, *(move.game for move in log.moves)]
        parts = plugin.split_into_parts(games, [move.action for move in log.moves])

        def build(kept: Sequence[Any], players: int = log.start.players) -> Script:
            start, actions = plugin.rebuild(log.start, players, kept)
            return Script.of_game(plugin, start, [*actions, *last])

        # An illegal action is well formed only with the seats and colours that it was made for.
        fewer = [] if last else range(plugin.rules.player_counts[0], log.start.players)
        if any(self.fails(build(parts, players)) for players in fewer):
            return
        if parts and self.fails(build(parts)):
            self.drop(parts, build)


def shrink(trial: Trial, engine: Connection, seconds: float) -> Trial:
    """The shortest failing trial that is found in the time."""
    shrinker = _Shrinker(trial, engine, seconds)
    with suppress(_OutOfTime):
        size = None
        while size != _size(shrinker.best.script):
            size = _size(shrinker.best.script)
            shrinker.drop_refusals()
            shrinker.drop_play()
    return shrinker.best
