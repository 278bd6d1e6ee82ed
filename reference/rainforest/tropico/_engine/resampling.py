"""Dealing the unseen sides of a game's cards afresh, for players that search."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from attrs import astuple, evolve

from rainforest._core.errors import IllegalSetup
from rainforest.tropico._engine.components import stand_in
from rainforest.tropico._engine.dealing import new_game
from rainforest.tropico._engine.deck import UNKNOWN, UNKNOWN_QUESTION, Deck, could_be
from rainforest.tropico._engine.game import Game
from rainforest_spec.tropico import turns
from rainforest_spec.tropico.questions import offered_answers
from rainforest_spec.tropico.state import Answer, AnswerCard, Card, Setup

_UNSEEN = Card(UNKNOWN, UNKNOWN, UNKNOWN_QUESTION)

_Needs = tuple[int, ...]
"""For each way in which a card has been seen, how many such cards are still to be found."""


class _Deals:
    """All the ways to find a different card of the box for each partly seen one.

    Matching greedily would favour some deals. So we go through the box card by card, count the ways
    to finish after each choice, and choose in proportion. The count stays small because the box is
    sorted by question, and only the opening five are seen without theirs.
    """

    def __init__(self, seen: Sequence[Card], box: Sequence[Card]) -> None:
        needed = Counter(card for card in seen if card != _UNSEEN)
        self.kinds, self.needs = list(needed), tuple(needed.values())
        self.order = sorted(range(len(box)), key=lambda at: repr(box[at].question))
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
    setup = game._state.setup
    state, _ = turns.start(setup)
    asked = set()
    for action in game.actions:
        asked.add(state.table.draw[0])
        state, _ = turns.play(state, action)
    if not game.is_over:
        asked.add(state.table.draw[0])
    seen = []
    for number, card in enumerate(setup.deck):
        back = card if number in state.table.pile else _UNSEEN
        front = card if number in asked else _UNSEEN
        seen.append(Card(back.animal, back.color, front.question))
    return seen


@lru_cache(maxsize=1024)
def _comparable(card: Card, words: AnswerCard) -> Card:
    """A card without regard to how, and in what order, it lists its answers."""
    answers = tuple(sorted(offered_answers(card.question, words)))
    return evolve(card, question=evolve(card.question, answers=answers))


def _dealt(seen: Sequence[Card], words: AnswerCard, box: Setup, rng: Random) -> list[Card] | None:
    """A deck from the box with these sides, or None if there is none."""
    if list(map(set, astuple(words))) != list(map(set, astuple(box.answer_card))):
        return None
    wanted = tuple(_comparable(card, words) for card in seen)
    deals = _deals(wanted, tuple(_comparable(card, words) for card in box.deck))
    if not deals.ways(0, deals.needs):
        return None
    found = deals.draw(rng)
    cards = [box.deck[found[card].pop()] for card in wanted]
    return [
        card if known.question == UNKNOWN_QUESTION else evolve(card, question=known.question)
        for card, known in zip(cards, seen, strict=True)
    ]


def resample(
    game: Game,
    player: int,
    *,
    seed: int | None = None,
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
        player: Whose knowledge to keep.
        seed: Makes the deal repeatable.
        components: The 40 cards that the game was dealt from, if not our stand-in cards.

    Raises:
        IllegalSetup: If what has been seen cannot have come from those cards.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a game of Tropico, not {game!r}")
    view, setup, rng = game.view(player), game._state.setup, Random(seed)
    box = new_game(game.players, deal=stand_in() if components is None else components)
    deck = _dealt(_seen(game), setup.answer_card, box._state.setup, rng)
    if deck is None:
        source = "the stand-in cards" if components is None else "these components"
        raise IllegalSetup(
            "tropico.setup.draw-pile",
            f"The words, animals and questions seen so far cannot all come from {source}. "
            "Give the game's own cards as components.",
        )
    actions = list(game.actions)
    for at in range(len(actions) - len(view.answered), len(actions)):
        if actions[at].player != player:
            actions[at] = Answer(actions[at].player, rng.choice(view.offered))
    fresh = Game(*turns.start(evolve(setup, deck=tuple(deck))))
    for action in actions:
        fresh = fresh.apply(action)
    return fresh
