"""End conditions

Each game ends exactly when its rules say, and until then somebody can always act.
"""

from hypothesis.stateful import invariant, precondition

from tests.machines import slow_costa_rica, slow_tropico
from tests.machines.moments import after_a_question, after_an_action, at_a_new_position, guards


class CostaRicaEndConditions:
    @precondition(after_an_action)
    @invariant()
    @guards(
        "costa-rica.end.no-explorers",
        "costa-rica.end.no-tiles",
        "costa-rica.end.between-rounds",
        "costa-rica.end.count-up",
        "costa-rica.end.final",
    )
    def the_game_ends_exactly_when_nobody_can_explore(self):
        """The game is over just when a round ends and no explorer who stays has a tile to go to."""
        move = self.move
        face_down, can_go_on = move.after.face_down, True
        if move.settles:
            spaces = [g.at for g in move.before.table.groups if g.number != move.group.number]
            if len(move.group.explorers) > 1:
                spaces.append(move.path[-1])
            can_go_on = any(slow_costa_rica.around(space) & face_down for space in spaces)
        assert move.next_game.is_over != can_go_on

    @precondition(at_a_new_position)
    @invariant()
    @guards("costa-rica.end.final", "costa-rica.lead.skip", "costa-rica.dead-end.no-exit")
    def somebody_can_move_until_the_end(self):
        """One player can always move until the game is over, and nobody can afterwards."""
        game = self.game
        assert len({action.player for action in game.legal_actions()}) == (0 if game.is_over else 1)


class TropicoEndConditions:
    @precondition(at_a_new_position)
    @invariant()
    @guards("tropico.end.five-cards", "tropico.end.tie", "tropico.end.order", "tropico.end.final")
    def the_game_ends_exactly_on_a_clear_lead_or_the_last_card(self):
        """The game is over just when one player leads with five or more, or no card is left."""
        game, state = self.game, self.state
        assert game.is_over == (
            slow_tropico.has_outright_winner(game.scores) or not state.table.draw
        )

    @precondition(at_a_new_position)
    @invariant()
    @guards("tropico.end.final", "tropico.turn.next-question")
    def somebody_can_answer_until_the_end(self):
        """Somebody can always answer until the game is over, and nobody can afterwards."""
        game = self.game
        assert bool(game.legal_actions()) == bool(game.to_act) != game.is_over

    @precondition(after_a_question)
    @invariant()
    @guards("tropico.check.all-wrong", "tropico.check.prizes")
    def only_a_burial_keeps_the_draw_pile_from_shrinking(self):
        """Every question takes cards off the top of the draw pile, unless all are wrong and differ.

        Then its card goes underneath. So burying is the only way for a game to go on for ever.
        """
        move = self.move
        draw = list(move.before.table.draw)
        gone = 1 if move.agreed else len(slow_tropico.right_players(move))
        if gone:
            del draw[:gone]
        else:
            draw.append(draw.pop(0))
        assert list(move.after.table.draw) == draw
