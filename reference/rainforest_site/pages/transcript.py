"""Records a short exchange of requests and replies with the reference engine."""

import json
from collections.abc import Iterator

from rainforest._io.values import Json, Object
from rainforest.conformance._server import Server
from rainforest.conformance._transport import PROTOCOL
from rainforest_site.pages.game import GamePages
from rainforest_site.pages.markup import blocks, box, fenced

_LONGEST_LIST = 5


def abridged(value: Json) -> str:
    """Return JSON on one line, with each long list cut after its first entry."""
    if isinstance(value, dict):
        entries = (f"{json.dumps(key)}: {abridged(entry)}" for key, entry in value.items())
        return f"{{{', '.join(entries)}}}"
    if not isinstance(value, list):
        return json.dumps(value)
    if len(value) > _LONGEST_LIST:
        return f"[{abridged(value[0])}, … {len(value) - 1} more]"
    return f"[{', '.join(map(abridged, value))}]"


def exchange(pages: GamePages) -> Iterator[tuple[str, Object, Object]]:
    """Yield a sample conversation with the reference engine, as (purpose, request, reply)."""
    server, game = Server(), pages.rules.new_game(2, seed=1)
    first = game.legal_actions()[0]
    after = game.apply(first)
    second = after.legal_actions()[0]
    requests: dict[str, Object] = {
        "The runner asks what the engine can play.": {"cmd": "hello", "protocol": PROTOCOL},
        f"It starts a game of {pages.rules.title}.": {
            "cmd": "new",
            "game": pages.rules.name,
            "setup": game.to_record()["setup"],
        },
        "It sends a legal action.": {"cmd": "act", "action": pages.rules.to_json(first)},
        "It sends an illegal one, which has to leave the state as it was.": {
            "cmd": "act",
            "action": pages.illegal_action,
        },
        "It sends the next legal action.": {"cmd": "act", "action": pages.rules.to_json(second)},
        "It asks what player 0 is shown.": {"cmd": "view", "player": 0},
    }
    for purpose, request in requests.items():
        yield purpose, request, server(request)


def transcript(pages: GamePages) -> str:
    """Return Markdown of a sample talk with an engine: `>` marks requests, and `<` replies."""
    steps = (
        blocks(purpose, fenced(f"> {abridged(request)}\n\n< {abridged(reply)}", "text"))
        for purpose, request, reply in exchange(pages)
    )
    return box('class="transcript"', *steps)
