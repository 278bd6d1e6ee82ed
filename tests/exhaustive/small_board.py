"""Costa Rica on a board of seven tiles: a centre, and a corner for each group."""

from attrs import frozen

from rainforest._engine.rulings import in_force
from rainforest.costa_rica import Game, Reveal, Take, Tile
from rainforest_spec.costa_rica import RULINGS, refusals, setup
from rainforest_spec.costa_rica.state import Setup
from tests.exhaustive.walk import state_of
from tests.machines.machines import CostaRicaInvariants
from tests.machines.moves import CostaRicaMove
from tests.machines.slow_costa_rica import CORNERS, HOMES

TERRAIN = {species: terrain for terrain, pair in HOMES.items() for species in pair}
SPACES = [((0, 0), "none"), *(((q, r), (2 * q, 2 * r)) for q, r in CORNERS)]
"""Each cell, with the space outside it where a group starts."""

# The centre, then the corners in order. An exclamation mark is a threat.
DEALS = {
    "no threats": "frog+frog " * 7,
    "all threats": "frog+frog! " * 7,
    "six species": "toucan+jaguar " + "basilisk+frog! monkey+beetle " * 3,
}


def _tile(text):
    animals = tuple(text.rstrip("!").split("+"))
    return Tile(TERRAIN[animals[0]], animals, threat=text.endswith("!"))


def shape(state):
    """A position, but for turning or mirroring, the groups' numbers, and the order of a pile."""
    table, current, tiles = state.table, state.round, state.setup.tiles
    path = current.path if current else ()
    explorers = {group.at: group.explorers for group in table.groups}
    exploring = current and current.group.at
    centre, *ring = [
        (
            _fronts([tiles[cell]] if cell in state.face_down or cell in path else []),
            path.index(cell) if cell in path else -1,
            (explorers.get(cell, ()), cell == exploring),
            (explorers.get(outside, ()), outside == exploring),
        )
        for cell, outside in SPACES
    ]
    turned = min(way[start:] + way[:start] for way in (ring, ring[::-1]) for start in range(6))
    offer = current and (current.waiting, current.forced)
    return centre, *turned, *map(_fronts, [*table.piles, table.discarded]), table.leader, offer


def _fronts(tiles):
    return tuple(sorted([(tile.animals, tile.threat) for tile in tiles])) if tiles else ()


@frozen
class SmallBoard:
    """Every position of one deal.

    Unless `exact`, positions of the same `shape` count as one. A quick walk starts after some
    `opening` rounds, in each of which the leader takes a corner.
    """

    deal: str
    dead_end: str = "leader_takes"
    players: int = 2
    two_colors: bool = False
    exact: bool = False
    opening: int = 0

    invariants = CostaRicaInvariants

    def start(self):
        tiles = dict(zip([(0, 0), *CORNERS], map(_tile, DEALS[self.deal].split()), strict=True))
        rulings = in_force({"dead_end": self.dead_end}, RULINGS)
        chosen = Setup(self.players, 0, self.two_colors, rulings, tiles, radius=1)
        assert refusals.seating_refusal(chosen) is None
        assert refusals.board_refusal(chosen) is None
        game = Game(*setup.start(chosen))
        for number, corner in enumerate(CORNERS[: self.opening]):
            leader = number % self.players
            game = game.apply(Reveal(leader, number, corner)).apply(Take(leader, leader))
        return game

    def moves(self, game):
        return [CostaRicaMove(game, action, state_of) for action in game.legal_actions()]

    def key(self, game):
        return game._state if self.exact else shape(game._state)

    def may_repeat(self, move):
        return False

    def __str__(self):
        seats = "two colours each" if self.two_colors else f"{self.players} players"
        detail = ", exact" if self.exact else ""
        if self.opening:
            detail += f", from round {self.opening + 1}"
        return f"Costa Rica, {seats}, {self.deal}, {self.dead_end}{detail}"
