"""Opens a game in the playground: from a new deal, a snapshot, a record or a worked example."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from rainforest._checking.frames import frames_of
from rainforest._games import RECORD_PLUGINS
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, Object, each, get, integer, mapping, text, word
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import Log, Options
from rainforest._records.record import read_record
from rainforest._vectors import directed_vectors
from rainforest_site.playground.controller import Controller
from rainforest_site.playground.costa_rica import CostaRicaController
from rainforest_site.playground.tropico import TropicoController
from rainforest_spec.wording import listed

AnyController = Controller[Any, Any]

CONTROLLERS: dict[str, type[AnyController]] = {
    "costa-rica": CostaRicaController,
    "tropico": TropicoController,
}

PLAYGROUND_FIELD = "x_playground"
"""The field in which a saved file has the bots' `seed` and the stage of play, as `memory`."""

_BOT_NAME = re.compile(r"Bot \d")


def _random_seed() -> int:
    return Random().getrandbits(48)


def from_deal(
    game: str,
    names: Sequence[str],
    bots: Sequence[str],
    options: Mapping[str, Any],
    seed: int | None = None,
) -> AnyController:
    """Deal a new game, passing `options` to its `new_game`, and return its controller."""
    kind = CONTROLLERS[word(game, CONTROLLERS, "game")]
    seed = _random_seed() if seed is None else seed
    controller = kind(kind.plugin.rules.new_game(len(bots), seed=seed, **options), (), seed)
    controller.set_players(names, bots)
    return controller


def from_snapshot(snapshot: Json) -> AnyController:
    """Return a controller for a game from the browser's storage. Raise `BadInput` if damaged."""
    fields = mapping(snapshot)
    judged = judge(get(fields, "record", read_record, RECORD_PLUGINS), Options())
    if not judged.passed:
        raise judged.error or BadInput(f"its record {judged.verdict}")
    log, kind = _playable_log(judged), CONTROLLERS[judged.record.plugin.rules.name]
    controller = kind(log.start, log.game.actions, get(fields, "seed", integer))
    controller.set_players(log.terms.names, get(fields, "bots", each, text))
    controller.restore_stage(get(fields, "memory", mapping))
    return controller


def from_record(judged: Judgement, record: Object, frame: int | None = None) -> AnyController:
    """Return a controller for a record's game, at one `frame` of its replay or else at its end."""
    log, kind = _playable_log(judged), CONTROLLERS[judged.record.plugin.rules.name]
    frames = list(frames_of(judged))[: None if frame is None else max(frame, 0) + 1]
    game = [each.game for each in frames if each.game][-1]
    controller = kind(log.start, game.actions, _random_seed())
    names = log.terms.names or [""] * game.players
    controller.set_players(names, _bots_in(record, names, kind))
    if PLAYGROUND_FIELD in record and len(game.actions) == len(log.game.actions):
        get(record, PLAYGROUND_FIELD, _restore, controller)
    return controller


def from_example(id: str, frame: int) -> AnyController:
    """Return a controller for one of the site's examples, at one `frame` of its replay."""
    vectors = {vector.id: vector for vector in directed_vectors()}
    record = vectors[word(id, vectors, "example")].script({})
    return from_record(judge(read_record(record, RECORD_PLUGINS), Options()), record, frame)


def why_unplayable(judged: Judgement) -> str:
    """Return the reason why nobody can play on from a record, or "" if people can."""
    if not judged.log:
        return "no game begins in this record"
    if judged.log.unknown:
        return f"nobody can play on from this record, since it has {listed(judged.log.unknown)}"
    return ""


def _playable_log(judged: Judgement) -> Log[Any]:
    """Return a checked record's replayed game. Raise `BadInput` if play cannot resume from it."""
    why = why_unplayable(judged)
    if why or not judged.log:
        raise BadInput(why)
    return judged.log


def _bots_in(record: Object, names: Sequence[str], kind: type[AnyController]) -> list[str]:
    """Return, for each seat of a saved game, its bot's name, or "" for a person."""
    bots = record.get("x_bots")
    if isinstance(bots, list) and len(bots) == len(names):
        return [name if name in list(kind.plugin.rules.bots) else "" for name in bots]
    # The oldest saved files have no `x_bots`, and only a seat's name marks it as a bot.
    return [kind.default_bot if _BOT_NAME.fullmatch(name) else "" for name in names]


def _restore(saved: Json, controller: AnyController) -> None:
    """Set a controller's seed and stage of play from the extra data that the playground saved."""
    controller.seed = get(mapping(saved), "seed", integer)
    controller.restore_stage(get(mapping(saved), "memory", mapping))
