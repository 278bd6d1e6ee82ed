"""These diagnostic rules explain wrong turns, flips and groups in Costa Rica.

Each public function covers one situation, and yields the clauses to suspect, the likeliest first.
The comment above a rule describes the mistake that the rule looks for.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from rainforest._engine.game import first_event
from rainforest._engine.terms import distance
from rainforest._records.diagnosis import Suspects
from rainforest.costa_rica._diagnosis.symptoms import Symptoms
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.exploring import next_tiles
from rainforest_spec.costa_rica.state import Action, Group, Pass, Reveal, Round
from rainforest_spec.costa_rica.two_colors import owner


def wrong_start(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the state is wrong before the first action."""
    if seen.action:
        return
    groups, affected = seen.state.table.groups, seen.groups_with_wrong_flips()
    # A group does not start with one explorer for each player.
    if {group.explorers for group in seen.groups.values()} - {group.explorers for group in groups}:
        yield "costa-rica.setup.colors"
    # The wrong player begins.
    if "leader" in seen.wrong or any(a.player not in seen.game.to_act for a in seen.legal):
        yield "costa-rica.setup.first-leader"
    # The board has the wrong size or shape.
    off_board = any(flip.at not in seen.state.face_down for flip in seen.flips)
    if (
        "face_down" in seen.wrong
        or off_board
        or (seen.missing and len(seen.flips) <= len(affected))
    ):
        yield "costa-rica.board.hexagon"
    # A direction is wrong, which affects some corners and not others.
    if 0 < len(affected) < len(groups):
        yield "costa-rica.board.adjacent"
    # The groups start on the wrong spaces.
    if affected:
        yield "costa-rica.setup.corners"


