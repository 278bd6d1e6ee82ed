"""Dealing the unseen sides of a game's cards afresh, for bots that search."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from random import Random
from typing import SupportsIndex

from attrs import evolve

from rainforest._engine.arguments import listed, require, seeded
from rainforest._engine.game import Origin, check_view
from rainforest._engine.rulings import chosen_readings
from rainforest._io.errors import BadInput, IllegalSetup, forbid
from rainforest.tropico._dealing import checked_components, spelt_like
from rainforest.tropico._deck import (
    UNKNOWN,
    UNKNOWN_QUESTION,
    Deck,
    answer_card,
    could_be,
    has_words,
    is_whole,
    with_sorted_answers,
)
from rainforest.tropico._game import Game, PartlyKnownGame, View
from rainforest_spec.tropico import RULINGS, turns
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.ending import is_over
from rainforest_spec.tropico.positions import sealed_refusal, table_refusal
from rainforest_spec.tropico.refusals import seating_refusal
from rainforest_spec.tropico.setup import OPENING_CARDS
from rainforest_spec.tropico.state import Answer, Card, Face, Setup, State, Table
from rainforest_spec.wording import quoted

_UNSEEN = Card(UNKNOWN, UNKNOWN, UNKNOWN_QUESTION)


def resample(
    game: Game | View,
    player: SupportsIndex | None,
    *,
    seed: SupportsIndex | None = None,
    components: Deck | Sequence[Card] | None = None,
    pile: Sequence[Face] | None = None,
) -> Game:
    """Return a game that looks the same to this player, with everything unseen chosen afresh.

    The unseen sides come from whole cards of the box, and every deck that fits is equally likely.
    Each sealed answer of another player becomes a random answer on offer. The result depends on
    nothing that is hidden.

    Args:
        game: A game or a view. From a game, every animal that was shown and every question that was
            asked stays on its card, and the result keeps the history. From a view, only the top
            animal and the open question stay, and the result has no history.
        player: The seat whose knowledge to keep, or None for a spectator.
        seed: A number that makes the deal repeatable.
        components: The 40 cards of the box, if the game or the view does not know them.
        pile: With a view, the animals that the player remembers: the whole pile, oldest first.

    Raises:
        IllegalSetup: If the box is not known, or what has been seen cannot come from the box.
        BadInput: If a view contradicts itself or the `pile`.
    """
    if not isinstance(game, Game | View):
        hint = "; read a view's JSON with view_from_json" if isinstance(game, Mapping) else ""
        raise TypeError(f"expected a game or a view of Tropico, not {quoted(game)}{hint}")
    public = game.components if isinstance(game, View) else game._origin.components
    if components is not None:
        public = spelt_like(_names_in(game), checked_components(components))
    box = public or _own_cards(game)
    if isinstance(game, View):
        if None not in (game.player, player) and game.player != player:
            raise ValueError(f"this is the view of player {game.player}, not {quoted(player)}")
        faces = None if pile is None else listed("pile", pile, "faces")
        known = _game_shown_by(game, box, faces)
    elif pile is None:
        known = game
    else:
        raise TypeError("pile goes with a view; a game knows its own pile")
    seat = None if player is None else known._seat(player)
    if isinstance(game, View) and game.player is None:
        seat = None  # A spectator's view does not hold anybody's answer.

    rng, state, start, steps = seeded(seed), known._state, known._origin.state, known.actions
    setup = evolve(state.setup, deck=_dealer(start, steps, box).deal(rng))
    placed = [Answer(seat, answer) for seat, answer in enumerate(start.answers) if answer]
    answers = [*placed, *steps]
    first_sealed = len(answers) - sum(answer is not None for answer in state.answers)
    for at in range(first_sealed, len(answers)):
        if answers[at].player != seat:
            answers[at] = Answer(answers[at].player, rng.choice(state.table.offered))

    if known._origin.is_position:
        origin = Origin(_state_at(setup, start.table, answers[: len(placed)]), (), public, True)
    else:
        origin = Origin(*turns.start(setup), public)
    if isinstance(known, PartlyKnownGame):  # Its events may name sides that are only now known.
        return reduce(Game.apply, answers[len(placed) :], Game._starting_at(origin))
    now = _state_at(setup, state.table, answers[first_sealed:])
    return Game(now, known.events, origin, answers[len(placed) :])


def _names_in(game: Game | View) -> tuple[str, ...]:
    """Return the animals and colours of a game, or the words that a view shows."""
    if isinstance(game, Game):
        words = game._state.setup.answer_card
        return words.animals + words.colors
    asked = (game.question.of, game.question.as_) if game.question else ()
    return tuple({game.top.animal, game.top.color, *asked, *game.offered})


def _own_cards(game: Game | View) -> Deck:
    """Return the cards that the game was dealt, as a sorted deck.

    Raise `IllegalSetup` for a view, or if the game's record leaves out part of a card.
    """
    if isinstance(game, View) or not all(map(is_whole, game._state.setup.deck)):
        raise IllegalSetup(
            "tropico.setup.draw-pile",
            "This game does not say which 40 cards it was dealt from. Pass them as components=, "
            "or pass components=tropico.stand_in() if they were the stand-in cards.",
        )
    cards, words = game._state.setup.deck, game._state.setup.answer_card
    return checked_components(Deck(cards, words.animals, words.colors, words.ranges))


def _state_at(setup: Setup, table: Table, sealed: Sequence[Answer]) -> State:
    """Return the state with this setup and table, and the `sealed` answers lying face down."""
    state, _ = turns.next_question(setup, table.draw, table.pile, table.scores, table.number)
    for answer in sealed:
        state, _ = turns.play(state, answer)
    return state


@lru_cache(maxsize=16)  # A search asks for many deals of one view in a row.
def _game_shown_by(view: View, box: Deck, faces: tuple[Face, ...] | None) -> Game:
    """Build a game that matches a view, making up the other players' face-down answers.

    Unseen cards are placeholders. `box` is the full deck, and `faces` is the Animals pile as the
    player remembers it, or None. Raise `BadInput` or `IllegalSetup` if no game matches.
    """
    size, end = view.pile_size, view.pile_size + view.draw_size
    if not OPENING_CARDS <= size <= end <= CARDS_IN_DECK:
        raise BadInput(f"{CARDS_IN_DECK} cards cannot make piles of {size} and {view.draw_size}")
    if faces is None:
        faces = (Face(UNKNOWN, UNKNOWN),) * (size - 1) + (view.top,)
    for face in faces:
        require("an entry of pile", face, Face)
    if len(faces) != size or faces[-1] != view.top:
        raise BadInput(f"expected {size} animals, of which the last is {view.top}", "pile")
    cards = [Card(face.animal, face.color, UNKNOWN_QUESTION) for face in faces]
    cards += [Card(UNKNOWN, UNKNOWN, view.question)] if view.question and view.draw_size else []
    cards += [_UNSEEN] * (CARDS_IN_DECK - len(cards))
    readings = chosen_readings(view.rulings, RULINGS)
    setup = Setup(len(view.scores), readings, answer_card(box), tuple(cards))
    draw, pile = tuple(range(size, end)), tuple(range(size))
    forbid(seating_refusal(setup) or table_refusal(setup, draw, pile, view.scores))

    state, _ = turns.next_question(setup, draw, pile, view.scores, view.question_number or 1)
    offered = state.table.offered
    if sorted(offered) != sorted(view.offered):
        raise _not_from_these_components()
    for seat in view.answered:
        own = view.own_answer if seat == view.player else None
        answer = Answer(seat, own or next(iter(offered), ""))
        forbid(sealed_refusal(state, answer))
        state, _ = turns.play(state, answer)
    game = PartlyKnownGame._starting_at(Origin(state, (), is_position=True))
    check_view(game, evolve(view, offered=offered), view.player)
    return game


def _not_from_these_components() -> IllegalSetup:
    """Return the error for components that cannot hold the cards seen so far."""
    reason = "The words, animals and questions seen so far cannot all come from these components."
    return IllegalSetup("tropico.setup.draw-pile", reason)


def _seen_sides(start: State, actions: Sequence[Answer]) -> list[Card]:
    """Return the deck with placeholders for the card sides not shown during these actions."""
    states = list(accumulate(actions, lambda state, a: turns.play(state, a)[0], initial=start))
    pile = states[-1].table.pile
    asked = {state.table.draw[0] for state in states if not is_over(state)}
    # A card joins the pile by being asked, even if that happened before a position's start.
    asked.update(pile[OPENING_CARDS:])
    seen = []
    for number, card in enumerate(start.setup.deck):
        back = card if number in pile else _UNSEEN
        front = card if number in asked else _UNSEEN
        seen.append(Card(back.animal, back.color, front.question))
    return seen


class _Dealer:
    """A dealer shuffles the cards so that every side which a game has shown stays in its place."""

    def __init__(self, start: State, actions: Sequence[Answer], box: Deck) -> None:
        words, self._box = start.setup.answer_card, box.cards
        if not has_words(box, words):
            raise _not_from_these_components()
        self._seen = _seen_sides(start, actions)
        self._matchings = Matchings(
            [with_sorted_answers(card, words) for card in self._seen],
            [with_sorted_answers(card, words) for card in box.cards],
        )
        if not self._matchings.count:
            raise _not_from_these_components()

    def deal(self, rng: Random) -> tuple[Card, ...]:
        """Return a random deck in which every card side that was shown stays in its place."""
        cards = [self._box[at] for at in self._matchings.draw(rng)]
        for number, known in enumerate(self._seen):
            if known.question.kind != UNKNOWN and known.question != cards[number].question:
                cards[number] = evolve(cards[number], question=known.question)
        return tuple(cards)


_dealer = lru_cache(maxsize=16)(_Dealer)

_Needs = tuple[int, ...]
"""For each kind of partly seen card, how many such cards are still to be found in the box."""


class Matchings:
    """All the ways to find a different card of the box for each partly seen card.

    Matching greedily would favour some deals. So we go through the box card by card, count the ways
    to finish after each choice, and choose in proportion. The count stays small because the box is
    sorted by question, and only the opening five are seen without theirs. A typed position has
    mostly animals without questions, and then the box is sorted by animal.

    Attributes:
        count: The number of ways, which is 0 if the seen cards cannot come from the box.
    """

    def __init__(self, seen: Sequence[Card], box: Sequence[Card]) -> None:
        needed = Counter(card for card in seen if card != _UNSEEN)
        kinds, self._needs = list(needed), tuple(needed.values())
        # A kind is an index into `kinds`. The last kind is that of a card with no side seen.
        self._unseen = len(kinds)
        self._kind_of = [kinds.index(card) if card in needed else self._unseen for card in seen]
        by_animal = sum(card.question == UNKNOWN_QUESTION for card in kinds) > OPENING_CARDS
        sides = [(c.animal, c.color) if by_animal else (repr(c.question),) for c in box]
        self._order = sorted(range(len(box)), key=sides.__getitem__)
        self._fits = [
            [kind for kind, card in enumerate(kinds) if could_be(card, box[at])]
            for at in self._order
        ]
        self._last_fit = {kind: step for step, fits in enumerate(self._fits) for kind in fits}
        self._choices: dict[tuple[int, _Needs], dict[tuple[int, _Needs], int]] = {}
        self.count = self._ways(0, self._needs)

    def _ways(self, step: int, needs: _Needs) -> int:
        """Return how many ways there are to match the remaining seen cards to cards of the box.

        `needs` counts the seen cards of each kind that still lack a match. Only the box's cards
        from index `step` on may be used.
        """
        if step == len(self._order):
            return int(not any(needs))
        if (step, needs) not in self._choices:
            uses = [(self._unseen, needs, 1)]
            for kind in self._fits[step]:
                if need := needs[kind]:
                    uses.append((kind, (*needs[:kind], need - 1, *needs[kind + 1 :]), need))
            closing = [kind for kind in self._fits[step] if self._last_fit[kind] == step]
            self._choices[step, needs] = {
                (kind, rest): places * ways
                for kind, rest, places in uses
                if not any(rest[each] for each in closing) and (ways := self._ways(step + 1, rest))
            }
        return sum(self._choices[step, needs].values())

    def draw(self, rng: Random) -> list[int]:
        """Return a random matching: for each seen card, the index of its card in the box."""
        found: list[list[int]] = [[] for _ in range(self._unseen + 1)]
        needs = self._needs
        for step, at in enumerate(self._order):
            choices = self._choices[step, needs]
            if len(choices) == 1:
                ((kind, needs),) = choices
            else:
                ((kind, needs),) = rng.choices(list(choices), list(choices.values()))
            found[kind].append(at)
        for places in found:
            rng.shuffle(places)
        return [found[kind].pop() for kind in self._kind_of]
