"""What to throw at a Costa Rica engine: actions that may be illegal, and lopsided boxes."""

from collections.abc import Iterator
from random import Random

from rainforest.costa_rica._engine.game import Game
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.exploring import face_down_beside
from rainforest_spec.costa_rica.setup import colors_in_play, starting_space
from rainforest_spec.costa_rica.state import Action, Cell, Pass, Reveal, State, Take, Tile
from rainforest_spec.costa_rica.tiles import HABITATS, TILES_IN_BOX


def _phase(state: State) -> str:
    if not state.round:
        return "over" if state.table.leader is None else "between rounds"
    return "forced" if state.round.forced else "on offer" if state.round.waiting else "all passed"


def _targets(state: State, origin: Cell) -> dict[str, list[Cell]]:
    """Cells to flip from here, by what an engine might wrongly make of them."""
    path = state.round.path if state.round else ()
    beside, (q, r) = neighbours(origin), origin
    earlier = (state.round.group.at, *path[:-1]) if state.round else ()
    return {
        "beside": face_down_beside(origin, state.face_down),
        "face up": [cell for cell in (*beside, origin) if cell in path],
        "gone": [
            c for c in beside if c in state.setup.tiles and c not in (*state.face_down, *path)
        ],
        "off the board": [cell for cell in beside if cell not in state.setup.tiles],
        "diagonal": [cell for cell in ((q + 1, r + 1), (q - 1, r - 1)) if cell in state.face_down],
        "two away": [c for near in beside for c in face_down_beside(near, state.face_down)],
        "beside the path": [c for near in earlier for c in face_down_beside(near, state.face_down)],
        "far": sorted(state.face_down),
    }


def probes(game: Game, rng: Random) -> Iterator[tuple[str, Action]]:
    """Well-formed actions that are near to legal ones, each with a label for its kind."""
    state, phase = game._state, _phase(game._state)
    due = (*game.to_act, 0)[0]
    leader = state.table.leader or 0
    for player in rng.sample(range(game.players), game.players):
        role = f"{phase}, {'due' if player == due else 'leader' if player == leader else 'other'}"
        yield f"{role}, pass", Pass(player)
        for color in colors_in_play(state.setup):
            yield f"{role}, take, own {color % game.players == player}", Take(player, color)
    spaces = {number: starting_space(number, state.setup.radius) for number in range(6)}
    spaces |= {group.number: group.at for group in state.table.groups}
    for number in rng.sample(range(6), 6):
        exploring = state.round and state.round.group.number == number
        origin = state.round.path[-1] if state.round and exploring else spaces[number]
        present = any(group.number == number for group in state.table.groups)
        kind = f"{phase}, exploring {bool(exploring)}, present {present}"
        for name, cells in _targets(state, origin).items():
            if cells and (name == "beside" or exploring or (present and not state.round)):
                yield f"{kind}, {name}", Reveal(leader, number, rng.choice(cells))
        if cells := face_down_beside(origin, state.face_down):
            other = (leader + rng.randrange(1, game.players)) % game.players
            yield f"{kind}, not the leader", Reveal(other, number, rng.choice(cells))
        if state.round and (cells := face_down_beside(state.round.path[-1], state.face_down)):
            yield f"{kind}, on the path", Reveal(leader, number, rng.choice(cells))


def odd_components(rng: Random) -> tuple[Tile, ...]:
    """A box that no publisher would print, to make extremes and ties common."""
    threats, pairs = rng.choice((0, 0.1, 0.4, 0.9)), rng.choice((0, 0.3, 1))
    terrains = rng.sample(list(HABITATS), rng.choice((1, 3, 3)))
    return tuple(
        Tile(
            terrain,
            tuple(rng.choices(HABITATS[terrain], k=1 + (rng.random() < pairs))),
            rng.random() < threats,
        )
        for terrain in rng.choices(terrains, k=TILES_IN_BOX)
    )
