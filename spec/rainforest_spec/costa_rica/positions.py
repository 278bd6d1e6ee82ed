"""Why a position cannot come about. Each test follows from a clause, which it names.

They ask whether the table fits together, and not whether some game leads to it. A tile with no
animals stands for one whose front is not known.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise
from math import ceil

from rainforest_spec.clause import Refusal
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.dead_ends import DEAD_END, dead_end_taker, is_dead_end, is_stuck
from rainforest_spec.costa_rica.ending import no_explorers_left
from rainforest_spec.costa_rica.exploring import groups_to_lead
from rainforest_spec.costa_rica.offers import fresh_offers, own_explorers
from rainforest_spec.costa_rica.rounds import can_lead, cut_off_groups
from rainforest_spec.costa_rica.setup import colors_in_play, starting_groups
from rainforest_spec.costa_rica.state import Cell, Pile, Round, Setup, State, Tile
from rainforest_spec.costa_rica.threats import has_second_threat
from rainforest_spec.wording import Color, Phrase, Seat, Space, Word, listing, sentence

Faults = Iterator[Refusal]


def position_refusal(state: State, counted: bool) -> Refusal | None:
    """Return the reason that a state cannot come about in a game, or None if none is found.

    If only the animals of the piles were `counted`, the piles have a tile for each animal.
    """
    return next(_faults(state, counted), None)


def _faults(state: State, counted: bool) -> Faults:
    """Yield a position's faults. Only the first is used, so each test relies on those before it."""
    yield from _cell_faults(state)
    yield from _group_faults(state)
    yield from _leader_faults(state)
    if state.round:
        yield from _path_faults(state, state.round)
        yield from _offer_faults(state, state.round)
    yield from _discard_faults(state)
    yield from _pile_faults(state, counted)
    yield from _animal_faults(state)


def _path(state: State) -> tuple[Cell, ...]:
    return state.round.path if state.round else ()


def _on_board(state: State) -> frozenset[Cell]:
    return state.face_down.union(_path(state))


def emptied_cells(state: State) -> list[Cell]:
    """Return the cells whose tiles have gone to a pile or been discarded."""
    return sorted(state.setup.tiles.keys() - _on_board(state))


def _gone(state: State) -> list[Tile]:
    return [state.setup.tiles[cell] for cell in emptied_cells(state)]


def can_be_discarded(tile: Tile, setup: Setup) -> bool:
    """Return True if the rules can discard this tile: any threat, or any tile if dead ends do."""
    return tile.threat or not tile.animals or _dead_ends_discard(setup)


def _dead_ends_discard(setup: Setup) -> bool:
    return setup.rulings[DEAD_END.name] == "discard"


def _animals(tiles: Iterable[Tile]) -> Counter[str]:
    return Counter(animal for tile in tiles for animal in tile.animals)


def _taken(state: State) -> Pile:
    return tuple(tile for pile in state.table.piles for tile in pile)


def _cell_faults(state: State) -> Faults:
    for cell in sorted(_on_board(state) - state.setup.tiles.keys()):
        yield Refusal("costa-rica.board.hexagon", Phrase("{} is not on the board.", Space(cell)))
    for cell in state.face_down.intersection(_path(state)):
        reason = Phrase("The tile on {} is both face down and revealed.", Space(cell))
        yield Refusal("costa-rica.explore.flip", reason)


def _group_faults(state: State) -> Faults:
    groups, colors = state.table.groups, colors_in_play(state.setup)
    starts = {group.number: group.at for group in starting_groups(colors, state.setup.radius)}
    for one, other in combinations(groups, 2):
        if one.at == other.at:
            template = "Groups {} and {} are both on {}."
            reason = Phrase(template, one.number, other.number, Space(one.at))
            yield Refusal("costa-rica.round.group-moves", reason)
    for group in groups:
        name = f"Group {group.number}"
        if group.number not in starts:
            yield Refusal("costa-rica.setup.groups", f"There is no group {group.number}.")
        if not group.explorers:
            yield Refusal("costa-rica.round.group-lasts", f"{name} has no explorer left.")
        for color in Counter(group.explorers) - Counter(colors):
            reason = Phrase("{} has an explorer too many of {}.", name, Color(color))
            yield Refusal("costa-rica.setup.colors", reason)
        if group.at not in (starts[group.number], *emptied_cells(state)):
            template = "{} is on {}, which is neither its start nor a space whose tile has gone."
            yield Refusal("costa-rica.round.group-moves", Phrase(template, name, Space(group.at)))
    for group in cut_off_groups(groups, _on_board(state)):
        reason = Phrase(
            "Group {} is cut off on {}, yet still there.", group.number, Space(group.at)
        )
        yield Refusal("costa-rica.cut-off.no-tile", reason)


def _leader_faults(state: State) -> Faults:
    leader, groups = state.table.leader, state.table.groups
    if leader is None:
        if not no_explorers_left(groups):
            yield Refusal("costa-rica.end.no-explorers", "Nobody leads, but explorers are left.")
    elif no_explorers_left(groups):
        reason = Phrase("No explorer is left, so {} cannot lead.", Seat(leader))
        yield Refusal("costa-rica.end.no-explorers", reason)
    elif not can_lead(leader, groups, state.setup.players):
        reason = sentence("{} leads, but has no explorer on the board.", Seat(leader))
        yield Refusal("costa-rica.lead.skip", reason)


