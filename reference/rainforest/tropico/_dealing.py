"""Starting a game of Tropico, and checking the cards that it is dealt from."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import SupportsIndex

from attrs import evolve

from rainforest._engine.arguments import listed, seeded, whole
from rainforest._engine.game import Origin
from rainforest._engine.ruleset import Ruleset
from rainforest._engine.rulings import chosen_readings, in_force
from rainforest._engine.terms import Terms
from rainforest._io import tables
from rainforest._io.errors import BadInput, IllegalSetup, forbid
from rainforest._io.values import Json, each, fields, get, remembering, shown, word
from rainforest.tropico._bots import BOTS
from rainforest.tropico._components import stand_in
from rainforest.tropico._deck import (
    KINDS,
    Deck,
    answer_card,
    cards_matched,
    has_words,
    read_name,
    read_range,
    respelt,
    with_sorted_answers,
)
from rainforest.tropico._formats import (
    QUESTION_PARTS,
    action_json,
    read_answer_card,
    read_counted_card,
    spelt_as_listed,
)
from rainforest.tropico._game import AllRulings, Game, Rulings
from rainforest_spec.tropico import RULINGS, TOPICS, refusals, turns
from rainforest_spec.tropico.setup import player_counts
from rainforest_spec.tropico.state import Answer, Card, Face, Setup
from rainforest_spec.wording import Phrase

_DEFAULT_READINGS = in_force({}, RULINGS)


def new_game(
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    deal: Deck | Sequence[Card] | None = None,
    components: Deck | Sequence[Card] | None = None,
    rulings: Rulings | AllRulings | None = None,
) -> Game:
    """Set up a game of Tropico.

    A plain list of cards, as `deal` or as `components`, has the words of the stand-in Answer card.

    Args:
        players: The number of players, from 2 to 8.
        seed: A number that makes the shuffle repeatable.
        deal: The 40 cards in order, top first, instead of a shuffle.
        components: The 40 cards of the box, which every player may know. A shuffle without them
            uses our stand-in cards, which are not the publisher's. The views of a `deal` without
            them do not list the cards.
        rulings: Readings other than the defaults, such as `{"as_many": "at_least"}`.

    Raises:
        IllegalSetup: If the rules forbid such a game.
        BadInput: If a ruling or a reading is unknown, or a range is malformed.
    """
    players = whole("players", players)
    if deal is not None and seed is not None:
        raise TypeError("a deal is not shuffled, so it takes no seed")
    readings = chosen_readings(rulings, RULINGS) if rulings else _DEFAULT_READINGS
    if deal is None:
        deck = _as_deck("components", stand_in() if components is None else components)
    else:
        deck = _as_deck("deal", deal)
    known, cards = _sorted_deck(deck), list(deck.cards)
    if deal is None:
        seeded(seed).shuffle(cards)
    setup = Setup(players, readings, answer_card(deck), tuple(cards))
    forbid(refusals.seating_refusal(setup))
    if deal is None:
        return Game._starting_at(Origin(*turns.start(setup), known))
    game = Game(*turns.start(setup))
    return game if components is None else with_components(game, checked_components(components))


def _as_deck(name: str, given: Deck | Sequence[Card]) -> Deck:
    return given if isinstance(given, Deck) else Deck(listed(name, given, "cards"))


def checked_components(components: Deck | Sequence[Card]) -> Deck:
    """Return the caller's cards as a sorted deck. Raise an error unless they are a valid deck."""
    return _sorted_deck(_as_deck("components", components))


@lru_cache(maxsize=8)
def _sorted_deck(deck: Deck) -> Deck:
    """Validate a deck, and return it with its cards sorted.

    Raise `BadInput` if a name, range or question is malformed, and `IllegalSetup` if the rules
    forbid the deck.
    """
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
    return evolve(deck, cards=sorted(deck.cards, key=repr))


def read_components(value: Json, terms: Terms) -> Deck:
    """Read the `components` of a record or a view, and return the cards as a sorted deck."""
    entries = fields(value, frozenset({"animals", "colors", "ranges", "deck"}))
    words = read_answer_card(entries, terms)
    cards = tables.repeated(
        get(entries, "deck", each, remembering(read_counted_card, words, terms))
    )
    return _sorted_deck(Deck(cards, words.animals, words.colors, words.ranges))


def with_components(game: Game, components: Deck) -> Game:
    """Return the game, noting that it was dealt from the sorted deck `components`.

    Raise `IllegalSetup` if the game's cards or Answer card do not match that deck.
    """
    setup = game._state.setup
    box = spelt_like(setup.answer_card.animals + setup.answer_card.colors, components)
    if not has_words(box, setup.answer_card):
        reason = "The game's animals, colours and ranges are not those of its components."
        raise IllegalSetup("tropico.setup.draw-pile", reason)
    if Counter(setup.deck).items() != Counter(box.cards).items():
        require_cards_in(box, setup)
    return game._dealt_from(box)


@lru_cache(maxsize=8)
def spelt_like(names: tuple[str, ...], box: Deck) -> Deck:
    """Return a sorted deck with its animals and colours in the letter case of these names.

    A list of cards that was read from CSV is in lower case, whatever the case in a user's logs.
    """
    spell = partial(spelt_as_listed, choices=names)
    cards = sorted((respelt(card, spell) for card in box.cards), key=repr)
    return Deck(cards, list(map(spell, box.animals)), list(map(spell, box.colors)), box.ranges)


def require_cards_in(box: Deck, setup: Setup) -> None:
    """Raise `IllegalSetup` unless each card of a game's deck can be a different card of the box."""
    box = spelt_like(setup.answer_card.animals + setup.answer_card.colors, box)
    dealt = [with_sorted_answers(card, setup.answer_card) for card in setup.deck]
    held = [with_sorted_answers(card, answer_card(box)) for card in box.cards]
    if (number := cards_matched(dealt, held)) < len(dealt):
        card = setup.deck[number]
        template = 'The list has no card left that could be card {} of the deck: {}, "{}"'
        reason = Phrase(template, number, Face(card.animal, card.color), card.question)
        raise IllegalSetup("tropico.setup.draw-pile", reason)


RULES: Ruleset[Game, Answer] = Ruleset(
    name=Game._name,
    title="Tropico",
    topics=TOPICS,
    rulings=RULINGS,
    player_counts=player_counts(),
    variants={},
    bots=BOTS,
    new_game=new_game,
    to_json=action_json,
)
