"""The table from a game's name to the game."""

from rainforest._core.kit import Kit
from rainforest.costa_rica._kit import KIT as COSTA_RICA
from rainforest.tropico._kit import KIT as TROPICO

GAMES: dict[str, Kit] = {kit.name: kit for kit in (COSTA_RICA, TROPICO)}
RULINGS = {name: ruling for kit in GAMES.values() for name, ruling in kit.rulings.items()}


def games() -> dict[str, Kit]:
    """The table, for a worker process to fetch for itself."""
    return GAMES
