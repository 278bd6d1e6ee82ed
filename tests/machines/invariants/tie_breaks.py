"""Tie-breaks

Costa Rica parts level players by their largest herd, and Tropico plays on until one player leads.
"""

from hypothesis.stateful import invariant, precondition

from tests.machines import slow_costa_rica, slow_tropico
from tests.machines.moments import at_a_new_position, guards


class CostaRicaTieBreaks:
    @precondition(at_a_new_position)
    @invariant()
    @guards(
        "costa-rica.winner.points",
        "costa-rica.winner.tie-break",
        "costa-rica.winner.largest-herd",
        "costa-rica.winner.shared",
        "costa-rica.two-colors.tie-break",
    )
    def the_winners_are_those_whom_nobody_beats(self):
        """You win if nobody ends with more points, or with as many and more of a single species."""
        game, state = self.game, self.state
        ranks = [slow_costa_rica.rank(seat, state) for seat in range(game.players) if game.is_over]
        unbeaten = [
            seat for seat, own in enumerate(ranks) if not any(other > own for other in ranks)
        ]
        assert list(game.winners) == unbeaten


class TropicoTieBreaks:
    @precondition(at_a_new_position)
    @invariant()
    @guards("tropico.end.tie", "tropico.end.empty-pile", "tropico.end.order")
    def the_winners_are_those_whom_nobody_beats(self):
        """You win if nobody ends with more cards, except where `empty_pile` leaves no winner."""
        game, state = self.game, self.state
        by_default = state.setup.rulings["empty_pile"] == "most_cards" and not state.table.draw
        decided = by_default or slow_tropico.has_outright_winner(game.scores)
        assert list(game.winners) == (slow_tropico.unbeaten(game.scores) if decided else [])

    @precondition(lambda self: at_a_new_position(self) and max(self.game.scores) > 4)
    @invariant()
    @guards("tropico.end.tie", "tropico.end.tie-players")
    def a_tie_at_five_or_more_is_played_off(self):
        """While the top score is five or more and shared, play goes on if any card is left.

        Everybody answers, or only the players at the top, as `tie_play_on` says.
        """
        game, state = self.game, self.state
        if slow_tropico.unbeaten(game.scores)[1:] and state.table.draw:
            answered = {seat for seat, said in enumerate(state.answers) if said}
            assert answered | set(game.to_act) == set(slow_tropico.seats_asked(state))
