"""Costa Rica's diagnostic rules, in one class for each situation in which a state can go wrong."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from attrs import frozen

from rainforest._engine.game import first_event
from rainforest._engine.terms import distance
from rainforest._records import diagnosis
from rainforest._records.diagnosis import Mismatch, points_to
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica import events, scoring
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.exploring import face_down_beside, next_tiles
from rainforest_spec.costa_rica.state import (
    Action,
    Cell,
    Counts,
    Group,
    Pass,
    Pile,
    Reveal,
    Round,
    Tile,
)
from rainforest_spec.costa_rica.tiles import SPECIES
from rainforest_spec.costa_rica.two_colors import owner
from rainforest_spec.costa_rica.winning import top_scorers, winners

_SEVEN_BITS = 2**7
_ONE_SET = scoring.set_bonus(dict.fromkeys(SPECIES, 1))


@frozen
class ReportedState(diagnosis.ReportedState):
    """A Costa Rica state as an engine reported it. A field that was not reported is None."""

    leader: int | None = None
    face_down: Collection[Cell] | None = None
    revealed: Collection[Cell] | None = None
    groups: Mapping[int, Group] | None = None
    animals: Mapping[int, Counts] | None = None
    discarded: int | None = None


class Symptoms(diagnosis.Symptoms[Game, Action]):
    """A wrong Costa Rica state, with the facts that many diagnostic rules need.

    Attributes:
        state: The right state.
        variant: Whether the game is the two-colour variant.
        flips: The flips that the engine listed as legal.
        groups: The groups that the engine reported, by number.
        taken: The `Taken` event that the last action should have caused, if any.
        second_threat: The `SecondThreat` event that it should have caused, if any.
    """

    found: ReportedState

    def __init__(self, mismatch: Mismatch[Game, Action]) -> None:
        super().__init__(mismatch, ReportedState(**mismatch.found))
        self.state, self.variant = self.game._state, self.game._state.setup.two_colors
        self.flips = [action for action in self.legal if isinstance(action, Reveal)]
        self.groups = self.found.groups or {}
        self.taken, self.second_threat = self.event(events.Taken), self.event(events.SecondThreat)

    @cached_property
    def extra(self) -> list[Action]:
        """Return the illegal actions that the engine listed as legal."""
        return self.mismatch.extra_actions()

    @cached_property
    def missing(self) -> list[Action]:
        """Return the legal actions that the engine did not list."""
        return self.mismatch.missing_actions()

    @property
    def round(self) -> Round:
        """Return the round that the last action belongs to, even if the action ended it."""
        flipped = self.event(events.Flipped)
        current = flipped._round if flipped else self.previous._state.round
        assert current
        return current

    def members(self, *groups: Group) -> set[int]:
        """Return the seats that have an explorer in any of these groups."""
        return {owner(color, self.game.players) for group in groups for color in group.explorers}

    def tiles_beside(self, space: Cell) -> set[Cell]:
        """Return the cells beside a space on which, by the rules, a face-down tile lies."""
        return set(face_down_beside(space, self.state.face_down))

    def engine_is_in_round(self) -> bool:
        """Return True if a round seems to be under way in the engine.

        The engine's face-up tiles decide this if it reports them, and otherwise its legal actions
        do.
        """
        if self.found.revealed is not None:
            return bool(self.found.revealed)
        if self.found.over or "legal" not in self.wrong:
            return bool(self.state.round) and not self.found.over
        if self.state.round:
            new_leader = any(flip.player != self.state.table.leader for flip in self.flips)
            new_group = self.flips and all(f.group != self.round.group.number for f in self.flips)
            return not (new_leader or new_group)
        if not self.legal:
            return isinstance(self.mismatch.action, Pass)
        return all(flip.at in self.round.path for flip in self.flips)

    def round_is_over(self) -> bool:
        """Return True if the engine and the rules agree that a round has just ended."""
        return bool(self.mismatch.action) and not (self.state.round or self.engine_is_in_round())


class AfterRefusal(Symptoms):
    """These rules explain a state that a refused action has changed."""

    def applies(self) -> object:
        """Return a true value if the engine has just refused an action."""
        return self.mismatch.refused

    @points_to("costa-rica.explore.same-group")
    def held_to_refused_group(self) -> object:
        """Return a true value if a refused flip seems to have fixed the round's group.

        The engine refused a round's first flip, and now lists flips for that group only.
        """
        refused = self.mismatch.refused
        if not isinstance(refused, Reveal) or self.state.round:
            return False
        return self.missing and {flip.group for flip in self.flips} == {refused.group}


class AtStart(Symptoms):
    """These rules explain a state that is wrong before the first action."""

    def applies(self) -> object:
        """Return a true value if no action has been played."""
        return not self.mismatch.action

    def affected_groups(self) -> set[int]:
        """Return the numbers of the groups whose listed flips are wrong."""
        return {flip.group for flip in self.extra + self.missing if isinstance(flip, Reveal)}

    @points_to("costa-rica.setup.colors")
    def other_explorers(self) -> object:
        """Return a true value if a group does not start with one explorer for each player."""
        colors = {group.explorers for group in self.state.table.groups}
        return any(group.explorers not in colors for group in self.groups.values())

    @points_to("costa-rica.setup.first-leader")
    def other_leader(self) -> object:
        """Return a true value if the engine seems to let the wrong player begin."""
        return "leader" in self.wrong or any(a.player not in self.game.to_act for a in self.legal)

    @points_to("costa-rica.board.hexagon")
    def misshapen_board(self) -> object:
        """Return a true value if the engine's board seems to have the wrong size or shape."""
        if "face_down" in self.wrong:
            return True
        off_board = any(flip.at not in self.state.face_down for flip in self.flips)
        return off_board or (self.missing and len(self.flips) <= len(self.affected_groups()))

    @points_to("costa-rica.board.adjacent")
    def some_corners_differ(self) -> object:
        """Return a true value if the engine lists wrong flips at some corners, but not all."""
        return 0 < len(self.affected_groups()) < len(self.state.table.groups)

    @points_to("costa-rica.setup.corners")
    def other_first_tiles(self) -> object:
        """Return a true value if the engine seems to start the groups on the wrong spaces."""
        return self.affected_groups()


