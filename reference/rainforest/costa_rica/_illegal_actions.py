"""This module finds actions of Costa Rica that are nearly legal, which an engine has to refuse."""

from collections.abc import Iterator, Sequence
from random import Random

from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.exploring import face_down_beside
from rainforest_spec.costa_rica.offers import own_explorers
from rainforest_spec.costa_rica.setup import colors_in_play, starting_space
from rainforest_spec.costa_rica.state import Action, Cell, Pass, Reveal, State, Take
from rainforest_spec.costa_rica.two_colors import owner

_ROW_LENGTHS = range(8, 33)
_ROUND_ROW_LENGTHS = (64, 100, 128, 256, 1000, 1024, 2**16)
_LARGEST_COORDINATE = 65_540


def is_well_formed(start: Game, action: Action) -> bool:
    """Return True if an action, legal or not, names a seat, group and colour that `start` has.

    A flip's cell may be off the board, but no coordinate may exceed `_LARGEST_COORDINATE` in size.
    """
    state = start._state
    if isinstance(action, Reveal):
        is_near = max(map(abs, action.at)) <= _LARGEST_COORDINATE
        if not (is_near and action.group in range(len(state.table.groups))):
            return False
    if isinstance(action, Take) and action.color not in state.table.groups[0].explorers:
        return False
    return action.player in range(start.players)


def _a_row_away(cell: Cell, length: int, sign: int) -> tuple[Cell, Cell]:
    """Return two other cells that would get this cell's index in a flat array of the board.

    The rows have `length` cells, and run along q for the first result and along r for the second.
    `sign` is 1 or -1, and chooses the direction of the shift.
    """
    q, r = cell
    return (q + sign * length, r - sign), (q - sign, r + sign * length)


def _wrapped(cell: Cell, modulus: int, sign: int) -> tuple[Cell, Cell]:
    """Return the cell with q, and the cell with r, shifted by `sign * modulus`.

    An engine whose coordinates overflow at `modulus` would mistake both for `cell`.
    """
    q, r = cell
    return (q + sign * modulus, r), (q, r + sign * modulus)


def _cells_confused_with(cell: Cell, rng: Random) -> Iterator[tuple[str, Cell]]:
    """Yield (label, other cell) for cells that a careless engine may mistake for this cell.

    The label names the mistake, such as a coordinate that wraps round or loses its sign.
    """
    for length in (*_ROW_LENGTHS, *_ROUND_ROW_LENGTHS):
        for sign in rng.sample((1, -1), 2):
            for axis, other in zip("qr", _a_row_away(cell, length, sign), strict=True):
                yield f"rows of {length} along {axis}", other
            for axis, other in zip("qr", _wrapped(cell, length, sign), strict=True):
                yield f"{axis} wraps", other
    q, r = cell
    for other in ((-q, r), (q, -r), (-q, -r), (r, q), (q, -q - r)):
        yield "a sign or an axis is lost", other
    for factor in (2, 25):
        yield "the numbers are clamped", (q * factor, r * factor)


def look_alikes(game: Game, rng: Random) -> Iterator[tuple[str, Action]]:
    """Yield (label, flip) for flips that a careless engine may mistake for a legal flip."""
    flips = [action for action in game.legal_actions() if isinstance(action, Reveal)]
    if flips:
        flip = rng.choice(flips)
        # An engine may well find a round's first tile in one way, and the others in another.
        which = "next" if game._state.round else "first"
        for kind, cell in _cells_confused_with(flip.at, rng):
            yield f"{which} tile, {kind}", Reveal(flip.player, flip.group, cell)


def _role(state: State, player: int) -> str:
    """Return a label for a player's part in the present round, such as "a player who passed"."""
    current, players = state.round, state.setup.players
    if state.table.leader is None:
        return f"seat {player}"  # An engine may still have any of them down as its leader.
    if player == (current.waiting[0] if current and current.waiting else state.table.leader):
        return "the player to act"
    if player == state.table.leader:
        return "the leader"
    if not any(own_explorers(player, group.explorers, players) for group in state.table.groups):
        return "a player who is out"
    if not current:
        return "another player"
    if not own_explorers(player, current.group.explorers, players):
        return "a player outside the group"
    return "a waiting player" if player in current.waiting else "a player who passed"


