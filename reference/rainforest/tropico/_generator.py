"""This module makes up games of Tropico, with special bots and unusual decks."""

from collections.abc import Collection, Sequence
from itertools import cycle, islice, pairwise, permutations, product
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, TypeVar

from attrs import evolve, frozen

from rainforest._engine.ruleset import Bot
from rainforest._scenarios.plugin import GameGenerator
from rainforest.tropico._bots import BOTS, answer_with_chance, truth
from rainforest.tropico._components import stand_in
from rainforest.tropico._deck import KINDS, Deck
from rainforest.tropico._game import Game
from rainforest_spec.tropico import events
from rainforest_spec.tropico.cards import CARDS_IN_DECK, stand_in_answer_card
from rainforest_spec.tropico.questions import offered_answers, positions
from rainforest_spec.tropico.state import Answer, AnswerCard, Card, Question

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")

_MORE_THAN_A_BYTE = 2**8


def leveller(game: Game, player: int, rng: Random) -> Answer:
    """Return a bot's answer that makes ties: seats 0 and 1 are usually right, others wrong."""
    return answer_with_chance(game, player, rng, 0.95 if player < 2 else 0)


def late_finisher(game: Game, player: int, rng: Random) -> Answer:
    """Return a bot's answer that puts off the win until the last card of the draw pile.

    Half the seats score until they have four cards. Everybody then agrees until one card is left,
    and on that card each player is right or wrong at random.
    """
    table = game._state.table
    if len(table.draw) == 1:
        return answer_with_chance(game, player, rng, 1.2 / game.players)
    if max(game.scores) < 4:
        return answer_with_chance(game, player, rng, 1 if player < game.players / 2 else 0)
    return Answer(player, table.offered[0])


def _wrong_in_a_new_way(game: Game, player: int) -> Answer:
    """Return a wrong answer, taking the next one on offer for each player who answers.

    The answers then vary, so an engine that miscounts is likely to reward one of them.
    """
    state, right = game._state, truth(game)
    # A card of an odd deck may offer nothing but the right answer.
    wrong = [word for word in state.table.offered if word != right] or state.table.offered
    return Answer(player, wrong[sum(map(bool, state.answers)) % len(wrong)])


def _climber(heights: Collection[int]) -> Bot[Game, Answer]:
    """Return a bot whose players agree on answers, so that the Animals pile keeps growing.

    When the pile has one of these `heights`, they first all answer wrongly, which buries a
    question.
    """

    def climb(game: Game, player: int, rng: Random) -> Answer:
        state, right = game._state, truth(game)
        # If no answer on offer is right, as in a gap, the last of them stands in for one.
        common = right if right and right in state.table.offered else state.table.offered[-1]
        if any(state.answers):
            agrees = {common, None}.issuperset(state.answers)
        else:
            has_buried = any(isinstance(event, events.Buried) for event in game.events)
            agrees = has_buried or len(state.table.pile) not in heights
        return Answer(player, common) if agrees else _wrong_in_a_new_way(game, player)

    return climb


def staller(game: Game, player: int, rng: Random) -> Answer:
    """Return a bot's answer that makes a game long enough to overflow a one-byte counter.

    Everybody is wrong for 256 questions, and then the last seat is right until it wins.
    """
    if len(game.actions) > _MORE_THAN_A_BYTE * game.players and player == game.players - 1:
        return answer_with_chance(game, player, rng, 1)
    return _wrong_in_a_new_way(game, player)


def pacer(game: Game, player: int, rng: Random) -> Answer:
    """Return a bot's answer that keeps two seats tied: they are always right, others wrong."""
    is_tied = player in (game.players - 1, game.players % 2)
    return answer_with_chance(game, player, rng, 1 if is_tied else 0)


def turn_taker(game: Game, player: int, rng: Random) -> Answer:
    """Return a bot's answer that is right only for the first seat with the fewest cards.

    The players then never agree, so the Animals pile never grows.
    """
    if player == game.scores.index(min(game.scores)):
        return answer_with_chance(game, player, rng, 1)
    return _wrong_in_a_new_way(game, player)


def _last_card_chaser(leaders: int) -> Bot[Game, Answer]:
    """Return a bot whose game ends on the last card, with too few cards for the prizes.

    The last `leaders` seats score until they have four cards, and everybody then agrees until one
    card is left. On that card, all but seat 0 are right.
    """

    def chase(game: Game, player: int, rng: Random) -> Answer:
        table = game._state.table
        if len(table.draw) > 1 and max(game.scores) == 4:
            return Answer(player, table.offered[0])
        is_right = player > 0 if len(table.draw) == 1 else player >= game.players - leaders
        return answer_with_chance(game, player, rng, 1 if is_right else 0)

    return chase


_BOTS = MappingProxyType(
    {
        **BOTS,
        "leveller": leveller,
        "late finisher": late_finisher,
        "climber": _climber(range(CARDS_IN_DECK)),
        "quick climber": _climber((16, 32, CARDS_IN_DECK - 1)),
        "staller": staller,
        "pacer": pacer,
        "turn taker": turn_taker,
        "lone chaser": _last_card_chaser(1),
        "paired chaser": _last_card_chaser(2),
    }
)


