"""Starting a game of Tropico."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import SupportsIndex

from rainforest._engine.arguments import listed, seeded, whole
from rainforest._engine.game import Origin
from rainforest._engine.ruleset import Ruleset
from rainforest._engine.rulings import chosen_readings, in_force
from rainforest._io.errors import BadInput, forbid
from rainforest._io.values import shown, word
from rainforest.tropico._bots import BOTS
from rainforest.tropico._components import stand_in
from rainforest.tropico._deck import KINDS, Deck, answer_card, read_name, read_range
from rainforest.tropico._formats import QUESTION_PARTS
from rainforest.tropico._game import Game, to_json
from rainforest_spec.tropico import RULINGS, TOPICS, refusals, turns
from rainforest_spec.tropico.setup import player_counts
from rainforest_spec.tropico.state import Answer, Card, Setup

_DEFAULTS = in_force({}, RULINGS)


@lru_cache(maxsize=8)
def _check(deck: Deck) -> None:
    tidied = [(name, read_name(name)) for name in deck.animals + deck.colors]
    tidied += [(label, read_range(label)) for label in deck.ranges]
    tidied += [(c.question.kind, word(c.question.kind, KINDS, "kind")) for c in deck.cards]
    for given, tidy in tidied:
        if given != tidy:
            raise BadInput(f"write {shown(tidy)}, not {shown(given)}")
    for number, card in enumerate(deck.cards):
        question = card.question
        parts = {"of": question.of, "as": question.as_, "position": question.position}
        for part in parts.keys() - QUESTION_PARTS[question.kind]:
            if parts[part]:
                raise BadInput(f"a {question.kind} question has no use for {shown(part)}", number)
    if not deck.ranges:
        raise BadInput("a deck needs at least one range")
    forbid(refusals.deck_refusal(deck.cards, answer_card(deck)))


def checked_deck(name: str, given: Deck | Sequence[Card]) -> Deck:
    """A program's cards, once they are known to be a sound deck."""
    deck = given if isinstance(given, Deck) else Deck(listed(name, given, "cards"))
    _check(deck)
    return deck


def new_game(
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    deal: Deck | Sequence[Card] | None = None,
    components: Deck | Sequence[Card] | None = None,
    rulings: Mapping[str, str] | None = None,
) -> Game:
    """Set up a game of Tropico.

    Args:
        players: How many play, from 2 to 8.
        seed: Makes the shuffle repeatable.
        deal: The 40 cards in order, top first, instead of a shuffle.
        components: The 40 cards to shuffle. Without them you get our stand-in cards, which are not
            the publisher's. A plain list of cards, here or as `deal`, has the stand-in's words.
        rulings: Readings other than the defaults, such as `{"as_many": "at_least"}`.

    Raises:
        IllegalSetup: If the rules forbid such a game.
        BadInput: If a ruling or a reading is unknown, or a range is malformed.
    """
    players = whole("players", players)
    if deal is not None and (seed is not None or components is not None):
        raise TypeError("a deal is not shuffled, so it goes with neither seed nor components")
    readings = chosen_readings(rulings, RULINGS) if rulings else _DEFAULTS
    given = deal if deal is not None else components if components is not None else stand_in()
    deck = checked_deck("components" if deal is None else "deal", given)
    cards = list(deck.cards)
    if deal is None:
        seeded(seed).shuffle(cards)
    setup = Setup(players, readings, answer_card(deck), tuple(cards))
    forbid(refusals.seating_refusal(setup))
    return Game._starting_at(Origin(*turns.start(setup), deck if deal is None else None))


RULES: Ruleset[Game, Answer] = Ruleset(
    name=Game._name,
    title="Tropico",
    topics=TOPICS,
    rulings=RULINGS,
    player_counts=player_counts(),
    variants={},
    bots=BOTS,
    new_game=new_game,
    to_json=to_json,
)
