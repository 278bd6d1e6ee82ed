"""The ways to a table: a new deal, a game that the page kept, or a step of any record."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from rainforest._games import GAMES, RECORD_PLUGINS
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, Object, each, get, integer, mapping, text, word
from rainforest._plugin import GamePlugin
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import Log, Options
from rainforest._records.record import read_record
from rainforest._records.story import story
from rainforest._vectors import directed_vectors
from rainforest_site.playground.games import TABLES
from rainforest_site.playground.table import Table
from rainforest_spec.wording import listed

_RELEASED_BOT_NAME = re.compile(r"Bot \d")


def _any_seed() -> int:
    return Random().getrandbits(48)


def dealt(
    game: str,
    names: Sequence[str],
    bots: Sequence[str],
    options: Mapping[str, Any],
    seed: int | None = None,
) -> Table[Any]:
    """A new game."""
    plugin = GAMES[word(game, GAMES, "game")]
    seed = _any_seed() if seed is None else seed
    table = TABLES[plugin.rules.name](
        plugin, plugin.rules.new_game(len(bots), seed=seed, **options), (), seed
    )
    table.seat(names, bots)
    return table


def snapshot(table: Table[Any]) -> Object:
    """What the page keeps of a game, and `resumed` takes."""
    return {
        "record": table.record(),
        "bots": table.bots,
        "seed": table.seed,
        "memory": table.memory(),
    }


def resumed(kept: Json) -> Table[Any]:
    """The game of a snapshot, which has been in a browser's storage and may be damaged."""
    entries = mapping(kept)
    judged = judge(get(entries, "record", read_record, RECORD_PLUGINS), Options())
    if not judged.passed:
        raise judged.error or BadInput(f"its record {judged.verdict}")
    plugin, log = GAMES[judged.record.plugin.rules.name], _playable(judged)
    table = TABLES[plugin.rules.name](
        plugin, log.start, log.game.actions, get(entries, "seed", integer)
    )
    table.seat(log.terms.names, get(entries, "bots", each, text))
    table.recall(get(entries, "memory", mapping))
    return table


def saved(table: Table[Any]) -> Object:
    """The record to save as a file. Other readers pass over its note of who the bots are."""
    return table.record() | {"x_bots": table.bots}


def why_unplayable(judged: Judgement) -> str:
    """What keeps people from playing on from a record, if anything does."""
    if not judged.log:
        return "no game begins in this record"
    if judged.log.unknown:
        return f"nobody can play on from this record, since it has {listed(judged.log.unknown)}"
    return ""


def _playable(judged: Judgement) -> Log[Any]:
    why = why_unplayable(judged)
    if why or not judged.log:
        raise BadInput(why)
    return judged.log


def _bots_of(plugin: GamePlugin, record: Object, names: Sequence[str]) -> list[str]:
    noted = record.get("x_bots")
    if isinstance(noted, list) and len(noted) == len(names):
        return [name if name in list(plugin.rules.bots) else "" for name in noted]
    # In the first release's files, only its name tells a bot from a person.
    usual = TABLES[plugin.rules.name].usual_bot
    return [usual if _RELEASED_BOT_NAME.fullmatch(name) else "" for name in names]


def played_on(judged: Judgement, record: Object, scene: int | None) -> Table[Any]:
    """A record's game at one of the scenes of its story, or else as far as it goes."""
    plugin, log = GAMES[judged.record.plugin.rules.name], _playable(judged)
    scenes = list(story(judged))[: None if scene is None else max(scene, 0) + 1]
    game = [each.game for each in scenes if each.game][-1]
    table = TABLES[plugin.rules.name](plugin, log.start, game.actions, _any_seed())
    names = log.terms.names or [""] * game.players
    table.seat(names, _bots_of(plugin, record, names))
    return table


def from_example(id: str, scene: int) -> Table[Any]:
    """The game of one of the site's examples, at one of its scenes."""
    vectors = {vector.id: vector for vector in directed_vectors()}
    record = vectors[word(id, vectors, "example")].script({})
    return played_on(judge(read_record(record, RECORD_PLUGINS), Options()), record, scene)
