"""From a Costa Rica round that ended wrongly to the clause that was most likely misread."""

from collections.abc import Iterator

from rainforest.costa_rica._diagnosis.scores import wrong_scores, wrong_winners
from rainforest.costa_rica._diagnosis.symptoms import Symptoms, flips
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.exploring import face_down_beside
from rainforest_spec.costa_rica.offers import own_explorers
from rainforest_spec.costa_rica.state import Group, Pile, Round


def _animals(*piles: Pile) -> int:
    return sum(len(tile.animals) for pile in piles for tile in pile)


def _wrong_haul(s: Symptoms) -> Iterator[str]:
    if not (taken := s.event(events.Taken)):
        yield "dead-end.discard"
        return
    totals = {color: sum(pile.values()) for color, pile in s.found.get("animals", {}).items()}
    due, had = _animals(taken.kept), _animals(s.before.table.piles[taken.color])
    gained = totals[taken.color] - had if taken.color in totals else None
    if s.event(events.Stuck) and not gained:
        yield "dead-end.taker"
    if gained == len(taken.kept) != due and "discarded" not in s.wrong:
        yield "score.animals"
    if s.variant and gained != due and sum(totals.values()) == _animals(*s.state.table.piles):
        yield "two-colors.choice"
    if taken.lost:
        yield "threats.leader-keeps" if gained is not None and gained < due else "threats.discard"
    if any(tile.threat and gained in (None, due - len(tile.animals)) for tile in taken.kept):
        yield "threats.single"
    if gained == due:
        yield "score.animals"
    yield "claim.all-tiles"


def _vanished(s: Symptoms, current: Round) -> Iterator[str]:
    """The group that explored should still be there, and is not."""
    if s.event(events.SecondThreat):
        yield "round.group-lasts"
    if any(
        not face_down_beside(at, s.state.face_down) for at in (current.group.at, current.path[0])
    ):
        yield "round.group-moves"
    yield "round.explorer-leaves"


def _wrong_explorers(s: Symptoms, current: Round, theirs: Group) -> Iterator[str]:
    if taken := s.event(events.Taken):
        if not taken.kept and theirs.explorers == current.group.explorers:
            yield "threats.leader-keeps"
        if own_explorers(taken.player, current.group.explorers, s.game.players)[1:]:
            yield "two-colors.choice"
    yield "round.explorer-leaves"


def _wrong_groups(s: Symptoms, current: Round) -> Iterator[str]:
    found: dict[int, Group] = s.found["groups"]
    right = {group.number for group in s.state.table.groups}
    number, moved = current.group.number, s.event(events.GroupMoved)
    theirs = found.get(number)
    if theirs and not moved:
        yield "dead-end.discard"
    elif theirs and moved and theirs.explorers != moved.group.explorers:
        yield from _wrong_explorers(s, current, theirs)
        return
    elif theirs and moved and theirs.at != moved.group.at:
        yield "round.group-moves"
    elif number in right and not theirs:
        yield from _vanished(s, current)
    for survivor in found.keys() - right:
        yield "cut-off.no-tile" if survivor == number else "cut-off.any-group"
        yield from ("round.order", "cut-off.no-tile")
    if right - found.keys():
        yield from ("cut-off.no-tile", "board.adjacent")


def _wrong_leader(s: Symptoms, leader: int | None) -> Iterator[str]:
    groups, passed = s.state.table.groups, s.event(events.LeadPassed)
    assert passed
    if leader not in s.members(*groups):
        if s.event(events.CutOff):
            yield "round.order"
        yield "lead.next" if passed.old == passed.leader else "lead.skip"
    colors = {c for g in groups for c in own_explorers(passed.leader, g.explorers, s.game.players)}
    if s.variant and len(colors) == 1:
        yield "two-colors.turns"
    yield from ("lead.next", "lead.skip")


def _wrong_routes(s: Symptoms, current: Round) -> Iterator[str]:
    """The right player leads, but has other groups to pick from, or other tiles to reach."""
    number = current.group.number
    right = {flip.group for flip in flips(s.game.legal_actions())}
    theirs = {flip.at for flip in s.flips if flip.group == number}
    if not s.legal:
        if s.cut_offs and "groups" not in s.found:
            yield s.cut_offs[-1].clause
        yield "round.order" if s.event(events.CutOff) else "lead.skip"
    elif right ^ {flip.group for flip in s.flips} == {number}:
        yield from _vanished(s, current) if number in right else ["round.explorer-leaves"]
    lost = [cell for cell, tile in zip(current.path, current.tiles, strict=True) if tile.threat]
    if s.event(events.SecondThreat) and any(flip.at in lost for flip in s.flips):
        yield "threats.discard"
    earlier = (current.group.at, *current.path[:-1])
    if theirs and any(theirs == set(face_down_beside(at, s.state.face_down)) for at in earlier):
        yield "round.group-moves"


def after_round(s: Symptoms, current: Round) -> Iterator[str]:
    """Both sides agree that the round has ended, but not on how."""
    bystanders = (group for group in s.state.table.groups if group.number != current.group.number)
    if any(s.found.get("groups", {}).get(g.number, g).explorers != g.explorers for g in bystanders):
        yield "round.explorer-leaves"
    if s.wrong & {"animals", "discarded"}:
        yield from _wrong_haul(s)
    if "face_down" in s.wrong:
        back = set(s.found["face_down"]) - s.state.face_down
        threats_only = back and all(s.state.setup.tiles[at].threat for at in back & {*current.path})
        if threats_only and s.event(events.SecondThreat):
            yield "threats.discard"
        yield from ("setup.deal", "claim.all-tiles")
    if s.found.get("over") and not s.game.is_over:
        if [group.number for group in s.state.table.groups] == [current.group.number]:
            yield from list(_vanished(s, current))[:-1]
        yield from ("end.no-explorers", "lead.next", "lead.skip")
    if "groups" in s.wrong:
        yield from _wrong_groups(s, current)
    if s.game.is_over and "over" in s.wrong:
        if s.event(events.OutOfTiles):
            yield "end.no-tiles"
        # A group that should have gone long ago keeps a game from ending, but has no move.
        if s.cut_offs and (s.event(events.CutOff) or not ("groups" in s.found or s.legal)):
            yield from (s.cut_offs[-1].clause, "round.order")
        yield "round.explorer-leaves" if s.flips else "end.no-explorers"
    if not s.game.is_over:
        leader = s.found.get("leader", s.flips[0].player if s.flips else s.state.table.leader)
        if leader != s.state.table.leader:
            yield from _wrong_leader(s, leader)
        elif "legal" in s.wrong:
            yield from _wrong_routes(s, current)
    if "scores" in s.wrong:
        yield from wrong_scores(s)
    if "winners" in s.wrong:
        yield from wrong_winners(s)