class RoundEndedEarly(Symptoms):
    """These rules explain a round that the engine has ended too soon."""

    def applies(self) -> object:
        """Return a true value if the round should go on, but the engine has ended it."""
        return self.state.round and not self.engine_is_in_round()

    @points_to("costa-rica.two-colors.forced-choice")
    def before_color_is_named(self) -> object:
        """Return a true value if the engine seems to pick the colour itself in a forced take."""
        return self.event(events.MustChoose) and self.legal

    @points_to("costa-rica.end.between-rounds")
    def over_on_last_flip(self) -> object:
        """Return a true value if the engine ends the game before the last tile is taken."""
        return not self.state.face_down and self.found.over

    @points_to("costa-rica.threats.second")
    def on_first_threat(self) -> object:
        """Return a true value if the engine seems to end a round at its first threat."""
        return self.event(events.Flipped) and self.round.tiles[-1].threat

    @points_to("costa-rica.dead-end.offers")
    def at_dead_end(self) -> object:
        """Return a true value if the engine seems to skip the offers at a dead end."""
        return not next_tiles(self.state, self.round)

    @points_to("costa-rica.offers.members")
    def with_lone_explorer(self) -> object:
        """Return a true value if the engine seems to deny a group's only player a choice."""
        return len(self.members(self.round.group)) == 1


class WrongOffer(Symptoms):
    """These rules explain an offer that goes to the wrong player, or has the wrong choices."""

    def applies(self) -> object:
        """Return a true value if the engine rightly continues the round and lists an action."""
        return self.state.round and self.engine_is_in_round() and self.legal

    def turn_is_skipped(self) -> object:
        """Return a true value if the engine does not offer the tiles to the player due next."""
        asked = {action.player for action in self.legal if action not in self.flips}
        return self.state.round and self.state.round.waiting and self.game.to_act[0] not in asked

    @points_to("costa-rica.setup.colors")
    def empty_seat_asked(self) -> object:
        """Return a true value if the engine offers tiles to a seat that nobody occupies."""
        return any(action.player >= self.game.players for action in self.legal)

    @points_to("costa-rica.offers.members")
    def outsider_asked(self) -> object:
        """Return a true value if the engine offers tiles to a player outside the group."""
        return {action.player for action in self.legal} - self.members(self.round.group)

    @points_to("costa-rica.offers.members")
    def lone_leader_flips_on(self) -> object:
        """Return a true value if the engine lets a group's only player flip before passing."""
        return self.round.waiting and self.flips and len(self.members(self.round.group)) == 1

    @points_to("costa-rica.offers.one-at-a-time")
    def several_asked(self) -> object:
        """Return a true value if the engine offers the tiles to several players at once."""
        return not self.missing and len({action.player for action in self.legal}) > 1

    @points_to("costa-rica.offers.afresh")
    def skipped_on_later_tile(self) -> object:
        """Return a true value if the engine seems to skip a player who has passed before."""
        is_out_of_order = isinstance(self.mismatch.action, Pass) and not self.flips
        return self.turn_is_skipped() and len(self.round.path) > 1 and not is_out_of_order

    @points_to("costa-rica.offers.members")
    def flip_comes_early(self) -> object:
        """Return a true value if the engine allows a flip before all the offers are made."""
        return self.turn_is_skipped() and self.flips

    @points_to("costa-rica.two-colors.turns")
    def asked_by_color(self) -> object:
        """Return a true value if the engine seems to offer tiles by colour, not by player.

        This applies only to the variant in which each player has two colours.
        """
        flip_is_due = any(isinstance(action, Reveal) for action in self.missing)
        return self.variant and not self.flips and (self.turn_is_skipped() or flip_is_due)

    @points_to("costa-rica.threats.second")
    def no_pass_on_first_threat(self) -> object:
        """Return a true value if the engine seems to force a take at a round's first threat."""
        only_pass_lacks = [type(action) for action in self.missing] == [Pass]
        return only_pass_lacks and self.round.tiles[-1].threat


