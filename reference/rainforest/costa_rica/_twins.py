"""This module makes twins of a Costa Rica game: the same play, on a slightly different deal."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from random import Random

from attrs import evolve

from rainforest._scenarios.plugin import Twin, view_points
from rainforest.costa_rica._game import Game
from rainforest_spec.clause import Event
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.exploring import face_down_beside
from rainforest_spec.costa_rica.setup import start
from rainforest_spec.costa_rica.state import Cell, Reveal, State, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.ids import ClauseId


def _other_species(tile: Tile) -> Tile:
    """Return a tile whose first animal is the other species of its terrain."""
    common, rare = HABITATS[tile.terrain]
    return evolve(tile, animals=(rare if tile.animals[0] == common else common, *tile.animals[1:]))


def _other_terrain(tile: Tile) -> Tile:
    """Return a tile of another terrain, with as many animals and the same threat."""
    terrain = next(name for name in HABITATS if name != tile.terrain)
    return Tile(terrain, HABITATS[terrain][: len(tile.animals)], tile.threat)


def _other_fronts(tiles: Mapping[Cell, Tile], rng: Random) -> dict[Cell, Tile]:
    """Return the tiles, each with its species, animal count and threat changed.

    Terrains stay. One tile is changed less if the total of threats or of animals would otherwise
    stay the same.
    """
    changed = {}
    for cell, tile in tiles.items():
        animals = _other_species(tile).animals
        animals = animals[:1] if len(animals) == 2 else animals * 2
        changed[cell] = Tile(tile.terrain, animals, not tile.threat)
    odd = rng.choice(list(tiles))
    if 2 * sum(tile.threat for tile in tiles.values()) == len(tiles):
        changed[odd] = evolve(changed[odd], threat=tiles[odd].threat)
    if 2 * sum(len(tile.animals) == 2 for tile in tiles.values()) == len(tiles):
        changed[odd] = evolve(changed[odd], animals=_other_species(tiles[odd]).animals)
    return changed


def _within_reach(state: State) -> set[Cell]:
    """Return the cells of the face-down tiles that could be flipped next."""
    origins = state.round.path[-1:] if state.round else [group.at for group in state.table.groups]
    return {cell for origin in origins for cell in face_down_beside(origin, state.face_down)}


def _is_plain_take(event: Event) -> object:
    """Return a true value if the event gives a player some tiles and discards none."""
    return isinstance(event, events.Taken) and event.tiles and not event.discarded


class _TwinMaker:
    """Makes the twins of one game, which is given as all its positions."""

    def __init__(self, games: Sequence[Game], rng: Random) -> None:
        self.games, self.rng = games, rng
        self.setup, self.actions = games[0]._state.setup, games[-1].actions

    def twin(
        self, clause: ClauseId, what: str, moments: Iterable[int], tiles: Mapping[Cell, Tile]
    ) -> Twin:
        """Return a copy of the game with these tiles replaced, for comparing every player's views.

        `moments` are the indexes of the positions to compare. `what` describes the change, and
        `clause` is the rule under test.
        """
        other = Game(*start(evolve(self.setup, tiles={**self.setup.tiles, **tiles})))
        seen = view_points(moments, range(self.setup.players))
        secret = clause == "costa-rica.view.face-down"
        return Twin(clause, what, other, self.actions[: max(seen).moment], seen, secret)

    def hidden_changes(self, moments: Sequence[int]) -> Iterator[Twin]:
        """Yield copies of the game with other animals and threats on all the face-down tiles.

        No view may change. Between them the copies cover the `moments` (indexes of positions) at
        which a tile is face down.
        """
        left = [moment for moment in moments if self.games[moment]._state.face_down]
        while left:
            hidden = self.games[max(left)]._state.face_down
            # A leak may be of just the tiles within reach, so one of those has to change.
            reaches = {moment: _within_reach(self.games[moment]._state) for moment in left}
            served = [moment for moment, reach in reaches.items() if reach & hidden or not reach]
            fronts = _other_fronts({at: self.setup.tiles[at] for at in sorted(hidden)}, self.rng)
            what = "the front of a face-down tile"
            yield self.twin("costa-rica.view.face-down", what, served, fronts)
            left = [moment for moment in left if moment not in served]

    def other_flipped_tile(self, moment: int) -> Twin:
        """Return a copy of the game with another species on the tile last flipped at `moment`.

        `moment` is the index of a position, in which the copy's views must differ from the game's.
        """
        current = self.games[moment]._state.round
        assert current
        tiles = {current.path[-1]: _other_species(current.tiles[-1])}
        return self.twin("costa-rica.view.public", "the animals on a flipped tile", [moment], tiles)

    def visible_changes(self, moments: Sequence[int]) -> Iterator[Twin]:
        """Yield copies of the game with another terrain or flipped tile, so views must differ."""
        tiles, middle, first = self.setup.tiles, (0, 0), self.games[1]._state.round
        assert first
        terrain = {middle: _other_terrain(tiles[middle])}
        yield self.twin("costa-rica.view.terrain", "a face-down tile's terrain", [0], terrain)
        yield self.other_flipped_tile(1)
        threat = {first.path[0]: evolve(first.tiles[0], threat=not first.tiles[0].threat)}
        yield self.twin("costa-rica.view.public", "the threat on a flipped tile", [1], threat)
        for moment in moments:
            current, last = self.games[moment]._state.round, self.actions[moment - 1]
            if current and current.path[1:] and isinstance(last, Reveal):
                yield self.other_flipped_tile(moment)

    def other_tile_before(self, what: str, is_wanted: Callable[[Event], object]) -> Twin | None:
        """Return a copy of the game in which one round's first tile has another species, or None.

        The round is the first with an event for which `is_wanted` is true, and the views must
        differ just after that event. `what` describes the change.
        """
        for moment, game in enumerate(self.games[:-1]):
            if any(map(is_wanted, game.events)):
                current = self.games[moment - 1]._state.round
                assert current
                tiles = {current.path[0]: _other_species(current.tiles[0])}
                return self.twin("costa-rica.view.public", what, [moment], tiles)
        return None

    def taken_and_discarded(self) -> Iterator[Twin]:
        """Yield copies of the game that change a taken or a discarded tile, so views must differ.

        The copy for a tile given up at a dead end counts only if the views show a tile that a
        second threat discarded.
        """
        if claimed := self.other_tile_before("the animals in a player's pile", _is_plain_take):
            yield claimed
        what = "the animals on a discarded tile"
        threat = self.other_tile_before(
            what, lambda event: isinstance(event, events.Taken) and not event.tiles
        )
        given_up = self.other_tile_before(what, lambda event: isinstance(event, events.Abandoned))
        if threat and given_up:
            yield evolve(given_up, only_if=threat)


def twins(
    games: Sequence[Game], moments: Sequence[int], rng: Random, features: Collection[str]
) -> Iterator[Twin]:
    """Yield altered copies of a game (twins), to test what an engine's views show and hide.

    Some copies change the animals on face-down tiles, which must not change a view. Others change
    something on show, which must. `games` holds every position of the game, and `moments` are the
    indexes of the positions at which to compare views.
    """
    maker = _TwinMaker(games, rng)
    yield from maker.hidden_changes(moments)
    yield from maker.visible_changes(moments)
    yield from maker.taken_and_discarded()
