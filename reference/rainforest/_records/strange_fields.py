"""Naming all of a record's own fields at once, when one of them has stopped its reading."""

import shlex
from collections.abc import Iterator, Mapping

from attrs import evolve

from rainforest._core.errors import BadInput, own_fields_in
from rainforest._core.kit import Kit
from rainforest._core.log import Options
from rainforest._core.own_fields import ignoring
from rainforest._core.values import Json, fields, shown
from rainforest._records.judge import judge
from rainforest._records.record import STEP_FIELDS, read_record
from rainforest_spec.wording import listed

_MOST_NAMED = 50


def _complaints(value: Json, games: Mapping[str, Kit], options: Options) -> Iterator[BadInput]:
    """What stops the record, and what would stop each step, since a failure may come first."""
    with ignoring(options.terms.ignored):
        record = read_record(value, games)
        result = judge(record, options)
        if result.error:
            yield result.error
        for step in record.steps:
            try:
                entries = fields(step, STEP_FIELDS)
                fields(entries.get("expect") or {}, frozenset(record.kit.logs.fields))
                if result.log:
                    result.log.read_action(entries.get("action"))
            except BadInput as error:
                yield error


def _all_named(
    error: BadInput, value: Json, games: Mapping[str, Kit], options: Options
) -> list[str]:
    names: set[str] = set()
    found = set(own_fields_in(error))
    while not found <= names and len(names) < _MOST_NAMED:
        names |= found
        terms = evolve(options.terms, ignored=options.terms.ignored | names)
        try:
            complaints = list(_complaints(value, games, evolve(options, terms=terms)))
        except BadInput as complaint:
            complaints = [complaint]
        found = {name for each in complaints for name in own_fields_in(each)}
    return sorted(names)[:_MOST_NAMED]


def name_own_fields(
    error: BadInput, value: Json, games: Mapping[str, Kit], options: Options
) -> None:
    """If the error is about a field that may be the log's own, add them all to its cause."""
    if names := _all_named(error, value, games, options):
        flags = shlex.join(word for name in names for word in ("--ignore-field", name))
        error.cause = (
            f"{error.cause.rstrip('.')}{'' if error.cause.endswith('?') else '.'} "
            f"If the log has {listed(map(shown, names))} for its own purposes, give {flags}, "
            'or list such names as "ignore_fields" in the --terms file.'
        )
