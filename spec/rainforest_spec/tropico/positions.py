"""Why a position cannot come about. Each test follows from a clause, which it names.

They ask whether the table fits together, and not whether some game leads to it.
"""

from collections import Counter
from collections.abc import Iterator

from rainforest_spec.clause import Refusal
from rainforest_spec.tropico.answering import all_are_in, still_waiting
from rainforest_spec.tropico.refusals import refusal
from rainforest_spec.tropico.resolving import SHORT_PILE
from rainforest_spec.tropico.setup import draw_pile, opening
from rainforest_spec.tropico.state import Answer, Numbers, Setup, State
from rainforest_spec.wording import listed


def table_refusal(setup: Setup, draw: Numbers, pile: Numbers, scores: Numbers) -> Refusal | None:
    """Return the reason that the cards cannot lie like this at a new question, or else None."""
    return next(_table_faults(setup, draw, pile, scores), None)


def _table_faults(setup: Setup, draw: Numbers, pile: Numbers, scores: Numbers) -> Iterator[Refusal]:
    """Yield a position's faults. Only the first is used, so each test relies on those before it."""
    deck = draw_pile(setup)
    for card in Counter(draw + pile) - Counter(deck):
        if card not in deck:
            yield Refusal("tropico.cards.deck", f"There is no card {card}.")
        elif card in draw and card in pile:
            yield Refusal("tropico.agree.pile-grows", f"Card {card} is in both piles.")
        else:
            yield Refusal("tropico.cards.deck", f"Card {card} is there twice.")
    _, first_cards = opening(deck)
    if pile[: len(first_cards)] != first_cards:
        reason = f"The Animals pile has to begin with the cards {listed(map(str, first_cards))}."
        yield Refusal("tropico.setup.opening", reason)
    if len(scores) != setup.players:
        reason = f"There are {setup.players} players, but scores for {len(scores)}."
        yield Refusal("tropico.setup.players", reason)
    if min(scores) < 0:
        yield Refusal("tropico.check.score", f"Nobody can have won {min(scores)} cards.")
    won = len(deck) - len(draw) - len(pile)
    # The last card can score for every player at once.
    credit = setup.players - 1 if not draw and setup.rulings[SHORT_PILE.name] == "credit_all" else 0
    if not won <= sum(scores) <= won + credit:
        reason = f"Cards in neither pile: {won}. But the scores add up to {sum(scores)}."
        yield Refusal("tropico.check.prizes", reason)


def sealed_refusal(state: State, action: Answer) -> Refusal | None:
    """Return the reason that this answer cannot join those lying face down, or None if it can."""
    if fault := refusal(state, action):
        return fault
    if all_are_in(still_waiting(state.waiting, action.player)):
        return Refusal("tropico.answer.reveal", "All have answered, yet the answers are sealed.")
    return None
