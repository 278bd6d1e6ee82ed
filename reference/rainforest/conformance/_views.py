"""The twin-game test: a view may depend on nothing that its player has never been shown."""

import json
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any

from attrs import evolve

from rainforest._engine.game import AnyGame
from rainforest._io.values import Json, boolean, fields, get, shown
from rainforest._records.failure import Difference, failure
from rainforest._records.log import Log
from rainforest._records.result import VIEWS
from rainforest._records.state_fields import some
from rainforest._scenarios.illegal_actions import IllegalActions, mixed_in, one_of_each_kind
from rainforest._scenarios.play import Playthrough
from rainforest._scenarios.twins import Look, Twin, looks
from rainforest.conformance._connection import Breach, Connection, EngineError
from rainforest.conformance._experiments import blame_views
from rainforest.conformance._trial import Script, Trial, play
from rainforest_spec.wording import Phrase, Seat

_VIEW_FIELDS = frozenset({"ok", "view"})

# Which of two games to play again, in turn. No short cycle, such as a count of games, follows it,
# and keys in random order follow it less than once in ten million times.
_REPLAYS = tuple(map(int, "011010011001011010010110"))


def _differences(first: Json, second: Json, path: str = "view") -> Iterator[str]:
    """Where two views differ. `true` is not 1 here, although Python has it so."""
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        for key in first:
            yield from _differences(first[key], second[key], f"{path}.{key}")
    elif isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        for index, pair in enumerate(zip(first, second, strict=True)):
            yield from _differences(*pair, f"{path}[{index}]")
    elif first != second or isinstance(first, bool) != isinstance(second, bool):
        yield f"{path} is {shown(first)} in one and {shown(second)} in the other"


def _reorderings(first: Json, second: Json, path: str = "view") -> Iterator[str]:
    """Where two equal views have their keys in another order."""
    if isinstance(first, dict):
        if list(first) != list(second):
            orders = f"{shown(list(first))} in one and {shown(list(second))} in the other"
            yield f"the keys of {path} are always in the order {orders}"
        for key in first:
            yield from _reorderings(first[key], second[key], f"{path}.{key}")
    elif isinstance(first, list):
        for index, pair in enumerate(zip(first, second, strict=True)):
            yield from _reorderings(*pair, f"{path}[{index}]")


class _WentWrong(Exception):
    """A game failed by itself, before its views could be compared."""

    def __init__(self, trial: Trial) -> None:
        super().__init__()
        self.trial = trial


