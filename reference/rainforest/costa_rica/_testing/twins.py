"""Twins of a Costa Rica game: the same play on a deal that differs in one respect."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from attrs import evolve

from rainforest._core.kit import Twin
from rainforest.costa_rica._engine.game import Game
from rainforest_spec.costa_rica.setup import start
from rainforest_spec.costa_rica.state import Action, Cell, Reveal, Take, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.ids import ClauseId

_RANDOM_MOMENTS = 3


def _other_species(tile: Tile) -> Tile:
    common, rare = HABITATS[tile.terrain]
    return evolve(tile, animals=(rare if tile.animals[0] == common else common, *tile.animals[1:]))


def _other_terrain(tile: Tile) -> Tile:
    terrain = next(name for name in HABITATS if name != tile.terrain)
    return Tile(terrain, HABITATS[terrain][: len(tile.animals)], tile.threat)


def _other_front(tile: Tile, rng: Random) -> Tile:
    """Mostly changes everything at once, but not always, lest the changes cancel out in a total."""
    animals = _other_species(tile).animals
    if rng.random() < 0.9:
        animals = animals[:1] if len(animals) == 2 else animals * 2
    return Tile(tile.terrain, animals, tile.threat != (rng.random() < 0.9))


def _moments(games: Sequence[Game], rng: Random) -> list[int]:
    """The opening, the first time that each kind of thing happens, the end, and a few more."""
    firsts: dict[object, int] = {}
    for index, game in enumerate(games):
        current = game._state.round
        stage = (bool(current.waiting), min(len(current.path), 2)) if current else None
        firsts.setdefault((stage, frozenset(type(event) for event in game.events)), index)
    others = rng.sample(range(len(games)), min(_RANDOM_MOMENTS, len(games)))
    return sorted({*firsts.values(), *others})


def twins(games: Sequence[Game], actions: Sequence[Action], rng: Random) -> Iterator[Twin]:
    """Twins that differ in face-down fronts, and controls that differ in what is on show."""
    setup, everybody = games[0]._state.setup, tuple(range(games[0].players))

    def twin(
        clause: ClauseId, what: str, at: int, changes: Mapping[Cell, Tile], secret: bool
    ) -> Twin:
        other = Game(*start(evolve(setup, tiles={**setup.tiles, **changes})))
        return Twin(clause, what, other, actions[:at], everybody, secret)

    for at in _moments(games, rng):
        if hidden := {
            cell: _other_front(setup.tiles[cell], rng)
            for cell in sorted(games[at]._state.face_down)
        }:
            yield twin(
                "costa-rica.view.face-down",
                "the front of a face-down tile",
                at,
                hidden,
                secret=True,
            )

    first = actions[0]
    assert isinstance(first, Reveal)
    far = (0, 0)
    yield twin(
        "costa-rica.view.terrain",
        "a face-down tile's terrain",
        0,
        {far: _other_terrain(setup.tiles[far])},
        False,
    )
    flipped = {first.at: _other_species(setup.tiles[first.at])}
    yield twin("costa-rica.view.public", "the animals on a flipped tile", 1, flipped, secret=False)
    for at, action in enumerate(actions, 1):
        current = games[at - 1]._state.round
        if isinstance(action, Take) and current and not current.forced:
            cell = current.path[0]
            taken = {cell: _other_species(setup.tiles[cell])}
            yield twin(
                "costa-rica.view.public", "the animals in a player's pile", at, taken, secret=False
            )
            break