class RoundWentOn(Symptoms):
    """These rules explain a round that the engine has failed to end."""

    def applies(self) -> object:
        """Return a true value if the engine continues a round that should have stopped."""
        should_stop = self.event(events.MustChoose) or not self.state.round
        return self.mismatch.action and should_stop and self.engine_is_in_round()

    @points_to("costa-rica.threats.second")
    def after_second_threat(self) -> object:
        """Return a true value if the engine does not end the round at a second threat."""
        return self.second_threat

    @points_to("costa-rica.turn.after-pass")
    def stuck_after_last_pass(self) -> object:
        """Return a true value if the engine seems to wait for an impossible flip at a dead end."""
        return isinstance(self.mismatch.action, Pass) and not self.flips

    @points_to("costa-rica.dead-end.no-exit")
    def after_last_pass(self) -> object:
        """Return a true value if the engine seems to overlook a dead end once everybody passed."""
        return isinstance(self.mismatch.action, Pass)


class WrongReach(Symptoms):
    """These rules explain a wrong list of the tiles that the leader may flip."""

    def applies(self) -> object:
        """Return a true value if an action has been played."""
        return self.mismatch.action

    def lacking_flip(self) -> Reveal | None:
        """Return the first legal action that the engine did not list, if it is a flip."""
        return self.missing[0] if self.missing and isinstance(self.missing[0], Reveal) else None

    def other_groups_beside(self, flip: Reveal) -> list[Group]:
        """Return the groups that stand beside the flip's cell, except the group that flips."""
        others = (group for group in self.state.table.groups if group.number != flip.group)
        return [group for group in others if flip.at in neighbours(group.at)]

    @points_to("costa-rica.board.adjacent")
    def distant_tile_listed(self) -> object:
        """Return a true value if the engine lists a flip of a tile not adjacent to the path."""
        path = (self.round.group.at, *self.round.path) if self.state.round else ()
        distant = self.state.face_down.difference(*map(neighbours, path))
        due = {(a.player, a.group) for a in self.game.legal_actions() if isinstance(a, Reveal)}
        flips = [flip for flip in self.flips if (flip.player, flip.group) in due]
        return any(flip in self.extra and flip.at in distant for flip in flips)

    @points_to("costa-rica.board.adjacent")
    def plain_tile_lacking(self) -> object:
        """Return a true value if the engine seems to omit one of the six hex directions.

        That is so if a legal flip is not listed, and neither another group nor a ban on moving
        outward explains why.
        """
        if not (flip := self.lacking_flip()) or self.other_groups_beside(flip):
            return False
        start = next(group.at for group in self.state.table.groups if group.number == flip.group)
        origin, ring = self.round.path[-1] if self.state.round else start, distance(flip.at)
        rings = [distance(other.at) for other in self.flips if other.group == flip.group]
        return ring < distance(origin) or ring <= max(rings, default=0)


class CornerOutOfReach(WrongReach):
    """This rule on missing flips ranks low, as it also matches if groups block nearby tiles."""

    @points_to("costa-rica.round.order")
    def corner_lacking(self) -> object:
        """Return a true value if the engine omits a flip beside another group's start space."""
        flip = self.lacking_flip()
        return flip and any(
            group.at not in self.state.setup.tiles for group in self.other_groups_beside(flip)
        )


def _count_animals(*piles: Pile) -> int:
    """Return the number of animals in these piles."""
    return sum(len(tile.animals) for pile in piles for tile in pile)


