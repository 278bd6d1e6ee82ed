"""Noticing the options for reading logs that no record had a use for."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Literal

from rainforest._core.coordinates import Grid
from rainforest._core.decoding import repaired
from rainforest._core.errors import BadInput
from rainforest._core.log import Options
from rainforest._core.values import folded, mapping, shown
from rainforest._records.judge import Judgement
from rainforest_spec.wording import listed

Use = tuple[Literal["components", "ruling", "quirk", "cells", "text"], str]
"""A kind of option, and which one of that kind."""


def no_effect(option: str, why: str) -> str:
    """The sentence for an option that changed nothing."""
    return f"{option} had no effect: {why}."


def _strings_in(text: str) -> set[str]:
    """All the strings of a JSON text, folded, along with what lies between them."""
    pieces = set(text.split('"'))
    for piece in [each for each in pieces if "\\" in each]:
        with suppress(ValueError):
            pieces.add(json.loads(f'"{piece}"'))
    return set(map(folded, pieces))


def _declared_rulings(judgement: Judgement) -> set[str]:
    with suppress(BadInput):
        for name, value in mapping(judgement.record.setup).items():
            if folded(name) == "rulings":
                return {folded(ruling) for ruling, reading in mapping(value).items() if reading}
    return set()


def uses(judgement: Judgement, text: str, options: Options) -> Iterator[Use]:
    """The options that may have borne on a record."""
    record, kit, log = judgement.record, judgement.record.kit, judgement.log
    yield "components", kit.name
    if kit.logs.grid_clause:  # Only a game with a board has one.
        yield "cells", ""
    for name in options.rulings.keys() & kit.rulings.keys():
        if name not in _declared_rulings(judgement):
            yield "ruling", name
    if not judgement.passed or (log and log.inferred):
        for name in options.quirks.intersection(kit.logs.quirks) - record.quirks:
            yield "quirk", name
    if named := options.terms.words.keys() | options.terms.ignored:
        yield from (("text", each) for each in named & _strings_in(repaired(text)))


def _unused(options: Options, used: Collection[Use]) -> Iterator[tuple[str, str]]:
    for game in options.components:
        if ("components", game) not in used:
            yield "--components", f"its list is for {game}, and no record is of that game"
    for name in options.rulings:
        if ("ruling", name) not in used:
            yield f"--ruling {name}", "each record declares its own reading, or is of another game"
    for name in sorted(options.quirks):
        if ("quirk", name) not in used:
            yield f"--quirk {name}", "no record needed it"
    terms = options.terms
    if terms.cells != Grid() and ("cells", "") not in used:
        yield "--coordinates, --center or a map of cells", "no record is of a game with a board"
    for flag, names in (("--word", terms.words), ("--ignore-field", terms.ignored)):
        if absent := [shown(name) for name in sorted(names) if ("text", name) not in used]:
            yield f"{flag} (or its entry in --terms)", f"no record has {listed(absent, 'or')}"


def unused(options: Options, used: Collection[Use]) -> list[str]:
    """A sentence for each option that bore on no record."""
    return [no_effect(option, why) for option, why in _unused(options, used)]
