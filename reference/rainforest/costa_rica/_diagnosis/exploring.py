"""Signs of a wrong start, and of a round that is played wrongly."""

from rainforest._engine.terms import distance
from rainforest._records.diagnosis import sign
from rainforest.costa_rica._diagnosis.symptoms import Symptoms
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.exploring import next_tiles
from rainforest_spec.costa_rica.state import Group, Pass, Reveal


class AfterRefusal(Symptoms):
    def applies(self) -> object:
        return self.mismatch.refused

    @sign("costa-rica.explore.same-group", "refused-reveal-still-picks-group")
    def held_to_refused_group(self) -> object:
        """A first flip that is refused still picks the round's group."""
        refused = self.mismatch.refused
        is_first_flip = isinstance(refused, Reveal) and not self.state.round
        return is_first_flip and self.missing and {f.group for f in self.flips} == {refused.group}


class AtStart(Symptoms):
    def applies(self) -> object:
        return not self.mismatch.action

    def affected_groups(self) -> set[int]:
        return {flip.group for flip in self.extra + self.missing if isinstance(flip, Reveal)}

    @sign("costa-rica.setup.colors", "unused-colors-play")
    def other_explorers(self) -> object:
        """The groups do not hold one explorer for each player."""
        colors = self.state.table.groups[0].explorers
        return any(group.explorers != colors for group in self.groups.values())

    @sign("costa-rica.setup.first-leader", "first-ignored")
    def other_leader(self) -> object:
        """The wrong player begins."""
        return "leader" in self.wrong or any(a.player not in self.game.to_act for a in self.legal)

    @sign("costa-rica.board.hexagon", "board-is-rhombus")
    def misshapen_board(self) -> object:
        """The board has another size or shape, so that tiles or first flips are out of place."""
        if "face_down" in self.wrong:
            return True
        off_board = any(flip.at not in self.state.face_down for flip in self.flips)
        return off_board or (self.missing and len(self.flips) <= len(self.affected_groups()))

    @sign("costa-rica.board.adjacent", "eight-neighbours")
    def some_corners_differ(self) -> object:
        """A wrong idea of neighbours favours some directions, though the six corners are alike."""
        return 0 < len(self.affected_groups()) < len(self.state.table.groups)

    @sign("costa-rica.setup.corners", "groups-touch-two-tiles")
    def other_first_tiles(self) -> object:
        """The groups start on the wrong spaces."""
        return self.affected_groups()


class RoundEndedEarly(Symptoms):
    def applies(self) -> object:
        return self.state.round and not self.engine_is_in_round()

    @sign("costa-rica.two-colors.forced-choice", "second-threat-picks-color")
    def before_color_is_named(self) -> object:
        """A forced take picks the colour for the player."""
        return self.event(events.MustChoose) and self.legal

    @sign("costa-rica.end.between-rounds", "ends-on-last-flip")
    def over_on_last_flip(self) -> object:
        """The game ends before anybody can take the last tile."""
        return not self.state.face_down and self.found.get("over")

    @sign("costa-rica.threats.second", "threats-carry-over")
    def on_first_threat(self) -> object:
        """A first threat is counted as the second."""
        return self.event(events.Flipped) and self.round.tiles[-1].threat

    @sign("costa-rica.dead-end.offers", "dead-end-skips-offers")
    def at_dead_end(self) -> object:
        """A dead end is settled with no offers."""
        return not next_tiles(self.state, self.round)

    @sign("costa-rica.offers.members", "lone-explorer-takes-at-once")
    def with_lone_explorer(self) -> object:
        """Somebody who is alone in a group is given no choice."""
        return len(self.members(self.round.group)) == 1


