"""Threat discard

A second threat costs two tiles, and every other tile ends up where the rules put it.
"""

from collections import Counter

from hypothesis.stateful import invariant, precondition

from rainforest.costa_rica import Take
from tests.machines import slow_costa_rica
from tests.machines.moments import after_a_round, after_an_action, at_a_new_position, guards


class CostaRicaThreatDiscard:
    @precondition(lambda self: after_a_round(self) and len(self.move.threats) > 1)
    @invariant()
    @guards("costa-rica.threats.discard", "costa-rica.threats.leader-keeps")
    def a_second_threat_costs_exactly_the_two_threat_tiles(self):
        """After a second threat exactly the two threat tiles go, and the leader keeps the rest."""
        move = self.move
        before, after = move.before.table, move.after.table
        color = slow_costa_rica.taking_color(move)
        piles = list(before.piles)
        assert len(move.threats) == 2
        assert color in slow_costa_rica.colors_of(before.leader, move.setup)
        piles[color] += tuple(tile for tile in move.tiles if tile not in move.threats)
        assert after.discarded == (*before.discarded, *move.threats)
        assert list(after.piles) == piles

    @precondition(lambda self: after_a_round(self) and len(self.move.threats) < 2)
    @invariant()
    @guards(
        "costa-rica.claim.all-tiles",
        "costa-rica.threats.single",
        "costa-rica.dead-end.taker",
        "costa-rica.dead-end.discard",
        "costa-rica.two-colors.choice",
    )
    def a_haul_is_never_split(self):
        """Without a second threat, all the round's tiles go to one place, even a single threat."""
        move = self.move
        before, after = move.before.table, move.after.table
        color = slow_costa_rica.taking_color(move)
        places = [*before.piles, before.discarded]
        places[-1 if color is None else color] += tuple(move.tiles)
        assert [*after.piles, after.discarded] == places

    @precondition(after_an_action)
    @invariant()
    @guards(
        "costa-rica.threats.second",
        "costa-rica.dead-end.no-exit",
        "costa-rica.dead-end.taker",
        "costa-rica.claim.ends-round",
        "costa-rica.turn.forced-take",
        "costa-rica.two-colors.forced-choice",
    )
    def no_offer_follows_the_end_of_a_round(self):
        """Nothing is offered after a take, a second threat, or the last pass at a dead end.

        The round is over at once, unless the player who has to take has two colours to choose from.
        """
        move = self.move
        seat = slow_costa_rica.forced_taker(move)
        if seat is None:
            assert move.settles == isinstance(move.action, Take)
        elif (
            seat != "nobody"
            and len(slow_costa_rica.colors_of(seat, move.setup) & {*move.group.explorers}) == 2
        ):
            assert set(move.next_game.legal_actions()) == {Take(seat, seat), Take(seat, seat + 2)}
        else:
            assert move.settles

    @precondition(at_a_new_position)
    @invariant()
    @guards(
        "costa-rica.claim.all-tiles", "costa-rica.threats.discard", "costa-rica.dead-end.discard"
    )
    def tiles_are_conserved(self):
        """Each tile is in exactly one place: face down, face up, in a pile, or discarded."""
        state = self.state
        dealt = state.setup.tiles
        face_up = state.round.tiles if state.round else ()
        flipped = [tile for cell, tile in dealt.items() if cell not in state.face_down]
        found = sum(state.table.piles, face_up + state.table.discarded)
        assert Counter(found).items() == Counter(flipped).items()
