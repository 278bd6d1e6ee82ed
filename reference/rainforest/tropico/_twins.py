"""This module makes twins of a Tropico game: the same play, with other cards or answers."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from random import Random

from attrs import evolve

from rainforest._scenarios.plugin import Twin, ViewPoint, view_points
from rainforest.tropico._bots import truth
from rainforest.tropico._game import Game
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico import events, turns
from rainforest_spec.tropico.questions import right_answer
from rainforest_spec.tropico.state import Answer, Card, Question, Setup

MEMORY = "memory"
"""What an engine declares if its views hide the covered animals, which players must remember."""

_SEALED = "another player's sealed answer"


class _TwinMaker:
    """Makes the twins of one game, which is given as all its positions."""

    def __init__(self, games: Sequence[Game], rng: Random) -> None:
        self.games, self.actions, self.rng = games, games[-1].actions, rng
        self.setup = games[0]._state.setup
        self.deck, self.words = self.setup.deck, self.setup.answer_card
        self.everybody = range(self.setup.players)

    def setup_with(self, cards: Mapping[int, Card]) -> Setup:
        """Return the game's setup with cards replaced. `cards` maps deck indexes to new cards."""
        deck = tuple(cards.get(number, card) for number, card in enumerate(self.deck))
        return evolve(self.setup, deck=deck)

    def start(self, cards: Mapping[int, Card]) -> Game:
        """Return the game's first position with `cards` swapped in at their deck indexes."""
        return Game(*turns.start(self.setup_with(cards)))

    def other_word(self, word: str, words: Sequence[str]) -> str:
        """Return a random one of `words` other than `word`, or `word` if there is no other."""
        return self.rng.choice([each for each in words if each != word] or words)

    def other_animal(self, card: Card) -> Card:
        """Return a card with the same question, but another animal and colour."""
        animal = self.other_word(card.animal, self.words.animals)
        return Card(animal, self.other_word(card.color, self.words.colors), card.question)

    def other_question(self, card: Card) -> Card:
        """Return a card with the same animal, but another kind of question."""
        if card.question.kind == "count":
            return Card(card.animal, card.color, Question("color_at", position=2))
        return Card(card.animal, card.color, Question("count", self.words.colors[0]))

    def other_answer(self, moment: int) -> Answer:
        """Return an answer to replace action number `moment`, different if the question allows.

        The right answer is preferred, in case a view gives away only whether an answer is right.
        """
        game, given = self.games[moment], self.actions[moment]
        right, offered = truth(game), game._state.table.offered
        if right and right in offered and right != given.answer:
            return Answer(given.player, right)
        return Answer(given.player, self.other_word(given.answer, offered))

    def asked_at(self, moment: int) -> int:
        """Return the index of the position where the question open at index `moment` came up."""
        return moment - sum(map(bool, self.games[moment]._state.answers))

    def never_asked(self, moment: int) -> set[int]:
        """Return the deck indexes of draw-pile cards not asked by position number `moment`."""
        asked = {card for game in self.games[: moment + 1] for card in game._state.table.draw[:1]}
        return set(self.games[moment]._state.table.draw) - asked

    def all_secrets(self, moments: Sequence[int]) -> Twin:
        """Return a copy of the game with other hidden cards and other face-down answers.

        Only what is hidden changes, so a player who has yet to answer must see no difference.
        `moments` are the indexes of the positions to compare, all during one question.
        """
        first, last = self.asked_at(moments[0]), moments[-1]
        table = self.games[last]._state.table
        draw = {number: self.other_animal(self.deck[number]) for number in table.draw}
        draw |= {number: self.other_question(draw[number]) for number in self.never_asked(last)}
        gone = sorted(set(range(len(self.deck))).difference(table.draw, table.pile))
        won = {number: self.other_animal(self.deck[number]) for number in gone}
        played = self.actions[:last]
        resealed = [*played[:first], *(self.other_answer(moment) for moment in range(first, last))]
        unanswered = [
            point
            for point in view_points(moments, self.everybody)
            if not self.games[point.moment]._state.answers[point.player]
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
        """Return a copy of the game with hidden things changed, for players who have answered.

        In the position with index `moment`, their views must be the same in the copy and the game.
        """
        first, whole = self.asked_at(moment), self.all_secrets([moment])
        *earlier, latest = self.actions[first:moment]
        actions = list(self.actions[:moment])
        if earlier:
            # It joins or leaves the first answer, in case all that leaks is whether they agree.
            word = earlier[0].answer
            if word == latest.answer:
                word = self.other_word(word, self.games[moment]._state.table.offered)
            actions[-1] = Answer(latest.player, word)
        seen = [ViewPoint(moment, given.player) for given in earlier or [latest]]

        def parts() -> Iterator[Twin]:
            for part in whole.parts():
                is_sealed = part.clause == "tropico.view.sealed"
                yield evolve(part, actions=actions) if is_sealed else part

        return evolve(whole, actions=actions, compared=seen, parts=parts)

    def hidden_changes(self, moments: Sequence[int]) -> Iterator[Twin]:
        """Yield copies of the game with hidden things changed, to test that no view leaks them.

        `moments` are the indexes of the positions at which to compare views.
        """
        # Answers that have been turned over may stay in a view, so a twin serves for one question.
        for first, group in groupby(moments, self.asked_at):
            within = list(group)
            yield self.all_secrets(within)
            if within[-1] > first:
                yield self.secrets_from_those_who_answered(within[-1])

    def visible_twin(
        self, clause: ClauseId, what: str, moment: int, cards: Mapping[int, Card]
    ) -> Twin:
        """Return a copy of the game with these visible cards replaced, so its views must differ.

        The views are compared in the position with index `moment`. `what` describes the change, and
        `clause` is the rule that an unchanged view breaks.
        """
        # Nothing says what a player who sits out has to be sent.
        seen = view_points([moment], self.games[moment].to_act)
        return Twin(clause, what, self.start(cards), self.actions[:moment], seen, secret=False)

    def moments_after(self, kind: type, moments: Sequence[int]) -> list[int]:
        """Return those `moments` (indexes of positions) just after an event of this kind.

        A position in which the game is over is left out.
        """
        going = (moment for moment in moments if not self.games[moment].is_over)
        return [at for at in going if any(type(each) is kind for each in self.games[at].events)]

    def visible_changes(self, moments: Sequence[int]) -> Iterator[Twin]:
        """Yield copies of the game with another question or top animal, so views must differ.

        The views are compared at the start, and just after a new question or top animal appears.
        """
        firsts: dict[type, int] = {}
        for moment, game in enumerate(self.games[:-1]):
            for event in game.events:
                firsts.setdefault(type(event), moment)
        for moment in {
            0,
            firsts.get(events.Revealed, 0),
            *self.moments_after(events.Asked, moments),
        }:
            asked = self.games[moment]._state.table.draw[0]
            # With another question, a card that has come round would have been played otherwise.
            if not moment or asked in self.never_asked(moment - 1):
                question = {asked: self.other_question(self.deck[asked])}
                twin = self.visible_twin("tropico.view.on-show", "the question", moment, question)
                yield evolve(twin, exceeds_rulings=True)  # Nobody can answer an unseen question.
        for moment in {
            0,
            firsts.get(events.Agreed, 0),
            *self.moments_after(events.Agreed, moments),
        }:
            top = self.games[moment]._state.table.pile[-1]
            if (card := self.other_animal(self.deck[top])) != self.deck[top]:
                yield self.visible_twin(
                    "tropico.view.on-show", "the top animal", moment, {top: card}
                )
        if events.CardsWon in firsts and events.Buried in firsts:
            yield from self.pile_in_checks(firsts[events.CardsWon], firsts[events.Buried])

    def pile_in_checks(self, paid: int, buried: int) -> Iterator[Twin]:
        """Yield at most one copy of the game, to test that all checks show the pile if one does.

        The copy changes a covered card of the Animals pile. `paid` and `buried` are the indexes of
        the positions after a check that somebody won, and after one that nobody won. If the change
        shows in the views at `paid`, it must show at `buried` too.
        """
        clause: ClauseId = "tropico.view.pile-shown"
        questions = [
            game for game in self.games[: max(paid, buried)] if not any(game._state.answers)
        ]
        for number in self.games[0]._state.table.pile[:-1] * 4:
            cards = {number: self.other_animal(self.deck[number])}
            condition = self.visible_twin(clause, "the Animals pile in a check", paid, cards)
            if self.has_same_answers(cards, questions):
                twin = self.visible_twin(clause, condition.change, buried, cards)
                yield evolve(twin, only_if=condition)
                return

    def has_same_answers(self, cards: Mapping[int, Card], positions: Sequence[Game]) -> bool:
        """Return True if each position's question keeps its right answer with `cards` swapped in.

        `cards` maps deck indexes to the new cards.
        """
        setup = self.setup_with(cards)
        tables = (game._state.table for game in positions)
        answers = (right_answer(setup, self.deck[t.draw[0]].question, t.pile) for t in tables)
        return all(answer == truth(game) for answer, game in zip(answers, positions, strict=True))

    def covered_animals(self) -> Iterator[Twin]:
        """Yield copies of the game with other covered animals, to test that views hide them.

        A view may show the Animals pile at the opening and after a check, until its player next
        answers. So the views are compared only after that.
        """
        moments = range(len(self.games) - 1)
        checks = sorted(
            self.moments_after(events.CardsWon, moments)
            + self.moments_after(events.Buried, moments)
        )
        agreements = self.moments_after(events.Agreed, moments)
        agreed_after_check = [at for at in agreements if checks and at > checks[0]]
        for shown in (0, *checks[:1]):
            yield from self.with_other_covered(shown + 1, [self.actions[shown].player], checks)
        for moment in sorted({*agreements[:1], *agreed_after_check[:1]}):
            yield from self.with_other_covered(moment, self.games[moment].to_act, checks)

    def with_other_covered(
        self, moment: int, players: Sequence[int], checks: Sequence[int]
    ) -> Iterator[Twin]:
        """Yield at most one copy of the game with other animals under the Animals pile's top card.

        These players' views must not change in the position with index `moment`. An animal is kept
        if changing it would change the right answer in an earlier check. `checks` holds the indexes
        of the positions just after each check.
        """
        checked = [self.games[at - 1] for at in checks if at <= moment]
        cards: dict[int, Card] = {}
        for number in self.games[moment]._state.table.pile[:-1]:
            changed = cards | {number: self.other_animal(self.deck[number])}
            if self.has_same_answers(changed, checked):
                cards = changed
        if cards and not self.games[moment].is_over:
            start, actions = self.start(cards), self.actions[:moment]
            seen = view_points([moment], players)
            what = "a covered animal"
            yield Twin("tropico.view.on-show", what, start, actions, seen, secret=True)


def twins(
    games: Sequence[Game], moments: Sequence[int], rng: Random, features: Collection[str]
) -> Iterator[Twin]:
    """Yield altered copies of a game (twins), to test what an engine's views show and hide.

    Some copies change something hidden, which must not change a view. Others change something on
    show, which must. `games` holds every position of the game, and `moments` are the indexes of the
    positions at which to compare views.
    """
    maker = _TwinMaker(games, rng)
    yield from maker.hidden_changes(moments)
    yield from maker.visible_changes(moments)
    if MEMORY in features:
        yield from maker.covered_animals()
