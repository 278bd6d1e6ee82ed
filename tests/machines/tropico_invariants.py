"""What holds at every step of every game of Tropico."""

from tests.machines import tropico_naive as naive
from tests.machines.guards import guards
from tests.machines.moves import refusing_clause


@guards("tropico.setup.draw-pile", "tropico.setup.opening", "tropico.turn.start")
def five_cards_open_the_pile(start, state):
    """A game starts with the top five cards in the Animals pile and the other 35 to draw."""
    table = state.table
    assert (table.pile, table.draw) == ((0, 1, 2, 3, 4), tuple(range(5, 40)))
    assert start.scores == (0,) * start.players


@guards("tropico.check.prizes", "tropico.check.all-wrong", "tropico.agree.pile-grows")
def cards_are_conserved(game, state):
    """Each of the 40 cards is in exactly one place: the draw pile, the Animals pile, or won.

    Only on the last question can `short_pile` credit more points than there are cards.
    """
    table = state.table
    in_play = table.draw + table.pile
    assert len(set(in_play)) == len(in_play)
    credit = not table.draw and state.setup.rulings["short_pile"] == "credit_all"
    assert len(in_play) + sum(table.scores) - 40 in range(game.players - 1 if credit else 1)


@guards("tropico.answer.face-down", "tropico.answer.reveal", "tropico.turn.after-answer")
def nothing_happens_before_the_last_answer(move):
    """No card moves until the last answer is placed, and then every answer is taken back."""
    placed = {seat: said for seat, said in enumerate(move.after.answers) if said}
    assert placed == ({} if move.settles else move.answers)
    assert move.settles or move.after.table == move.before.table


@guards("tropico.agree.same-answer", "tropico.agree.pile-grows", "tropico.turn.agreement")
def the_pile_grows_by_agreement_alone(outcome):
    """An agreement adds the question card to the Animals pile, and nothing else ever changes it.

    Nobody scores for an agreement, even a right one.
    """
    before, after = outcome.before.table, outcome.after.table
    if outcome.agreed:
        assert (after.pile + after.draw, after.scores) == (before.pile + before.draw, before.scores)
    assert after.pile == before.pile + before.draw[: outcome.agreed]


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
def a_check_pays_those_who_told_the_truth(outcome):
    """In a check, each answer that is true of the Animals pile gains one card, and no other does.

    When the cards run short, `short_pile` may leave the highest seats unpaid.
    """
    if outcome.agreed:
        return
    scores, left = list(outcome.before.table.scores), len(outcome.before.table.draw)
    for paid, seat in enumerate(naive.right_players(outcome)):
        if paid < left or outcome.setup.rulings["short_pile"] == "credit_all":
            scores[seat] += 1
    assert list(outcome.after.table.scores) == scores


@guards("tropico.check.all-wrong", "tropico.check.prizes")
def only_a_burial_keeps_the_draw_pile_from_shrinking(outcome):
    """Every question takes cards off the top of the draw pile, unless all are wrong and differ.

    Then its card goes underneath. So burying is the only way for a game to go on for ever.
    """
    draw = list(outcome.before.table.draw)
    gone = 1 if outcome.agreed else len(naive.right_players(outcome))
    if gone:
        del draw[:gone]
    else:
        draw.append(draw.pop(0))
    assert list(outcome.after.table.draw) == draw


@guards("tropico.end.five-cards", "tropico.end.tie", "tropico.end.order", "tropico.end.final")
def the_game_ends_exactly_on_a_clear_lead_or_the_last_card(game, state):
    """The game is over just when one player leads with five or more, or no card is left."""
    assert game.is_over == (naive.has_outright_winner(game.scores) or not state.table.draw)


@guards("tropico.end.tie", "tropico.end.empty-pile", "tropico.end.order")
def the_winners_are_those_whom_nobody_beats(game, state):
    """You win if nobody ends with more cards, except where `empty_pile` leaves no winner."""
    by_default = state.setup.rulings["empty_pile"] == "most_cards" and not state.table.draw
    decided = by_default or naive.has_outright_winner(game.scores)
    assert list(game.winners) == (naive.unbeaten(game.scores) if decided else [])


@guards("tropico.end.final", "tropico.turn.next-question")
def somebody_can_answer_until_the_end(game, state):
    """Somebody can always answer until the game is over, and nobody can afterwards."""
    assert bool(game.legal_actions()) == bool(game.to_act) != game.is_over


@guards(
    "tropico.turn.choices",
    "tropico.question.current",
    "tropico.question.answers",
    "tropico.answer.everyone",
    "tropico.answer.once",
    "tropico.end.tie-players",
)
def exactly_the_listed_answers_are_accepted(game, state):
    """The answers listed as legal are all that the rules allow, and no other is accepted."""
    listed, allowed = game.legal_actions(), naive.allowed(state)
    assert (set(listed), len(listed)) == (allowed, len(allowed))
    for action in naive.near_misses(game.players, state.setup.answer_card):
        assert action in allowed or refusing_clause(game, action)
