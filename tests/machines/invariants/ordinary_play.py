"""Setup, turns and scores

These invariants cover the rest of the rules.
"""

import json

from attrs import evolve
from hypothesis.stateful import invariant, precondition

from rainforest import costa_rica, tropico
from rainforest.costa_rica import Pass, Reveal
from tests.machines import slow_costa_rica, slow_tropico
from tests.machines.moments import (
    after_a_question,
    after_an_action,
    at_a_new_position,
    at_the_deal,
    between_rounds,
    guards,
    now_and_then,
    now_and_then_since_the_deal,
)
from tests.machines.moves import refusing_clause


class CostaRicaOrdinaryPlay:
    @precondition(at_the_deal)
    @invariant()
    @guards(
        "costa-rica.board.hexagon",
        "costa-rica.setup.colors",
        "costa-rica.setup.corners",
        "costa-rica.setup.groups",
        "costa-rica.setup.start",
        "costa-rica.two-colors.explorers",
    )
    def six_full_groups_face_a_whole_board(self):
        """A game starts with every tile face down, and a group of all colours at each corner."""
        state = self.state
        setup = state.setup
        colors = list(range(4 if setup.two_colors else setup.players))
        assert state.face_down == slow_costa_rica.within(setup.radius)
        assert (state.table.leader, state.table.piles) == (setup.first, ((),) * len(colors))
        for group, (q, r) in zip(state.table.groups, slow_costa_rica.CORNERS, strict=True):
            assert sorted(group.explorers) == colors
            assert slow_costa_rica.around(group.at) & state.face_down == {
                (q * setup.radius, r * setup.radius)
            }

    @precondition(after_an_action)
    @invariant()
    @guards("costa-rica.explore.flip", "costa-rica.offers.pass", "costa-rica.end.between-rounds")
    def only_a_flip_turns_a_tile(self):
        """A flip turns up the chosen tile alone, and nothing else moves until the round ends."""
        move = self.move
        assert move.after.face_down == move.before.face_down - set(move.path)
        if not move.settles:
            current = move.after.round
            assert (current.group, current.path) == (move.group, move.path)
            assert list(current.tiles) == move.tiles
            assert move.after.table == move.before.table

    @precondition(lambda self: after_an_action(self) and slow_costa_rica.round_goes_on(self.move))
    @invariant()
    @guards(
        "costa-rica.offers.order",
        "costa-rica.offers.members",
        "costa-rica.offers.afresh",
        "costa-rica.offers.pass",
        "costa-rica.dead-end.offers",
        "costa-rica.two-colors.turns",
        "costa-rica.turn.after-flip",
        "costa-rica.turn.after-pass",
    )
    def the_offer_goes_round_the_group(self):
        """Each flip but a second threat is offered to each player in the group, leader first."""
        move = self.move
        inside = slow_costa_rica.seats_in(move.group, move.setup)
        line = [
            s
            for s in slow_costa_rica.seats_from(move.before.table.leader, move.setup)
            if s in inside
        ]
        if isinstance(move.action, Pass):
            line = line[line.index(move.action.player) + 1 :]
        assert not move.settles
        assert (list(move.after.round.waiting), move.after.round.forced) == (line, False)

    @precondition(at_a_new_position)
    @invariant()
    @guards(
        "costa-rica.turn.choices",
        "costa-rica.board.adjacent",
        "costa-rica.explore.leader",
        "costa-rica.explore.own-group",
        "costa-rica.explore.face-down",
        "costa-rica.explore.first-tile",
        "costa-rica.explore.next-tile",
        "costa-rica.explore.same-group",
        "costa-rica.explore.must-flip",
        "costa-rica.offers.one-at-a-time",
        "costa-rica.claim.own-explorer",
    )
    def exactly_the_listed_actions_are_accepted(self):
        """The actions listed as legal are all that the rules allow, and no other is accepted."""
        game, state = self.game, self.state
        listed, allowed = game.legal_actions(), slow_costa_rica.allowed(state)
        assert (set(listed), len(listed)) == (allowed, len(allowed))
        for action in slow_costa_rica.near_misses(state):
            assert action in allowed or refusing_clause(game, action)

    @precondition(between_rounds)
    @invariant()
    @guards(
        "costa-rica.score.animals",
        "costa-rica.score.species",
        "costa-rica.score.cap",
        "costa-rica.score.sets",
        "costa-rica.score.total",
        "costa-rica.two-colors.score",
    )
    def scores_add_up_animal_by_animal(self):
        """A score is what you get by adding up each pile one animal and one set at a time."""
        game, state = self.game, self.state
        assert list(game.scores) == [slow_costa_rica.score(s, state) for s in range(game.players)]

    @precondition(now_and_then)
    @invariant()
    @guards("costa-rica.setup.start", "costa-rica.turn.choices")
    def a_record_gives_the_same_game_back(self):
        """A game that is written down as a record and read back is the same game."""
        trail = self.trail
        game = trail[-1].next_game
        record = game.to_record()
        again = costa_rica.from_record(json.loads(json.dumps(record)))
        assert (again, again.events, again.to_record()) == (game, game.events, record)

    @precondition(now_and_then_since_the_deal)
    @invariant()
    @guards("costa-rica.board.adjacent", "costa-rica.board.hexagon", "costa-rica.setup.corners")
    def no_side_of_the_board_is_special(self):
        """Turn or mirror the board, make the same moves, and the result is the same."""
        trail, rng = self.trail, self.rng
        mirror, turns = rng.choice([(m, t) for m in (False, True) for t in range(6) if m or t])

        def moved(cell):
            q, r = cell[::-1] if mirror else cell
            for _ in range(turns):
                q, r = -r, q + r
            return q, r

        setup, game = trail[0].setup, trail[-1].next_game
        twin = slow_costa_rica.dealt_again(
            setup, {moved(cell): tile for cell, tile in setup.tiles.items()}
        )
        for action in (move.action for move in trail):
            if isinstance(action, Reveal):
                group = slow_costa_rica.CORNERS.index(moved(slow_costa_rica.CORNERS[action.group]))
                action = evolve(action, group=group, at=moved(action.at))
            assert action in twin.legal_actions()
            twin = twin.apply(action)
        assert (twin.scores, twin.winners, twin.is_over) == (
            game.scores,
            game.winners,
            game.is_over,
        )


