"""`rainforest components`."""

from pathlib import Path
from typing import Annotated

import typer

from rainforest._cli.guarded import Guarded
from rainforest._cli.options import ForceOption, GameArgument, game_named, game_of_list
from rainforest._cli.output import print_lines
from rainforest._io.safe_output import new_file, plain
from rainforest._reports.text import counted

app = typer.Typer(help="Work with the tiles or cards of your own box.", no_args_is_help=True)


@app.command(cls=Guarded)
def export(
    game: GameArgument,
    destination: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="Standard output if left out.")
    ] = None,
    force: ForceOption = False,
) -> None:
    """Write our stand-in list as a CSV file to start from."""
    table = game_named(game).components.stand_in_csv()
    if destination is None or str(destination) == "-":
        print_lines(table.splitlines())
        return
    with new_file(destination, force) as stream:
        stream.write(table)
    print_lines([plain(f"Wrote {destination}.")])


@app.command(cls=Guarded)
def check(file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV or JSON.")]) -> None:
    """Check a list: errors for what the rules forbid, warnings for what is only unlikely."""
    plugin = game_of_list(file)
    review = plugin.components.review(file)
    findings = [("ERROR", fault) for fault in review.errors]
    findings += [("WARNING", fault) for fault in review.warnings]
    lines = [f"{plugin.rules.title}: {review.summary}"]
    lines += [f"{level} {fault.reason} ({fault.clause})" for level, fault in findings]
    totals = f"{counted(len(review.errors), 'error')}, {counted(len(review.warnings), 'warning')}."
    print_lines(map(plain, [*lines, totals]))
    raise typer.Exit(1 if review.errors else 0)
