"""Users' records as cases, for `rainforest test --record`."""

from collections.abc import Iterable, Iterator
from heapq import merge
from typing import NamedTuple

from rainforest._games import RECORD_PLUGINS, SUITE_PLUGINS
from rainforest._io.errors import BadInput
from rainforest._records.judge import judge
from rainforest._records.log import Options
from rainforest._records.record import read_record
from rainforest._records.source import Entry
from rainforest._records.verdict import unreadable
from rainforest.conformance._cases import Case, case_of_script
from rainforest.conformance._trial import Script


class Recorded(NamedTuple):
    """A record's game."""

    id: str
    title: str
    script: Script


def _recorded(entry: Entry) -> Recorded:
    result = judge(read_record(entry.json(), RECORD_PLUGINS), Options())
    log, plugin = result.log, SUITE_PLUGINS[result.record.plugin.rules.name]
    if result.error:
        raise result.error
    if result.failure:
        raise BadInput("this record breaks a rule itself; `rainforest check` says which")
    if result.record.position is not None:
        raise BadInput("an engine cannot be sent a position; the protocol starts from a deal")
    if not log:
        return Recorded(entry.id, result.record.title, Script(plugin, result.record.setup, ()))
    if log.unknown or log.inferred["changed answers"]:
        raise BadInput("an engine cannot be sent a record with a partial deal or a changed answer")
    played = ((move.step, move.action) for move in log.moves)
    refused = ((step, action) for step, (action, _) in result.refusals.items())
    actions = (action for _, action in merge(played, refused, key=lambda pair: pair[0]))
    return Recorded(entry.id, result.record.title, Script.of_game(plugin, log.start, actions))


def recorded(entries: Iterable[Entry]) -> Iterator[Recorded]:
    """The game of each record. It raises `BadInput` at one that cannot be sent to an engine."""
    for entry in entries:
        try:
            yield _recorded(entry)
        except BadInput as error:
            raise BadInput(unreadable(entry, error).message, place=entry.id) from None


def cases_of(games: Iterable[Recorded]) -> list[Case]:
    """A case for each game."""
    return [case_of_script(*game) for game in games]
