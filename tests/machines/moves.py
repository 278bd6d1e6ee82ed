"""An action with the positions on either side of it, as invariants are given it."""

from rainforest import IllegalAction
from rainforest.costa_rica import Reveal


class Move:
    """`before` and `after` are the states of `game` and `next_game`, as `state_of` reads them."""

    def __init__(self, game, action, state_of):
        self.game, self.action, self.next_game = game, action, game.apply(action)
        self.before, self.after = state_of(game), state_of(self.next_game)
        self.setup = self.before.setup


class CostaRicaMove(Move):
    """It adds the round's `group`, `path` and `tiles`, with the tile of this action if any."""

    def __init__(self, game, action, state_of):
        super().__init__(game, action, state_of)
        current = self.before.round
        self.path = current.path if current else ()
        if isinstance(action, Reveal):
            self.path += (action.at,)
        number = current.group.number if current else action.group
        self.group = next(group for group in self.before.table.groups if group.number == number)
        self.tiles = [self.setup.tiles[cell] for cell in self.path]
        self.threats = [tile for tile in self.tiles if tile.threat]
        self.settles = self.after.round is None


class TropicoMove(Move):
    """It adds the `answers` given to the open question, by seat, with that of this action."""

    def __init__(self, game, action, state_of):
        super().__init__(game, action, state_of)
        self.answers = {seat: said for seat, said in enumerate(self.before.answers) if said}
        self.answers[action.player] = action.answer
        self.settles = self.before.waiting == (action.player,)
        self.agreed = len(set(self.answers.values())) == 1


def refusing_clause(game, action):
    """The id of the clause by which the engine refuses this action, or None if it does not."""
    try:
        game.apply(action)
    except IllegalAction as refusal:
        return refusal.clause
    return None
