"""Why an action or a setup is refused. Each test is a clause; only the wording is made here."""

from collections.abc import Sequence

from rainforest_spec.clause import Refusal
from rainforest_spec.costa_rica.board import board_cells, neighbours
from rainforest_spec.costa_rica.ending import is_over
from rainforest_spec.costa_rica.exploring import (
    first_tiles,
    groups_to_lead,
    may_explore,
    next_tiles,
    open_offer,
)
from rainforest_spec.costa_rica.offers import deciding, own_explorers
from rainforest_spec.costa_rica.setup import may_lead_first, player_counts
from rainforest_spec.costa_rica.state import (
    Action,
    Cell,
    Pass,
    Reveal,
    Round,
    Setup,
    State,
    Take,
    Tile,
)
from rainforest_spec.costa_rica.tiles import (
    TILES_IN_BOX,
    animals_are_at_home,
    has_one_or_two_animals,
    is_full_box,
    species_of,
)
from rainforest_spec.costa_rica.two_colors import may_use_two_colors
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Color, Phrase, Seat, Space, Word, listing, sentence


def tile_refusal(tile: Tile) -> Refusal | None:
    """Why no such tile can be in the box, if that is so."""
    if not species_of(tile.terrain):
        return Refusal("costa-rica.tiles.terrains", f"There is no terrain called {tile.terrain!r}.")
    if not has_one_or_two_animals(tile):
        return Refusal(
            "costa-rica.tiles.face", f"A tile has one or two animals, not {len(tile.animals)}."
        )
    if not animals_are_at_home(tile):
        terrain, home = Word(tile.terrain), listing(map(Word, species_of(tile.terrain)))
        return Refusal(
            "costa-rica.tiles.terrains",
            Phrase("A {} tile can show only {}, not {}.", terrain, home, tile),
        )
    return None


def box_refusal(tiles: Sequence[Tile]) -> Refusal | None:
    """Why these cannot be all the tiles of a box, if that is so."""
    if not is_full_box(tiles):
        return Refusal(
            "costa-rica.tiles.count", f"A box has {TILES_IN_BOX} tiles, not {len(tiles)}."
        )
    return next(filter(None, map(tile_refusal, tiles)), None)


def seating_refusal(setup: Setup) -> Refusal | None:
    """Why these players cannot sit down to a game, if that is so."""
    if setup.players not in player_counts():
        return Refusal("costa-rica.setup.players", f"Two to five can play, not {setup.players}.")
    if setup.two_colors and not may_use_two_colors(setup.players):
        return Refusal(
            "costa-rica.two-colors.players",
            f"Two colours each is for 2 players, not {setup.players}.",
        )
    if not may_lead_first(setup):
        return Refusal(
            "costa-rica.setup.first-leader", f"There is no player {setup.first} to lead first."
        )
    return None


def board_refusal(setup: Setup) -> Refusal | None:
    """Why this cannot be the board, if that is so."""
    cells = set(board_cells(setup.radius))
    if strays := setup.tiles.keys() - cells:
        return Refusal(
            "costa-rica.board.hexagon", Phrase("{} is not on the board.", Space(min(strays)))
        )
    if gaps := cells - setup.tiles.keys():
        return Refusal(
            "costa-rica.board.hexagon", Phrase("There is no tile on {}.", Space(min(gaps)))
        )
    for cell, tile in setup.tiles.items():
        if fault := tile_refusal(tile):
            return Refusal(fault.clause, Phrase("On {}: {}", Space(cell), fault.reason))
    return None


def refusal(state: State, action: Action) -> Refusal | None:
    """Why the action is illegal, or None if it is legal."""
    if is_over(state):
        return Refusal("costa-rica.end.final", "The game is over.")
    if current := open_offer(state):
        return _offer_refusal(state, current, action)
    if isinstance(action, Reveal):
        return _flip_refusal(state, action)
    moment = "Everybody has passed" if state.round else "Nothing is on offer yet"
    assert state.table.leader is not None
    return Refusal(
        "costa-rica.explore.must-flip",
        Phrase("{}, so {} has to flip a tile.", moment, Seat(state.table.leader)),
    )


def _offer_refusal(state: State, current: Round, action: Action) -> Refusal | None:
    due, number = deciding(current), current.group.number
    if current.forced and not (isinstance(action, Take) and action.player == due):
        return Refusal(
            "costa-rica.two-colors.forced-choice",
            sentence("{} has to take, and to name a colour.", Seat(due)),
        )
    if isinstance(action, Reveal):
        return Refusal(
            "costa-rica.offers.one-at-a-time", sentence("{} has yet to take or pass.", Seat(due))
        )
    colors = own_explorers(action.player, current.group.explorers, state.setup.players)
    if not colors:
        return Refusal(
            "costa-rica.offers.members",
            sentence("{} has no explorer in group {}.", Seat(action.player), number),
        )
    if action.player != due:
        return Refusal(
            "costa-rica.offers.order",
            Phrase("The offer is with {}, not {}.", Seat(due), Seat(action.player)),
        )
    if isinstance(action, Pass) or action.color in colors:
        return None
    return Refusal(
        "costa-rica.two-colors.choice"
        if state.setup.two_colors
        else "costa-rica.claim.own-explorer",
        sentence("{} has no explorer of {} in group {}.", Seat(due), Color(action.color), number),
    )


def _flip_refusal(state: State, action: Reveal) -> Refusal | None:
    player, number, current = action.player, action.group, state.round
    if not may_explore(state, player):
        assert state.table.leader is not None
        return Refusal(
            "costa-rica.explore.leader",
            sentence("{} leads, not {}.", Seat(state.table.leader), Seat(player)),
        )
    if current:
        if number != current.group.number:
            return Refusal(
                "costa-rica.explore.same-group", f"This round is group {current.group.number}'s."
            )
        if action.at in next_tiles(state, current):
            return None
        return _out_of_reach(
            state, action.at, current.path[-1], "costa-rica.explore.next-tile", "the last tile"
        )
    for group in groups_to_lead(state, player):
        if group.number == number:
            if action.at in first_tiles(state, group):
                return None
            return _out_of_reach(
                state, action.at, group.at, "costa-rica.explore.first-tile", f"group {number}"
            )
    return Refusal(
        "costa-rica.explore.own-group",
        sentence("{} has no explorer in group {}.", Seat(player), number),
    )


def _out_of_reach(state: State, cell: Cell, origin: Cell, clause: ClauseId, name: str) -> Refusal:
    if cell not in state.setup.tiles:
        return Refusal("costa-rica.board.hexagon", Phrase("{} is not on the board.", Space(cell)))
    if cell in neighbours(origin):
        return Refusal(
            "costa-rica.explore.face-down", Phrase("There is no face-down tile on {}.", Space(cell))
        )
    return Refusal(
        clause,
        Phrase("{} does not touch {}, on {}.", Space(cell), name, Space(origin)),
    )
