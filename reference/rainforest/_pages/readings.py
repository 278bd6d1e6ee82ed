"""The names that a setup's `rulings` can hold."""

from rainforest._core.kit import Kit
from rainforest._core.markup import table


def readings(kit: Kit) -> str:
    """A table of a game's rulings and their readings."""
    rows = (
        [f"[`{name}`](/{kit.name}/rulings.md#{name})", ", ".join(f"`{r}`" for r in ruling.readings)]
        for name, ruling in kit.rulings.items()
    )
    return table(["Ruling", "Readings, the default first"], rows)
