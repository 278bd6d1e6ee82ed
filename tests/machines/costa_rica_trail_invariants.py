"""What holds of a game of Costa Rica as a whole, mostly shown by playing it again."""

import json

from attrs import evolve

from rainforest import costa_rica
from rainforest.costa_rica import Reveal, Tile
from tests.machines import costa_rica_naive as naive
from tests.machines.guards import guards


def _dealt_again(setup, tiles):
    return costa_rica.new_game(
        setup.players,
        deal=tiles,
        rulings=setup.rulings,
        first=setup.first,
        two_colors=setup.two_colors,
    )


@guards("costa-rica.round.explorer-leaves", "costa-rica.end.no-explorers")
def a_game_has_at_most_six_rounds_a_colour(trail, rng):
    """A game lasts at most six rounds for each colour in play."""
    rounds = len([move for move in trail if move.before.round is None])
    assert rounds <= 6 * len(trail[0].before.table.piles)


@guards("costa-rica.setup.start", "costa-rica.turn.choices")
def a_record_gives_the_same_game_back(trail, rng):
    """A game that is written down as a record and read back is the same game."""
    game = trail[-1].next_game
    record = game.to_record()
    again = costa_rica.from_record(json.loads(json.dumps(record)))
    assert (again, again.events, again.to_record()) == (game, game.events, record)


@guards("costa-rica.view.face-down", "costa-rica.view.terrain")
def a_face_down_tile_gives_nothing_away(trail, rng):
    """Change the fronts of the face-down tiles, and nobody's view or choices change."""
    setup, tiles = trail[0].setup, dict(trail[0].setup.tiles)
    played = trail[: rng.randint(1, len(trail))]
    for cell in sorted(played[-1].after.face_down):
        terrain = tiles[cell].terrain
        animals = rng.choices(naive.HOMES[terrain], k=rng.randint(1, 2))
        tiles[cell] = Tile(terrain, tuple(animals), not tiles[cell].threat)
    twin = _dealt_again(setup, tiles)
    for move in played:
        twin, game = twin.apply(move.action), move.next_game
        assert (twin.legal_actions(), twin.events) == (game.legal_actions(), game.events)
    assert str(twin) == str(game)
    assert all(twin.view(seat) == game.view(seat) for seat in range(setup.players))


@guards("costa-rica.view.public", "costa-rica.view.terrain")
def everybody_sees_the_whole_table(trail, rng):
    """Every player sees each terrain, each group, and each tile that has been flipped."""
    move = rng.choice(trail)
    state, view = move.after, move.next_game.view(rng.randrange(move.setup.players))
    assert dict(view.face_down) == {c: move.setup.tiles[c].terrain for c in state.face_down}
    assert list(view.revealed) == [(c, move.setup.tiles[c]) for c in move.path if not move.settles]
    for name in ("leader", "groups", "piles", "discarded"):
        assert getattr(view, name) == getattr(state.table, name)


@guards("costa-rica.board.adjacent", "costa-rica.board.hexagon", "costa-rica.setup.corners")
def no_side_of_the_board_is_special(trail, rng):
    """Turn or mirror the board, make the same moves, and the scores and winners are the same."""
    mirror, turns = rng.choice([(m, t) for m in (False, True) for t in range(6) if m or t])

    def moved(cell):
        q, r = cell[::-1] if mirror else cell
        for _ in range(turns):
            q, r = -r, q + r
        return q, r

    setup, game = trail[0].setup, trail[-1].next_game
    twin = _dealt_again(setup, {moved(cell): tile for cell, tile in setup.tiles.items()})
    for action in (move.action for move in trail):
        if isinstance(action, Reveal):
            group = naive.CORNERS.index(moved(naive.CORNERS[action.group]))
            action = evolve(action, group=group, at=moved(action.at))
        assert action in twin.legal_actions()
        twin = twin.apply(action)
    assert (twin.scores, twin.winners, twin.is_over) == (game.scores, game.winners, game.is_over)
