"""The two-colour variant

Two players who want a longer game can take two colours each. In our pictures Red also plays the
yellow explorers, and Blue the white ones.
"""

from collections.abc import Sequence
from functools import cache

from rainforest_spec.clause import Ruling, Status, clause
from rainforest_spec.costa_rica.state import Counts, Round, Setup, Take
from rainforest_spec.costa_rica.tiles import SPECIES

TWO_COLOR_TIEBREAK = Ruling(
    "two_color_tiebreak",
    "With two colours each, which animals count in the tie-break?",
    {
        "pooled": "For the tie-break, a player's two piles count as one.",
        "best_color": "For the tie-break, a player's two piles are counted apart, never added.",
    },
    "The tie-break asks about a player's animals, and the variant keeps the colours apart only for "
    "working out the points.",
)


@clause("costa-rica.two-colors.players", Status.STATED, "Two-player Variant")
def may_use_two_colors(players: int) -> bool:
    """The variant is for exactly two players."""
    return players == 2


@clause("costa-rica.two-colors.explorers", Status.STATED, "Two-player Variant")
def colors_each(two_colors: bool) -> int:
    """In the variant each player has two colours.

    Derived: Every colour joins every group, so a player starts with two explorers in each.
    """
    return 2 if two_colors else 1


@clause("costa-rica.two-colors.turns", Status.RULING, "Two-player Variant")
def owner(color: int, players: int) -> int:
    """The lead and the offers go by player, not by colour.

    You are asked once after each flip, and you stay in the game while either colour has an
    explorer. We rule so because the variant lets you pick the colour as you take, which would
    mean nothing if each colour had a turn of its own.
    """
    return color % players


@cache
@clause("costa-rica.two-colors.choice", Status.STATED, "Two-player Variant")
def ways_to_take(player: int, own_colors: tuple[int, ...]) -> tuple[Take, ...]:
    """A player who takes names either of their colours in the group, and only that one leaves.

    The whole haul goes on that colour's pile.
    """
    return tuple(Take(player, color) for color in own_colors)


@clause("costa-rica.two-colors.forced-choice", Status.DERIVED, "Two-player Variant")
def awaiting_color(current: Round, player: int) -> Round:
    """A player who is forced to take, with both colours in the group, still chooses the colour.

    The choice belongs to whoever ends an expedition, and a forced take ends one too. The game waits
    for it, even if there is no tile to keep, and passing is not possible. Nothing is moved or
    discarded until the colour is named.
    """
    return Round(current.group, current.path, current.tiles, waiting=(player,), forced=True)


@clause("costa-rica.two-colors.score", Status.STATED, "Two-player Variant")
def player_total(player: int, points: Sequence[int], players: int) -> int:
    """Each colour's pile is scored by itself, and a player adds up their two results.

    Derived: Animals in different piles never make a set together, or add up within a species.
    """
    return sum(score for color, score in enumerate(points) if owner(color, players) == player)


@clause("costa-rica.two-colors.tie-break", Status.RULING, "Two-player Variant", TWO_COLOR_TIEBREAK)
def herd_sizes(setup: Setup, counts: Sequence[Counts], player: int) -> list[int]:
    """The points are worked out for each pile by itself under either reading."""
    own = [pile for color, pile in enumerate(counts) if owner(color, setup.players) == player]
    if setup.rulings[TWO_COLOR_TIEBREAK.name] == "pooled":
        return [sum(pile[species] for pile in own) for species in SPECIES]
    return [pile[species] for pile in own for species in SPECIES]
