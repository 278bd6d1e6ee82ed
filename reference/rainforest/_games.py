"""This module lists the games. The tools get every game from here, and import none themselves."""

from typing import Any

from rainforest._plugin import GamePlugin
from rainforest.costa_rica._plugin import PLUGIN as COSTA_RICA
from rainforest.tropico._plugin import PLUGIN as TROPICO

_PLUGINS: list[GamePlugin[Any, Any]] = [COSTA_RICA, TROPICO]

GAMES: dict[str, GamePlugin] = {plugin.rules.name: plugin for plugin in _PLUGINS}
RECORD_PLUGINS = {name: plugin.records for name, plugin in GAMES.items()}
SUITE_PLUGINS = {name: plugin.suite for name, plugin in GAMES.items()}
RULINGS = {name: ruling for each in _PLUGINS for name, ruling in each.rules.rulings.items()}
