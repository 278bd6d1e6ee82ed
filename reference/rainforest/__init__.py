"""The reference engine for Costa Rica and Tropico.

Import a game, `from rainforest import costa_rica` or `tropico`, and call its `new_game`.
"""

from rainforest import _start_up  # noqa: F401 (it has to come first)

# isort: split
from rainforest import costa_rica, tropico
from rainforest._engine.game import Game
from rainforest._io.errors import BadInput, IllegalAction, IllegalSetup, RuleError
from rainforest_spec.clause import Event

__all__ = [
    "BadInput",
    "Event",
    "Game",
    "IllegalAction",
    "IllegalSetup",
    "RuleError",
    "costa_rica",
    "tropico",
]
