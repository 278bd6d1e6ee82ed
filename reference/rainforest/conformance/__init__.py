"""Testing an engine that is written in Python, with no subprocess."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import field, frozen

from rainforest._core.values import word
from rainforest._games import GAMES
from rainforest._records.result import Summary
from rainforest._reports.text import text_report
from rainforest.conformance._cases import all_cases
from rainforest.conformance._connection import InProcess
from rainforest.conformance._suite import matches, require_matches, run_suite

__all__ = ["Report", "check_engine"]


@frozen
class Report:
    """The outcome of `check_engine`. Its `str` is the report that `rainforest test` prints.

    Attributes:
        ok: Whether something was checked, and all of it conforms.
        failed: The ids of the cases that broke a rule or ended in an error.
    """

    ok: bool
    failed: tuple[str, ...] = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text

    def __bool__(self) -> bool:
        return self.ok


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
    names = [word(game, GAMES, "game")] if game else GAMES
    cases = all_cases({name: GAMES[name] for name in names})
    require_matches(run, cases, "run")
    summary = Summary("test", "case")
    chosen = [case for case in cases if matches(case.id, run or ["*"])]
    results = run_suite(InProcess(engine), chosen, summary, skip=skip)
    failed = tuple(result.id for result in results if result.status in ("fail", "error"))
    return Report(summary.exit_status == 0, failed, "\n".join(text_report(results, summary)))
