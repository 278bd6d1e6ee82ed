"""Making a disagreement short enough to follow.

Hypothesis chooses which parts of the game to keep. The game's `rebuild` makes a playable game of
whatever is kept, since taking out one round changes who acts in all the later ones.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from attrs import evolve
from hypothesis import HealthCheck, Phase, Verbosity, find, settings, strategies
from hypothesis.errors import HypothesisException

from rainforest._records.judge import refusal_of
from rainforest.conformance._connection import Connection
from rainforest.conformance._trial import Script, Trial, play

_SETTINGS = settings(
    database=None,
    deadline=None,
    max_examples=200,
    phases=[Phase.generate, Phase.shrink],
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)
# Hypothesis shrinks only what it has drawn itself. Random bytes are nearly always true, so it soon
# draws the whole failing game; and they shrink to zeros, which drop a part.
_KEEP = strategies.binary(min_size=4, max_size=4).map(any)


class _OutOfTime(BaseException):
    """Not an `Exception`, or Hypothesis would take it for one more failure to shrink."""


def _size(script: Script) -> tuple[int, int]:
    return len(script.actions), script.setup["players"]


class _Shrinker:
    def __init__(self, trial: Trial, engine: Connection, seconds: float) -> None:
        self.best, self.engine, self.deadline = trial, engine, time.monotonic() + seconds
        self.crashes = bool(trial.error)
        self._keep(trial)

    def _keep(self, trial: Trial) -> None:
        trial.script = evolve(trial.script, actions=trial.script.actions[: int(trial.progress) + 1])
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
        """Let Hypothesis drop as many of the parts as it can."""
        known: dict[tuple[bool, ...], bool] = {}

        def still_fails(keep: tuple[bool, ...]) -> bool:
            if keep not in known:
                kept = [part for part, wanted in zip(parts, keep, strict=True) if wanted]
                known[keep] = self.fails(build(kept))
            return known[keep]

        with suppress(HypothesisException):  # An engine need not fail the same way twice.
            flags = strategies.tuples(*[_KEEP] * len(parts))
            find(flags, still_fails, settings=_SETTINGS, random=Random(0))

    def drop_refusals(self) -> None:
        script, refused = (
            self.best.script,
            [s for s in self.best.refusals if s < self.best.progress],
        )

        def build(kept: list[int]) -> Script:
            dropped = set(refused).difference(kept)
            actions = (action for step, action in enumerate(script.actions) if step not in dropped)
            return evolve(script, actions=tuple(actions))

        if refused and not self.fails(build([])):
            self.drop(refused, build)

    def drop_play(self) -> None:
        script = self.best.script
        kit, log, last = script.kit, script.open(), []
        for action in map(log.read_action, script.actions):
            last = [action] if refusal_of(log.game, action) else []
            if not last:
                log.apply(action)
        games = [log.start, *(move.game for move in log.moves)]
        parts = kit.testing.outline(games, [move.action for move in log.moves])

        def build(kept: Sequence[Any], players: int = log.start.players) -> Script:
            start, actions = kit.testing.rebuild(log.start, players, kept)
            return Script.of_game(kit, start, [*actions, *last])

        # An illegal action is well formed only with the seats and colours that it was made for.
        fewer = [] if last else range(kit.player_counts[0], log.start.players)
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
