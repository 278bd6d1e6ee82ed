"""A real exchange with the reference engine, short enough to read."""

import json
from collections.abc import Iterator
from random import Random

from rainforest.conformance._connection import PROTOCOL

from rainforest._engine.game import refusal_of
from rainforest._io.values import Json, Object
from rainforest._plugin import GamePlugin
from rainforest.conformance._server import Server
from rainforest_site.pages.markup import blocks, box, fenced

_LONGEST_LIST = 5


def abridged(value: Json) -> str:
    """JSON on one line, with a long list cut after its first entry."""
    if isinstance(value, dict):
        entries = (f"{json.dumps(key)}: {abridged(entry)}" for key, entry in value.items())
        return f"{{{', '.join(entries)}}}"
    if not isinstance(value, list):
        return json.dumps(value)
    if len(value) > _LONGEST_LIST:
        return f"[{abridged(value[0])}, … {len(value) - 1} more]"
    return f"[{', '.join(map(abridged, value))}]"


def exchange(plugin: GamePlugin) -> Iterator[tuple[str, Object, Object]]:
    """Requests and their replies, each after a sentence on what it is for."""
    server, game = Server(), plugin.rules.new_game(2, seed=1)
    first = game.legal_actions()[0]
    after = game.apply(first)
    second = after.legal_actions()[0]
    illegal = next(a for _, a in plugin.suite.near_misses(after, Random(0)) if refusal_of(after, a))
    requests: dict[str, Object] = {
        "The runner asks what the engine can play.": {"cmd": "hello", "protocol": PROTOCOL},
        f"It starts a game of {plugin.rules.title}.": {
            "cmd": "new",
            "game": plugin.rules.name,
            "setup": game.to_record()["setup"],
        },
        "It sends a legal action.": {"cmd": "act", "action": plugin.rules.to_json(first)},
        "It sends an illegal one, which has to leave the state as it was.": {
            "cmd": "act",
            "action": plugin.rules.to_json(illegal),
        },
        "It sends the next legal action.": {"cmd": "act", "action": plugin.rules.to_json(second)},
        "It asks what player 0 is shown.": {"cmd": "view", "player": 0},
    }
    for purpose, request in requests.items():
        yield purpose, request, server(request)


def transcript(plugin: GamePlugin) -> str:
    """The exchange, with `>` before a request and `<` before its reply."""
    told = (
        blocks(purpose, fenced(f"> {abridged(request)}\n\n< {abridged(reply)}", "text"))
        for purpose, request, reply in exchange(plugin)
    )
    return box('class="transcript"', *told)
