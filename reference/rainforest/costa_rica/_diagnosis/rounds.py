"""Signs of a round that both sides have ended, but not alike."""

from rainforest._records.diagnosis import sign
from rainforest.costa_rica._diagnosis.symptoms import Symptoms
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.exploring import face_down_beside, next_tiles
from rainforest_spec.costa_rica.state import Pile, Reveal
from rainforest_spec.costa_rica.two_colors import owner


def _animals(*piles: Pile) -> int:
    return sum(len(tile.animals) for pile in piles for tile in pile)


class WrongHaul(Symptoms):
    def applies(self) -> object:
        return self.taken and self.round_is_over() and self.wrong & {"animals", "discarded"}

    def shortfall(self) -> int:
        """How many animals fewer than are due the engine has on the taker's pile."""
        assert self.taken
        found: int = sum(self.found.get("animals", {}).get(self.taken.color, {}).values())
        return _animals(self.state.table.piles[self.taken.color]) - found

    @sign("costa-rica.dead-end.taker", "last-offered-is-highest-seat")
    def none_at_dead_end(self) -> object:
        """The tiles of a dead end go to somebody else."""
        return self.event(events.DeadEnd) and self.shortfall() == _animals(self.round.tiles)

    @sign("costa-rica.two-colors.choice", "haul-to-other-color")
    def on_other_pile(self) -> object:
        """The tiles go to a colour that was not named."""
        total = sum(sum(pile.values()) for pile in self.found.get("animals", {}).values())
        return self.variant and self.shortfall() and total == _animals(*self.state.table.piles)

    @sign("costa-rica.score.animals", "tiles-counted")
    def pairs_misread(self) -> object:
        """A tile with two animals counts as one, or as two of the wrong species."""
        kept = self.taken.tiles if self.taken else ()
        return "discarded" not in self.wrong and self.shortfall() in (0, _animals(kept) - len(kept))

    @sign("costa-rica.threats.discard", "first-threat-kept")
    def threats_kept(self) -> object:
        """A second threat does not discard both threat tiles."""
        return self.second_threat and self.shortfall() <= 0

    @sign("costa-rica.threats.leader-keeps", "safe-tiles-lost")
    def safe_tiles_lacking(self) -> object:
        """A second threat loses the other tiles too."""
        return self.second_threat and self.shortfall() > 0

    @sign("costa-rica.threats.single", "single-threat-discarded")
    def lone_threat_lacking(self) -> object:
        """A lone threat tile is left out of the haul."""
        kept = self.taken.tiles if self.taken else ()
        return any(tile.threat and self.shortfall() == len(tile.animals) for tile in kept)

    @sign("costa-rica.claim.all-tiles", "only-last-tile-taken")
    def tiles_lacking(self) -> object:
        """The taker gets only some of the tiles, though no threat is to blame."""
        return not self.second_threat