def round_ended_early(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the round should go on, but the engine has ended it."""
    if not seen.state.round or seen.engine_is_in_round():
        return
    # The engine picks the colour itself in a forced take.
    if seen.event(events.MustChoose) and seen.legal:
        yield "costa-rica.two-colors.forced-choice"
    # The game ends before the last tile is taken.
    if not seen.state.face_down and seen.found.over:
        yield "costa-rica.end.between-rounds"
    # The first threat ends the round.
    if seen.event(events.Flipped) and seen.round.tiles[-1].threat:
        yield "costa-rica.threats.second"
    # The offers are skipped at a dead end.
    if not next_tiles(seen.state, seen.round):
        yield "costa-rica.dead-end.offers"
    # A group's only player gets no choice.
    if len(seen.members(seen.round.group)) == 1:
        yield "costa-rica.offers.members"


def round_went_on(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the engine continues a round that should have stopped."""
    should_stop = seen.event(events.MustChoose) or not seen.state.round
    if not (seen.action and should_stop and seen.engine_is_in_round()):
        return
    if seen.second_threat:
        yield "costa-rica.threats.second"
    if isinstance(seen.action, Pass):
        # The engine waits for an impossible flip at a dead end.
        if not seen.flips:
            yield "costa-rica.turn.after-pass"
        yield "costa-rica.dead-end.no-exit"


def wrong_offer(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the engine rightly continues a round, with wrong choices."""
    if not (seen.state.round and seen.engine_is_in_round() and seen.legal):
        return
    acting, members = {action.player for action in seen.legal}, seen.members(seen.round.group)
    asked = {action.player for action in seen.legal if action not in seen.flips}
    is_turn_skipped = seen.state.round.waiting and seen.game.to_act[0] not in asked
    # The tiles are offered to a seat that nobody occupies.
    if max(acting) >= seen.game.players:
        yield "costa-rica.setup.colors"
    # A player outside the group is asked, or a group's only player may flip before passing.
    if acting - members or (seen.round.waiting and seen.flips and len(members) == 1):
        yield "costa-rica.offers.members"
    # Several players are asked at once.
    if not seen.missing and len(acting) > 1:
        yield "costa-rica.offers.one-at-a-time"
    # A player who passed on an earlier tile is not asked again.
    is_out_of_order = isinstance(seen.action, Pass) and not seen.flips
    if is_turn_skipped and len(seen.round.path) > 1 and not is_out_of_order:
        yield "costa-rica.offers.afresh"
    # The leader may flip before all the offers are made.
    if is_turn_skipped and seen.flips:
        yield "costa-rica.offers.members"
    # The offers go round by colour, and not by player.
    is_flip_due = any(isinstance(action, Reveal) for action in seen.missing)
    if seen.variant and not seen.flips and (is_turn_skipped or is_flip_due):
        yield "costa-rica.two-colors.turns"
    # The first threat forces a take.
    if [type(action) for action in seen.missing] == [Pass] and seen.round.tiles[-1].threat:
        yield "costa-rica.threats.second"


def _missing_flip(seen: Symptoms) -> Reveal | None:
    """Return the first legal action that the engine did not list, if that action is a flip."""
    return seen.missing[0] if seen.missing and isinstance(seen.missing[0], Reveal) else None


def _other_groups_beside(flip: Reveal, seen: Symptoms) -> list[Group]:
    """Return the groups that stand beside the flip's cell, except the group that flips."""
    others = (group for group in seen.state.table.groups if group.number != flip.group)
    return [group for group in others if flip.at in neighbours(group.at)]


def wrong_reach(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the engine lets the leader flip the wrong tiles."""
    if not seen.action:
        return
    # A tile may be flipped that touches no space of the path.
    path = (seen.round.group.at, *seen.round.path) if seen.state.round else ()
    distant = seen.state.face_down.difference(*map(neighbours, path))
    due = {(a.player, a.group) for a in seen.game.legal_actions() if isinstance(a, Reveal)}
    if any((f.player, f.group) in due and f in seen.extra and f.at in distant for f in seen.flips):
        yield "costa-rica.board.adjacent"
    # A direction is left out. Neither another group nor a ban on moving outward explains the gap.
    if (flip := _missing_flip(seen)) and not _other_groups_beside(flip, seen):
        start = next(group.at for group in seen.state.table.groups if group.number == flip.group)
        origin, ring = seen.round.path[-1] if seen.state.round else start, distance(flip.at)
        outermost = max(map(distance, seen.tiles_offered_to(flip.group)), default=0)
        if ring < distance(origin) or ring <= outermost:
            yield "costa-rica.board.adjacent"


def corner_out_of_reach(seen: Symptoms) -> Suspects:
    """Yield the clause to suspect if the engine omits a flip beside another group's start space."""
    flip = seen.action and _missing_flip(seen)
    if flip and any(g.at not in seen.state.setup.tiles for g in _other_groups_beside(flip, seen)):
        yield "costa-rica.round.order"


def _disputed_groups(seen: Symptoms) -> set[int]:
    """Return the numbers of groups that can flip in the engine or by the rules, but not both."""
    right = {flip.group for flip in seen.game.legal_actions() if isinstance(flip, Reveal)}
    return set() if seen.found.legal is None else right ^ {flip.group for flip in seen.flips}


def _groups_with_wrong_explorers(seen: Symptoms) -> set[int]:
    """Return the numbers of the groups that were reported with the wrong explorers."""
    moved = seen.event(events.GroupMoved)
    groups = [*seen.state.table.groups, *([moved.group] if moved else [])]
    return {g.number for g in groups if seen.groups.get(g.number, g).explorers != g.explorers}


def _has_vanished(seen: Symptoms) -> bool:
    """Return True if the engine seems to have wrongly removed the group that has just explored."""
    number, standing = seen.round.group.number, [g.number for g in seen.state.table.groups]
    if seen.found.groups is not None:
        return number in standing and number not in seen.groups
    if seen.found.over:
        return standing == [number]
    return _disputed_groups(seen) == {number} and bool(seen.missing)


def _is_left_behind(seen: Symptoms) -> bool:
    """Return True if the engine seems to leave the exploring group short of its path's end."""
    number, moved = seen.round.group.number, seen.event(events.GroupMoved)
    if moved and number in seen.groups:
        return seen.groups[number].at != moved.group.at and not _groups_with_wrong_explorers(seen)
    reaches = [seen.tiles_beside(at) for at in (seen.round.group.at, *seen.round.path[:-1])]
    if _has_vanished(seen):
        return not all(reaches[:2])
    reach = seen.tiles_offered_to(number)
    return bool(reach) and reach in reaches and "legal" in seen.wrong


def _bystander_survives(seen: Symptoms) -> bool:
    """Return True if the engine seems to miss the cut-off of a group that was not exploring.

    If the groups are not reported, this shows only when the engine lets nobody act.
    """
    if seen.found.groups is not None:
        standing = {group.number for group in seen.state.table.groups}
        return bool(seen.groups.keys() - standing - {seen.round.group.number})
    cut_offs = [e for game in seen.games for e in game.events if isinstance(e, events.CutOff)]
    return seen.engine_is_stuck() and any(event.bystander for event in cut_offs[-1:])


def wrong_groups(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if a round has left the groups or the board wrong."""
    if not seen.round_is_over():
        return
    group, taken, differing = seen.round.group, seen.taken, _groups_with_wrong_explorers(seen)
    # Discarded threat tiles go back on the board.
    threats = {at for at in seen.round.path if seen.state.setup.tiles[at].threat}
    on_board = {*(seen.found.face_down or ()), *(flip.at for flip in seen.flips)}
    if seen.second_threat and threats & on_board:
        yield "costa-rica.threats.discard"
    if "face_down" in seen.wrong:
        yield "costa-rica.setup.deal"
    # A leader who kept no tile stays in the group.
    reported = seen.groups.get(group.number)
    if reported and reported.explorers == group.explorers and taken and not taken.tiles:
        yield "costa-rica.threats.leader-keeps"
    # The taker had two explorers in the group, and not just the named colour has left.
    seats = [owner(color, seen.game.players) for color in group.explorers]
    if taken and seats.count(taken.player) > 1 and differing == {group.number}:
        yield "costa-rica.two-colors.choice"
    # The wrong explorers leave, or the taker can still pick the group.
    is_still_picked = _disputed_groups(seen) == {group.number} and not seen.missing
    if differing or (is_still_picked and not seen.groups):
        yield "costa-rica.round.explorer-leaves"
    # A second threat removes the whole group.
    if seen.second_threat and _has_vanished(seen):
        yield "costa-rica.round.group-lasts"
    if _is_left_behind(seen):
        yield "costa-rica.round.group-moves"
    if _bystander_survives(seen):
        yield "costa-rica.cut-off.any-group"
    # A group is removed that still has a tile to flip.
    standing = {each.number for each in seen.state.table.groups}
    if seen.groups and standing - seen.groups.keys() and not seen.found.over:
        yield "costa-rica.cut-off.no-tile"
    # A dead end overrides a second threat.
    if seen.second_threat and not next_tiles(seen.state, seen.round):
        yield "costa-rica.dead-end.offers"


def wrong_next_leader(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if a round is followed by the wrong leader, or an early end."""
    if not seen.round_is_over():
        return
    groups, passed = seen.state.table.groups, seen.event(events.LeadPassed)
    leaders = {seen.found.leader, *(flip.player for flip in seen.flips)}
    wrong_leaders = set() if seen.game.is_over else leaders - {None, seen.state.table.leader}
    is_leader_out = seen.engine_is_stuck() or wrong_leaders - seen.members(*groups)
    if seen.found.over and not seen.game.is_over:
        yield "costa-rica.end.no-explorers"
    # A cut-off group is removed too late: it is still reported, or its last player gets the lead.
    if seen.event(events.CutOff) and (len(seen.groups) > len(groups) or is_leader_out):
        yield "costa-rica.round.order"
    if passed and is_leader_out:
        # The only player left does not lead again.
        if passed.previous == passed.leader:
            yield "costa-rica.lead.next"
        yield "costa-rica.lead.skip"
    if wrong_leaders:
        # A player who has only one colour left is skipped.
        seats = [owner(c, seen.game.players) for c in {c for g in groups for c in g.explorers}]
        if seen.variant and seats.count(seen.game.to_act[0]) == 1:
            yield "costa-rica.two-colors.turns"
        # The engine loses its place when seats are skipped.
        if passed and passed.skips:
            yield "costa-rica.lead.skip"
        yield "costa-rica.lead.next"


class _PastRound(NamedTuple):
    """A round that is over. `taken` is None if nobody took the round's tiles."""

    round: Round
    taken: events.Taken | None


def _past_rounds(seen: Symptoms) -> list[_PastRound]:
    """Return the rounds that are over, if the engine has wrong actions and reports no groups."""
    if seen.found.groups is not None or "legal" not in seen.wrong:
        return []
    rounds = []
    for before, after in pairwise(seen.games):
        if before._state.round and not after._state.round:
            first = after.events[0]
            current = first._round if isinstance(first, events.Flipped) else before._state.round
            rounds.append(_PastRound(current, first_event(after.events, events.Taken)))
    return rounds


def _memberships(actions: Iterable[Action], seen: Symptoms) -> set[tuple[int, int]]:
    """Return the (player, group number) of each action, as evidence of who is in which group.

    A flip names its group. A pass or a take belongs to the group of the present round.
    """
    shown = set()
    for action in actions:
        if isinstance(action, Reveal):
            shown.add((action.player, action.group))
        elif seen.state.round:
            shown.add((action.player, seen.state.round.group.number))
    return shown


def _missing_memberships(seen: Symptoms) -> set[tuple[int, int]]:
    """Return the (player, group number) pairs that have legal actions, but none that is listed."""
    return _memberships(seen.missing, seen) - _memberships(seen.legal, seen)


def _missing_groups(seen: Symptoms) -> set[int]:
    """Return the numbers of the groups that the engine wrongly does not let the leader pick."""
    if seen.state.round or any(flip.player not in seen.game.to_act for flip in seen.flips):
        return set()
    return {number for _, number in _missing_memberships(seen)}


def _rounds_not_left(past: list[_PastRound], seen: Symptoms) -> list[_PastRound]:
    """Return the `past` rounds after which the engine seems not to have removed the taker."""
    extra = _memberships(seen.legal, seen) - _memberships(seen.game.legal_actions(), seen)
    standing = {group.number: group for group in seen.state.table.groups}
    return [
        each
        for player, number in extra
        if number not in standing or player not in seen.members(standing[number])
        for each in past
        if each.round.group.number == number and (not each.taken or each.taken.player == player)
    ]


def unreported_groups(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if an earlier round left a group wrong, and none is reported."""
    if not (past := _past_rounds(seen)):
        return
    stayed, missing = _rounds_not_left(past, seen), _missing_groups(seen)
    # A leader who kept no tile is still in the group.
    if stayed and all(each.taken and not each.taken.tiles for each in stayed):
        yield "costa-rica.threats.leader-keeps"
    # A group with no explorer left can still act.
    if any(each.taken and len(each.round.group.explorers) == 1 for each in stayed):
        yield "costa-rica.round.explorer-leaves"
    # Both of a taker's explorers have left.
    takes = {(each.taken.player, each.round.group.number) for each in past if each.taken}
    absent, goes_on = _missing_memberships(seen), seen.state.round or (missing and seen.legal)
    if seen.variant and goes_on and absent and absent <= takes:
        yield "costa-rica.two-colors.choice"
    # A group flips from a space that it left in its last round.
    last_rounds = {each.round.group.number: each.round for each in past}
    for number in () if seen.state.round else seen.groups_with_wrong_flips() & last_rounds.keys():
        last, reach = last_rounds[number], seen.tiles_offered_to(number)
        if reach and reach in map(seen.tiles_beside, (last.group.at, *last.path[:-1])):
            yield "costa-rica.round.group-moves"
    # Groups are cut off while one tile is still beside them.
    spaces = [group.at for group in seen.state.table.groups if group.number in missing]
    tiles = seen.state.setup.tiles
    if spaces and all(at in tiles and len(seen.tiles_beside(at)) == 1 for at in spaces):
        yield "costa-rica.cut-off.no-tile"


def unreported_explorers(seen: Symptoms) -> Suspects:
    """Yield more clauses to suspect if no group is reported. Many mistakes match these rules."""
    if not (past := _past_rounds(seen)):
        return
    missing = _missing_groups(seen)
    # A group is cut off by the space on which it began its last round.
    spaces = [each.round.group.at for each in past if each.round.group.number in missing]
    if spaces and not seen.tiles_beside(spaces[-1]):
        yield "costa-rica.round.group-moves"
    # A taker has stayed in a group, or a player who did not take has left.
    is_member_missing = seen.state.round and _missing_memberships(seen)
    if seen.found.over or missing or is_member_missing or _rounds_not_left(past, seen):
        yield "costa-rica.round.explorer-leaves"