class WrongHaul(Symptoms):
    """These rules explain a take that puts the wrong tiles on a pile or among the discards."""

    def applies(self) -> object:
        """Return a true value if a take has ended the round with wrong piles or discards."""
        return self.taken and self.round_is_over() and self.wrong & {"animals", "discarded"}

    def shortfall(self) -> int | None:
        """Return how many animals the taker's reported pile lacks, or None if not reported."""
        assert self.taken
        if self.found.animals is None:
            return None
        found = sum(self.found.animals.get(self.taken.color, {}).values())
        return _count_animals(self.state.table.piles[self.taken.color]) - found

    def taker_got_too_little(self) -> bool:
        """Return True if the engine gave the taker too few animals.

        If the engine does not report the taker's pile, return True if it discarded too many tiles.
        """
        if (shortfall := self.shortfall()) is not None:
            return shortfall > 0
        return (self.found.discarded or 0) > len(self.state.table.discarded)

    @points_to("costa-rica.dead-end.taker")
    def none_at_dead_end(self) -> object:
        """Return a true value if the player due a dead end's tiles seems to have got none."""
        return self.event(events.DeadEnd) and self.shortfall() == _count_animals(self.round.tiles)

    @points_to("costa-rica.two-colors.choice")
    def on_other_pile(self) -> object:
        """Return a true value if the engine seems to put taken tiles on the wrong colour's pile."""
        total = sum(sum(pile.values()) for pile in (self.found.animals or {}).values())
        return (
            self.variant and self.shortfall() and total == _count_animals(*self.state.table.piles)
        )

    @points_to("costa-rica.score.animals")
    def pairs_misread(self) -> object:
        """Return a true value if the engine seems to miscount tiles that show two animals.

        It may count the two animals as one, or as the wrong species.
        """
        kept = self.taken.tiles if self.taken else ()
        pairs = _count_animals(kept) - len(kept)
        return "discarded" not in self.wrong and self.shortfall() in (0, pairs)

    @points_to("costa-rica.threats.discard")
    def threats_kept(self) -> object:
        """Return a true value if a second threat seems not to discard both threat tiles."""
        return self.second_threat and not self.taker_got_too_little()

    @points_to("costa-rica.threats.leader-keeps")
    def safe_tiles_lacking(self) -> object:
        """Return a true value if a second threat seems to discard non-threat tiles too."""
        return self.second_threat and self.taker_got_too_little()

    @points_to("costa-rica.threats.single")
    def lone_threat_lacking(self) -> object:
        """Return a true value if the taker seems not to get the round's only threat tile."""
        kept = self.taken.tiles if self.taken else ()
        fits = (self.shortfall() in (None, len(tile.animals)) for tile in kept if tile.threat)
        return self.taker_got_too_little() and any(fits)

    @points_to("costa-rica.claim.all-tiles")
    def tiles_lacking(self) -> object:
        """Return a true value if the engine seems to give the taker only some of the tiles.

        This is the fallback for any wrong pile or discards in a round without a second threat.
        """
        return not self.second_threat


