"""The end of the game

Every round uses up an explorer and at least one tile, so the game always comes to an end.
"""

from rainforest_spec.clause import Event, Status, clause
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.scoring import herds, runs_past_table, scores, set_bonus
from rainforest_spec.costa_rica.state import Cell, Group, Outcome, State, Table
from rainforest_spec.costa_rica.winning import top_scorers, winners


@clause("costa-rica.end.no-explorers", Status.STATED, "More on Explorers")
def no_explorers_left(groups: tuple[Group, ...]) -> bool:
    """The game ends when the last explorer of all has left the board.

    Until then, those who still have an explorer play on without the others.
    """
    return not groups


@clause("costa-rica.end.no-tiles", Status.STATED, "More on Explorers")
def no_tiles_left(face_down: frozenset[Cell]) -> bool:
    """The game ends when the last tile has left the board.

    Derived: Any group that remains has no tile beside it, and so is cut off in any case.
    """
    return not face_down


@clause("costa-rica.end.between-rounds", Status.DERIVED, "More on Explorers")
def reason_to_stop(groups: tuple[Group, ...], face_down: frozenset[Cell]) -> Event | None:
    """The game ends only when a round does.

    Tiles and explorers leave the board at no other time. The very last tile is still on the board
    after it is flipped, so it is offered like any other.
    """
    if no_tiles_left(face_down):
        return events.OutOfTiles()
    return events.OutOfExplorers() if no_explorers_left(groups) else None


@clause("costa-rica.end.count-up", Status.STATED, "End of the Game")
def finish(state: State, table: Table) -> Outcome:
    """When the game ends, the players count their points and find the winner."""
    setup = state.setup
    counts = herds(table.piles)
    points = scores(setup, counts)
    sets, past_table = any(map(set_bonus, counts)), any(map(runs_past_table, counts))
    scored = events.Scored(points, setup.two_colors, sets, past_table)
    won = events.Won(winners(setup, counts, points), top_scorers(points), setup.two_colors)
    final = Table((), table.piles, table.discarded, leader=None)
    return State(setup, state.face_down, final, round=None), (scored, won)


@clause("costa-rica.end.final", Status.DERIVED, "More on Explorers")
def is_over(state: State) -> bool:
    """Once the game is over nobody can act, since there is no leader and no round."""
    return state.table.leader is None


def final_winners(state: State) -> tuple[int, ...]:
    """Return the seats that won, or no seat while the game goes on."""
    if not is_over(state):
        return ()
    counts = herds(state.table.piles)
    return winners(state.setup, counts, scores(state.setup, counts))
