"""Turning users' records into cases, for `rainforest test --record`.

A record may hold more than the protocol allows us to send. Such a record is skipped, with a reason.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from heapq import merge

from attrs import Factory, evolve, frozen

from rainforest._engine.game import AnyGame
from rainforest._games import RECORD_PLUGINS, SUITE_PLUGINS
from rainforest._io.errors import BadInput, RuleError
from rainforest._io.values import folded, mapping
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import Log, Options
from rainforest._records.record import Record, read_record
from rainforest._records.source import Entry
from rainforest._records.verdict import unreadable
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._cases import Case
from rainforest.conformance._play import Script, play
from rainforest.conformance._transport import MAX_LINE


@frozen
class RecordedGame:
    """The game in one record, with what an engine must declare for it or why it cannot be sent."""

    id: str
    title: str
    script: Script
    requires: dict[str, object] = Factory(dict)
    skip: str = ""


class _CannotBeSent(Exception):
    """A record conforms, but the protocol does not allow it. The text describes such records."""


def _with_legal_seating(
    record: Record, plugin: SuitePlugin
) -> tuple[Log[AnyGame], dict[str, object]]:
    """Start a refused setup with a legal seating, and return that game and the refused seating.

    A wrong number of players for the game or its variant is the only fault that a setup may have
    when it is sent, and the setup has to be complete.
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
    """Return the script of a record that conforms, and the features that it needs of an engine."""
    if judged.record.position is not None:
        raise _CannotBeSent("a record that starts from a position and not from a deal")
    log, seating = (judged.log, {}) if judged.log else _with_legal_seating(judged.record, plugin)
    if log.unknown or log.inferred["changed answers"]:
        raise _CannotBeSent("a record with a partial deal or a changed answer")
    played = ((move.step, move.action) for move in log.moves)
    refused = ((step, action) for step, (action, _) in judged.refusals.items() if action)
    actions = [action for _, action in merge(played, refused, key=lambda pair: pair[0])]
    if not all(plugin.is_well_formed(log.start, action) for action in actions):
        raise _CannotBeSent("a record with an action that is not well formed")
    script = Script.of_game(plugin, log.start, actions)
    if any(len(json.dumps(part)) > MAX_LINE - 100 for part in (script.setup, *script.actions)):
        raise _CannotBeSent("a record with a request of more than 1 MiB")
    return evolve(script, setup=script.setup | seating), plugin.features_needed(log.start)


def _read_game(entry: Entry) -> RecordedGame:
    """Return the game in one record. Raise `BadInput` if the record does not conform."""
    judged = judge(read_record(entry.json(), RECORD_PLUGINS), Options())
    if judged.error:
        raise judged.error
    if judged.failure:
        raise BadInput("this record breaks a rule itself; `rainforest check` says which")
    plugin, title = SUITE_PLUGINS[judged.record.plugin.rules.name], judged.record.title
    try:
        script, features = _script_of(judged, plugin)
    except _CannotBeSent as what:
        reason = f"{what}, which the protocol cannot send"
        return RecordedGame(entry.id, title, Script(plugin, {}, ()), skip=reason)
    variants = {name: script.setup[name] for name in plugin.rules.variants}
    requires = {**script.setup["rulings"], **variants, **dict.fromkeys(features, True)}
    return RecordedGame(entry.id, title, script, requires)


def read_games(entries: Iterable[Entry]) -> list[RecordedGame]:
    """Return the game in each record. Raise `BadInput` at the first that does not conform."""
    games = {}
    for entry in entries:
        try:
            games[entry.id] = _read_game(entry)
        except BadInput as error:
            raise BadInput(unreadable(entry, error).message, place=entry.id) from None
    return list(games.values())


def _case_of(game: RecordedGame) -> Case:
    """Return the case that plays one recorded game."""
    script, topic = game.script, f"{game.script.plugin.rules.name}.records"
    return Case(
        game.id,
        script.plugin,
        game.title,
        lambda engine, _: play(script, engine),
        requires=game.requires,
        topic=topic,
    )


def recorded_cases(games: Sequence[RecordedGame]) -> list[Case]:
    """Return a case for each recorded game."""
    return list(map(_case_of, games))
