"""This module checks an engine's views without having to understand them.

A twin is a game that differs from another in just one thing. If that thing has never been shown to
a player, the player's view must be the same in both games, or else the view leaks. If the thing is
on show, the two views must differ, so that a constant view cannot pass.
"""

import json
from collections.abc import Collection, Iterator, Sequence
from random import Random

from attrs import evolve

from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import AnyAction
from rainforest._io.values import Json, shown
from rainforest._records.failure import Difference, failure
from rainforest._records.result import VIEWS
from rainforest._records.state_fields import some
from rainforest._scenarios.illegal_actions import (
    IllegalActions,
    one_of_each_kind,
    with_illegal_actions,
)
from rainforest._scenarios.play import Playthrough
from rainforest._scenarios.plugin import Twin, ViewPoint, view_points
from rainforest.conformance._play import Cause, Finding, LiveGame, PlayResult, Script, play
from rainforest.conformance._protocol import Declaration
from rainforest.conformance._transport import Connection, ErrorKind, ProtocolError
from rainforest_spec.wording import Phrase, Seat

# The order in which two games are replayed. No short cycle, such as a count of games, follows it,
# and keys in random order follow it less than once in ten million times.
_REPLAYS = tuple(map(int, "011010011001011010010110"))
_MOVES_BEYOND_ONE_EACH = 4


class _GameFailed(Exception):
    """A game failed before its views could be compared. The argument is its `PlayResult`."""


def _differences(first: Json, second: Json, path: str = "view") -> Iterator[str]:
    """Yield a phrase for each place where two JSON views differ, counting `true` as unlike 1."""
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        for key in first:
            yield from _differences(first[key], second[key], f"{path}.{key}")
    elif isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        for index, pair in enumerate(zip(first, second, strict=True)):
            yield from _differences(*pair, f"{path}[{index}]")
    elif first != second or isinstance(first, bool) != isinstance(second, bool):
        yield f"{path} is {shown(first)} in one and {shown(second)} in the other"


def _key_order_differences(first: Json, second: Json, path: str = "view") -> Iterator[str]:
    """Yield a phrase for each object whose keys are ordered differently in two equal JSON views."""
    if isinstance(first, dict):
        if list(first) != list(second):
            orders = f"{shown(list(first))} in one and {shown(list(second))} in the other"
            yield f"the keys of {path} are always in the order {orders}"
        for key in first:
            yield from _key_order_differences(first[key], second[key], f"{path}.{key}")
    elif isinstance(first, list):
        for index, pair in enumerate(zip(first, second, strict=True)):
            yield from _key_order_differences(*pair, f"{path}[{index}]")


def _play_with_views(
    script: Script, engine: Connection, wanted: Collection[ViewPoint], illegal: IllegalActions
) -> tuple[PlayResult, dict[ViewPoint, Json]]:
    """Play a game on an engine, fetching players' views at `wanted`. Return the result and views.

    Play stops at the last view. `illegal` has the illegal actions that are mixed into `script`.
    """
    game, views, tried = LiveGame(script.up_to(0), engine), {}, 0
    for point in sorted(wanted):
        if (length := _actions_before(point.moment, illegal)) > tried:
            game.act(*script.actions[tried:length])
            tried = length
        views[point] = game.view(point.player)
    return game.result(), views


def _actions_before(moment: int, illegal: IllegalActions) -> int:
    """Return how many actions are sent before views are asked for after `moment` legal actions.

    The count includes the illegal actions that are tried up to and at that position.
    """
    return moment + sum(len(actions) for at, actions in illegal.items() if at <= moment)


