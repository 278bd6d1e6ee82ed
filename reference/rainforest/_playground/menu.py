"""All that the page's forms offer, so that the page itself knows no rule."""

import inspect

from rainforest._core.kit import Kit
from rainforest._core.log import QUIRKS
from rainforest._core.telling import LARGEST_COUNT
from rainforest._core.values import Object
from rainforest._games import GAMES


def _game(kit: Kit) -> Object:
    return {
        "name": kit.name,
        "title": kit.title,
        "players": list(kit.engine.player_counts),
        "names": kit.voice.names,
        **kit.engine.variants,
        "bots": {name: inspect.getdoc(bot) for name, bot in kit.engine.bots.items()},
        "usual_bot": kit.table().usual_bot,
        "quirks": {name: QUIRKS[name] for name in kit.logs.quirks},
        "rulings": [
            {
                "name": name,
                "question": ruling.question,
                "readings": dict(ruling.readings),
                "scores": name in kit.table().rulings_that_score,
            }
            for name, ruling in kit.rulings.items()
        ],
    }


def menu() -> Object:
    """The games with their choices, and what a score pad asks for."""
    entries: Object = {"games": [_game(kit) for kit in GAMES.values()], "most": LARGEST_COUNT}
    for kit in GAMES.values():
        entries |= kit.table().menu
    return entries