class WrongGroups(Symptoms):
    """These rules explain a round that leaves the groups or the board wrong."""

    def applies(self) -> object:
        """Return a true value if a round has just ended."""
        return self.round_is_over()

    def explorers_differ(self) -> set[int]:
        """Return the numbers of the groups that were reported with the wrong explorers."""
        moved = self.event(events.GroupMoved)
        groups = [*self.state.table.groups, *([moved.group] if moved else [])]
        return {g.number for g in groups if self.groups.get(g.number, g).explorers != g.explorers}

    def has_vanished(self) -> object:
        """Return a true value if the engine seems to have wrongly removed the round's group."""
        number, standing = self.round.group.number, [g.number for g in self.state.table.groups]
        if self.found.groups is not None:
            return number in standing and number not in self.groups
        if self.found.over:
            return standing == [number]
        return self.disputed_groups() == {number} and self.missing

    def disputed_groups(self) -> set[int]:
        """Return the numbers of groups with a flip in the engine or by the rules, but not both."""
        right = {flip.group for flip in self.game.legal_actions() if isinstance(flip, Reveal)}
        return set() if self.found.legal is None else right ^ {flip.group for flip in self.flips}

    @points_to("costa-rica.threats.discard")
    def threats_on_board(self) -> object:
        """Return a true value if the engine puts discarded threat tiles back on the board."""
        lost = {at for at in self.round.path if self.state.setup.tiles[at].threat}
        on_board = {*(self.found.face_down or ()), *(flip.at for flip in self.flips)}
        return self.second_threat and lost & on_board

    @points_to("costa-rica.setup.deal")
    def other_tiles_on_board(self) -> object:
        """Return a true value if the engine has the wrong face-down tiles after a round."""
        return "face_down" in self.wrong

    @points_to("costa-rica.threats.leader-keeps")
    def stays_after_empty_haul(self) -> object:
        """Return a true value if the engine leaves a leader who kept no tile in the group."""
        theirs = self.groups.get(self.round.group.number)
        nobody_left = theirs and theirs.explorers == self.round.group.explorers
        return nobody_left and self.taken and not self.taken.tiles

    @points_to("costa-rica.two-colors.choice")
    def wrong_color_leaves(self) -> object:
        """Return a true value if the wrong explorers leave after a two-colour player's take.

        If the taker has two explorers in the group, only the one of the named colour should leave.
        """
        seats = [owner(color, self.game.players) for color in self.round.group.explorers]
        had_two = self.taken and seats.count(self.taken.player) > 1
        return had_two and self.explorers_differ() == {self.round.group.number}

    @points_to("costa-rica.round.explorer-leaves")
    def wrong_explorer_leaves(self) -> object:
        """Return a true value if the engine seems to remove the wrong explorers after a round."""
        still_picked = self.disputed_groups() == {self.round.group.number} and not self.missing
        return self.explorers_differ() or (still_picked and not self.groups)

    @points_to("costa-rica.round.group-lasts")
    def gone_after_second_threat(self) -> object:
        """Return a true value if the engine seems to remove the whole group at a second threat."""
        return self.second_threat and self.has_vanished()

    @points_to("costa-rica.round.group-moves")
    def left_behind(self) -> object:
        """Return a true value if the engine seems to leave the group short of its path's end."""
        number, moved = self.round.group.number, self.event(events.GroupMoved)
        if moved and number in self.groups:
            return self.groups[number].at != moved.group.at and not self.explorers_differ()
        earlier = (self.round.group.at, *self.round.path[:-1])
        reaches = [self.tiles_beside(at) for at in earlier]
        if self.has_vanished():
            return not all(reaches[:2])
        reach = {flip.at for flip in self.flips if flip.group == number}
        return reach and reach in reaches and "legal" in self.wrong

    @points_to("costa-rica.cut-off.any-group")
    def bystander_survives(self) -> object:
        """Return a true value if the engine seems to miss the cut-off of a non-exploring group.

        If the groups are not reported, this shows only when the engine lets nobody act.
        """
        if self.found.groups is not None:
            standing = {group.number for group in self.state.table.groups}
            return self.groups.keys() - standing - {self.round.group.number}
        history = (event for game in self.mismatch.games for event in game.events)
        cut_offs = [event for event in history if isinstance(event, events.CutOff)]
        return self.engine_is_stuck() and cut_offs and cut_offs[-1].bystander

    @points_to("costa-rica.cut-off.no-tile")
    def cut_off_too_soon(self) -> object:
        """Return a true value if the engine removes a group that still has a tile to flip."""
        standing = {group.number for group in self.state.table.groups}
        return self.groups and standing - self.groups.keys() and not self.found.over

    @points_to("costa-rica.dead-end.offers")
    def threat_at_dead_end(self) -> object:
        """Return a true value if the engine seems to let a dead end override a second threat."""
        return self.second_threat and not next_tiles(self.state, self.round)


class WrongNextTurn(Symptoms):
    """These rules explain a wrong leader of the next round, or a game that ends too soon."""

    def applies(self) -> object:
        """Return a true value if a round has just ended."""
        return self.round_is_over()

    def other_leader(self) -> set[int | None]:
        """Return the seats that the engine wrongly names as leader or lets flip a tile."""
        leaders = {self.found.leader, *(flip.player for flip in self.flips)}
        return set() if self.game.is_over else leaders - {None, self.state.table.leader}

    def leader_is_out(self) -> object:
        """Return a true value if the engine seems to make a player with no explorer the leader."""
        has_explorer = self.members(*self.state.table.groups)
        return self.engine_is_stuck() or self.other_leader() - has_explorer

    @points_to("costa-rica.end.no-explorers")
    def over_early(self) -> object:
        """Return a true value if the engine ends the game while explorers are left."""
        return self.found.over and not self.game.is_over

    @points_to("costa-rica.round.order")
    def cut_off_comes_late(self) -> object:
        """Return a true value if the engine seems to remove cut-off groups too late.

        Such a group is still reported, or a player whose last explorer was in it gets the lead.
        """
        lingers = len(self.groups) > len(self.state.table.groups)
        return self.event(events.CutOff) and (lingers or self.leader_is_out())

    @points_to("costa-rica.lead.next")
    def not_led_again(self) -> object:
        """Return a true value if the engine does not let the only player left lead again."""
        passed = self.event(events.LeadPassed)
        return passed and passed.previous == passed.leader and self.leader_is_out()

    @points_to("costa-rica.lead.skip")
    def led_by_absent_player(self) -> object:
        """Return a true value if the engine seems to give the lead to a player with no explorer."""
        return self.event(events.LeadPassed) and self.leader_is_out()

    @points_to("costa-rica.two-colors.turns")
    def one_color_passed_over(self) -> object:
        """Return a true value if the engine seems to skip a leader who has only one colour left."""
        colors = {color for group in self.state.table.groups for color in group.explorers}
        seats = [owner(color, self.game.players) for color in colors]
        return self.variant and self.other_leader() and seats.count(self.game.to_act[0]) == 1

    @points_to("costa-rica.lead.skip")
    def lost_while_skipping(self) -> object:
        """Return a true value if the engine picks the wrong leader when seats are skipped."""
        passed = self.event(events.LeadPassed)
        return passed and passed.skips and self.other_leader()

    @points_to("costa-rica.lead.next")
    def led_out_of_turn(self) -> object:
        """Return a true value if the engine's new leader is not the next in seat order."""
        return self.other_leader()