class TropicoOrdinaryPlay:
    @precondition(at_the_deal)
    @invariant()
    @guards("tropico.setup.draw-pile", "tropico.setup.opening", "tropico.turn.start")
    def five_cards_open_the_pile(self):
        """A game starts with the top five cards in the Animals pile and the other 35 to draw."""
        game, state = self.game, self.state
        table = state.table
        assert (table.pile, table.draw) == ((0, 1, 2, 3, 4), tuple(range(5, 40)))
        assert game.scores == (0,) * game.players
        assert table.number == 1

    @precondition(after_a_question)
    @invariant()
    @guards("tropico.turn.next-question")
    def questions_are_numbered_in_order(self):
        """Each question has the next number, so that a late answer can be told from a new one."""
        before, after = self.move.before.table, self.move.after.table
        assert after.winners is not None or after.number == before.number + 1

    @precondition(at_a_new_position)
    @invariant()
    @guards("tropico.check.prizes", "tropico.check.all-wrong", "tropico.agree.pile-grows")
    def cards_are_conserved(self):
        """Each of the 40 cards is in exactly one place: the draw pile, the Animals pile, or won.

        Only on the last question can `short_pile` credit more points than there are cards.
        """
        game, state = self.game, self.state
        table = state.table
        in_play = table.draw + table.pile
        assert len(set(in_play)) == len(in_play)
        credit = not table.draw and state.setup.rulings["short_pile"] == "credit_all"
        assert len(in_play) + sum(table.scores) - 40 in range(game.players - 1 if credit else 1)

    @precondition(after_an_action)
    @invariant()
    @guards("tropico.answer.face-down", "tropico.answer.reveal", "tropico.turn.after-answer")
    def nothing_happens_before_the_last_answer(self):
        """No card moves until the last answer is placed, and then every answer is taken back."""
        move = self.move
        placed = {seat: said for seat, said in enumerate(move.after.answers) if said}
        assert placed == ({} if move.settles else move.answers)
        assert move.settles or move.after.table == move.before.table

    @precondition(after_a_question)
    @invariant()
    @guards("tropico.agree.same-answer", "tropico.agree.pile-grows", "tropico.turn.agreement")
    def the_pile_grows_by_agreement_alone(self):
        """An agreement adds the question card to the Animals pile, and nothing else changes it.

        Nobody scores for an agreement, even a right one.
        """
        move = self.move
        before, after = move.before.table, move.after.table
        if move.agreed:
            assert (after.pile + after.draw, after.scores) == (
                before.pile + before.draw,
                before.scores,
            )
        assert after.pile == before.pile + before.draw[: move.agreed]

    @precondition(lambda self: after_a_question(self) and not self.move.agreed)
    @invariant()
    @guards(
        "tropico.check.correct",
        "tropico.check.score",
        "tropico.check.short-pile",
        "tropico.turn.check",
        "tropico.question.scope",
        "tropico.question.count",
        "tropico.question.ranges",
        "tropico.question.gap",
        "tropico.question.compare",
        "tropico.question.as-many",
        "tropico.question.position-from",
        "tropico.question.color-at",
        "tropico.question.animal-at",
    )
    def a_check_pays_those_who_told_the_truth(self):
        """In a check, each true answer gains one card, and no other answer does.

        When the cards run short, `short_pile` may leave the highest seats unpaid.
        """
        move = self.move
        scores, left = list(move.before.table.scores), len(move.before.table.draw)
        for paid, seat in enumerate(slow_tropico.right_players(move)):
            if paid < left or move.setup.rulings["short_pile"] == "credit_all":
                scores[seat] += 1
        assert list(move.after.table.scores) == scores

    @precondition(at_a_new_position)
    @invariant()
    @guards(
        "tropico.turn.choices",
        "tropico.question.current",
        "tropico.question.answers",
        "tropico.answer.everyone",
        "tropico.answer.once",
        "tropico.end.tie-players",
    )
    def exactly_the_listed_answers_are_accepted(self):
        """The answers listed as legal are all that the rules allow, and no other is accepted."""
        game, state = self.game, self.state
        listed, allowed = game.legal_actions(), slow_tropico.allowed(state)
        assert (set(listed), len(listed)) == (allowed, len(allowed))
        for action in slow_tropico.near_misses(game.players, state.setup.answer_card):
            assert action in allowed or refusing_clause(game, action)

    @precondition(now_and_then)
    @invariant()
    @guards("tropico.turn.start", "tropico.turn.choices")
    def a_record_gives_the_same_game_back(self):
        """A game that is written down as a record and read back is the same game."""
        trail = self.trail
        game = trail[-1].next_game
        record = game.to_record()
        again = tropico.from_record(json.loads(json.dumps(record)))
        assert (again, again.events, again.to_record()) == (game, game.events, record)

    @precondition(now_and_then)
    @invariant()
    @guards("tropico.answer.everyone", "tropico.answer.face-down", "tropico.turn.after-answer")
    def the_order_of_answers_never_matters(self):
        """Place each question's answers in another order, and the game goes just the same."""
        trail, rng = self.trail, self.rng
        twin = trail[0].game
        for move in (move for move in trail if move.settles):
            for seat in rng.sample(sorted(move.answers), len(move.answers)):
                twin = twin.apply(tropico.Answer(seat, move.answers[seat]))
            assert twin == move.next_game
