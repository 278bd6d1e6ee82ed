"""Why an action or a setup is refused. Each test is a clause; only the wording is made here.

An action is illegal because `turn.choices` does not list it. This only finds the clause to name.
"""

from collections.abc import Sequence

from attrs import evolve

from rainforest_spec.clause import Refusal
from rainforest_spec.tropico.cards import CARDS_IN_DECK, clashes, is_full_deck, shows_one_animal
from rainforest_spec.tropico.ending import is_over
from rainforest_spec.tropico.questions import can_be_counted, offered_answers, positions
from rainforest_spec.tropico.setup import player_counts
from rainforest_spec.tropico.state import Answer, AnswerCard, Card, Face, Question, Setup, State
from rainforest_spec.tropico.turns import legal_actions
from rainforest_spec.wording import Phrase, Seat, Word, listing, sentence, shortened


def _quoted(answers: Sequence[str]) -> Phrase:
    return listing((Phrase('"{}"', Word(answer)) for answer in answers), "or")


def seating_refusal(setup: Setup) -> Refusal | None:
    """Return the reason that a setup's number of players is not allowed, or None if it is."""
    if setup.players not in player_counts():
        return Refusal("tropico.setup.players", f"Two to eight can play, not {setup.players}.")
    return None


def answer_card_refusal(words: AnswerCard) -> Refusal | None:
    """Return the reason that no such Answer card can exist, or None if the card is possible."""
    for first, second in clashes(words):
        fault = f"{first} overlaps {second}"
        if first == second:
            fault = f'"{shortened(first)}" is there twice'
        return Refusal("tropico.cards.one-meaning", f"On the Answer card, {fault}.")
    return None


def question_refusal(question: Question, words: AnswerCard) -> Refusal | None:
    """Return the reason that no card can ask this question, or None if a card can."""
    subjects = {"count": [question.of], "as_many": [question.of, question.as_]}.get(question.kind)
    for word in subjects or ():
        if not can_be_counted(word, words):
            return Refusal(
                "tropico.question.subjects",
                Phrase('"{}" is neither an animal nor a colour.', Word(word)),
            )
    if not subjects and question.position not in positions():
        return Refusal(
            "tropico.question.positions", f"A position is 1 to 5, not {question.position}."
        )
    if question.answers is not None:
        possible = offered_answers(evolve(question, answers=None), words)
        if not question.answers or len(set(possible) & set(question.answers)) < len(
            question.answers
        ):
            reason = Phrase("Its answers must be some of {}, each at most once.", _quoted(possible))
            return Refusal("tropico.question.answers", reason)
    return None


def card_refusal(card: Card, words: AnswerCard) -> Refusal | None:
    """Return the reason that no such Animal card can exist, or None if the card is possible."""
    if not shows_one_animal(card, words):
        return Refusal(
            "tropico.cards.sides",
            Phrase("The Answer card has no {}.", Face(card.animal, card.color)),
        )
    return question_refusal(card.question, words)


def deck_refusal(deck: Sequence[Card], words: AnswerCard) -> Refusal | None:
    """Return the reason that these cards cannot be the deck, or None if they can be."""
    if not is_full_deck(deck):
        return Refusal("tropico.cards.deck", f"A deck has {CARDS_IN_DECK} cards, not {len(deck)}.")
    for number, card in enumerate(deck):
        if fault := card_refusal(card, words):
            return Refusal(fault.clause, Phrase("Card {}: {}", number, fault.reason))
    return answer_card_refusal(words)


def refusal(state: State, action: Answer) -> Refusal | None:
    """Return the reason that an action is illegal, or None if the action is legal."""
    return None if action in legal_actions(state) else why_illegal(state, action)


def why_illegal(state: State, action: Answer) -> Refusal:
    """Return the clause that an illegal action breaks, with the reason."""
    if is_over(state):
        return Refusal("tropico.end.final", "The game is over.")
    if action.question_number not in (None, state.table.number):
        late = f"Question {state.table.number} is open, not question {action.question_number}."
        return Refusal("tropico.question.current", late)
    if action.player not in state.waiting:
        return _not_asked(state, action.player)
    if action.answer not in state.table.offered:
        offered, given = _quoted(state.table.offered), _quoted([action.answer])
        reason = Phrase("The question offers {}, not {}.", offered, given)
        return Refusal("tropico.question.answers", reason)
    return Refusal("tropico.turn.choices", "That is not one of the choices now.")


def _not_asked(state: State, player: int) -> Refusal:
    if player not in range(state.setup.players):
        return Refusal("tropico.answer.everyone", f"There is no player {player} in this game.")
    if state.answers[player]:
        reason = sentence("{} has already answered this question.", Seat(player))
        return Refusal("tropico.answer.once", reason)
    return Refusal("tropico.end.tie-players", sentence("{} is not in the play-off.", Seat(player)))
