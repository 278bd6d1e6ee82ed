"""Dealing the unseen sides of a game's cards afresh, for players that search."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from random import Random
from typing import SupportsIndex

from attrs import astuple, evolve

from rainforest._engine.arguments import seeded
from rainforest._engine.game import Origin
from rainforest._io.errors import IllegalSetup
from rainforest.tropico._components import stand_in
from rainforest.tropico._dealing import checked_deck
from rainforest.tropico._deck import (
    UNKNOWN,
    UNKNOWN_QUESTION,
    Deck,
    answer_card,
    cards_matched,
    could_be,
    is_whole,
)
from rainforest.tropico._game import Game
from rainforest_spec.tropico import turns
from rainforest_spec.tropico.ending import is_over
from rainforest_spec.tropico.questions import offered_answers
from rainforest_spec.tropico.setup import OPENING_CARDS
from rainforest_spec.tropico.state import Answer, AnswerCard, Card, Setup

_UNSEEN = Card(UNKNOWN, UNKNOWN, UNKNOWN_QUESTION)

_Needs = tuple[int, ...]
"""For each way in which a card has been seen, how many such cards are still to be found."""


class _Deals:
    """All the ways to find a different card of the box for each partly seen one.

    Matching greedily would favour some deals. So we go through the box card by card, count the ways
    to finish after each choice, and choose in proportion. The count stays small because the box is
    sorted by question, and only the opening five are seen without theirs. A position that was typed
    in has mostly animals alone, and then the box is sorted by animal.
    """

    def __init__(self, seen: Sequence[Card], box: Sequence[Card]) -> None:
        needed = Counter(card for card in seen if card != _UNSEEN)
        self.kinds, self.needs = list(needed), tuple(needed.values())
        by_animal = sum(card.question == UNKNOWN_QUESTION for card in self.kinds) > OPENING_CARDS
        sides = [(c.animal, c.color) if by_animal else (repr(c.question),) for c in box]
        self.order = sorted(range(len(box)), key=sides.__getitem__)
        self.fits = [
            [kind for kind, card in enumerate(self.kinds) if could_be(card, box[at])]
            for at in self.order
        ]
        self.last_fit = {kind: step for step, kinds in enumerate(self.fits) for kind in kinds}
        self.counted: dict[tuple[int, _Needs], int] = {}

    def choices(self, step: int, needs: _Needs) -> Iterator[tuple[int | None, _Needs, int]]:
        """Each use of this card, or None for none, with the needs and the ways that it leaves."""
        uses: list[tuple[int | None, _Needs, int]] = [(None, needs, 1)]
        for kind in self.fits[step]:
            if need := needs[kind]:
                uses.append((kind, (*needs[:kind], need - 1, *needs[kind + 1 :]), need))
        closing = [kind for kind in self.fits[step] if self.last_fit[kind] == step]
        for use, rest, places in uses:
            if not any(rest[kind] for kind in closing):
                yield use, rest, places * self.ways(step + 1, rest)

    def ways(self, step: int, needs: _Needs) -> int:
        """In how many ways the cards from this step on can meet these needs."""
        if step == len(self.order):
            return int(not any(needs))
        if (step, needs) not in self.counted:
            self.counted[step, needs] = sum(ways for _, _, ways in self.choices(step, needs))
        return self.counted[step, needs]

    def draw(self, rng: Random) -> dict[Card, list[int]]:
        """For each way of being seen, the places in the box of its cards, in random order."""
        found: dict[Card, list[int]] = {card: [] for card in (*self.kinds, _UNSEEN)}
        needs = self.needs
        for step, at in enumerate(self.order):
            uses = list(self.choices(step, needs))
            ((use, needs, _),) = rng.choices(uses, [ways for _, _, ways in uses])
            found[_UNSEEN if use is None else self.kinds[use]].append(at)
        return {card: rng.sample(places, len(places)) for card, places in found.items()}


# A search asks for many deals of one position in a row.
_deals = lru_cache(maxsize=16)(_Deals)


def _seen(game: Game) -> list[Card]:
    """Each card of the deck, with only the sides that have been on show at some time."""
    state = game._state
    asked = {each.table.draw[0] for each, _ in game._replay() if not is_over(each)}
    # A card joins the pile by being asked, which a position has no history to tell.
    asked.update(state.table.pile[OPENING_CARDS:])
    seen = []
    for number, card in enumerate(state.setup.deck):
        back = card if number in state.table.pile else _UNSEEN
        front = card if number in asked else _UNSEEN
        seen.append(Card(back.animal, back.color, front.question))
    return seen


@lru_cache(maxsize=1024)
def _comparable(card: Card, words: AnswerCard) -> Card:
    """A card without regard to how, and in what order, it lists its answers."""
    answers = tuple(sorted(offered_answers(card.question, words)))
    return evolve(card, question=evolve(card.question, answers=answers))


def _has_words(box: Deck, words: AnswerCard) -> bool:
    return list(map(set, astuple(words))) == list(map(set, astuple(answer_card(box))))


@lru_cache(maxsize=16)
def _box_for(setup: Setup) -> Deck:
    """The box of a game that was not shuffled: the stand-in if it fits, or else its whole deck."""
    words = setup.answer_card
    cards, ours = ([_comparable(c, words) for c in deck] for deck in (setup.deck, stand_in().cards))
    if _has_words(stand_in(), words) and cards_matched(cards, ours) == len(cards):
        return stand_in()
    if all(map(is_whole, setup.deck)):
        # Sorted, so that the result does not depend on the order in which they lie.
        return Deck(sorted(setup.deck, key=repr), words.animals, words.colors, words.ranges)
    raise IllegalSetup(
        "tropico.setup.draw-pile",
        "This game's box is not known, and its cards cannot all come from the stand-in cards. "
        "Give the game's own cards as components.",
    )


def _redealt(origin: Origin, setup: Setup, box: Deck) -> Game:
    """The same start with another deck, and with no answer placed."""
    if not origin.is_position:
        return Game._starting_at(Origin(*turns.start(setup), box))
    table = origin.state.table
    state, _ = turns.next_question(setup, table.draw, table.pile, table.scores)
    return Game._starting_at(Origin(state, (), box, is_position=True))


def _dealt(seen: Sequence[Card], words: AnswerCard, box: Deck, rng: Random) -> list[Card] | None:
    """A deck from the box with these sides, or None if there is none."""
    if not _has_words(box, words):
        return None
    wanted = tuple(_comparable(card, words) for card in seen)
    deals = _deals(wanted, tuple(_comparable(card, words) for card in box.cards))
    if not deals.ways(0, deals.needs):
        return None
    found = deals.draw(rng)
    cards = [box.cards[found[card].pop()] for card in wanted]
    return [
        card if known.question == UNKNOWN_QUESTION else evolve(card, question=known.question)
        for card, known in zip(cards, seen, strict=True)
    ]


def resample(
    game: Game,
    player: SupportsIndex | None,
    *,
    seed: SupportsIndex | None = None,
    components: Deck | Sequence[Card] | None = None,
) -> Game:
    """A game that this player cannot tell from the given one, with all that is unseen made afresh.

    The player is taken to forget nothing: every animal that was shown and every question that was
    asked stays on its card. The other sides come from the box, whole cards at a time, and every
    deck that fits is as likely as the next. Each sealed answer of another player becomes any answer
    on offer, with equal chances. The result has a history of its own, and depends on nothing that
    is hidden.

    Args:
        game: The game as it stands.
        player: Whose knowledge to keep, or None for a spectator's.
        seed: Makes the deal repeatable.
        components: The 40 cards of the box. A game knows its own, unless its record leaves some
            out. It then gets the stand-in, if its deal fits that.

    Raises:
        IllegalSetup: If the game cannot have come from the box.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a game of Tropico, not {game!r}")
    view, origin, setup, rng = game.view(player), game._origin, game._state.setup, seeded(seed)
    box = (
        (origin.box or _box_for(setup))
        if components is None
        else checked_deck("components", components)
    )
    deck = _dealt(_seen(game), setup.answer_card, box, rng)
    if deck is None:
        raise IllegalSetup(
            "tropico.setup.draw-pile",
            "The words, animals and questions seen so far cannot all come from these components.",
        )
    placed = [Answer(seat, said) for seat, said in enumerate(origin.state.answers) if said]
    actions = [*placed, *game.actions]
    for at in range(len(actions) - len(view.answered), len(actions)):
        if actions[at].player != view.player:
            actions[at] = Answer(actions[at].player, rng.choice(view.offered))
    fresh = _redealt(origin, evolve(setup, deck=tuple(deck)), box)
    if placed:
        # These are part of the position, and no steps from it.
        state = reduce(Game.apply, actions[: len(placed)], fresh)._state
        fresh = Game._starting_at(evolve(fresh._origin, state=state))
    return reduce(Game.apply, actions[len(placed) :], fresh)