def _decisions(state: State, player: int, role: str) -> Iterator[tuple[str, Action]]:
    """Yield (label, action) for a pass and for some takes by this player, legal or not.

    `role` is the player's label from `_role`. The player to act also tries other players' colours.
    """
    yield "passes", Pass(player)
    present = state.round.group.explorers if state.round else ()
    for color in colors_in_play(state.setup):
        seat = owner(color, state.setup.players)
        if seat == player or (role == "the player to act" and present):
            yield f"takes, own {seat == player}, present {color in present}", Take(player, color)
        elif state.round and (seat,) == state.round.waiting[:1] and color in present:
            yield "takes for the player to act", Take(player, color)


def _targets(state: State, origin: Cell, rng: Random) -> dict[str, Sequence[Cell]]:
    """Return cells that an engine might wrongly let a group flip from `origin`.

    The cells are keyed by a label for the mistake, such as "off the board".
    """
    face_down, tiles = state.face_down, state.setup.tiles
    path = state.round.path if state.round else ()
    beside, (q, r) = neighbours(origin), origin
    group = state.round.group.at if state.round else origin
    right, sign = rng.choice(face_down_beside(origin, face_down) or [origin]), rng.choice((1, -1))
    return {
        "the last tile": path[-1:],
        "face up": [cell for cell in beside if cell in path],
        "gone": [c for c in beside if c in tiles and c not in face_down and c not in path],
        "its own space": [group],
        "off the board": [cell for cell in beside if cell not in tiles],
        "diagonal": [cell for cell in ((q + 1, r + 1), (q - 1, r - 1)) if cell in face_down],
        "two away": [c for near in beside for c in face_down_beside(near, face_down)],
        "beside the path": [c for near in path[:-1] for c in face_down_beside(near, face_down)],
        "beside the group": face_down_beside(group, face_down),
        "far": sorted(face_down),
        "a row away": _a_row_away(right, rng.choice(_ROW_LENGTHS), sign),
        # This is a multiple of 256, so a wrap at 8 bits takes it for the right cell too.
        "wrapped": _wrapped(right, 2**16, sign),
    }


def _flips(state: State, player: int, rng: Random) -> Iterator[tuple[str, Action]]:
    """Yield (label, action) for flips by this player with each group, legal or not."""
    current, leads = state.round, player == state.table.leader
    groups = {group.number: group for group in state.table.groups}
    for number in rng.sample(range(6), 6):
        group, exploring = groups.get(number), bool(current and current.group.number == number)
        origin = group.at if group else starting_space(number, state.setup.radius)
        if current and exploring:
            origin = current.path[-1]
        own = bool(group and own_explorers(player, group.explorers, state.setup.players))
        is_open = exploring or (own and not current)
        kind = "an open group" if is_open else f"a group, present {bool(group)}, own {own}"
        beside = face_down_beside(origin, state.face_down)
        if is_open or leads or state.table.leader is None:
            yield f"flips with {kind}", Reveal(player, number, rng.choice(beside or [(0, 0)]))
        if not leads or (current and current.waiting):
            continue
        if is_open:
            legal = set(beside)
            for name, cells in _targets(state, origin, rng).items():
                if wrong := [cell for cell in cells if cell not in legal]:
                    yield f"flips {name}", Reveal(player, number, rng.choice(wrong))
        elif current and (cells := face_down_beside(current.path[-1], state.face_down)):
            yield f"goes on with {kind}", Reveal(player, number, rng.choice(cells))
        if not current and is_open:
            others = [group.at for group in state.table.groups if group.number != number]
            if cells := [c for at in others for c in face_down_beside(at, state.face_down)]:
                yield "flips another group's tile", Reveal(player, number, rng.choice(cells))


def near_misses(game: Game, rng: Random) -> Iterator[tuple[str, Action]]:
    """Yield (label, action) for well-formed actions that are close to legal.

    The label says who tries what. Some of the actions may be legal.
    """
    state = game._state
    for player in rng.sample(range(game.players), game.players):
        role = _role(state, player)
        for kind, action in (*_decisions(state, player, role), *_flips(state, player, rng)):
            yield f"{role} {kind}", action
