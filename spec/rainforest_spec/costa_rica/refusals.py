"""Why an action or a setup is refused. Each test is a clause; only the wording is made here.

An action is illegal because `turn.choices` does not list it. This only finds the clause to name.
"""

from collections.abc import Sequence

from rainforest_spec.clause import Refusal
from rainforest_spec.costa_rica.board import board_cells, neighbours
from rainforest_spec.costa_rica.exploring import (
    face_down_beside,
    groups_to_lead,
    may_explore,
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
    has_one_or_two_animals,
    is_full_box,
    is_possible_pair,
    species_of,
)
from rainforest_spec.costa_rica.turns import legal_actions
from rainforest_spec.costa_rica.two_colors import may_use_two_colors
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import (
    Color,
    Located,
    Phrase,
    Seat,
    Space,
    Word,
    listing,
    quoted,
    sentence,
    space,
)


def tile_refusal(tile: Tile) -> Refusal | None:
    """Return the reason that no such tile can exist, or None if the tile is possible."""
    if not species_of(tile.terrain):
        reason = f"There is no terrain called {quoted(tile.terrain)}."
        return Refusal("costa-rica.tiles.terrains", reason)
    if not has_one_or_two_animals(tile):
        return Refusal(
            "costa-rica.tiles.face", f"A tile has one or two animals, not {len(tile.animals)}."
        )
    match tile.animals:
        case [animal] if animal not in species_of(tile.terrain):
            return Refusal("costa-rica.tiles.terrains", _not_at_home(tile))
        case [_, _] if not is_possible_pair(tile):
            return Refusal("costa-rica.tiles.pairs", _not_at_home(tile))
    return None


def _not_at_home(tile: Tile) -> Phrase:
    home = listing(map(Word, species_of(tile.terrain)))
    return Phrase("A {} tile can show only {}, not {}.", Word(tile.terrain), home, tile)


def box_refusal(tiles: Sequence[Tile]) -> Refusal | None:
    """Return the reason that these cannot be all the game's tiles, or None if they can be."""
    if not is_full_box(tiles):
        return Refusal(
            "costa-rica.tiles.count", f"A box has {TILES_IN_BOX} tiles, not {len(tiles)}."
        )
    return next(filter(None, map(tile_refusal, tiles)), None)


def seating_refusal(setup: Setup) -> Refusal | None:
    """Return the reason that a setup's players or first leader are not allowed, or None if they
    are.
    """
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
    """Return the reason that a setup's tiles do not make a board, or None if they do."""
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
    """Return the reason that an action is illegal, or None if the action is legal."""
    return None if action in legal_actions(state) else why_illegal(state, action)


def why_illegal(state: State, action: Action) -> Refusal:
    """Return the clause that an illegal action breaks, with the reason."""
    unlisted = Refusal("costa-rica.turn.choices", "That is not one of the choices now.")
    return _narrower_refusal(state, action) or unlisted


def _narrower_refusal(state: State, action: Action) -> Refusal | None:
    leader = state.table.leader
    if leader is None:
        return Refusal("costa-rica.end.final", "The game is over.")
    if current := open_offer(state):
        return _offer_refusal(state, current, action)
    if not isinstance(action, Reveal):
        moment = "Everybody has passed" if state.round else "Nothing is on offer yet"
        reason = Phrase("{}, so {} has to flip a tile.", moment, Seat(leader))
        return Refusal("costa-rica.explore.must-flip", reason)
    if not may_explore(state, action.player):
        reason = sentence("{} leads, not {}.", Seat(leader), Seat(action.player))
        return Refusal("costa-rica.explore.leader", reason)
    if state.round:
        return _next_flip_refusal(state, state.round, action)
    return _first_flip_refusal(state, action)


def _offer_refusal(state: State, current: Round, action: Action) -> Refusal | None:
    due, number = deciding(current), current.group.number
    if current.forced and not (isinstance(action, Take) and action.player == due):
        reason = sentence("{} has to take, and to name a colour.", Seat(due))
        return Refusal("costa-rica.two-colors.forced-choice", reason)
    if isinstance(action, Reveal):
        reason = sentence("{} has yet to take or pass.", Seat(due))
        return Refusal("costa-rica.offers.one-at-a-time", reason)
    colors = own_explorers(action.player, current.group.explorers, state.setup.players)
    if not colors:
        reason = sentence("{} has no explorer in group {}.", Seat(action.player), number)
        return Refusal("costa-rica.offers.members", reason)
    if action.player != due:
        reason = Phrase("The offer is with {}, not {}.", Seat(due), Seat(action.player))
        return Refusal("costa-rica.offers.order", reason)
    if isinstance(action, Pass) or action.color in colors:
        return None
    return Refusal(
        "costa-rica.two-colors.choice"
        if state.setup.two_colors
        else "costa-rica.claim.own-explorer",
        sentence("{} has no explorer of {} in group {}.", Seat(due), Color(action.color), number),
    )


def _first_flip_refusal(state: State, action: Reveal) -> Refusal | None:
    groups = {group.number: group for group in groups_to_lead(state, action.player)}
    if action.group not in groups:
        reason = sentence("{} has no explorer in group {}.", Seat(action.player), action.group)
        return Refusal("costa-rica.explore.own-group", reason)
    origin, name = groups[action.group].at, f"group {action.group}"
    return _cell_refusal(state, action.at, origin, "costa-rica.explore.first-tile", name)


def _next_flip_refusal(state: State, current: Round, action: Reveal) -> Refusal | None:
    if action.group != current.group.number:
        reason = f"This round is group {current.group.number}'s."
        return Refusal("costa-rica.explore.same-group", reason)
    origin, name = current.path[-1], "the last tile"
    return _cell_refusal(state, action.at, origin, "costa-rica.explore.next-tile", name)


def _cell_refusal(
    state: State, cell: Cell, origin: Cell, too_far: ClauseId, name: str
) -> Refusal | None:
    if cell not in state.setup.tiles:
        reason = Phrase("{} is not on the board.", space(cell, "That space"))
        return Refusal("costa-rica.board.hexagon", reason)
    # The origin itself is not out of reach: its tile is face up, or gone.
    if cell not in (origin, *neighbours(origin)):
        place = Located(Phrase(", on {}", Space(origin)), "")
        reason = Phrase("{} does not touch {}{}.", space(cell, "That tile"), name, place)
        return Refusal(too_far, reason)
    if cell not in face_down_beside(origin, state.face_down):
        reason = Phrase("There is no face-down tile on {}.", space(cell, "that space"))
        return Refusal("costa-rica.explore.face-down", reason)
    return None
