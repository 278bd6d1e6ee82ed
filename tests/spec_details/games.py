"""Short games for these tests, in the notation of the vectors."""

from rainforest._vectors import Vector


def after(game, lines, players=2, first=0, **requires):
    """The game at the end of these lines."""
    return Vector("test", "", game, (), requires, players, first, lines).compiled({}).games[-1]


def event_texts(game):
    """Return the sentences of the last action's events."""
    return [str(event) for event in game.events]
