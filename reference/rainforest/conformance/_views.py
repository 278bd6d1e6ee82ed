"""The twin-game test: a view may depend on nothing that its player has never been shown."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from rainforest._core.kit import Kit, Twin
from rainforest._core.log import Log
from rainforest._core.state_fields import some
from rainforest._core.values import Json, boolean, fields, get, shown
from rainforest._records.failure import Difference, failure
from rainforest.conformance._connection import Breach, Connection, EngineError
from rainforest.conformance._trial import Script, Trial, play
from rainforest_spec.wording import Phrase, Seat

_VIEW_FIELDS = frozenset({"ok", "view"})

Views = dict[tuple[int, int], Json]
"""By how many actions had been played, and by player."""


def _paths(first: Json, second: Json, path: str = "view") -> Iterable[str]:
    """Where two views differ. `true` is not 1 here, although Python has it so."""
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        for key in first:
            yield from _paths(first[key], second[key], f"{path}.{key}")
    elif isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        for index, pair in enumerate(zip(first, second, strict=True)):
            yield from _paths(*pair, f"{path}[{index}]")
    elif first != second or isinstance(first, bool) != isinstance(second, bool):
        yield f"{path} is {shown(first)} in one and {shown(second)} in the other"


def _differences(first: Json, second: Json) -> list[str]:
    return [] if json.dumps(first) == json.dumps(second) else list(_paths(first, second))


def _watched(
    script: Script, engine: Connection, wanted: set[tuple[int, int]]
) -> tuple[Trial, Views]:
    views: Views = {}

    def watch(log: Log[Any]) -> None:
        for player in range(log.game.players):
            if (len(log.moves), player) in wanted:
                reply = fields(engine.ask({"cmd": "view", "player": player}), _VIEW_FIELDS)
                if not get(reply, "ok", boolean):
                    raise engine.broken("declared views, but refused to give one")
                views[len(log.moves), player] = get(reply, "view", lambda view: view)

    return play(script, engine, watch=watch), views


def _points(twin: Twin) -> set[tuple[int, int]]:
    return {(len(twin.actions), player) for player in twin.viewers}


def _fail_on_view(trial: Trial, twin: Twin, player: int, found: list[str]) -> None:
    log = trial.script.open()
    for log.step, value in enumerate(trial.script.actions[: len(twin.actions)]):
        log.apply(log.read_action(value))
    if twin.secret:
        message = Phrase(
            "The view of {} gives away {}, which has not been shown.", Seat(player), twin.change
        )
        difference = Difference(
            "views", "the same in two games that differ only in that", some(found[:2])
        )
    else:
        message = Phrase(
            "The view of {} does not show {}, which is on show.", Seat(player), twin.change
        )
        difference = Difference("views", "different in two games that differ in that", "the same")
    step = len(twin.actions) - 1 if twin.actions else None
    trial.failure, trial.proven = failure(log, step, [twin.clause], message, difference), True


def twin_test(kit: Kit, script: Script, twins: Sequence[Twin], engine: Connection) -> Trial:
    """Play a script and each of its twins, and compare the players' views."""
    conditions = [twin.only_if for twin in twins if twin.only_if]
    trial, views = _watched(script, engine, set().union(*map(_points, (*twins, *conditions))))
    showing: list[Twin] = []
    for twin in (*conditions, *twins):
        if trial.failure or (twin.only_if and twin.only_if not in showing):
            continue
        other, seen = _watched(Script.of_game(kit, twin.start, twin.actions), engine, _points(twin))
        if other.failure:
            return other
        found = {point: _differences(views[point], view) for point, view in seen.items()}
        if twin in conditions:
            if all(found.values()):
                showing.append(twin)
            continue
        for point, differences in found.items():
            if bool(differences) == twin.secret:
                _fail_on_view(trial, twin, point[1], differences)
                return _unless_erratic(trial, engine, point, views[point])
        trial.tally.clauses[twin.clause] += 1
    return trial


def _unless_erratic(trial: Trial, engine: Connection, point: tuple[int, int], view: Json) -> Trial:
    """Twins prove nothing about an engine whose views differ even between equal games."""
    again, views = _watched(trial.script.up_to(point[0]), engine, {point})
    if not again.failure and (found := _differences(view, views[point])):
        trial.error = EngineError(
            Breach.ERRATIC,
            "gave two views of one and the same game, though views must be deterministic",
            (found[0],),
        )
    return trial