class WrongOffer(Symptoms):
    def applies(self) -> object:
        return self.state.round and self.engine_is_in_round() and self.legal

    def turn_is_skipped(self) -> object:
        """Whether the player who is due an offer gets none."""
        asked = {action.player for action in self.legal if action not in self.flips}
        return self.state.round and self.state.round.waiting and self.game.to_act[0] not in asked

    @sign("costa-rica.setup.colors", "unused-colors-play")
    def empty_seat_asked(self) -> object:
        """A colour that nobody plays gets an offer."""
        return any(action.player >= self.game.players for action in self.legal)

    @sign("costa-rica.offers.members", "outsiders-offered")
    def outsider_asked(self) -> object:
        """A player with no explorer in the group gets an offer."""
        return {action.player for action in self.legal} - self.members(self.round.group)

    @sign("costa-rica.offers.members", "lone-leader-flips-without-passing")
    def lone_leader_flips_on(self) -> object:
        """Somebody who is alone in a group need not pass before the next flip."""
        return self.round.waiting and self.flips and len(self.members(self.round.group)) == 1

    @sign("costa-rica.offers.one-at-a-time", "first-click-wins")
    def several_asked(self) -> object:
        """The offer is open to more than one player at once."""
        return not self.missing and len({action.player for action in self.legal}) > 1

    @sign("costa-rica.offers.afresh", "pass-is-for-good")
    def skipped_on_later_tile(self) -> object:
        """A pass is held against a player, since the same line went right for the first tile."""
        is_out_of_order = isinstance(self.mismatch.action, Pass) and not self.flips
        return self.turn_is_skipped() and len(self.round.path) > 1 and not is_out_of_order

    @sign("costa-rica.offers.members", "offers-do-not-wrap")
    def flip_comes_early(self) -> object:
        """The offers stop before everybody in the group has had one."""
        return self.turn_is_skipped() and self.flips

    @sign("costa-rica.two-colors.turns", "offers-go-by-color")
    def asked_by_color(self) -> object:
        """In the variant the offers go to colours, not to players."""
        flip_is_due = any(isinstance(action, Reveal) for action in self.missing)
        return self.variant and not self.flips and (self.turn_is_skipped() or flip_is_due)

    @sign("costa-rica.threats.second", "refused-flip-counts-threat")
    def no_pass_on_first_threat(self) -> object:
        """A first threat forces the leader to take."""
        only_pass_lacks = [type(action) for action in self.missing] == [Pass]
        return only_pass_lacks and self.round.tiles[-1].threat


class RoundWentOn(Symptoms):
    def applies(self) -> object:
        should_stop = self.event(events.MustChoose) or not self.state.round
        return self.mismatch.action and should_stop and self.engine_is_in_round()

    @sign("costa-rica.threats.second", "third-threat-needed")
    def after_second_threat(self) -> object:
        """A second threat is not noticed, or does not end the round."""
        return self.second_threat

    @sign("costa-rica.turn.after-pass", "dead-end-hangs")
    def stuck_after_last_pass(self) -> object:
        """At a dead end, the game waits for a flip that cannot be made."""
        return isinstance(self.mismatch.action, Pass) and not self.flips

    @sign("costa-rica.dead-end.no-exit", "face-up-tiles-are-exits")
    def after_last_pass(self) -> object:
        """A dead end is not noticed."""
        return isinstance(self.mismatch.action, Pass)


class WrongReach(Symptoms):
    """The tiles that may be flipped differ, in a round or between two."""

    def applies(self) -> object:
        return self.mismatch.action

    def lacking_flip(self) -> Reveal | None:
        return self.missing[0] if self.missing and isinstance(self.missing[0], Reveal) else None

    def rivals(self, flip: Reveal) -> list[Group]:
        others = (group for group in self.state.table.groups if group.number != flip.group)
        return [group for group in others if flip.at in neighbours(group.at)]

    @sign("costa-rica.board.adjacent", "rows-wrap")
    def distant_tile_listed(self) -> object:
        """The engine takes for a neighbour a tile that touches no part of the path."""
        path = (self.round.group.at, *self.round.path) if self.state.round else ()
        distant = self.state.face_down.difference(*map(neighbours, path))
        due = {(a.player, a.group) for a in self.game.legal_actions() if isinstance(a, Reveal)}
        flips = [flip for flip in self.flips if (flip.player, flip.group) in due]
        return any(flip in self.extra and flip.at in distant for flip in flips)

    @sign("costa-rica.board.adjacent", "one-direction-missing")
    def plain_tile_lacking(self) -> object:
        """A direction is forgotten, as no other group and no ban on going outward explains it."""
        if not (flip := self.lacking_flip()) or self.rivals(flip):
            return False
        start = next(group.at for group in self.state.table.groups if group.number == flip.group)
        origin, ring = self.round.path[-1] if self.state.round else start, distance(flip.at)
        rings = [distance(other.at) for other in self.flips if other.group == flip.group]
        return ring < distance(origin) or ring <= max(rings, default=0)


class CornerOutOfReach(WrongReach):
    """The same situation, for a sign that any fear of other groups shows too."""

    @sign("costa-rica.round.order", "corners-reserved")
    def corner_lacking(self) -> object:
        """A corner is kept for the group that has not left it, so that it is never cut off."""
        flip = self.lacking_flip()
        return flip and any(group.at not in self.state.setup.tiles for group in self.rivals(flip))
