"""Explorer removal

An explorer leaves the board by taking tiles, or because no tile is left beside the group.
"""

from hypothesis.stateful import invariant, precondition

from tests.machines import slow_costa_rica
from tests.machines.moments import after_a_round, between_rounds, guards, now_and_then


class CostaRicaExplorerRemoval:
    @precondition(after_a_round)
    @invariant()
    @guards(
        "costa-rica.round.explorer-leaves",
        "costa-rica.round.group-moves",
        "costa-rica.round.group-lasts",
        "costa-rica.round.order",
        "costa-rica.cut-off.no-tile",
        "costa-rica.dead-end.discard",
    )
    def one_explorer_leaves_a_round_besides_those_cut_off(self):
        """A round costs the taker's explorer, and the only others to leave are those cut off.

        The rest of that group then stand where the last tile was, and no other group has moved.
        """
        move = self.move
        taker, expected = slow_costa_rica.taking_color(move), []
        for group in move.before.table.groups:
            moved = group.number == move.group.number
            at = move.path[-1] if moved else group.at
            if slow_costa_rica.around(at) & move.after.face_down:
                expected += [
                    (group.number, at, c) for c in group.explorers if not moved or c != taker
                ]
        found = [(g.number, g.at, color) for g in move.after.table.groups for color in g.explorers]
        assert sorted(found) == sorted(expected)

    @precondition(between_rounds)
    @invariant()
    @guards("costa-rica.cut-off.no-tile", "costa-rica.cut-off.any-group", "costa-rica.round.order")
    def no_group_outlives_its_last_neighbour(self):
        """Between rounds, every group has an explorer, a space of its own, and a tile beside it."""
        state = self.state
        assert len({group.at for group in state.table.groups}) == len(state.table.groups)
        for group in state.table.groups:
            assert group.explorers
            assert slow_costa_rica.around(group.at) & state.face_down

    @precondition(after_a_round)
    @invariant()
    @guards("costa-rica.lead.next", "costa-rica.lead.skip")
    def the_lead_goes_clockwise_to_a_player_who_can_move(self):
        """The new leader is the first player after the old one to have an explorer on the board."""
        move = self.move
        setup, table = move.setup, move.after.table
        present = {
            seat for group in table.groups for seat in slow_costa_rica.seats_in(group, setup)
        }
        old, *others = slow_costa_rica.seats_from(move.before.table.leader, setup)
        assert table.leader == next((seat for seat in [*others, old] if seat in present), None)

    @precondition(now_and_then)
    @invariant()
    @guards("costa-rica.round.explorer-leaves", "costa-rica.end.no-explorers")
    def a_game_has_at_most_six_rounds_a_colour(self):
        """A game lasts at most six rounds for each colour in play."""
        trail = self.trail
        rounds = len([move for move in trail if move.before.round is None])
        assert rounds <= 6 * len(trail[0].before.table.piles)
