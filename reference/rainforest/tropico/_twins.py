"""Twins of a Tropico game: the same play, with something about the deck or the answers changed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from random import Random

from attrs import evolve

from rainforest._scenarios.twins import Look, Twin, looks
from rainforest.tropico._bots import truth
from rainforest.tropico._game import Game
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico import events, turns
from rainforest_spec.tropico.questions import right_answer
from rainforest_spec.tropico.state import Answer, Card, Question

_SEALED = "another player's sealed answer"


class _Maker:
    def __init__(self, games: Sequence[Game], rng: Random) -> None:
        self.games, self.actions, self.rng = games, games[-1].actions, rng
        self.setup = games[0]._state.setup
        self.deck, self.words = self.setup.deck, self.setup.answer_card
        self.everybody = range(self.setup.players)

    def start(self, cards: Mapping[int, Card]) -> Game:
        deck = tuple(cards.get(number, card) for number, card in enumerate(self.deck))
        return Game(*turns.start(evolve(self.setup, deck=deck)))

    def other(self, word: str, words: Sequence[str]) -> str:
        return self.rng.choice([each for each in words if each != word] or words)

    def other_face(self, card: Card) -> Card:
        animal = self.other(card.animal, self.words.animals)
        return Card(animal, self.other(card.color, self.words.colors), card.question)

    def other_question(self, card: Card) -> Card:
        if card.question.kind == "count":
            return Card(card.animal, card.color, Question("color_at", position=2))
        return Card(card.animal, card.color, Question("count", self.words.colors[0]))

    def other_answer(self, moment: int) -> Answer:
        """A wrong answer becomes the right one, in case all that leaks is who is right."""
        game, given = self.games[moment], self.actions[moment]
        right, offered = truth(game), game._state.table.offered
        if right and right in offered and right != given.answer:
            return Answer(given.player, right)
        return Answer(given.player, self.other(given.answer, offered))

    def asked_at(self, moment: int) -> int:
        """The moment at which the question that is open at this one came up."""
        return moment - sum(map(bool, self.games[moment]._state.answers))

    def never_asked(self, moment: int) -> set[int]:
        asked = {card for game in self.games[: moment + 1] for card in game._state.table.draw[:1]}
        return set(self.games[moment]._state.table.draw) - asked

    def all_secrets(self, moments: Sequence[int]) -> Twin:
        """Changes every hidden side and sealed answer at these moments of one question."""
        first, last = self.asked_at(moments[0]), moments[-1]
        table = self.games[last]._state.table
        draw = {number: self.other_face(self.deck[number]) for number in table.draw}
        draw |= {number: self.other_question(draw[number]) for number in self.never_asked(last)}
        gone = sorted(set(range(len(self.deck))).difference(table.draw, table.pile))
        won = {number: self.other_face(self.deck[number]) for number in gone}
        played = self.actions[:last]
        resealed = [*played[:first], *(self.other_answer(moment) for moment in range(first, last))]
        unanswered = [
            look
            for look in looks(moments, self.everybody)
            if not self.games[look.moment]._state.answers[look.player]
        ]

        def twin(clause: ClauseId, what: str, start: Game, actions: Sequence[Answer]) -> Twin:
            return Twin(clause, what, start, actions, unanswered, secret=True)

        def parts() -> Iterator[Twin]:
            if last > first:
                yield twin("tropico.view.sealed", _SEALED, self.games[0], resealed)
            if draw:
                what = "a hidden side of a card in the draw pile"
                yield twin("tropico.view.draw-pile", what, self.start(draw), played)
            if won:
                what = "the animal on a card that was won"
                yield twin("tropico.view.won-cards", what, self.start(won), played)

        whole = twin("tropico.view.draw-pile", "something hidden", self.start(draw | won), resealed)
        return evolve(whole, parts=parts)

    def secrets_from_those_who_answered(self, moment: int) -> Twin:
        """Changes the hidden cards and the latest answer, for all who gave the answers before."""
        first, whole = self.asked_at(moment), self.all_secrets([moment])
        *earlier, latest = self.actions[first:moment]
        actions = list(self.actions[:moment])
        if earlier:
            # It joins or leaves the first answer, in case all that leaks is whether they agree.
            word = earlier[0].answer
            if word == latest.answer:
                word = self.other(word, self.games[moment]._state.table.offered)
            actions[-1] = Answer(latest.player, word)
        seen = [Look(moment, given.player) for given in earlier or [latest]]

        def parts() -> Iterator[Twin]:
            for part in whole.parts():
                is_sealed = part.clause == "tropico.view.sealed"
                yield evolve(part, actions=actions) if is_sealed else part

        return evolve(whole, actions=actions, looks=seen, parts=parts)

    def secrets(self, moments: Sequence[int]) -> Iterator[Twin]:
        # Answers that have been turned over may stay in a view, so a twin serves for one question.
        for first, group in groupby(moments, self.asked_at):
            within = list(group)
            yield self.all_secrets(within)
            if within[-1] > first:
                yield self.secrets_from_those_who_answered(within[-1])

    def control(self, clause: ClauseId, what: str, moment: int, cards: Mapping[int, Card]) -> Twin:
        # Nothing says what a player who sits out has to be sent.
        seen = looks([moment], self.games[moment].to_act)
        return Twin(clause, what, self.start(cards), self.actions[:moment], seen, secret=False)

    def after(self, kind: type, moments: Sequence[int]) -> list[int]:
        """Those of the moments at which there has just been such an event, and play goes on."""
        going = (moment for moment in moments if not self.games[moment].is_over)
        return [at for at in going if any(type(each) is kind for each in self.games[at].events)]

    def controls(self, moments: Sequence[int]) -> Iterator[Twin]:
        """The question and the top animal, when each first changes and if it has just changed."""
        firsts: dict[type, int] = {}
        for moment, game in enumerate(self.games[:-1]):
            for event in game.events:
                firsts.setdefault(type(event), moment)
        for moment in {0, firsts.get(events.Revealed, 0), *self.after(events.Asked, moments)}:
            asked = self.games[moment]._state.table.draw[0]
            # With another question, a card that has come round would have been played otherwise.
            if not moment or asked in self.never_asked(moment - 1):
                question = {asked: self.other_question(self.deck[asked])}
                yield self.control("tropico.view.on-show", "the question", moment, question)
        for moment in {0, firsts.get(events.Agreed, 0), *self.after(events.Agreed, moments)}:
            top = self.games[moment]._state.table.pile[-1]
            if (face := self.other_face(self.deck[top])) != self.deck[top]:
                yield self.control("tropico.view.on-show", "the top animal", moment, {top: face})
        if events.CardsWon in firsts and events.Buried in firsts:
            yield from self.checks(firsts[events.CardsWon], firsts[events.Buried])

    def checks(self, paid: int, buried: int) -> Iterator[Twin]:
        """Views that show the pile in a check that pays must show it when nobody is right too."""
        clause: ClauseId = "tropico.view.pile-shown"
        for number in self.games[0]._state.table.pile[:-1] * 4:
            cards = {number: self.other_face(self.deck[number])}
            condition = self.control(clause, "the Animals pile in a check", paid, cards)
            if self.plays_alike(self.start(cards), max(paid, buried)):
                twin = self.control(clause, condition.change, buried, cards)
                yield evolve(twin, only_if=condition)
                return

    def plays_alike(self, other: Game, until: int) -> bool:
        return all(
            truth(game) == right_answer(other._state.setup, question, game._state.table.pile)
            for game in self.games[:until]
            if not any(game._state.answers)
            for question in [self.deck[game._state.table.draw[0]].question]
        )


def twins(games: Sequence[Game], moments: Sequence[int], rng: Random) -> Iterator[Twin]:
    """Twins that differ in what has never been shown, and controls that differ in what is."""
    maker = _Maker(games, rng)
    yield from maker.secrets(moments)
    yield from maker.controls(moments)
