"""`rainforest vectors`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from rainforest._cli.options import ForceOption, RulingOption, readings
from rainforest._cli.output import print_lines, with_progress
from rainforest._io.errors import BadInput
from rainforest._io.safe_output import new_file, plain, refuse_to_overwrite
from rainforest._reports.text import counted
from rainforest.conformance._export import exported


def vectors(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Made if it is not there.")],
    ruling: RulingOption = None,
    force: ForceOption = False,
) -> None:
    """Export the test vectors, with every state filled in."""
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
