"""This module turns a long failing game into a short one that shows the same fault.

Delta debugging chooses which parts of the game to keep. The plugin's `rebuild` makes a playable
game of whatever is kept, since taking out one round changes who acts in all the later rounds.
"""

import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from attrs import evolve

from rainforest._records.failure import Evidence
from rainforest.conformance._diagnose import find_harmful_refusal
from rainforest.conformance._play import Finding, PlayResult, Script, play
from rainforest.conformance._transport import Connection

Part = TypeVar("Part")


class _OutOfTime(Exception):
    """The time for shrinking is used up."""


def _size(result: PlayResult) -> tuple[float, int]:
    """Return (index of the failing step, number of players), to sort failing games by size."""
    return result.progress, result.script.setup["players"]


def _error_without_numbers(finding: Finding) -> str:
    """Return the text of a finding's protocol error without its numbers, or "" if it has none."""
    return re.sub(r"\d+", "", finding.error.cause) if finding.error else ""


def _is_same_fault(found: Finding, original: Finding, named: str) -> bool:
    """Return True if a shortened game's failure, `found`, looks like the `original` failure.

    It may blame the same clause, or `named`, the clause in the report. This keeps an engine with
    two bugs from being shrunk from one to the other.
    """
    wrong, was_wrong = ({d.subject for d in each.failure.differences} for each in (found, original))
    return (
        _error_without_numbers(found) == _error_without_numbers(original)
        and (wrong == was_wrong or not wrong.isdisjoint(was_wrong))
        and found.failure.clauses[0] in (original.failure.clauses[0], named)
    )


class _Shrinker:
    """A search for a smaller game with the same fault. `best` is the smallest so far."""

    def __init__(self, result: PlayResult, named: str, engine: Connection, seconds: float) -> None:
        assert result.finding
        self.best, self._original, self._named = result, result.finding, named
        self._engine, self._deadline = engine, time.monotonic() + seconds

    def _shows_fault(self, script: Script) -> bool:
        """Play a candidate game on the engine, and return True if it has the original fault.

        If it does, and is the smallest such game so far, it is kept in `best`.
        """
        if time.monotonic() >= self._deadline:
            raise _OutOfTime
        result = play(script, self._engine)
        if result.error and result.error.is_timeout:
            raise _OutOfTime
        if not (result.finding and _is_same_fault(result.finding, self._original, self._named)):
            return False
        self.best = min(self.best, result, key=_size)
        return True

    def _drop(self, parts: Sequence[Part], build: Callable[[list[Part]], Script]) -> None:
        """Shorten a failing game by removing stretches of `parts`, long ones first and then short.

        `build` makes a game from the remaining parts. A removal stands if that game still has the
        fault, and the smallest such game is kept in `best`.
        """
        kept, length = list(parts), len(parts)
        while length:
            # Going from the end, a drop does not move the runs that are still to be tried.
            for end in range(len(kept), 0, -length):
                rest = kept[: max(0, end - length)] + kept[end:]
                if self._shows_fault(build(rest)):
                    kept = rest
            length //= 2

    def drop_refused_actions(self) -> None:
        """Try to shrink the smallest failing game so far by removing actions that were refused."""
        script = self.best.up_to_failure
        refused = [step for step in self.best.refusals if step < self.best.progress]
        self._drop(refused, lambda kept: script.without(set(refused).difference(kept)))

    def drop_players_and_rounds(self) -> None:
        """Try to shrink the smallest failing game so far to fewer players, or else fewer rounds."""
        script = self.best.up_to_failure
        plugin, log = script.plugin, script.played()
        parts = plugin.split_into_parts(log.positions)
        was_legal = {move.step for move in log.moves}
        last_illegal = () if len(script.actions) - 1 in was_legal else script.actions[-1:]

        def build(kept: Sequence[object], players: int = log.start.players) -> Script:
            rebuilt = Script.of_game(plugin, *plugin.rebuild(log.start, players, kept))
            return evolve(rebuilt, actions=rebuilt.actions + last_illegal)

        # An illegal action is well formed only with the seats and colours that it was made for.
        fewer = [] if last_illegal else range(plugin.rules.player_counts[0], log.start.players)
        if any(self._shows_fault(build(parts, players)) for players in fewer):
            return
        if parts and self._shows_fault(build(parts)):
            self._drop(parts, build)


def shrink(
    result: PlayResult, finding: Finding, engine: Connection, seconds: float
) -> PlayResult | None:
    """Search for `seconds` for a smaller game with the same fault. Return its result, or None.

    `finding` is the diagnosis of `result`. The returned result's finding names the same clause.
    """
    if result.progress < 0 or (finding.error and finding.error.is_timeout):
        return None
    named = finding.failure.clauses[0]
    shrinker, size = _Shrinker(result, named, engine, seconds), None
    with suppress(_OutOfTime):
        while size != _size(shrinker.best) and shrinker.best.progress >= 0:
            size = _size(shrinker.best)
            shrinker.drop_refused_actions()
            shrinker.drop_players_and_rounds()
    if (small := shrinker.best) is result:
        return None
    own = find_harmful_refusal(small, engine) or small.finding
    assert own
    fault = evolve(own.failure.led_by(named), evidence=Evidence.SHRUNK)
    shrunk = evolve(finding, failure=fault, error=own.error or finding.error)
    return evolve(small, script=small.up_to_failure, finding=shrunk)


def shrink_alone(result: PlayResult, engine: Connection, seconds: float) -> PlayResult:
    """Return a failed game's result, explained and cut to the shortest game with the same fault.

    It needs no other games to compare with, and shrinks for about `seconds` at most.
    """
    finding = find_harmful_refusal(result, engine) or result.finding
    assert finding
    whole = evolve(result, script=result.up_to_failure, finding=finding)
    return shrink(result, finding, engine, seconds) or whole
