"""The answer that a player with a perfect memory would give."""

from rainforest._core.errors import BadInput
from rainforest.tropico._engine.deck import UNKNOWN, UNKNOWN_QUESTION
from rainforest.tropico._engine.game import Game
from rainforest_spec.tropico import questions
from rainforest_spec.tropico.visibility import shown_animals, visible_question


def right_answer(game: Game) -> str | None:
    """The right answer to the open question. It rests only on cards that all have been shown.

    It is None once the game is over, and when no range holds the count. In a deck of your own, the
    question may not offer it.

    Raises:
        BadInput: If the game's record leaves out the question or an animal of the pile.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a game of Tropico, not {game!r}")
    setup, pile = game._state.setup, game._state.table.pile
    if not (question := visible_question(game._state)):
        return None
    faces = shown_animals(setup, pile)
    if question == UNKNOWN_QUESTION or any(UNKNOWN in (f.animal, f.color) for f in faces):
        raise BadInput(
            "the question or an animal of the pile is not given; resample the game first"
        )
    return questions.right_answer(setup, question, pile)
