"""The names that a setup's `rulings` can hold."""

from rainforest._plugin import GamePlugin
from rainforest_site.pages.markup import table


def readings(plugin: GamePlugin) -> str:
    """A table of a game's rulings and their readings."""
    rows = (
        [
            f"[`{name}`](/{plugin.rules.name}/rulings.md#{name})",
            ", ".join(f"`{r}`" for r in ruling.readings),
        ]
        for name, ruling in plugin.rules.rulings.items()
    )
    return table(["Ruling", "Readings, the default first"], rows)
