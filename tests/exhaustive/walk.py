"""A walk over every state that can be reached from a start, checking every step."""

import gc

from attrs import define

from rainforest.conformance._machine import run_invariants


def state_of(game):
    """The spec's own state. Reading millions of them from the public face would take too long."""
    return game._state


class DeadState(AssertionError):
    """The game is not over, and nobody can act."""


class EndlessGame(AssertionError):
    """A state can be reached from itself, by other means than the space allows."""


@define
class Counts:
    """What a walk met. `longest` counts the rounds or questions of the longest game."""

    states: int = 0
    ends: int = 0
    moves: int = 0
    longest: int = 0


def check_invariants(invariants, game, move, is_new_position):
    """Run the state machines' invariants on one position, and on the move that led to it."""
    invariants.game, invariants.state, invariants.move = game, state_of(game), move
    invariants.is_new_position, invariants.is_time_to_look_back = is_new_position, False
    invariants.from_the_deal = not move and not game.actions
    run_invariants(invariants)


def walk(space, check=check_invariants):
    """Visit every state of a space, depth first.

    A space has `invariants`, `start()`, `moves(game)`, `may_repeat(move)` and `key(game)`.
    Games with equal keys count as one state. Only a move that may repeat can lead back to an
    earlier state. The states are finite and none is stuck, so a game without such moves must end.
    """
    invariants, counts, rounds_left, path = space.invariants(), Counts(), {}, []

    def visit(game, entry):
        """Fill in a state's entry, which stays empty while the walk is below that state."""
        counts.states += 1
        counts.ends += game.is_over
        lengths = [0] if game.is_over else []
        for move in space.moves(game):
            counts.moves += 1
            path.append(move)
            fresh = []
            below = rounds_left.setdefault(space.key(move.next_game), fresh)
            check(invariants, move.next_game, move, below is fresh)
            if below is fresh:
                visit(move.next_game, below)
            if below:
                lengths.append(below[0] + move.settles)
            elif not (below is entry and space.may_repeat(move)):
                raise EndlessGame(f"{move.action} leads back to an earlier state")
            path.pop()
        if not lengths:
            raise DeadState("no action leads on from here")
        entry.append(max(lengths))

    start = space.start()
    check(invariants, start, None, True)
    gc.disable()  # Nothing is freed during a walk, so looking for garbage would only cost time.
    try:
        visit(start, first := rounds_left.setdefault(space.key(start), []))
    except AssertionError as error:
        actions = (path[-1].next_game if path else start).actions
        error.add_note(f"{space}, after: {'; '.join(map(str, actions))}")
        raise
    finally:
        gc.enable()
    counts.longest = first[0]
    return counts