class _TwinTest:
    """The views of one game, ready to be compared with the views of its twins."""

    def __init__(
        self,
        game: Playthrough,
        illegal: IllegalActions,
        engine: Connection,
        wanted: Collection[ViewPoint],
    ) -> None:
        self.plugin, self.illegal, self.engine = game.plugin, illegal, engine
        self.script = self._make_script(game.positions[0], game.actions)
        self.result, self.views = self._collect_views(self.script, wanted)
        self._has_fixed_key_order = True

    def _make_script(self, start: AnyGame, actions: Sequence[AnyAction]) -> Script:
        """Return a setup and actions for the engine, with this test's illegal actions mixed in."""
        return Script.of_game(self.plugin, start, with_illegal_actions(self.illegal, actions))

    def _collect_views(
        self, script: Script, wanted: Collection[ViewPoint]
    ) -> tuple[PlayResult, dict[ViewPoint, Json]]:
        """Play a game on the engine, and return the result and the players' views at `wanted`.

        Raise `_GameFailed` if the engine fails the game.
        """
        result, views = _play_with_views(script, self.engine, wanted, self.illegal)
        if not result.failure:
            return result, views
        # An earlier game may be the cause. So to blame the views, the game has to pass without
        # them even after itself, and then fail with them at the same step once more.
        if (
            not result.error
            and not any(play(result.up_to_failure, self.engine).failure for _ in range(2))
            and _play_with_views(script, self.engine, wanted, self.illegal)[0].progress
            == result.progress
        ):
            why = "The game goes right if no view is asked for, so giving a view changed something."
            result = result.with_finding(Cause.VIEW, why, result.failure.clauses[0])
        raise _GameFailed(result)

    def _replay_view(self, script: Script, point: ViewPoint) -> Json:
        """Replay a game on the engine, and return its view for the player and move in `point`."""
        return self._collect_views(script, {point})[1][point]

    def _key_order_leaks(self, twin: Script, point: ViewPoint, twin_view: Json) -> bool:
        """Return True if the order of a view's JSON keys reliably tells two games apart.

        `twin` is a copy of the game under test with one secret changed. Both are replayed several
        times, and each has to give the same text for the view at `point` every time.
        """
        games = [(self.script, json.dumps(self.views[point])), (twin, json.dumps(twin_view))]
        self._has_fixed_key_order = self._has_fixed_key_order and all(
            json.dumps(self._replay_view(script, point)) == text
            for script, text in (games[which] for which in _REPLAYS)
        )
        return self._has_fixed_key_order

    def _compare(self, twin: Twin) -> Iterator[tuple[ViewPoint, list[str]]]:
        """Play a twin, which is a copy of the game with one thing changed, and compare their views.

        Yield each compared position and player, with a list of how the two games' views differ.
        """
        script = self._make_script(twin.start, twin.actions)
        for point, view in self._collect_views(script, set(twin.compared))[1].items():
            own, found = self.views[point], list[str]()
            if json.dumps(own) != json.dumps(view):
                found = list(_differences(own, view))
                if twin.secret and not found:
                    reordered = list(_key_order_differences(own, view))
                    if reordered and self._key_order_leaks(script, point, view):
                        found = reordered
            yield point, found

    def applies(self, twin: Twin) -> bool:
        """Return False if `twin`, an altered copy of the game, tests what this engine never shows.

        Some things are optional in a player's view, and are tested only if the engine has them.
        """
        return not twin.only_if or all(found for _, found in self._compare(twin.only_if))

    def find_fault(self, twin: Twin) -> Finding | None:
        """Return a finding for the first view that leaks or omits what `twin` changes, or None.

        A twin is a copy of the game with something changed. If it changes several secrets, they are
        tried one at a time, so that the finding can name the one at fault.
        """
        for point, found in self._compare(twin):
            if bool(found) == twin.secret:
                parts = (self.find_fault(evolve(part, compared=[point])) for part in twin.parts())
                return next(filter(None, parts), None) or self._describe(twin, point, found)
        return None

    def _describe(self, twin: Twin, point: ViewPoint, found: list[str]) -> Finding:
        """Return the finding for a view that leaks a secret or leaves out something public.

        `twin` is the altered copy of the game that exposed the fault, and `found` lists how its
        view differs from the original's.
        """
        if twin.secret:
            template = "The view of {} gives away {}, which is hidden from that player."
            expected, instead = "the same in two games that differ only in that", some(found[:2])
        else:
            template = "The view of {} does not show {}, which is on show."
            expected, instead = "different in two games that differ in that", "the same"
        message = Phrase(template, Seat(point.player), twin.change)
        if self.illegal.get(point.moment):
            message = Phrase("{} The view was asked for after some refused actions.", message)
        tried = _actions_before(point.moment, self.illegal)
        log, step = self.script.up_to(tried).played(), tried - 1 if tried else None
        fault = failure(log, step, [twin.clause], message, Difference("views", expected, instead))
        # Twins prove nothing about an engine whose views differ even between equal games.
        error, again = None, self._replay_view(self.script, point)
        if difference := next(_differences(self.views[point], again), None):
            cause = "gave two views of one and the same game, though views must be deterministic"
            error = ProtocolError(ErrorKind.NONDETERMINISTIC, cause, (difference,))
        return Finding(evolve(fault, exceeds_rulings=twin.exceeds_rulings), Cause.VIEW, error)


