"""This module turns users' records into cases, for `rainforest test --record`.

A record may hold more than the protocol allows us to send. Such a record is skipped, with a reason.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from heapq import merge

from attrs import evolve

from rainforest._checking.source import Entry
from rainforest._checking.verdict import unreadable
from rainforest._engine.game import AnyGame
from rainforest._games import GAMES, RECORD_PLUGINS
from rainforest._io.errors import BadInput, RuleError
from rainforest._io.values import folded, mapping
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import Log, Options
from rainforest._records.record import Record, read_record
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._cases import Case
from rainforest.conformance._play import PlayResult, Script, play
from rainforest.conformance._protocol import Declaration
from rainforest.conformance._transport import MAX_LINE, Connection


class _CannotBeSent(Exception):
    """A record conforms, but the protocol does not allow it. The text describes such records."""


def _with_legal_seating(
    record: Record, plugin: SuitePlugin
) -> tuple[Log[AnyGame], dict[str, object]]:
    """Start a record's game with its illegal player count or variant replaced by a legal one.

    Return that game's log, and the original `players` and variant settings. Raise `_CannotBeSent`
    if the setup is incomplete or has any other fault.
    """
    setup = {folded(name): value for name, value in mapping(record.setup).items()}
    players = len(given) if isinstance(given := setup["players"], list) else int(given)
    variants = {name: bool(setup.get(name)) for name in plugin.rules.variants}
    nearest = min(plugin.rules.player_counts, key=lambda count: abs(count - players))
    legal = setup | dict.fromkeys(variants, False) | {"players": nearest}
    with suppress(BadInput, RuleError):
        if not (log := plugin.records.open(legal, [], Options())).unknown:
            return log, {"players": players, **variants}
    raise _CannotBeSent("a refused setup that is incomplete, or has a fault besides its seating")


def _script_of(judged: Judgement, plugin: SuitePlugin) -> tuple[Script, Iterable[str]]:
    """Return a valid record's setup and actions, and the engine features needed to play them.

    Raise `_CannotBeSent` if the protocol cannot express the record.
    """
    if judged.record.position is not None:
        raise _CannotBeSent("a record that starts from a position and not from a deal")
    log, seating = (judged.log, {}) if judged.log else _with_legal_seating(judged.record, plugin)
    if log.unknown or log.inferred["changed answers"]:
        raise _CannotBeSent("a record with a partial deal or a changed answer")
    played = ((move.step, move.action) for move in log.moves)
    refused = ((step, action) for step, (action, _) in judged.refusals.items())
    actions = [action for _, action in merge(played, refused, key=lambda pair: pair[0])]
    if not all(plugin.is_well_formed(log.start, action) for action in actions):
        raise _CannotBeSent("a record with an action that is not well formed")
    script = Script.of_game(plugin, log.start, actions)
    if any(len(json.dumps(part)) > MAX_LINE - 100 for part in (script.setup, *script.actions)):
        raise _CannotBeSent("a record with a request of more than 1 MiB")
    return evolve(script, setup=script.setup | seating), plugin.features_needed(log.start)


def _play_script(script: Script, engine: Connection, _: Declaration) -> PlayResult:
    """Play a recorded game on an engine, and return whether and how the engine fails it."""
    return play(script, engine)


def _case_of(entry: Entry) -> Case:
    """Return the case that plays one record. Raise `BadInput` if the record does not conform."""
    judged = judge(read_record(entry.json(), RECORD_PLUGINS), Options())
    if judged.error:
        raise judged.error
    if judged.failure:
        raise BadInput("this record breaks a rule itself; `rainforest check` says which")
    plugin, title = GAMES[judged.record.plugin.rules.name], judged.record.title
    requires, skip = dict[str, object](), ""
    try:
        script, features = _script_of(judged, plugin)
        variants = {name: script.setup[name] for name in plugin.rules.variants}
        requires = {**script.setup["rulings"], **variants, **dict.fromkeys(features, True)}
    except _CannotBeSent as what:
        script, skip = Script(plugin, {}, ()), f"{what}, which the protocol cannot send"
    run, topic = partial(_play_script, script), f"{plugin.rules.name}.records"
    return Case(entry.id, plugin, title, run, requires=requires, topic=topic, skip=skip)


def recorded_cases(entries: Iterable[Entry]) -> list[Case]:
    """Return a case for each record. Raise `BadInput` at the first that does not conform."""
    cases = {}
    for entry in entries:
        try:
            cases[entry.id] = _case_of(entry)
        except BadInput as error:
            raise BadInput(unreadable(entry, error).message, place=entry.id) from None
    return list(cases.values())
