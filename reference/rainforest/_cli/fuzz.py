"""The command `fuzz` tests an engine on random games."""

from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from rainforest._checking.check import no_effect
from rainforest._cli import engine_options as engines
from rainforest._cli import options
from rainforest._cli.output import finish
from rainforest._engine.terms import Terms
from rainforest._io.tables import read_list
from rainforest.conformance._suite import run_fuzz


def fuzz(
    command: Annotated[list[str], engines.COMMAND],
    games: Annotated[int, typer.Option(min=1, help="How many games to play in all.")] = 200,
    seed: Annotated[
        int | None,
        typer.Option(help="Repeat the run that printed this seed. The default is a new seed."),
    ] = None,
    game: engines.GameOption = None,
    components: options.ComponentsOption = None,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="The folder in which failing games are saved.")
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
    """Test an engine on random games: rainforest fuzz [OPTIONS] -- CMD..."""
    plugins = list(engines.chosen_games(game).values())
    lists = options.components_in(map(read_list, components or ()), Terms())
    with engines.connected(command, timeout, wire_log, force, jobs) as (engine, how):
        how = evolve(how, fail_fast=fail_fast, shrink_seconds=shrink_time, folder=out)
        results, summary = run_fuzz(engine, plugins, how, games=games, seed=seed, components=lists)
    unused = [
        no_effect("--components", f"its list is for {name}, and no game of that was played")
        for name in lists
        if name not in summary.games or not summary.games[name].reached.clauses
    ]
    summary = evolve(summary, list_unreached=never_reached, notes=[*summary.notes, *unused])
    finish(results, summary, report)
