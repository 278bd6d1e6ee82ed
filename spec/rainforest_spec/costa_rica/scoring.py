"""Scoring

You score for each species by how many of it you have, and for each full set of all six species.
For example, 3 jaguars, 1 toucan and 5 monkeys make 6 + 1 + 15 = 22 points.
"""

from collections.abc import Sequence

from rainforest_spec.clause import Ruling, Status, clause
from rainforest_spec.costa_rica import sources
from rainforest_spec.costa_rica.state import Counts, Pile, Setup
from rainforest_spec.costa_rica.tiles import SPECIES
from rainforest_spec.costa_rica.two_colors import player_total

TABLE_ENDS_AT = 7

SCORE_CAP = Ruling(
    "score_cap",
    "What do more than seven animals of one species score?",
    {
        "seven": "Animals beyond the seventh of a species add no points.",
        "none": "A species has no cap: eight animals score 36, nine score 45, and so on.",
    },
    "Published descriptions of the game stop the table at seven. Our copy of the rulebook has lost "
    "the table, and a reader who had only its example would infer no cap, so that reading is kept, "
    "although it departs from the published game.",
)


@clause("costa-rica.score.animals", Status.DERIVED, "Scoring")
def herds(piles: Sequence[Pile]) -> list[Counts]:
    """Count the animals in your pile, not the tiles: a tile with a pair counts twice.

    The rulebook gives points for animals, and its example counts animals.
    """
    found = [[animal for tile in pile for animal in tile.animals] for pile in piles]
    return [{species: animals.count(species) for species in SPECIES} for animals in found]


@clause("costa-rica.score.species", Status.SOURCED, "Scoring", sources=(sources.SCORE_TABLE,))
def species_points(count: int) -> int:
    """Each species scores by itself: 1, 3, 6, 10, 15, 21 or 28 points for one to seven animals.

    Rare species score the same as common ones. The rulebook's example confirms the values for one,
    three and five.
    """
    return count * (count + 1) // 2


@clause("costa-rica.score.cap", Status.SOURCED, "Scoring", SCORE_CAP, (sources.SCORE_CAP,))
def animals_that_score(count: int, score_cap: str) -> int:
    """Seven animals of a species score 28 points under either reading."""
    return min(count, TABLE_ENDS_AT) if score_cap == "seven" else count


@clause("costa-rica.score.sets", Status.STATED, "Scoring")
def set_bonus(counts: Counts) -> int:
    """Every full set of the six species adds 20 points.

    Derived: You have as many sets as you have animals of your scarcest species. The bonus comes on
    top of the points for each species, so a set uses nothing up and the score cap does not limit
    the sets.
    """
    return 20 * min(counts[species] for species in SPECIES)


@clause("costa-rica.score.total", Status.STATED, "Scoring")
def pile_points(counts: Counts, score_cap: str) -> int:
    """A pile is worth the points of its six species plus its bonus for sets."""
    points = [species_points(animals_that_score(counts[name], score_cap)) for name in SPECIES]
    return sum(points) + set_bonus(counts)


def scores(setup: Setup, counts: Sequence[Counts]) -> tuple[int, ...]:
    """Return every seat's score, given the animals of every colour."""
    points = [pile_points(pile, setup.rulings[SCORE_CAP.name]) for pile in counts]
    return tuple(player_total(seat, points, setup.players) for seat in range(setup.players))


def runs_past_table(counts: Counts) -> bool:
    """Return True if a pile has more of a species than the score table lists."""
    return max(counts.values()) > TABLE_ENDS_AT
