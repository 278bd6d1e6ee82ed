"""The commands `vectors` and `components` write our data to files, and check lists."""

import json
from pathlib import Path
from typing import Annotated

import typer

from rainforest._cli.guards import Guarded
from rainforest._cli.options import (
    ForceOption,
    GameArgument,
    RulingOption,
    TermsOption,
    game_named,
    read_terms,
    readings,
    review_list,
)
from rainforest._cli.output import print_lines, with_progress
from rainforest._io.errors import BadInput
from rainforest._io.safe_output import new_file, plain, refuse_to_overwrite
from rainforest._io.tables import read_list
from rainforest._reports.text import counted
from rainforest.conformance._export import exported

components = typer.Typer(
    help="Make and check a list of the tiles or cards in your own box.", no_args_is_help=True
)


@components.command(cls=Guarded)
def export(
    game: GameArgument,
    destination: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="The file to write. The default is standard output."),
    ] = None,
    force: ForceOption = False,
) -> None:
    """Write our made-up list as a CSV file, for you to edit."""
    table = game_named(game).components.stand_in_csv()
    if destination is None or str(destination) == "-":
        print_lines(table.splitlines())
        return
    with new_file(destination, force) as stream:
        stream.write(table)
    print_lines([plain(f"Wrote {destination}.")])


@components.command(cls=Guarded)
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The list, as CSV or JSON.")],
    terms: TermsOption = None,
) -> None:
    """Check a list against the rules, and warn of anything that is only unlikely."""
    plugin, review = review_list(read_list(file), read_terms(terms))
    findings = [("ERROR", fault) for fault in review.errors]
    findings += [("WARNING", fault) for fault in review.warnings]
    lines = [f"{plugin.rules.title}: {review.summary}"]
    lines += [f"{level} {fault.reason} ({fault.clause})" for level, fault in findings]
    totals = f"{counted(len(review.errors), 'error')}, {counted(len(review.warnings), 'warning')}."
    print_lines(map(plain, [*lines, totals]))
    raise typer.Exit(1 if review.errors else 0)


def vectors(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="FOLDER", help="The folder to write to, which is created if needed."
        ),
    ],
    ruling: RulingOption = None,
    force: ForceOption = False,
) -> None:
    """Write the test vectors as JSON files, with the expected state at every step."""
    files = {folder / f"{id}.json": make for id, make in exported(readings(ruling)).items()}
    for path in files:
        refuse_to_overwrite(path, force)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot be made a folder: {error.strerror}", place=str(folder)) from None
    for path, make in with_progress(files.items(), "Exporting", len(files)):
        with new_file(path, force) as stream:
            stream.write(json.dumps(make()) + "\n")
    print_lines([plain(f"Wrote {counted(len(files), 'vector')} to {folder}.")])