class _PastRound(NamedTuple):
    """A round that is over. `taken` is None if nobody took the round's tiles."""

    round: Round
    taken: events.Taken | None


class UnseenGroups(Symptoms):
    """These rules explain a group that an earlier round left wrong, if groups are not reported."""

    def applies(self) -> object:
        """Return a true value if legal actions are wrong and the engine reports no groups.

        At least one round must have ended.
        """
        return self.found.groups is None and "legal" in self.wrong and self.past

    @cached_property
    def past(self) -> list[_PastRound]:
        """Return the rounds that are over, in the order of play."""
        rounds = []
        for before, after in pairwise(self.mismatch.games):
            if before._state.round and not after._state.round:
                first = after.events[0]
                current = first._round if isinstance(first, events.Flipped) else before._state.round
                rounds.append(_PastRound(current, first_event(after.events, events.Taken)))
        return rounds

    def memberships(self, actions: Iterable[Action]) -> set[tuple[int, int]]:
        """Return the (player, group number) of each action, as evidence of who is in which group.

        A flip names its group. A pass or a take belongs to the group of the present round.
        """
        shown = set()
        for action in actions:
            if isinstance(action, Reveal):
                shown.add((action.player, action.group))
            elif self.state.round:
                shown.add((action.player, self.state.round.group.number))
        return shown

    def missing_memberships(self) -> set[tuple[int, int]]:
        """Return the (player, group number) pairs that have legal actions, but none listed."""
        return self.memberships(self.missing) - self.memberships(self.legal)

    def rounds_not_left(self) -> list[_PastRound]:
        """Return the past rounds after which the engine seems not to have removed the taker."""
        extra = self.memberships(self.legal) - self.memberships(self.game.legal_actions())
        standing = {group.number: group for group in self.state.table.groups}
        return [
            past
            for player, number in extra
            if number not in standing or player not in self.members(standing[number])
            for past in self.past
            if past.round.group.number == number and (not past.taken or past.taken.player == player)
        ]

    def missing_groups(self) -> set[int]:
        """Return the numbers of the groups that the engine wrongly does not let the leader pick."""
        if self.state.round or any(flip.player not in self.game.to_act for flip in self.flips):
            return set()
        return {number for _, number in self.missing_memberships()}

    @points_to("costa-rica.threats.leader-keeps")
    def stayed_after_empty_haul(self) -> object:
        """Return a true value if a leader who took no tiles seems to be still in the group."""
        stayed = self.rounds_not_left()
        return stayed and all(past.taken and not past.taken.tiles for past in stayed)

    @points_to("costa-rica.round.explorer-leaves")
    def emptied_group_listed(self) -> object:
        """Return a true value if the engine lists actions for a group with no explorer left."""
        return any(
            past.taken and len(past.round.group.explorers) == 1 for past in self.rounds_not_left()
        )

    @points_to("costa-rica.two-colors.choice")
    def other_color_missing(self) -> object:
        """Return a true value if the engine seems to remove both of a taker's explorers."""
        absent = self.missing_memberships()
        takes = {(p.taken.player, p.round.group.number) for p in self.past if p.taken}
        goes_on = self.state.round or (self.missing_groups() and self.legal)
        return self.variant and goes_on and absent and absent <= takes

    @points_to("costa-rica.round.group-moves")
    def reach_of_an_earlier_space(self) -> object:
        """Return a true value if the engine lets a group flip from a space that it has left."""
        for number in {a.group for a in self.extra + self.missing if isinstance(a, Reveal)}:
            reach = {flip.at for flip in self.flips if flip.group == number}
            rounds = [past.round for past in self.past if past.round.group.number == number]
            spaces = [at for each in rounds[-1:] for at in (each.group.at, *each.path[:-1])]
            if reach and reach in map(self.tiles_beside, spaces):
                return not self.state.round
        return False

    @points_to("costa-rica.cut-off.no-tile")
    def gone_from_a_tight_spot(self) -> object:
        """Return a true value if the engine seems to cut off groups with one adjacent tile left."""
        missing = self.missing_groups()
        groups = [group for group in self.state.table.groups if group.number in missing]
        moved = [group for group in groups if group.at in self.state.setup.tiles]
        return moved and moved == groups and all(len(self.tiles_beside(g.at)) == 1 for g in moved)


