"""This module lists the games. The tools get every game from here, and import none themselves."""

import copyreg
from typing import Any

from rainforest._io.values import word
from rainforest._plugin import GamePlugin
from rainforest.costa_rica._plugin import PLUGIN as COSTA_RICA
from rainforest.tropico._plugin import PLUGIN as TROPICO

_PLUGINS: list[GamePlugin[Any, Any]] = [COSTA_RICA, TROPICO]

GAMES: dict[str, GamePlugin] = {plugin.rules.name: plugin for plugin in _PLUGINS}
RECORD_PLUGINS = {name: plugin.records for name, plugin in GAMES.items()}
RULINGS = {name: ruling for each in _PLUGINS for name, ruling in each.rules.rulings.items()}


def plugin_named(name: str) -> GamePlugin:
    """Return the plugin of the game with this name. Raise `BadInput` if there is no such game."""
    return GAMES[word(name, GAMES, "game")]


# A worker process is sent a plugin as just its name.
copyreg.pickle(GamePlugin, lambda plugin: (plugin_named, (plugin.rules.name,)))
