"""Cells off the board that a careless representation takes for one that may be flipped."""

from collections.abc import Iterator
from random import Random

from rainforest.costa_rica._engine.game import Game
from rainforest_spec.costa_rica.state import Action, Cell, Reveal

ROW_LENGTHS = range(8, 33)
_ROUND_ROW_LENGTHS = (64, 100, 128, 256, 1000, 1024, 2**16)


def a_row_away(cell: Cell, length: int, sign: int) -> tuple[Cell, Cell]:
    """The cells with the same index in a flat array, if its rows run along q or along r."""
    q, r = cell
    return (q + sign * length, r - sign), (q - sign, r + sign * length)


def wrapped(cell: Cell, modulus: int, sign: int) -> tuple[Cell, Cell]:
    """The cells that are the same if q or r wraps round, as a short integer or an index does."""
    q, r = cell
    return (q + sign * modulus, r), (q, r + sign * modulus)


def _cells(cell: Cell, rng: Random) -> Iterator[tuple[str, Cell]]:
    for length in (*ROW_LENGTHS, *_ROUND_ROW_LENGTHS):
        for sign in rng.sample((1, -1), 2):
            for axis, other in zip("qr", a_row_away(cell, length, sign), strict=True):
                yield f"rows of {length} along {axis}", other
            for axis, other in zip("qr", wrapped(cell, length, sign), strict=True):
                yield f"{axis} wraps", other
    q, r = cell
    for other in ((-q, r), (q, -r), (-q, -r), (r, q), (q, -q - r)):
        yield "a sign or an axis is lost", other
    for factor in (2, 25):
        yield "the numbers are clamped", (q * factor, r * factor)


def look_alikes(game: Game, rng: Random) -> Iterator[tuple[str, Action]]:
    """Flips that look like a legal one, each with its kind."""
    flips = [action for action in game.legal_actions() if isinstance(action, Reveal)]
    if flips:
        flip = rng.choice(flips)
        # An engine may well find a round's first tile in one way, and the others in another.
        which = "next" if game._state.round else "first"
        for kind, cell in _cells(flip.at, rng):
            yield f"{which} tile, {kind}", Reveal(flip.player, flip.group, cell)
