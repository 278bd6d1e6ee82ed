"""All that the page's forms offer, so that the page itself knows no rule."""

import inspect

from rainforest._games import GAMES
from rainforest._io.values import Object
from rainforest._plugin import GamePlugin
from rainforest._records.log import QUIRKS
from rainforest_site.playground.games import TABLES
from rainforest_site.playground.telling import LARGEST_COUNT


def _game(plugin: GamePlugin) -> Object:
    return {
        "name": plugin.rules.name,
        "title": plugin.rules.title,
        "players": list(plugin.rules.player_counts),
        "names": plugin.formatter.names,
        **plugin.rules.variants,
        "bots": {name: inspect.getdoc(bot) for name, bot in plugin.rules.bots.items()},
        "usual_bot": TABLES[plugin.rules.name].usual_bot,
        "quirks": {name: QUIRKS[name] for name in plugin.records.quirks},
        "rulings": [
            {
                "name": name,
                "question": ruling.question,
                "readings": dict(ruling.readings),
                "scores": name in TABLES[plugin.rules.name].rulings_that_score,
            }
            for name, ruling in plugin.rules.rulings.items()
        ],
    }


def menu() -> Object:
    """The games with their choices, and what a score pad asks for."""
    entries: Object = {"games": [_game(plugin) for plugin in GAMES.values()], "most": LARGEST_COUNT}
    for plugin in GAMES.values():
        entries |= TABLES[plugin.rules.name].menu
    return entries
