"""A walk over every state that can be reached from a start, checking every step."""

import gc

from attrs import define

from tests.machines.guards import Violation


def state_of(game):
    """The spec's own state. Reading millions of them from the public face would take too long."""
    return game._state


class DeadState(AssertionError):
    """The game is not over, and nobody can act."""


class EndlessGame(AssertionError):
    """A state can be reached from itself, by other means than the space allows."""


@define
class Tally:
    """What a walk met. `longest` counts the rounds or questions of the longest game."""

    states: int = 0
    ends: int = 0
    moves: int = 0
    longest: int = 0


def walk(space, checks=None):
    """Visit every state of a space, depth first.

    A space has `checks`, `start()`, `moves(game)`, `key(game)`, which is equal for games that count
    as one state, and `may_repeat(move)`. No other move may lead back to a state on the way to it.
    As the states are finite and none is dead, a game without such moves then has to end.
    """
    checks, tally, rounds_left, path = checks or space.checks, Tally(), {}, []

    def visit(game, entry):
        """Fill in a state's entry, which stays empty while the walk is below that state."""
        tally.states += 1
        tally.ends += game.is_over
        lengths = [0] if game.is_over else []
        for move in space.moves(game):
            tally.moves += 1
            path.append(move)
            fresh = []
            below = rounds_left.setdefault(space.key(move.next_game), fresh)
            checks.check_move(move, position=below is fresh)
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
    checks.check(game=(start, state_of(start)))
    gc.disable()  # Nothing is freed during a walk, so looking for garbage would only cost time.
    try:
        visit(start, first := rounds_left.setdefault(space.key(start), []))
    except (Violation, DeadState, EndlessGame) as error:
        actions = (path[-1].next_game if path else start).actions
        error.add_note(f"{space}, after: {'; '.join(map(str, actions))}")
        raise
    finally:
        gc.enable()
    tally.longest = first[0]
    return tally
