"""Tie-breaks

Costa Rica parts level players by their largest herd, and Tropico plays on until one player leads.
"""

from hypothesis.stateful import invariant, precondition

from rainforest import costa_rica, tropico
from tests.machines import slow_costa_rica, slow_tropico
from tests.machines.moments import (
    after_a_question,
    at_a_generated_position,
    at_a_new_position,
    guards,
)
from tests.machines.states import costa_rica_reader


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

    @precondition(at_a_generated_position)
    @invariant()
    @guards(
        "costa-rica.winner.points", "costa-rica.winner.tie-break", "costa-rica.two-colors.tie-break"
    )
    def the_piles_alone_decide_the_winners(self):
        """End a game early, and its piles decide the winners as above, under either reading."""
        record = self.game.to_position()
        for derived in ("over", "legal", "scores", "winners"):
            record["position"].pop(derived, None)
        record["position"] |= {"leader": None, "groups": []}
        for reading in ("pooled", "best_color"):
            record["setup"]["rulings"]["two_color_tiebreak"] = reading
            ended = costa_rica.from_record(record)
            state = costa_rica_reader(ended)(ended)
            ranks = [slow_costa_rica.rank(seat, state) for seat in range(ended.players)]
            assert list(ended.winners) == [
                seat for seat, own in enumerate(ranks) if own == max(ranks)
            ]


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

    @precondition(after_a_question)
    @invariant()
    @guards("tropico.end.tie", "tropico.end.order")
    def a_play_off_is_announced_exactly_when_there_is_one(self):
        """A play-off is announced exactly when play goes on with a tie at five or more."""
        game = self.game
        level = slow_tropico.unbeaten(game.scores)
        is_play_off = len(level) > 1 and max(game.scores) > 4 and not game.is_over
        announced = [event for event in game.events if isinstance(event, tropico.PlayOff)]
        assert len(announced) == is_play_off
