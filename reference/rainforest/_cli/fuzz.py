"""`rainforest fuzz`."""

import random
from pathlib import Path
from typing import Annotated

import typer

from rainforest._cli import engine_options as engines
from rainforest._cli import options
from rainforest._cli.output import finish, with_progress
from rainforest._records.check import no_effect
from rainforest._records.result import Summary
from rainforest.conformance._fuzz import Plan, run_fuzz


def fuzz(
    command: Annotated[list[str], engines.COMMAND],
    games: Annotated[int, typer.Option(min=1, help="How many games to play in all.")] = 200,
    seed: Annotated[
        int | None, typer.Option(help="Repeats a run. Without it, a new one is picked and printed.")
    ] = None,
    game: engines.GameOption = None,
    components: options.ComponentsOption = None,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where disagreements are saved.")
    ] = engines.FAILURES_FOLDER,
    shrink_time: engines.ShrinkTimeOption = 20,
    jobs: engines.JobsOption = 1,
    fail_fast: engines.FailFastOption = False,
    timeout: engines.TimeoutOption = None,
    wire_log: engines.WireOption = None,
    force: options.ForceOption = False,
    report: options.ReportOption = options.Format.TEXT,
    never_reached: options.NeverReachedOption = False,
) -> None:
    """Try an engine on random games, and shrink what goes wrong."""
    plugins = list(engines.chosen_games(game).values())
    chosen_seed = random.randrange(10**6) if seed is None else seed
    plan = Plan(
        plugins,
        games,
        chosen_seed,
        options.read_components(components),
        out,
        shrink_time,
        fail_fast,
    )
    summary = Summary("fuzz", "game", list_unreached=never_reached)
    with engines.started(command, timeout, wire_log, force) as engine:
        results = run_fuzz(
            engine,
            plan,
            summary,
            rerun=lambda path: engines.rerun_command(["--record", path], timeout, command),
            progress=lambda cases: with_progress(cases, "Fuzzing", len(cases)),
            jobs=engines.jobs(jobs, engine),
        )
    for name in plan.boxes:
        if name not in summary.games or not summary.games[name].reached.clauses:
            why = f"its list is for {name}, and no game of that was played"
            summary.notes.append(no_effect("--components", why))
    finish(results, summary, report)