_STYLE_CHANGE_SHARE = 0.15
# A game that would end too soon has its question played again, at most so many times.
_ATTEMPTS = 4
# From then on everybody agrees, which has to empty the draw pile.
_MOST_QUESTIONS = 70


@frozen
class _Style:
    """How the players answer for a few questions.

    Attributes:
        outcomes: The weights of an agreement, a burial and a prize.
        chance_right: Each player's chance of being among those who score.
        keeps_level: Whether the players in the lead always score together.
    """

    outcomes: Sequence[float]
    chance_right: float
    keeps_level: bool

    @classmethod
    def random(cls, rng: Random) -> "_Style":
        """Return a random style of play: how often the players agree, all miss or score."""
        outcomes = [rng.choice((0.1, 1, 3)), rng.choice((0.1, 1, 3)), rng.choice((1, 3, 6))]
        return cls(outcomes, rng.choice((0.2, 0.5, 0.8)), rng.random() < 0.5)

    def scorers(self, game: Game, rng: Random) -> set[int]:
        """Choose the seats that answer the open question rightly: at least one, and never all."""
        seats = {seat for seat in game.to_act if rng.random() < self.chance_right}
        ahead = {seat for seat in game.to_act if game.scores[seat] == max(game.scores)}
        if self.keeps_level and seats & ahead:
            seats |= ahead
        if len(seats) == len(game.to_act):
            seats.remove(rng.choice(game.to_act))  # Or they would agree.
        return seats or {rng.choice(game.to_act)}


def _answers_for(game: Game, outcome: str, style: _Style, rng: Random) -> dict[int, str]:
    """Return an answer for each seat to act, chosen to bring about `outcome` if possible.

    In an "agreement" all say the same, and for a "prize" some are right. Otherwise all are wrong,
    so the question is buried under the draw pile.
    """
    offered, right = game._state.table.offered, truth(game)
    wrong = [word for word in offered if word != right] or list(offered)
    rng.shuffle(wrong)
    words = {seat: wrong[turn % len(wrong)] for turn, seat in enumerate(game.to_act)}
    if outcome == "agreement":
        return dict.fromkeys(game.to_act, rng.choice(offered))
    if outcome == "prize" and right and right in offered:
        words |= dict.fromkeys(style.scorers(game, rng), right)
    return words


def _play_question(game: Game, outcome: str, style: _Style, rng: Random) -> list[Game]:
    """Answer the open question in a random order of seats, and return each new position."""
    words, games = _answers_for(game, outcome, style, rng), [game]
    for seat in rng.sample(game.to_act, len(game.to_act)):
        games.append(games[-1].apply(Answer(seat, words[seat])))
    return games[1:]


def play_varied(first: Game, rng: Random, may_change_deal: bool) -> list[Game]:
    """Play `first` to the end with answers that favour rare cases, and return each position.

    `may_change_deal` is ignored: the cards always stay as they were dealt.
    """
    games, style, asked = [first], _Style.random(rng), 0
    may_end_at = rng.choice((1, 3, 8, len(first._state.table.draw)))  # cards in the draw pile
    while not (game := games[-1]).is_over:
        asked += 1
        if rng.random() < _STYLE_CHANGE_SHARE:
            style = _Style.random(rng)
        tries = rng.choices(("agreement", "burial", "prize"), style.outcomes, k=_ATTEMPTS)
        for outcome in [*tries, "agreement"] if asked < _MOST_QUESTIONS else ["agreement"]:
            played = _play_question(game, outcome, style, rng)
            if not played[-1].is_over or len(game._state.table.draw) <= may_end_at:
                break
        games += played
    return games


ANY_DECK = "any_deck"
"""What an engine declares if it takes its words from the setup, and a card's own answers."""

# The lists are not four long, words hold other words, and the ranges are unsorted and leave gaps.
_OTHER_WORDS = AnswerCard(
    animals=("tree frog", "ant", "frog", "anteater", "Toucan", "ñandú"),
    colors=("grün", "blue-grey", "blue"),
    ranges=("2", "10-12", "0-1", "14+", "4-9"),
)


def _random_question(kind: str, words: AnswerCard, rng: Random) -> Question:
    """Return a random question of this kind, about this Answer card's animals and colours."""
    first, second = rng.sample(words.animals + words.colors, 2)
    if kind == "count":
        return Question(kind, first)
    if kind == "as_many":
        return Question(kind, first, second)
    return Question(kind, position=rng.choice(positions()))


def _with_own_answers(question: Question, words: AnswerCard, rng: Random) -> Question:
    """Return the question with an explicit list of answers: a random subset of the usual."""
    possible = offered_answers(question, words)
    return evolve(question, answers=tuple(rng.sample(possible, max(2, len(possible) - 2))))


