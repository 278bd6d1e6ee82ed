"""The end of a round

A round ends as soon as somebody takes, by choice or by force. The group moves up, groups with
nowhere to go drop out, and the lead passes on.
"""

from functools import cache

from rainforest_spec.clause import Event, Status, clause
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.ending import finish, reason_to_stop
from rainforest_spec.costa_rica.offers import clockwise_from, own_explorers, with_haul
from rainforest_spec.costa_rica.state import Cell, Group, Outcome, Pile, Round, State, Table
from rainforest_spec.costa_rica.threats import has_second_threat, safe_tiles, threat_tiles, unharmed

Groups = tuple[Group, ...]

# There are few such values, so each is built once.
_group, _lead_passed = cache(Group), cache(events.LeadPassed)


@cache
@clause("costa-rica.round.explorer-leaves", Status.STATED, "Claiming Tiles")
def explorers_staying(explorers: tuple[int, ...], color: int) -> tuple[int, ...]:
    """The taker's explorer leaves the group for good, and every other explorer stays."""
    return tuple(explorer for explorer in explorers if explorer != color)


@clause("costa-rica.round.group-moves", Status.STATED, "Claiming Tiles")
def moved_group(current: Round, color: int) -> Group:
    """The explorers who stay move to the space of the tile that was flipped last.

    It makes no difference who took the tiles, or whether that last tile was a discarded threat.
    """
    group = current.group
    return _group(group.number, current.path[-1], explorers_staying(group.explorers, color))


@clause("costa-rica.round.group-lasts", Status.DERIVED, "Threats")
def with_group(groups: Groups, moved: Group) -> Groups:
    """A group stays in play until its last explorer leaves, even after a second threat.

    The rulebook calls an expedition over at that point. That can only mean the round, because the
    same section has just moved the other explorers forward.
    """
    updated = [moved if group.number == moved.number else group for group in groups]
    return tuple([group for group in updated if group.explorers])


@clause("costa-rica.claim.ends-round", Status.STATED, "Claiming Tiles")
def claim(state: State, current: Round, player: int, color: int) -> Outcome:
    """Taking the tiles ends the round at once.

    Derived: Nobody further down the line is asked, as nothing is left to offer.
    """
    table = state.table
    kept = unharmed(current.tiles)
    lost: Pile = ()
    if has_second_threat(current.tiles):
        kept, lost = safe_tiles(current.tiles), threat_tiles(current.tiles)
    moved = moved_group(current, color)
    groups, piles = with_group(table.groups, moved), with_haul(table.piles, color, kept)
    taken = events.Taken(player, color, kept, lost, state.setup.two_colors)
    after, closing = end_round(state, Table(groups, piles, table.discarded + lost, table.leader))
    return after, (taken, events.GroupMoved(moved), *closing)


@clause("costa-rica.cut-off.no-tile", Status.STATED, "More on Explorers")
def is_cut_off(group: Group, face_down: frozenset[Cell]) -> bool:
    """A group with no tile beside it is cut off, and its explorers leave with nothing."""
    return face_down.isdisjoint(neighbours(group.at))


@clause("costa-rica.cut-off.any-group", Status.DERIVED, "More on Explorers")
def cut_off_groups(groups: Groups, face_down: frozenset[Cell]) -> list[Group]:
    """Any group can be cut off, not just the one that moved, and several can go at once.

    The rule speaks of any expedition, and the rulebook's tips warn of cutting off another one.
    """
    return [group for group in groups if is_cut_off(group, face_down)]


@clause("costa-rica.lead.skip", Status.STATED, "Game Play")
def can_lead(player: int, groups: Groups, players: int) -> bool:
    """A player with no explorer left on the board is passed over, and the others play on."""
    return any(own_explorers(player, group.explorers, players) for group in groups)


@clause("costa-rica.lead.next", Status.STATED, "Claiming Tiles")
def next_leader(leader: int, groups: Groups, players: int) -> int:
    """The lead passes clockwise from the old leader, whoever took the tiles.

    The leader's marker goes with it.

    Derived: If nobody else has an explorer, everybody else is passed over and the same player leads
    again.
    """
    for seat in clockwise_from(leader, players)[1:]:
        if can_lead(seat, groups, players):
            return seat
    return leader


@clause("costa-rica.round.order", Status.RULING, "More on Explorers")
def end_round(state: State, table: Table) -> Outcome:
    """Cut-off groups are removed once the tiles are gone and the group has moved, and only then
    does the lead pass or the game end.

    No corner is reserved: a group that has never moved is cut off if another takes its corner tile.
    The rulebook names no moment for the test. This one never hands the lead to a player who cannot
    move, and never removes a group over a tile that is still on the board.
    """
    assert table.leader is not None
    groups = table.groups
    cut_off: tuple[Event, ...] = ()
    if stranded := cut_off_groups(groups, state.face_down):
        groups = tuple(group for group in groups if group not in stranded)
        cut_off = tuple(events.CutOff(group, group in state.table.groups) for group in stranded)
    if reason := reason_to_stop(groups, state.face_down):
        final, result = finish(state, table)
        return final, (*cut_off, reason, *result)
    leader = next_leader(table.leader, groups, state.setup.players)
    passed = _lead_passed(table.leader, leader, state.setup.players)
    table = Table(groups, table.piles, table.discarded, leader)
    return State(state.setup, state.face_down, table, round=None), (*cut_off, passed)