class _TwinTest:
    """A game and its twins. Each has the same `probes`, and a moment's views come after those."""

    def __init__(
        self,
        played: Playthrough,
        probes: IllegalActions,
        engine: Connection,
        wanted: Collection[Look],
    ) -> None:
        self.played, self.probes, self.engine = played, probes, engine
        self.script = self._script(played.positions[0], played.actions)
        self.trial, self.views = self._watch(self.script, wanted)
        self._keeps_order = True

    def _script(self, start: AnyGame, actions: Sequence[Any]) -> Script:
        return Script.of_game(self.played.plugin, start, mixed_in(self.probes, actions))

    def _tried(self, moment: int) -> int:
        """How many actions come before a moment's views."""
        return moment + sum(len(some) for at, some in self.probes.items() if at <= moment)

    def _watch(self, script: Script, wanted: Collection[Look]) -> tuple[Trial, dict[Look, Json]]:
        views: dict[Look, Json] = {}

        def watch(log: Log[Any]) -> None:
            for player in range(log.game.players):
                if (look := Look(len(log.moves), player)) in wanted:
                    reply = fields(self.engine.ask({"cmd": "view", "player": player}), _VIEW_FIELDS)
                    if not get(reply, "ok", boolean):
                        raise self.engine.broken("declared views, but refused to give one")
                    views[look] = get(reply, "view", lambda view: view)

        watcher = {self._tried(look.moment): watch for look in wanted}
        script = script.up_to(max(watcher))
        trial = play(script, self.engine, watch=watcher)
        if trial.failure:
            blame_views(trial, self.engine, watcher)
            raise _WentWrong(trial)
        return trial, views

    def _view(self, script: Script, look: Look) -> Json:
        return self._watch(script, {look})[1][look]

    def _is_order_telling(self, other: Script, look: Look, view: Json) -> bool:
        """Whether each of the two games gives its own order of keys, time after time."""
        games = [(self.script, json.dumps(self.views[look])), (other, json.dumps(view))]
        self._keeps_order = self._keeps_order and all(
            json.dumps(self._view(script, look)) == text
            for script, text in (games[which] for which in _REPLAYS)
        )
        return self._keeps_order

    def compare(self, twin: Twin) -> Iterator[tuple[Look, list[str]]]:
        """Each of a twin's looks, with how its view differs from the first game's."""
        other = self._script(twin.start, twin.actions)
        for look, view in self._watch(other, set(twin.looks))[1].items():
            own, found = self.views[look], list[str]()
            if json.dumps(own) != json.dumps(view):
                found = list(_differences(own, view))
                if twin.secret and not found:
                    reordered = list(_reorderings(own, view))
                    if reordered and self._is_order_telling(other, look, view):
                        found = reordered
            yield look, found

    def passes(self, twin: Twin) -> bool:
        """Play a twin. If a view is wrong, fail the trial on the narrowest twin that shows it."""
        if twin.only_if and not all(found for _, found in self.compare(twin.only_if)):
            return True
        for look, found in self.compare(twin):
            if bool(found) == twin.secret:
                if all(self.passes(evolve(part, looks=[look])) for part in twin.parts()):
                    self._fail(twin, look, found)
                return False
        self.trial.reached.clauses.update(each.clause for each in (twin, *twin.parts()))
        return True

    def _fail(self, twin: Twin, look: Look, found: list[str]) -> None:
        tried = self._tried(look.moment)
        log = self.script.up_to(tried).played()
        if twin.secret:
            template = "The view of {} gives away {}, which has not been shown."
            expected, instead = "the same in two games that differ only in that", some(found[:2])
        else:
            template = "The view of {} does not show {}, which is on show."
            expected, instead = "different in two games that differ in that", "the same"
        message = Phrase(template, Seat(look.player), twin.change)
        if self.probes.get(look.moment):
            message = Phrase("{} It was asked for after some refused actions.", message)
        step = tried - 1 if tried else None
        difference = Difference("views", expected, instead)
        self.trial.failure = failure(log, step, [twin.clause], message, difference)
        self.trial.proven = self.trial.in_views = True
        # Twins prove nothing about an engine whose views differ even between equal games.
        if erratic := next(_differences(self.views[look], self._view(self.script, look)), None):
            cause = "gave two views of one and the same game, though views must be deterministic"
            self.trial.error = EngineError(Breach.ERRATIC, cause, (erratic,))


def twin_test(
    played: Playthrough,
    moments: Sequence[int],
    rng: Random,
    engine: Connection,
    refusals: bool = False,
) -> Trial:
    """Play a game and its twins, and compare every player's views at these moments.

    With `refusals`, illegal actions are tried first, and only leaks are looked for.
    """
    plugin, start = played.plugin, played.positions[0]
    twins = sorted(plugin.twins(played.positions, moments, rng), key=lambda twin: max(twin.looks))
    twins = [twin for twin in twins if twin.secret or not refusals]
    probes = one_of_each_kind(moments, played, rng) if refusals else {}
    everybody = looks(moments, range(start.players))
    conditions = [twin.only_if for twin in twins if twin.only_if]
    wanted = set(everybody).union(*(twin.looks for twin in (*twins, *conditions)))
    try:
        test = _TwinTest(played, probes, engine, wanted)
        if all(map(test.passes, twins)):
            test.trial.reached.checked(VIEWS, played.points_met(everybody))
    except _WentWrong as wrong:
        return wrong.trial
    return test.trial
