"""Who sees what

Tropico is a test of memory, so it matters that what you saw earlier is not on show now.
"""

from functools import lru_cache

from attrs import frozen

from rainforest_spec.clause import Status, clause
from rainforest_spec.tropico.ending import is_over
from rainforest_spec.tropico.questions import cards_in_question, current_question
from rainforest_spec.tropico.state import Face, Numbers, Question, Setup, State


@frozen
class View:
    """What a player can see of a game of Tropico at this moment."""

    player: int | None
    question: Question | None
    offered: tuple[str, ...]
    top: Face
    pile_size: int
    draw_size: int
    scores: Numbers
    answered: Numbers
    waiting: Numbers
    own_answer: str | None
    winners: Numbers


# A deck has few distinct faces, so each is built once.
_face = lru_cache(Face)


def top_animal(setup: Setup, pile: Numbers) -> Face:
    """Return the animal that lies on top of the Animals pile."""
    card = setup.deck[pile[-1]]
    return _face(card.animal, card.color)


@clause("tropico.view.pile-shown", Status.STATED, "Gameplay: Reveal the answers")
def shown_animals(setup: Setup, pile: Numbers) -> tuple[Face, ...]:
    """Everybody is shown the whole Animals pile at the opening, and again in every check.

    Derived: That includes a check in which nobody turns out to be right. The pile is stacked again
    before the next question, or there would be nothing to remember.
    """
    return tuple([_face(card.animal, card.color) for card in cards_in_question(setup, pile)])


@clause("tropico.view.sealed", Status.STATED, "Gameplay: Answer the question")
def visible_answer(state: State, player: int | None) -> str | None:
    """Until the answers are turned over, you know your own and nobody else's.

    Derived: Then everybody sees them all, until the cards are taken back for the next question.
    """
    return None if player is None else state.answers[player]


@clause("tropico.view.draw-pile", Status.DERIVED, "Setup")
def visible_question(state: State) -> Question | None:
    """Of the draw pile, only the question on top can be seen.

    That card hides its own animal, and both sides of every card below it.
    """
    return None if is_over(state) else current_question(state.setup, state.table.draw)


@clause("tropico.view.won-cards", Status.RULING, "Gameplay: Reveal the answers")
def visible_winnings(state: State) -> Numbers:
    """Everybody knows how many cards each player has won, but nobody looks at those cards.

    They never join the Animals pile, so their animals would only confuse.
    """
    return state.table.scores


@clause("tropico.view.on-show", Status.RULING, "Gameplay: Answer the question")
def view(state: State, player: int | None) -> View:
    """While you answer you see the question, the top animal, the scores, the sizes of the piles,
    and who has answered.

    The covered animals you have to remember. The rulebook gives no list; this is what lies open on
    a real table.
    """
    table = state.table
    return View(
        player=player,
        question=visible_question(state),
        offered=table.offered,
        top=top_animal(state.setup, table.pile),
        pile_size=len(table.pile),
        draw_size=len(table.draw),
        scores=visible_winnings(state),
        answered=tuple(seat for seat, answer in enumerate(state.answers) if answer),
        waiting=state.waiting,
        own_answer=visible_answer(state, player),
        winners=table.winners or (),
    )
