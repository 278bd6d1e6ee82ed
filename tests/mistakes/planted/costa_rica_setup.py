"""Costa Rica: mistakes in the board and the setup."""

from itertools import product

from tests.mistakes.costa_rica import DIRECTIONS, CostaRica, Tile
from tests.mistakes.mistake import breaks

SPARE = Tile("forest", ("monkey",), False)


def hexagon(radius):
    span = range(-radius, radius + 1)
    return [(q, r) for r in span for q in span if abs(q + r) <= radius]


@breaks("board.adjacent")
class OddRowsShifted(CostaRica):
    """In odd rows, the neighbours above and below are one place too far along."""

    def neighbours(self, cell):
        shift = cell[1] % 2
        return [(q + shift * (r != cell[1]), r) for q, r in super().neighbours(cell)]


@breaks("board.adjacent")
class RowsWrap(CostaRica):
    """The last tile of a row touches the first tile of the next."""

    cells = tuple(hexagon(4))

    def neighbours(self, cell):
        near = super().neighbours(cell)
        if cell in self.cells:
            index = self.cells.index(cell)
            near += [it for it in self.cells[max(index - 1, 0) : index + 2] if it[1] != cell[1]]
        return list(dict.fromkeys(near))


@breaks("board.adjacent")
class EightNeighbours(CostaRica):
    """A space has the eight neighbours of a square grid."""

    def neighbours(self, cell):
        q, r = cell
        return [*super().neighbours(cell), (q + 1, r + 1), (q - 1, r - 1)]


@breaks("board.adjacent")
class OneDirectionMissing(CostaRica):
    """A path can grow in only five of the six directions."""

    def next_tiles(self):
        q, r = self.path[-1]
        return [cell for cell in super().next_tiles() if cell != (q - 1, r + 1)]


@breaks("board.adjacent")
class BitboardRowsWrap(CostaRica):
    """The board is a bitboard nine wide with no edge mask, so a step off one row joins the next."""

    def neighbours(self, cell):
        if max(abs(cell[0]), abs(cell[1]), abs(cell[0] + cell[1])) > self.radius:
            return super().neighbours(cell)
        bits = [(r + 4) * 9 + q + 4 for q, r in super().neighbours(cell)]
        return list(dict.fromkeys((bit % 9 - 4, bit // 9 - 4) for bit in bits))


@breaks("board.hexagon")
class BoardTooLarge(CostaRica):
    """The board has five rings round its centre."""

    radius = 5

    def deal(self):
        return dict.fromkeys(hexagon(5), SPARE) | super().deal()


@breaks("board.hexagon")
class BoardTooSmall(CostaRica):
    """The board has three rings round its centre."""

    radius = 3

    def deal(self):
        tiles = super().deal()
        return {cell: tiles[cell] for cell in hexagon(3)}


@breaks("board.hexagon")
class BoardIsRhombus(CostaRica):
    """Both coordinates are bounded but their sum is not, so the board is a rhombus."""

    def deal(self):
        return dict.fromkeys(product(range(-4, 5), repeat=2), SPARE) | super().deal()


@breaks("setup.colors")
class UnusedColorsPlay(CostaRica):
    """All five colours are placed and get offers, however few people play."""

    def start(self):
        if not self.two_colors:
            self.players, self.seats = 5, range(5)
        super().start()

    def can_lead(self, player):
        return player < self.setup["players"] and super().can_lead(player)

    def scores(self):
        return super().scores()[: self.setup["players"]]


@breaks("setup.corners")
class GroupsStartOnCorners(CostaRica):
    """A group starts on its corner tile, not beside it."""

    def starting_space(self, number):
        q, r = DIRECTIONS[number]
        return 4 * q, 4 * r


@breaks("setup.corners")
class GroupsTouchTwoTiles(CostaRica):
    """A group starts one space along the rim, where it has two first moves."""

    def starting_space(self, number):
        (q, r), (along_q, along_r) = DIRECTIONS[number], DIRECTIONS[(number + 1) % 6]
        return 4 * q + along_q, 4 * r + along_r


@breaks("setup.deal")
class SparesFillGaps(CostaRica):
    """The 11 spare tiles are laid in the gaps that a round leaves."""

    spares = 11

    def end_round(self):
        for cell in self.path[:-1][: self.spares]:
            self.tiles[cell] = SPARE
            self.face_down.add(cell)
            self.spares -= 1
        super().end_round()


@breaks("setup.deal")
class TilesLaidInListOrder(CostaRica):
    """The tiles are laid row by row in the order listed, whatever their `at` says."""

    def deal(self):
        return dict(zip(hexagon(4), super().deal().values(), strict=True))


@breaks("setup.first-leader")
class FirstIgnored(CostaRica):
    """Player 0 always leads the first round."""

    def start(self):
        super().start()
        self.leader = 0


@breaks("setup.players")
class OnePlayerAccepted(CostaRica):
    """A game for one is accepted."""

    player_counts = range(1, 6)


@breaks("setup.players")
class SixPlayersAccepted(CostaRica):
    """A game for six is accepted."""

    player_counts = range(2, 7)


@breaks("setup.players")
class FivePlayersRefused(CostaRica):
    """No more than four may play."""

    player_counts = range(2, 5)
