"""Testing an engine that is written in Python, with no subprocess."""

import random
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

from rainforest._engine.arguments import whole
from rainforest._games import SUITE_PLUGINS
from rainforest._io.errors import BadInput
from rainforest._io.values import word
from rainforest._records.result import Summary
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._cases import all_cases
from rainforest.conformance._connection import InProcess
from rainforest.conformance._fuzz import Plan, run_fuzz
from rainforest.conformance._known_failures import matches
from rainforest.conformance._report import CaseResult, Report, report_of
from rainforest.conformance._server import Server
from rainforest.conformance._suite import require_matches, run_suite

if TYPE_CHECKING:
    from hypothesis.stateful import RuleBasedStateMachine

__all__ = [
    "CaseResult",
    "Report",
    "check_engine",
    "fuzz_engine",
    "reference_engine",
    "state_machine",
]

_SHRINK_SECONDS = 20


def _chosen(game: str | None) -> dict[str, SuitePlugin]:
    names = [word(game, SUITE_PLUGINS, "game")] if game else SUITE_PLUGINS
    return {name: SUITE_PLUGINS[name] for name in names}


def _connected(handle: Callable[[dict[str, Any]], Any]) -> InProcess:
    if not callable(handle):
        raise TypeError(f"expected a function from a request to its reply, not {handle!r}")
    return InProcess(handle)


def check_engine(
    engine: Callable[[dict[str, Any]], Any],
    *,
    game: str | None = None,
    run: Sequence[str] = (),
    skip: Sequence[str] = (),
) -> Report:
    """Run the suite of `rainforest test` on a function from a request to its reply.

    Args:
        engine: Takes a request of the protocol as a dict, and returns the reply as one.
        game: Test only this game.
        run: Run only the cases whose ids fit one of these glob patterns.
        skip: Skip the cases whose ids fit one of these.

    Raises:
        BadInput: If the game is unknown, or a pattern fits no case.
    """
    run, skip = ([globs] if isinstance(globs, str) else globs for globs in (run, skip))
    cases = all_cases(_chosen(game))
    require_matches(run, cases, "run")
    # One list of skips may serve the runs of both games.
    require_matches(skip, all_cases(SUITE_PLUGINS) if game and skip else cases, "skip")
    summary = Summary("test", "case")
    chosen = [case for case in cases if matches(case.id, run or ["*"])]
    return report_of(run_suite(_connected(engine), chosen, summary, skip=skip), summary)


def fuzz_engine(
    handle: Callable[[dict[str, Any]], Any],
    *,
    games: SupportsIndex = 200,
    seed: SupportsIndex | None = None,
    game: str | None = None,
) -> Report:
    """Play the random games of `rainforest fuzz`, and shrink what goes wrong. It writes no file.

    Args:
        handle: Takes a request of the protocol as a dict, and returns the reply as one.
        games: How many games to play in all.
        seed: Repeats a run. Without it, the report says which was picked.
        game: Play only this game.

    Raises:
        BadInput: If the game is unknown, or there are none to play.
    """
    if (count := whole("games", games)) < 1:
        raise BadInput(f"expected 1 or more, found {count}", place="games")
    chosen_seed = random.randrange(10**6) if seed is None else whole("seed", seed)
    plan = Plan(list(_chosen(game).values()), count, chosen_seed, {}, None, _SHRINK_SECONDS)
    summary = Summary("fuzz", "game")
    return report_of(run_fuzz(_connected(handle), plan, summary), summary)


def state_machine(
    handle: Callable[[dict[str, Any]], Any], game: str | None = None
) -> "type[RuleBasedStateMachine]":
    """A Hypothesis state machine that plays an engine beside the reference, to the end of a game.

    Give pytest its `TestCase`. It plays what the engine's `hello` declares, tries illegal actions
    too, and compares every state. A fault is an `AssertionError` that names the clause, on the
    shortest game that could be found.

    Args:
        handle: Takes a request of the protocol as a dict, and returns the reply as one.
        game: Play only this game.

    Raises:
        BadInput: If the game is unknown.
    """
    from rainforest.conformance._machine import machine_for  # Hypothesis is slow to load.

    return machine_for(_connected(handle), list(_chosen(game)), _SHRINK_SECONDS)


def reference_engine() -> Callable[[dict[str, Any]], dict[str, Any]]:
    """The reference as a function from a request to its reply. Each holds one game at a time."""
    return Server()