def check_views(
    game: Playthrough,
    moments: Sequence[int],
    rng: Random,
    engine: Connection,
    declared: Declaration,
    after_refusals: bool = False,
) -> PlayResult:
    """Return the result of testing that an engine's views hide secrets and show what is public.

    The game is compared with twins, which are copies of it with one thing changed, at the position
    indexes in `moments`. With `after_refusals`, illegal actions are tried first, and only leaks are
    looked for.
    """
    every = game.plugin.twins(game.positions, moments, rng, declared.features)
    wanted_twins = (twin for twin in every if twin.secret or not after_refusals)
    twins = sorted(wanted_twins, key=lambda twin: max(twin.compared))
    illegal = one_of_each_kind(moments, game, rng) if after_refusals else {}
    everybody = view_points(moments, range(game.positions[0].players))
    conditions = [twin.only_if for twin in twins if twin.only_if]
    wanted = set(everybody).union(*(twin.compared for twin in (*twins, *conditions)))
    try:
        test = _TwinTest(game, illegal, engine, wanted)
        reached, finding = test.result.reached, None
        clauses = reached.clauses.copy()
        for twin in filter(test.applies, twins):
            if finding := test.find_fault(twin):
                break
            clauses.update(each.clause for each in (twin, *twin.parts()))
    except _GameFailed as failed:
        result: PlayResult = failed.args[0]
        return result
    result = evolve(test.result, finding=finding, reached=evolve(reached, clauses=clauses))
    return result if finding else result.with_checked(VIEWS, game.points_met(everybody))


def are_views_one_move_late(script: Script, engine: Connection) -> bool:
    """Return True if the engine's views show the game as it was before the last action.

    Such a view never depends on which action came last, but does depend on the action before it.
    The experiment plays the first few moves from the script's setup, and varies each in turn.
    """

    def views_of(game: AnyGame) -> list[Json]:
        players, moments = range(game.players), range(len(game.actions) + 1)
        moves = Script.of_game(script.plugin, start, game.actions)
        result, views = _play_with_views(moves, engine, view_points(moments, players), {})
        if result.failure:
            raise _GameFailed(result)
        return [
            [views[point] for point in view_points([moment], players)] for moment in moments[-2:]
        ]

    game = start = script.open().game
    catches_up = False
    try:
        for _ in range(start.players + _MOVES_BEYOND_ONE_EACH):
            first, *others = map(game.apply, game.legal_actions())
            branches = [each for each in (first, *others[:1], *others[1:][-1:]) if not each.is_over]
            views = [views_of(each.apply(each.legal_actions()[0])) for each in branches]
            if any(any(_differences(views[0][0], now)) for now, _ in views):
                return False
            catches_up |= any(any(_differences(views[0][1], later)) for _, later in views)
            if (game := first).is_over:
                break
    except _GameFailed:
        return False
    return catches_up