def _random_deck(
    words: AnswerCard, rng: Random, own_answers: float = 0, lopsided: bool = False
) -> Deck:
    """Return a random deck in the words of this Answer card.

    A share of the cards, `own_answers`, offer only some of their answers. A `lopsided` deck uses
    only some of the animals, colours and kinds of question.
    """
    animals, colors, kinds = (
        rng.sample(some, rng.randint(1, len(some))) if lopsided else some
        for some in (words.animals, words.colors, KINDS)
    )
    cards = []
    for kind in rng.choices(kinds, k=CARDS_IN_DECK):
        question = _random_question(kind, words, rng)
        if rng.random() < own_answers:
            question = _with_own_answers(question, words, rng)
        cards.append(Card(rng.choice(animals), rng.choice(colors), question))
    return Deck(cards, words.animals, words.colors, words.ranges)


def lopsided_deck(rng: Random, features: Collection[str]) -> Deck:
    """Return a random deck that makes high counts and absent animals common.

    It may have unusual animals, colours and ranges if the engine's `features` include `any_deck`.
    """
    if ANY_DECK in features and rng.random() < 0.5:
        return _random_deck(_OTHER_WORDS, rng, own_answers=rng.choice((0, 0.5)), lopsided=True)
    return _random_deck(stand_in_answer_card(), rng, lopsided=True)


def deck_strategy() -> "SearchStrategy[Deck]":
    """Return a Hypothesis strategy for decks: the default, or ones with other Answer cards."""
    from hypothesis import strategies as st  # Hypothesis is slow to import.

    def some(choices: Sequence[T], at_least: int = 1) -> "SearchStrategy[tuple[T, ...]]":
        return st.lists(st.sampled_from(choices), min_size=at_least, unique=True).map(tuple)

    @st.composite
    def decks(draw: st.DrawFn) -> Deck:
        animals = draw(some(("parrot", "frog", "sloth", "ant", "tree frog")))
        colors = draw(some(("red", "blue", "grün", "pink", "black")))
        # The ranges never overlap, and often leave gaps.
        starts = sorted(draw(some(range(9), 2)))
        closed = [
            f"{low}-{end - 1}" if end - low > 1 else f"{low}" for low, end in pairwise(starts)
        ]
        words = AnswerCard(animals, colors, draw(some([*closed, f"{starts[-1]}+"], 2)))
        subjects, places = st.sampled_from(animals + colors), st.sampled_from(positions())
        questions = st.one_of(
            st.builds(Question, st.just("count"), of=subjects),
            st.builds(Question, st.just("as_many"), of=subjects, as_=subjects),
            st.builds(Question, st.sampled_from(["color_at", "animal_at"]), position=places),
        )
        asked = [
            evolve(question, answers=draw(st.none() | some(offered_answers(question, words))))
            for question in draw(st.lists(questions, min_size=2, max_size=8))
        ]
        rng = Random(draw(st.integers(0, 2**32)))
        cards = [
            Card(rng.choice(animals), rng.choice(colors), question)
            for question in islice(cycle(asked), CARDS_IN_DECK)
        ]
        return Deck(cards, animals, colors, words.ranges)

    return st.just(stand_in()) | decks()


def _deck_of_similar_questions() -> Deck:
    """Return a deck in which each question differs from several others in just one part."""
    words = ("frog", "parrot", "red")
    questions = (
        *(Question("as_many", *pair) for pair in permutations(words, 2)),
        *(Question("count", word) for word in words),
        *(Question(kind, position=at) for kind in ("color_at", "animal_at") for at in (1, 2)),
    )
    animals = product(("frog", "parrot"), ("red", "blue"))
    cards = (Card(*animal, asked) for animal, asked in zip(cycle(animals), cycle(questions)))
    return Deck(list(islice(cards, CARDS_IN_DECK)))


_FEW_FROGS = ["frog"] * 4 + ["parrot"] * 36

NAMED_COMPONENTS = {
    "few frogs": Deck([Card(a, "red", Question("as_many", "frog", "blue")) for a in _FEW_FROGS]),
    "ranges with gaps": Deck(
        [Card(animal, "red", Question("count", "parrot")) for animal in _FEW_FROGS],
        ranges=("0-2", "3", "7+"),
    ),
    "red parrots": Deck(
        [Card("parrot", "red", Question("count", of)) for of in ("red", "parrot")] * 20
    ),
    "green tree frogs": Deck(
        [Card("tree frog", "grün", Question("count", "grün"))] * CARDS_IN_DECK,
        _OTHER_WORDS.animals,
        _OTHER_WORDS.colors,
        _OTHER_WORDS.ranges,
    ),
    "other words": _random_deck(_OTHER_WORDS, Random(0)),
    "own answers": _random_deck(_OTHER_WORDS, Random(1), own_answers=0.7),
    "similar questions": _deck_of_similar_questions(),
}
"""The decks that `scenarios.toml` can name."""

GENERATOR = GameGenerator(_BOTS, play_varied, lopsided_deck, deck_strategy)
