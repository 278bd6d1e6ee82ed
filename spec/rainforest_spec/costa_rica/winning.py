"""Who wins

Points decide the game. There is one tie-break, and it can fail.
"""

from collections.abc import Sequence

from rainforest_spec.clause import Status, clause
from rainforest_spec.costa_rica.state import Counts, Setup
from rainforest_spec.costa_rica.two_colors import herd_sizes


@clause("costa-rica.winner.points", Status.STATED, "End of the Game")
def top_scorers(points: Sequence[int]) -> tuple[int, ...]:
    """The highest score wins."""
    return tuple(seat for seat, score in enumerate(points) if score == max(points))


@clause("costa-rica.winner.tie-break", Status.STATED, "End of the Game")
def tie_break(setup: Setup, counts: Sequence[Counts], tied: Sequence[int]) -> tuple[int, ...]:
    """Of the players who tie for the highest score, the one with most of a single species wins.

    Nobody else takes part, however many animals they have.
    """
    herds = {seat: largest_herd(herd_sizes(setup, counts, seat)) for seat in tied}
    return tuple(seat for seat, size in herds.items() if size == max(herds.values()))


@clause("costa-rica.winner.largest-herd", Status.DERIVED, "End of the Game")
def largest_herd(sizes: Sequence[int]) -> int:
    """Each tied player puts forward one number, their largest count of any species.

    The rulebook names no species, so it need not be the same one for everybody. It counts animals
    and not points, so animals past the score cap count. The second largest count plays no part,
    because the rulebook's next step is the shared win.
    """
    return max(sizes)


@clause("costa-rica.winner.shared", Status.STATED, "End of the Game")
def joint_winners(still_level: tuple[int, ...]) -> tuple[int, ...]:
    """Players whom the tie-break cannot part win together."""
    return still_level


def winners(setup: Setup, counts: Sequence[Counts], points: Sequence[int]) -> tuple[int, ...]:
    """Return the seats that win a game which ends with these animals and points."""
    return joint_winners(tie_break(setup, counts, top_scorers(points)))
