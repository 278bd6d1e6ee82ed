"""A question from start to finish

This puts the rules above in order. The only thing that a player ever does is answer. Everything
else follows by itself from the last answer to a question.
"""

from functools import cache

from rainforest_spec.clause import Status, clause, memoize
from rainforest_spec.tropico import events
from rainforest_spec.tropico.answering import all_are_in, asked, placed, still_waiting
from rainforest_spec.tropico.ending import is_over, result
from rainforest_spec.tropico.questions import current_question, offered_answers, right_answer
from rainforest_spec.tropico.resolving import (
    SHORT_PILE,
    all_agree,
    buried,
    correct_players,
    scores_after,
    turned_over,
    who_scores,
    without_prizes,
)
from rainforest_spec.tropico.setup import draw_pile, opening
from rainforest_spec.tropico.state import Answer, Answers, Numbers, Outcome, Setup, State, Table
from rainforest_spec.tropico.visibility import shown_animals, top_animal

# There are few distinct events of these kinds, so each is built once.
_answered, _cards_won = cache(events.Answered), cache(events.CardsWon)
_buried, _revealed = cache(events.Buried), memoize(events.Revealed)


@clause("tropico.turn.start", Status.DERIVED, "Gameplay: Reveal the first cards")
def start(setup: Setup) -> Outcome:
    """Play begins with the opening five, no cards won, and the first question.

    No earlier step hands out an Animal card.
    """
    draw, pile = opening(draw_pile(setup))
    state, rest = next_question(setup, draw, pile, scores=(0,) * setup.players)
    return state, (events.Opened(shown_animals(setup, pile)), *rest)


@memoize
@clause("tropico.turn.choices", Status.DERIVED, "Gameplay: Answer the question")
def choices(waiting: Numbers, offered: tuple[str, ...]) -> tuple[Answer, ...]:
    """Any player who still owes an answer may give any answer on offer, right or wrong.

    The rulebook has no other move, and no order of play.
    """
    return tuple(Answer(player, answer) for player in waiting for answer in offered)


@clause("tropico.turn.after-answer", Status.STATED, "Gameplay: Reveal the answers")
def play(state: State, action: Answer) -> Outcome:
    """An answer waits for the others, and the last one brings an agreement or a check."""
    answers = placed(state.answers, action.player, action.answer)
    waiting = still_waiting(state.waiting, action.player)
    if not all_are_in(waiting):
        return State(state.setup, state.table, answers, waiting), (_answered(action.player),)
    resolve = agreement if all_agree(answers) else check
    state, rest = resolve(state.setup, state.table, answers)
    return state, (_answered(action.player), _revealed(answers), *rest)


@clause("tropico.turn.agreement", Status.STATED, "Gameplay: Reveal the answers")
def agreement(setup: Setup, table: Table, answers: Answers) -> Outcome:
    """An agreement moves one card and leaves the scores alone, whatever the answer was."""
    draw, pile = turned_over(table.draw, table.pile)
    state, rest = next_question(setup, draw, pile, table.scores, table.number + 1)
    return state, (events.Agreed(top_animal(setup, pile)), *rest)


@clause("tropico.turn.check", Status.STATED, "Gameplay: Reveal the answers")
def check(setup: Setup, table: Table, answers: Answers) -> Outcome:
    """A check pays those who are right, or else puts the question under the draw pile.

    Derived: It adds no animal to the pile, since only an agreement does that.
    """
    question = current_question(setup, table.draw)
    right = right_answer(setup, question, table.pile)
    checked = events.Checked(question, shown_animals(setup, table.pile), right)
    if correct := correct_players(answers, right):
        scorers = who_scores(correct, table.draw, setup.rulings[SHORT_PILE.name])
        draw, scores = without_prizes(table.draw, scorers), scores_after(table.scores, scorers)
        state, rest = next_question(setup, draw, table.pile, scores, table.number + 1)
        return state, (checked, _cards_won(scorers, len(correct) > len(table.draw)), *rest)
    draw = buried(table.draw)
    state, rest = next_question(setup, draw, table.pile, table.scores, table.number + 1)
    return state, (checked, _buried(), *rest)


@clause("tropico.turn.next-question", Status.STATED, "Gameplay: Continue")
def next_question(
    setup: Setup, draw: Numbers, pile: Numbers, scores: Numbers, number: int = 1
) -> Outcome:
    """Unless the game is over, the players go on to the question that is now on top.

    Derived: Everybody takes back their Answer card first, since a player has only one.
    """
    winners, news = result(scores, draw, setup.rulings)
    blank = (None,) * setup.players
    if winners is not None:
        table = Table(draw, pile, scores, winners, offered=(), number=number)
        return State(setup, table, blank, waiting=()), news
    question = current_question(setup, draw)
    table = Table(draw, pile, scores, None, offered_answers(question, setup.answer_card), number)
    return State(setup, table, blank, asked(setup, scores)), (*news, events.Asked(question))


def legal_actions(state: State) -> tuple[Answer, ...]:
    """Return every legal action of every player."""
    return () if is_over(state) else choices(state.waiting, state.table.offered)
