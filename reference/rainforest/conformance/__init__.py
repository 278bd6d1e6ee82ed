"""Test an engine against the rules: the Python API, and the code behind `test` and `fuzz`.

Call `check_engine`, `fuzz_engine` or `state_machine` with a function from a request to its reply.

The rules are in `rainforest_spec`. A *clause* is one rule, with an id. A *ruling* is a point that a
rulebook leaves open, and a *reading* is one way to decide it. A *vector* is a short game written by
hand for a clause, and a *scenario* is a longer game that bots play from a seed.

A wrong reply becomes a named clause in four steps, which `_suite._test` runs from the second on. A
played case is a `CaseRun`, and each later step returns a copy with more of it filled in:

1. **Cases.** `_cases` makes a `Case` of each vector and scenario. `_protocol` reads what the engine
   declares in `hello`.
2. **Results.** `_run` has `_play` play each case that the engine has declared enough for. `_play`
   sends the actions through `_transport` (`_process` for a command), and `_records.follow` compares
   each reply with the reference. The first difference ends the game. It becomes a `Failure` with a
   first list of clauses: the clause that forbids an accepted action, the clauses that allow a
   refused one, or, for a wrong state, the clauses that the game's `_diagnosis` reads from the wrong
   fields. A crash, a timeout or a malformed reply is a `ProtocolError`, and gets the clauses that
   were in play. `_views` finds leaks by playing two games that differ only in hidden facts. Each
   case ends in a `PlayResult`, whose `Finding` holds the failure.
3. **Findings.** `_diagnose` replays failures with one thing changed (a fresh engine, no refused
   actions, another reading), and returns better findings. Then `_weigh` lets all the failures vote,
   and puts the winning clause first in each finding that it explains.
4. **Report.** If the options ask for it, `_shrink` shortens the clearest failing games, three at
   most. `_report` makes an entry of each case, and `rainforest._reports` prints the entries.

`_recorded` makes cases of users' records, `_export` makes records of cases, `_known_failures` keeps
the user's list of expected failures, `_server` is the reference engine behind the protocol, and
`_machine` is the Hypothesis state machine.
"""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

from rainforest._engine.arguments import whole
from rainforest._games import GAMES
from rainforest._io.errors import BadInput
from rainforest._io.values import word
from rainforest.conformance._cases import all_cases, choose_cases, require_matches
from rainforest.conformance._report import CaseResult, Report, public_report
from rainforest.conformance._run import RunOptions
from rainforest.conformance._server import Server
from rainforest.conformance._suite import run_fuzz, run_suite
from rainforest.conformance._transport import InProcess

if TYPE_CHECKING:
    from rainforest.conformance._machine import EngineMachine

__all__ = [
    "CaseResult",
    "Report",
    "check_engine",
    "fuzz_engine",
    "reference_engine",
    "state_machine",
]

_SHRINK_SECONDS = 20


def _game_names(game: str | None) -> list[str]:
    """Return `game` in a list, or all games' names for None. Raise `BadInput` for a wrong name."""
    return [word(game, GAMES, "game")] if game else list(GAMES)


def check_engine(
    engine: Callable[[dict[str, Any]], Any],
    *,
    game: str | None = None,
    run: Sequence[str] = (),
    skip: Sequence[str] = (),
) -> Report:
    """Run the suite of `rainforest test` on a Python function, and return the report.

    Args:
        engine: Takes a request of the protocol as a dict, and returns the reply as a dict.
        game: Test only the game with this name.
        run: Run only the cases whose ids fit one of these glob patterns.
        skip: Skip the cases whose ids fit one of these glob patterns.

    Raises:
        BadInput: If the game is unknown, or a pattern fits no case.
    """
    run, skip = ([given] if isinstance(given, str) else list(given) for given in (run, skip))
    names, cases = _game_names(game), all_cases()
    require_matches(run, [case for case in cases if case.plugin.rules.name in names], "run")
    require_matches(skip, cases, "skip")  # One list of skips may serve the runs of both games.
    chosen = choose_cases(cases, names, run, skip)
    not_chosen = len(cases) - len(chosen)
    return public_report(*run_suite(InProcess(engine), chosen, RunOptions(), not_chosen))


def fuzz_engine(
    handle: Callable[[dict[str, Any]], Any],
    *,
    games: SupportsIndex = 200,
    seed: SupportsIndex | None = None,
    game: str | None = None,
) -> Report:
    """Play the random games of `rainforest fuzz` on a Python function, and return the report.

    Failing games are shrunk. No file is written.

    Args:
        handle: Takes a request of the protocol as a dict, and returns the reply as a dict.
        games: How many games to play in all.
        seed: The seed of an earlier run, to repeat it. The report gives the seed that was used.
        game: Play only the game with this name.

    Raises:
        BadInput: If the game is unknown, or `games` is less than 1.
    """
    if (count := whole("games", games)) < 1:
        raise BadInput(f"expected 1 or more, found {count}", place="games")
    seed = None if seed is None else whole("seed", seed)
    plugins = [GAMES[name] for name in _game_names(game)]
    engine, options = InProcess(handle), RunOptions(shrink_seconds=_SHRINK_SECONDS)
    return public_report(*run_fuzz(engine, plugins, options, games=count, seed=seed, components={}))


def state_machine(
    handle: Callable[[dict[str, Any]], Any], game: str | None = None
) -> "type[EngineMachine]":
    """Return a Hypothesis state machine that plays whole games on an engine and on the reference.

    Give its `TestCase` to pytest. The machine plays what the engine's `hello` declares, tries
    illegal actions, compares every state, and checks views if the engine has them. A fault raises
    an `AssertionError` that names the clause and shows the shortest game that could be found.

    You can subclass the machine. In your own rules and invariants, `self.game` is the reference's
    current game, and `self.play(action)` makes one move on both the engine and the reference. Your
    invariants run after every action.

    Args:
        handle: Takes a request of the protocol as a dict, and returns the reply as a dict.
        game: Play only the game with this name.

    Raises:
        BadInput: If the game is unknown.
    """
    from rainforest.conformance._machine import machine_for  # Hypothesis is slow to load.

    return machine_for(handle, game, _game_names(game), caller=sys._getframe(1))  # noqa: SLF001


def reference_engine() -> Callable[[dict[str, Any]], dict[str, Any]]:
    """Return a new reference engine, as a function from a request of the protocol to its reply."""
    return Server()