class UnseenExplorers(UnseenGroups):
    """These rules on unreported groups rank low, since many different mistakes match them."""

    @points_to("costa-rica.round.group-moves")
    def gone_from_an_earlier_space(self) -> object:
        """Return a true value if the engine seems to cut a group off based on its old position.

        The old position is the space on which the group began its last round.
        """
        spaces = [
            p.round.group.at for p in self.past if p.round.group.number in self.missing_groups()
        ]
        return any(not self.tiles_beside(at) for at in spaces[-1:])

    @points_to("costa-rica.round.explorer-leaves")
    def other_members(self) -> object:
        """Return a true value if the engine seems to have the wrong players in a group.

        It may have kept a taker in the group, or removed a player who did not take.
        """
        if self.found.over or self.missing_groups() or self.rounds_not_left():
            return True
        return self.state.round and self.missing_memberships()


class InRound(Symptoms):
    """These rules explain a state that goes wrong while the engine rightly goes on with a round."""

    def applies(self) -> object:
        """Return a true value if the engine and the rules agree that a round is under way."""
        return self.mismatch.action and self.state.round and self.engine_is_in_round()

    @points_to("costa-rica.score.total")
    def scores_change(self) -> object:
        """Return a true value if the engine changes scores in the middle of a round."""
        return self.wrong == {"scores"}


class WrongScore(Symptoms):
    """These rules explain a wrong score at the end of a round.

    The first rules work out the score that a mistake would give, and match only that score.

    Attributes:
        seat: The first seat whose score is wrong.
        score: The score that the engine gives that seat.
        excess: That score minus the right score.
        piles: The right piles of that seat.
    """

    def __init__(self, mismatch: Mismatch[Game, Action]) -> None:
        super().__init__(mismatch)
        right, found = self.game.scores, (self.found.scores or {})
        seat = next((seat for seat, due in enumerate(right) if found.get(seat, due) != due), 0)
        self.seat, self.score = seat, found.get(seat, right[seat])
        self.excess = self.score - right[seat]
        piles = enumerate(self.state.table.piles)
        self.piles = [pile for color, pile in piles if owner(color, self.game.players) == seat]

    def applies(self) -> object:
        """Return a true value if a round has just ended, and a score is wrong."""
        return self.excess and self.round_is_over()

    def points_for(self, *piles: Pile) -> int:
        """Return what these piles are worth together, by the rules."""
        cap = self.state.setup.rulings["score_cap"]
        return sum(scoring.pile_points(herds, cap) for herds in scoring.herds(piles))

    @points_to("costa-rica.end.count-up")
    def as_before_last_round(self) -> object:
        """Return a true value if the engine's final scores leave out the last round."""
        found = tuple((self.found.scores or {}).values())
        return self.game.is_over and any(found) and found == self.previous.scores

    @points_to("costa-rica.cut-off.no-tile")
    def changed_by_cut_off(self) -> object:
        """Return a true value if the engine seems to change a player's score at a cut-off."""
        lost = [event.group for event in self.game.events if isinstance(event, events.CutOff)]
        has_taken = self.taken and self.taken.player == self.seat
        # With scores at the end alone, the last round need not be the one that went wrong.
        return self.found.animals is not None and self.seat in self.members(*lost) and not has_taken

    @points_to("costa-rica.threats.single")
    def as_if_without_threats(self) -> object:
        """Return a true value if the engine's score leaves out the animals on threat tiles."""
        safe = (tuple(tile for tile in pile if not tile.threat) for pile in self.piles)
        return self.score == self.points_for(*safe)

    @points_to("costa-rica.score.animals")
    def as_if_without_pairs(self) -> object:
        """Return a true value if the engine's score fits a misreading of two-animal tiles.

        The misreadings count a tile's two animals as one, or as two of one species.
        """
        misreadings = [
            [
                tuple(Tile(t.terrain, (t.animals[side],) * min(most, len(t.animals))) for t in pile)
                for pile in self.piles
            ]
            for side in (0, -1)
            for most in (1, 2)
        ]
        return any(self.score == self.points_for(*piles) for piles in misreadings)

    @points_to("costa-rica.two-colors.score")
    def as_if_one_pile(self) -> object:
        """Return a true value if the engine seems to merge a player's two piles, or omit one."""
        pooled = sum(self.piles, ())
        together, *apart = map(scoring.set_bonus, scoring.herds([pooled, *self.piles]))
        totals = map(self.points_for, [pooled, *self.piles])
        return self.score in totals or self.excess == together - sum(apart)

    @points_to("costa-rica.score.total")
    def overflowed(self) -> object:
        """Return a true value if the engine's score looks like a small integer's overflow."""
        return self.excess % _SEVEN_BITS == 0 or (
            self.excess < 0 and self.score % _SEVEN_BITS == _SEVEN_BITS - 1
        )

    @points_to("costa-rica.score.sets")
    def off_by_whole_sets(self) -> object:
        """Return a true value if the score is off by a multiple of the bonus for a full set."""
        return self.excess % _ONE_SET == 0

    @points_to("costa-rica.score.total")
    def as_if_without_a_species(self) -> object:
        """Return a true value if the engine's score leaves out the points of one species."""
        cap, herds = self.state.setup.rulings["score_cap"], scoring.herds(self.piles)
        return any(
            -self.excess == sum(scoring.species_points(size) for size in sizes)
            for name in SPECIES
            for sizes in [[scoring.animals_that_score(herd[name], cap) for herd in herds]]
        )

    @points_to("costa-rica.score.cap")
    def with_large_herd(self) -> object:
        """Return a true value if the wrongly scored player has over seven of one species."""
        return any(map(scoring.runs_past_table, scoring.herds(self.piles)))

    @points_to("costa-rica.score.sets")
    def with_set(self) -> object:
        """Return a true value if the wrongly scored player has a full set of species."""
        return any(map(scoring.set_bonus, scoring.herds(self.piles)))

    @points_to("costa-rica.threats.discard")
    def high_after_discard(self) -> object:
        """Return a true value if the engine seems to give points for discarded tiles."""
        return self.found.animals is None and self.state.table.discarded and self.excess > 0

    @points_to("costa-rica.threats.leader-keeps")
    def low_after_discard(self) -> object:
        """Return a true value if the engine seems to omit the tiles kept after a second threat."""
        return self.found.animals is None and self.state.table.discarded and self.excess < 0

    @points_to("costa-rica.score.species")
    def any_other_score(self) -> object:
        """Always return True, as the fallback: a wrong table of points can give any score."""
        return True


