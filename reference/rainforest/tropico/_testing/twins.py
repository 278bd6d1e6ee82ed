"""Twins of a Tropico game: the same play, with one thing about the deck or the answers changed."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from attrs import evolve

from rainforest._core.game import AnyGame
from rainforest._core.kit import Twin
from rainforest.tropico._engine.game import Game
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico import events, turns
from rainforest_spec.tropico.questions import right_answer
from rainforest_spec.tropico.state import Answer, AnswerCard, Card, Question

_RANDOM_MOMENTS = 2


def _other_animal(card: Card, words: AnswerCard, rng: Random) -> Card:
    animal = rng.choice([name for name in words.animals if name != card.animal])
    return evolve(
        card, animal=animal, color=rng.choice([c for c in words.colors if c != card.color])
    )


def _other_question(card: Card, words: AnswerCard) -> Card:
    asks_count = card.question.kind == "count"
    question = (
        Question("color_at", position=2) if asks_count else Question("count", words.colors[0])
    )
    return evolve(card, question=question)


def _moments(games: Sequence[Game], rng: Random) -> list[int]:
    """The first time that each kind of thing happens, between answers too, and a few more."""
    firsts: dict[object, int] = {}
    for index, game in enumerate(games):
        kinds = frozenset(type(event) for event in game.events)
        firsts.setdefault((kinds, min(len(game.to_act), 2)), index)
    others = rng.sample(range(len(games)), min(_RANDOM_MOMENTS, len(games)))
    return sorted({*firsts.values(), *others})


class _Maker:
    def __init__(self, games: Sequence[Game], actions: Sequence[Answer], rng: Random) -> None:
        self.games, self.actions, self.rng = games, actions, rng
        self.setup = games[0]._state.setup
        self.deck, self.words = self.setup.deck, self.setup.answer_card

    def twin(
        self, clause: ClauseId, what: str, at: int, cards: Mapping[int, Card], secret: bool
    ) -> Twin:
        deck = tuple(cards.get(number, card) for number, card in enumerate(self.deck))
        other = Game(*turns.start(evolve(self.setup, deck=deck)))
        everybody = tuple(range(self.setup.players))
        return Twin(clause, what, other, self.actions[:at], everybody, secret)

    def turned(self, number: int) -> Card:
        return _other_animal(self.deck[number], self.words, self.rng)

    def hidden_cards(self, at: int) -> Iterator[Twin]:
        table = self.games[at]._state.table
        asked = {game._state.table.draw[:1] for game in self.games[: at + 1]}
        draw = {number: self.turned(number) for number in table.draw}
        draw |= {
            n: _other_question(card, self.words) for n, card in draw.items() if (n,) not in asked
        }
        if draw:
            yield self.twin(
                "tropico.view.draw-pile", "a hidden side of a card in the draw pile", at, draw, True
            )
        if won := sorted(set(range(len(self.deck))).difference(table.draw, table.pile)):
            cards = {number: self.turned(number) for number in won}
            yield self.twin(
                "tropico.view.won-cards", "the animal on a card that was won", at, cards, True
            )

    def sealed_answers(self, at: int) -> Iterator[Twin]:
        state = self.games[at]._state
        for back in range(1, sum(map(bool, state.answers)) + 1)[:2]:
            given = self.actions[at - back]
            others = [word for word in state.table.offered if word != given.answer]
            for word in others:
                actions = [*self.actions[: at - back], Answer(given.player, word)]
                actions += self.actions[at - back + 1 : at]
                twin = self.twin(
                    "tropico.view.sealed",
                    f"the sealed answer of player {given.player}",
                    at,
                    {},
                    True,
                )
                viewers = tuple(seat for seat in twin.viewers if seat != given.player)
                yield evolve(twin, actions=actions, viewers=viewers)

    def controls(self) -> Iterator[Twin]:
        table = self.games[0]._state.table
        asked, top = table.draw[0], table.pile[-1]
        question = {asked: _other_question(self.deck[asked], self.words)}
        yield self.twin("tropico.view.on-show", "the question", 0, question, secret=False)
        yield self.twin(
            "tropico.view.on-show", "the top animal", 0, {top: self.turned(top)}, secret=False
        )

    def checks(self) -> Iterator[Twin]:
        """Views that show the pile in a check that pays must show it when nobody is right too."""
        firsts: dict[type, int] = {}
        for at, game in enumerate(self.games):
            for event in game.events:
                if not game.is_over:
                    firsts.setdefault(type(event), at)
        if events.CardsWon not in firsts or events.Buried not in firsts:
            return
        moments = firsts[events.CardsWon], firsts[events.Buried]
        for number in self.games[0]._state.table.pile[:-1] * 4:
            pair = [
                self.twin(
                    "tropico.view.pile-shown",
                    "the Animals pile in a check",
                    at,
                    {number: card},
                    False,
                )
                for card in [self.turned(number)]
                for at in moments
            ]
            if self._plays_alike(pair[0].start, max(moments)):
                yield evolve(pair[1], only_if=pair[0])
                return

    def _plays_alike(self, other: AnyGame, until: int) -> bool:
        tables = (game._state.table for game in self.games[:until])
        return all(
            right_answer(self.setup, question, table.pile)
            == right_answer(other._state.setup, question, table.pile)
            for table in tables
            for question in [self.deck[table.draw[0]].question]
        )


def twins(games: Sequence[Game], actions: Sequence[Answer], rng: Random) -> Iterator[Twin]:
    """Twins that differ in what has never been shown, and controls that differ in what is."""
    maker = _Maker(games, actions, rng)
    for at in _moments(games, rng):
        yield from maker.hidden_cards(at)
        yield from maker.sealed_answers(at)
    yield from maker.controls()
    yield from maker.checks()
