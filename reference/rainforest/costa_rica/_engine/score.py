"""Scoring a pile of animals, for a game that was played on a table."""

from collections.abc import Mapping

from rainforest._core.arguments import as_parsed, mapped
from rainforest._core.errors import BadInput
from rainforest._core.values import fields, get, integer, word
from rainforest_spec.costa_rica import scoring
from rainforest_spec.costa_rica.tiles import SPECIES


class Score(int):
    """A number of points that knows how it was made up.

    Attributes:
        species: The points for each species.
        bonus: The points for full sets.
    """

    species: Mapping[str, int]
    bonus: int


def _count(value: object) -> int:
    if integer(value) < 0:
        raise BadInput(f"a count cannot be negative, but this is {value}")
    return integer(value)


def score(animals: Mapping[str, int], *, score_cap: str = scoring.SCORE_CAP.default) -> Score:
    """The points for one colour's animals, given as a count for each species that it has.

    Raises:
        BadInput: If a species or the reading is unknown, or a count is not 0 or more.
    """
    given = fields(
        as_parsed(mapped("animals", animals, "species to counts")), frozenset(SPECIES), "animal"
    )
    counts = {name: get(given, name, _count) if name in given else 0 for name in SPECIES}
    cap = word(score_cap, scoring.SCORE_CAP.readings, "reading")
    result = Score(scoring.pile_points(counts, cap))
    result.species = {
        name: scoring.species_points(scoring.animals_that_score(count, cap))
        for name, count in counts.items()
    }
    result.bonus = scoring.set_bonus(counts)
    return result