class WrongWinners(Symptoms):
    """These rules explain the wrong winners of a game."""

    def applies(self) -> object:
        """Return a true value if the game has rightly just ended, but the winners are wrong."""
        both_over = self.game.is_over and "over" not in self.wrong
        return "winners" in self.wrong and both_over and self.round_is_over()

    def is_tie(self) -> bool:
        """Return True if several players have the highest score."""
        return self.game.scores.count(max(self.game.scores)) > 1

    @points_to("costa-rica.winner.points")
    def without_tie(self) -> object:
        """Return a true value if one player has the top score, yet the winners are wrong."""
        return not self.is_tie()

    @points_to("costa-rica.winner.tie-break")
    def outsider_wins(self) -> object:
        """Return a true value if points are tied, and a reported winner lacks the top score."""
        top = top_scorers(self.game.scores)
        return self.is_tie() and not set(self.found.winners or ()).issubset(top)

    @points_to("costa-rica.winner.shared")
    def too_few(self) -> object:
        """Return a true value if the engine names only some of the players who share a win."""
        return set(self.found.winners or ()) < set(self.game.winners)

    @points_to("costa-rica.winner.largest-herd")
    def tie_with_large_herd(self) -> object:
        """Return a true value if the engine's tie-break seems to cap each species at seven."""
        capped = [
            {name: scoring.animals_that_score(size, "seven") for name, size in herd.items()}
            for herd in scoring.herds(self.state.table.piles)
        ]
        if_capped = winners(self.state.setup, capped, self.game.scores)
        return set(self.found.winners or ()) == set(if_capped)

    @points_to("costa-rica.winner.tie-break")
    def with_tie(self) -> object:
        """Return a true value if points are tied, so the engine's tie-break is likely wrong."""
        return self.is_tie()


# These are in the order of play, since what goes wrong first spoils all that follows.
STRONG_GROUPS = (
    AtStart,
    RoundEndedEarly,
    RoundWentOn,
    UnseenGroups,
    WrongOffer,
    InRound,
    WrongHaul,
    WrongGroups,
    WrongNextTurn,
    WrongScore,
    WrongWinners,
    WrongReach,
)
WEAK_GROUPS = (CornerOutOfReach, UnseenExplorers)
