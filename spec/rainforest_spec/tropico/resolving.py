"""Agreement or a check

What happens next depends first on whether the players agree, and only then on who is right.
"""

from rainforest_spec.clause import Ruling, Status, clause, memoize
from rainforest_spec.tropico.state import Answers, Numbers

SECTION = "Gameplay: Reveal the answers"

SHORT_PILE = Ruling(
    "short_pile",
    "More players are right than there are cards left to win. Who scores?",
    {
        "credit_all": "If too few cards are left, everybody who is right still scores.",
        "seat_order": "If too few cards are left, they go in seat order to those who are right.",
    },
    "The rulebook promises a card to everybody who is right, and nothing else in the game depends "
    "on where you sit.",
)


@memoize
@clause("tropico.agree.same-answer", Status.STATED, SECTION)
def all_agree(answers: Answers) -> bool:
    """If all the answers are the same, nothing is checked and nobody scores.

    Derived: As nothing is checked, it does not matter whether they are right. A majority is not
    enough, and two different wrong answers do not agree.
    """
    return len(set(answers) - {None}) == 1


@clause("tropico.agree.pile-grows", Status.STATED, SECTION)
def turned_over(draw: Numbers, pile: Numbers) -> tuple[Numbers, Numbers]:
    """After an agreement, the card that asked the question is turned over onto the Animals pile.

    Derived: No other rule adds to that pile or takes from it.
    """
    return draw[1:], (*pile, draw[0])


@memoize
@clause("tropico.check.correct", Status.STATED, SECTION)
def correct_players(answers: Answers, right: str | None) -> Numbers:
    """If any two answers differ, the Animals pile is looked through to see who is right.

    It is put back exactly as it was: the same cards, in the same order.
    """
    return tuple([seat for seat, said in enumerate(answers) if said and said == right])


@memoize
@clause("tropico.check.score", Status.STATED, SECTION)
def scores_after(scores: Numbers, scorers: Numbers) -> Numbers:
    """Each player who is right wins one card.

    Derived: A player who is wrong loses nothing, since the rulebook names no penalty.
    """
    return tuple([score + 1 if seat in scorers else score for seat, score in enumerate(scores)])


@clause("tropico.check.prizes", Status.STATED, SECTION)
def without_prizes(draw: Numbers, scorers: Numbers) -> Numbers:
    """The cards that are won come off the top of the draw pile.

    Derived: The first of them is the card that asked the question, since that card is on top.
    """
    return draw[len(scorers) :]


@clause("tropico.check.short-pile", Status.RULING, SECTION, SHORT_PILE)
def who_scores(correct: Numbers, draw: Numbers, reading: str) -> Numbers:
    """The draw pile is then empty under either reading, so the game ends."""
    return correct if reading == "credit_all" else correct[: len(draw)]


@clause("tropico.check.all-wrong", Status.STATED, SECTION)
def buried(draw: Numbers) -> Numbers:
    """If the answers differ and nobody is right, the question goes to the bottom of the draw pile.

    Derived: It may come round again. Players who keep disagreeing while all wrong can make a game
    last for ever, and the rules set no limit.
    """
    return (*draw[1:], draw[0])