def _path_faults(state: State, current: Round) -> Faults:
    group = current.group
    if group.at not in neighbours(current.path[0]):
        reason = Phrase("{} does not touch group {}.", Space(current.path[0]), group.number)
        yield Refusal("costa-rica.explore.first-tile", reason)
    for earlier, later in pairwise(current.path):
        if later not in neighbours(earlier):
            reason = Phrase("{} does not touch {}.", Space(later), Space(earlier))
            yield Refusal("costa-rica.explore.next-tile", reason)
    if len(set(current.path)) < len(current.path):
        yield Refusal("costa-rica.explore.face-down", "The path crosses itself.")
    if any(has_second_threat(current.tiles[:end]) for end in range(len(current.tiles))):
        yield Refusal("costa-rica.threats.second", "The path goes on after its second threat.")


def _offer_faults(state: State, current: Round) -> Faults:
    leader = state.table.leader
    assert leader is not None
    if current.group not in groups_to_lead(state, leader):
        reason = sentence(
            "{} leads group {} with no explorer in it.", Seat(leader), current.group.number
        )
        yield Refusal("costa-rica.explore.own-group", reason)
    line = fresh_offers(state, current.group, leader)
    if current.forced:
        yield from _forced_take_faults(state, current, passed_last=line[-1])
    elif has_second_threat(current.tiles):
        yield Refusal("costa-rica.threats.second", "A second threat shows, yet the round goes on.")
    elif is_stuck(state, current):
        reason_to_end = "Everybody has passed at a dead end, yet the round goes on."
        yield Refusal("costa-rica.turn.after-pass", reason_to_end)
    elif current.waiting != line[len(line) - len(current.waiting) :]:
        template = "The offer goes to {} in turn, so it cannot be left with {}."
        reason = Phrase(template, listing(map(Seat, line)), listing(map(Seat, current.waiting)))
        yield Refusal("costa-rica.offers.order", reason)


def _forced_take_faults(state: State, current: Round, passed_last: int) -> Faults:
    taker = None
    if has_second_threat(current.tiles):
        taker = state.table.leader
    elif is_dead_end(state, current):
        taker = dead_end_taker(state, passed_last)
    if taker is None:
        yield Refusal("costa-rica.turn.forced-take", "Nothing forces anybody to take.")
    elif current.waiting != (taker,):
        reason = sentence("{} has to take, and nobody else is waited for.", Seat(taker))
        yield Refusal("costa-rica.turn.forced-take", reason)
    elif not own_explorers(taker, current.group.explorers, state.setup.players)[1:]:
        reason = sentence("{} has no second colour in the group to choose.", Seat(taker))
        yield Refusal("costa-rica.two-colors.forced-choice", reason)


def _discard_faults(state: State) -> Faults:
    setup, discarded = state.setup, state.table.discarded
    for tile in discarded:
        if not can_be_discarded(tile, setup):
            yield Refusal(
                "costa-rica.threats.discard", Phrase("{} is discarded, but is no threat.", tile)
            )
    if len(discarded) % 2 and not _dead_ends_discard(setup):
        reason = f"Threats are discarded two at a time, which cannot make {len(discarded)}."
        yield Refusal("costa-rica.threats.discard", reason)
    most = sum(can_be_discarded(tile, setup) for tile in _gone(state))
    if len(discarded) > most:
        reason = f"At most {most} of the tiles that have gone were discarded, not {len(discarded)}."
        yield Refusal("costa-rica.threats.discard", reason)


def _fewest_tiles(counted: Pile) -> int:
    """Return the fewest tiles that can show a pile's animals, pairing them within each terrain."""
    return sum(ceil(animals / 2) for animals in Counter(tile.terrain for tile in counted).values())


def _pile_faults(state: State, counted: bool) -> Faults:
    table, gone, colors = state.table, _gone(state), colors_in_play(state.setup)
    if len(table.piles) != len(colors):
        reason = f"There are {len(colors)} colours in play, but piles for {len(table.piles)}."
        yield Refusal("costa-rica.setup.colors", reason)
    most = len(_taken(state))
    fewest = sum(map(_fewest_tiles, table.piles)) if counted else most
    kept = len(gone) - len(table.discarded)
    if not fewest <= kept <= most:
        held = f"at least {fewest}" if kept < fewest else f"at most {most}"
        yield Refusal(
            "costa-rica.claim.all-tiles",
            f"Tiles gone from the board: {len(gone)}. Discarded: {len(table.discarded)}. "
            f"That leaves {kept} for the piles, but they hold {held}.",
        )
    listed = table.discarded if counted else table.discarded + _taken(state)
    for tile in Counter(tile for tile in listed if tile.animals) - Counter(gone):
        template = "The piles and discards have more of the tile {} than have left the board."
        yield Refusal("costa-rica.claim.all-tiles", Phrase(template, tile))


def _animal_faults(state: State) -> Faults:
    gone, discarded = _gone(state), len(state.table.discarded)
    unknown = len([tile for tile in gone if not tile.animals])
    held, shown = _animals(_taken(state)), _animals(gone)
    extra, lost = held - shown, shown - held
    if extra.total() > 2 * unknown:
        template = "The piles hold more animals than the tiles that have gone can show: {}."
        yield Refusal("costa-rica.score.animals", Phrase(template, listing(map(Word, extra))))
    losable = _animals(tile for tile in gone if can_be_discarded(tile, state.setup))
    if lost - losable or not discarded - unknown <= lost.total() <= 2 * discarded:
        template = "The discarded tiles cannot show just the animals that no pile holds: {}."
        reason = Phrase(template, listing(map(Word, lost.elements())))
        yield Refusal("costa-rica.score.animals", reason)