class WrongGroups(Symptoms):
    def applies(self) -> object:
        return self.round_is_over()

    def explorers_differ(self) -> set[int]:
        moved = self.event(events.GroupMoved)
        groups = [*self.state.table.groups, *([moved.group] if moved else [])]
        return {g.number for g in groups if self.groups.get(g.number, g).explorers != g.explorers}

    def has_vanished(self) -> object:
        """Whether the engine lacks the group that explored, going by its actions if need be."""
        number, standing = self.round.group.number, [g.number for g in self.state.table.groups]
        if "groups" in self.found:
            return number in standing and number not in self.groups
        if self.found.get("over"):
            return standing == [number]
        return self.disputed() == {number} and self.missing

    def disputed(self) -> set[int]:
        """The groups that only one side lets the leader pick."""
        right = {flip.group for flip in self.game.legal_actions() if isinstance(flip, Reveal)}
        return right ^ {flip.group for flip in self.flips}

    @sign("costa-rica.threats.discard", "threat-tiles-stay-on-board")
    def threats_on_board(self) -> object:
        """The two threat tiles are put back."""
        lost = {at for at in self.round.path if self.state.setup.tiles[at].threat}
        on_board = {*self.found.get("face_down", ()), *(flip.at for flip in self.flips)}
        return self.second_threat and lost & on_board

    @sign("costa-rica.setup.deal", "spares-fill-gaps")
    def other_tiles_on_board(self) -> object:
        """Tiles are laid after the deal."""
        return "face_down" in self.wrong

    @sign("costa-rica.threats.leader-keeps", "empty-haul-keeps-explorer")
    def stays_after_empty_haul(self) -> object:
        """A leader with nothing to keep does not leave."""
        theirs = self.groups.get(self.round.group.number)
        nobody_left = theirs and theirs.explorers == self.round.group.explorers
        return nobody_left and self.taken and not self.taken.tiles

    @sign("costa-rica.two-colors.choice", "both-colors-leave")
    def wrong_color_leaves(self) -> object:
        """Of a taker's two explorers, it is not just the named one that leaves."""
        seats = [owner(color, self.game.players) for color in self.round.group.explorers]
        had_two = self.taken and seats.count(self.taken.player) > 1
        return had_two and self.explorers_differ() == {self.round.group.number}

    @sign("costa-rica.round.explorer-leaves", "leader-leaves-for-taker")
    def wrong_explorer_leaves(self) -> object:
        """The wrong explorer leaves, or none does, or one leaves every group."""
        still_picked = self.disputed() == {self.round.group.number} and not self.missing
        return self.explorers_differ() or (still_picked and not self.groups)

    @sign("costa-rica.round.group-lasts", "second-threat-removes-group")
    def gone_after_second_threat(self) -> object:
        """A second threat sends the whole group home."""
        return self.second_threat and self.has_vanished()

    @sign("costa-rica.round.group-moves", "group-stays-put")
    def left_behind(self) -> object:
        """The group stops short of the end of its path, and may be cut off there."""
        number, moved = self.round.group.number, self.event(events.GroupMoved)
        if moved and number in self.groups:
            return self.groups[number].at != moved.group.at and not self.explorers_differ()
        earlier = (self.round.group.at, *self.round.path[:-1])
        reaches = [set(face_down_beside(at, self.state.face_down)) for at in earlier]
        if self.has_vanished():
            return not all(reaches[:2])
        reach = {flip.at for flip in self.flips if flip.group == number}
        return reach and reach in reaches and "legal" in self.wrong

    @sign("costa-rica.cut-off.any-group", "only-moved-group-cut-off")
    def bystander_survives(self) -> object:
        """A group that did not explore is not cut off. Unless reported, it shows by a deadlock."""
        if "groups" in self.found:
            standing = {group.number for group in self.state.table.groups}
            return self.groups.keys() - standing - {self.round.group.number}
        history = (event for game in self.mismatch.games for event in game.events)
        cut_offs = [event for event in history if isinstance(event, events.CutOff)]
        return self.is_deadlocked() and cut_offs and cut_offs[-1].bystander

    @sign("costa-rica.cut-off.no-tile", "cut-off-beside-one-tile")
    def cut_off_too_soon(self) -> object:
        """A group that still has a tile beside it is removed."""
        standing = {group.number for group in self.state.table.groups}
        return self.groups and standing - self.groups.keys() and not self.found.get("over")

    @sign("costa-rica.dead-end.offers", "dead-end-threat-settled-twice")
    def threat_at_dead_end(self) -> object:
        """A second threat on a dead end is settled as a dead end too."""
        return self.second_threat and not next_tiles(self.state, self.round)


class WrongSequel(Symptoms):
    """What follows the round differs: who leads, or whether the game goes on."""

    def applies(self) -> object:
        return self.round_is_over()

    def other_leader(self) -> set[int | None]:
        """The engine's leader, if that is not the right one."""
        leaders = {self.found.get("leader"), *(flip.player for flip in self.flips)}
        return set() if self.game.is_over else leaders - {None, self.state.table.leader}

    def leader_is_out(self) -> object:
        return self.is_deadlocked() or self.other_leader() - self.members(*self.state.table.groups)

    @sign("costa-rica.end.no-explorers", "ends-when-one-player-is-left")
    def over_early(self) -> object:
        """The game ends while explorers are left."""
        return self.found.get("over") and not self.game.is_over

    @sign("costa-rica.round.order", "lead-passes-before-cut-off")
    def cut_off_comes_late(self) -> object:
        """Groups are cut off at the wrong moment, so one lingers or its explorer gets the lead."""
        lingers = len(self.groups) > len(self.state.table.groups)
        return self.event(events.CutOff) and (lingers or self.leader_is_out())

    @sign("costa-rica.lead.next", "lead-cannot-return")
    def not_led_again(self) -> object:
        """The only player who has explorers does not lead twice running."""
        passed = self.event(events.LeadPassed)
        return passed and passed.previous == passed.leader and self.leader_is_out()

    @sign("costa-rica.lead.skip", "skips-one-seat-only")
    def led_by_absent_player(self) -> object:
        """The lead goes to a player with no explorer."""
        return self.event(events.LeadPassed) and self.leader_is_out()

    @sign("costa-rica.two-colors.turns", "out-with-one-color")
    def one_color_passed_over(self) -> object:
        """A player with only one colour left is passed over for the lead."""
        colors = {color for group in self.state.table.groups for color in group.explorers}
        seats = [owner(color, self.game.players) for color in colors]
        return self.variant and self.other_leader() and seats.count(self.game.to_act[0]) == 1

    @sign("costa-rica.lead.skip", "lead-search-stops-after-three-seats")
    def lost_while_skipping(self) -> object:
        """The search for a leader goes astray when it has players to pass over."""
        passed = self.event(events.LeadPassed)
        return passed and passed.skips and self.other_leader()

    @sign("costa-rica.lead.next", "lead-passes-from-taker")
    def led_out_of_turn(self) -> object:
        """The lead does not go to the next player round the table."""
        return self.other_leader()
