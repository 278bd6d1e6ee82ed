"""Why an engine holds a wrong answer right: the question is asked again, ever more plainly."""

from collections.abc import Sequence

from attrs import evolve

from rainforest._records.diagnosis import Examinee, Finding, Inconclusive
from rainforest.tropico._bots import truth
from rainforest.tropico._diagnosis.readout import scores_after
from rainforest.tropico._game import Game
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico import turns
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.questions import POSITION_FROM, cards_in_question, count_of
from rainforest_spec.tropico.setup import OPENING_CARDS
from rainforest_spec.tropico.state import Answer, Card, Question


def knows(engine: Examinee, start: Game, game: Game, rival: str | None = None) -> bool:
    """Whether the open question pays a player who alone is right, in the first or the last seat."""
    right, offered = truth(game), game._state.table.offered
    others = [word for word in offered if word != right]
    if not right or right not in offered or not others:
        raise Inconclusive
    wrong = rival if rival and rival in others else others[0]
    for seat in (game.to_act[0], game.to_act[-1]):
        answers = [Answer(each, right if each == seat else wrong) for each in game.to_act]
        paid = tuple(score + (each == seat) for each, score in enumerate(game.scores))
        if scores_after(engine, start, [*game.actions, *answers]) == paid:
            return True
    return False


def _finding(account: str, *clauses: ClauseId) -> Finding:
    return Finding(clauses, account)


class WrongBelief:
    """The engine does not know the answer to a game's open question.

    With `has_right_pile` it has reported its Animals pile, so nothing can have harmed that.
    """

    def __init__(
        self, engine: Examinee, game: Game, rival: str | None, has_right_pile: bool
    ) -> None:
        self.engine, self.rival, self.has_right_pile = engine, rival, has_right_pile
        self.setup, table = game._state.setup, game._state.table
        if min(len(self.setup.answer_card.animals), len(self.setup.answer_card.colors)) < 3:
            raise Inconclusive  # The experiments need a word that a question does not name.
        self.card, self.pile = (
            self.setup.deck[table.draw[0]],
            cards_in_question(self.setup, table.pile),
        )
        self.question = evolve(self.card.question, answers=None)
        self.has_had_checks = len(game.actions) > (len(self.pile) - OPENING_CARDS) * game.players

    def blank(self, question: Question) -> Card:
        """A card with this question, and an animal that has no bearing on it."""
        words, named = self.setup.answer_card, (question.of, question.as_)
        animal, color = (
            next(word for word in choices if word not in named)
            for choices in (words.animals, words.colors)
        )
        return Card(animal, color, question)

    def grown(self, pile: Sequence[Card], *asking: Card) -> tuple[Game, Game]:
        """A start, and the game once agreements have made this pile and these cards come next."""
        deck = (*pile, *asking, *[self.blank(self.question)] * CARDS_IN_DECK)[:CARDS_IN_DECK]
        game = start = Game(*turns.start(evolve(self.setup, deck=deck)))
        while len(game._state.table.pile) < len(pile):
            game = game.apply(Answer(game.to_act[0], game._state.table.offered[0]))
        return start, game

    def knows_of(self, pile: Sequence[Card], card: Card) -> bool:
        """Ask a card's question of a pile that was opened and grown with no check on the way."""
        return knows(self.engine, *self.grown(pile, card), self.rival)

    def marked_pile(self) -> tuple[list[Card], Card]:
        """A pile as tall whose card 1 is like no other, and a card that asks for its species."""
        recall = Question("animal_at", position=1)
        animals = self.setup.answer_card.animals
        marked, other = (Card(name, self.pile[0].color, recall) for name in animals[:2])
        cards = [other] * len(self.pile)
        cards[-1 if self.setup.rulings[POSITION_FROM.name] == "top" else 0] = marked
        return cards, other

    def survives_check(self, is_won: bool) -> bool:
        """Whether card 1 of the pile can still be recalled after a prize, or after a burial."""
        if len(self.pile) + 2 > CARDS_IN_DECK:
            return True
        pile, recall = self.marked_pile()
        other = evolve(recall, question=Question("color_at", position=1))
        start, game = self.grown(pile, other, recall)
        right = truth(game)
        first, second, *_ = (word for word in game._state.table.offered if word != right)
        alone, *others = game.to_act
        game = game.apply(Answer(alone, right if right and is_won else first))
        for seat in others:
            game = game.apply(Answer(seat, second))
        return knows(self.engine, start, game)

    def knows_plainly(self, cards: Sequence[Card], question: Question, before: int = 0) -> bool:
        """Ask a question of just these cards, with blanks before and after to make up five."""
        blank = self.blank(question)
        after = OPENING_CARDS - len(cards) - before
        return self.knows_of([*[blank] * before, *cards, *[blank] * after], blank)

    def pays_at_all(self) -> bool:
        """Ask for the colour or the species of a card, in a pile of cards that are all alike."""
        kinds = ("color_at", "animal_at")
        return any(self.knows_plainly([], Question(kind, position=1)) for kind in kinds)

    def cause(self) -> Finding:
        """The first simplification that puts it right tells what is to blame."""
        if not self.pays_at_all():
            account = "It does not pay the right answer to the plainest of questions either."
            return _finding(account, "tropico.check.score", "tropico.check.correct")
        if self.has_had_checks and self.knows_of(self.pile, self.card):
            account = "It is right about the same pile if no question was checked before."
            if not (self.has_right_pile or all(map(self.survives_check, (False, True)))):
                return _finding(account, "tropico.check.correct", "tropico.turn.check")
            if self.question.position:
                return _finding(account, "tropico.question.position-from", "tropico.question.scope")
            return _finding(account, "tropico.question.scope", "tropico.check.correct")
        if self.question.position:
            return self.of_position()
        if self.question.kind == "count":
            return self.of_count(self.question)
        return self.of_comparison()

    def of_position(self) -> Finding:
        from_top = self.setup.rulings[POSITION_FROM.name] == "top"
        five = self.pile[-OPENING_CARDS:] if from_top else self.pile[:OPENING_CARDS]
        if len(self.pile) > OPENING_CARDS and self.knows_plainly(five, self.question):
            account = "It is right about the same card in a pile that has not grown."
            if self.has_right_pile:
                return _finding(account, "tropico.question.position-from")
            return _finding(account, "tropico.agree.pile-grows", "tropico.question.position-from")
        is_color = self.question.kind == "color_at"
        own: ClauseId = "tropico.question.color-at" if is_color else "tropico.question.animal-at"
        other = evolve(self.question, kind="animal_at" if is_color else "color_at")
        if self.knows_plainly(five, other):
            account = f"It is right about the {'species' if is_color else 'colour'} of that card."
            return _finding(account, own, "tropico.question.position-from")
        account = "It knows neither the colour nor the species of that card."
        return _finding(account, "tropico.question.position-from", own)

    def counted(self, question: Question) -> list[Card]:
        named = {question.of, question.as_}
        return [card for card in self.pile if named & {card.animal, card.color}]

    def of_scope(self, question: Question) -> Finding | None:
        """Whether it matters where the cards lie, or what lies elsewhere."""
        cards = self.counted(question)
        room = OPENING_CARDS - len(cards)
        if any(self.knows_plainly(cards, question, before) for before in {0, max(room, 0)}):
            account = "It is right if the same cards come elsewhere in the pile, or with no others."
            return self.of_pile() or _finding(
                account, "tropico.question.scope", "tropico.agree.pile-grows"
            )
        return None

    def of_pile(self) -> Finding | None:
        """Whether the cards of a pile that has grown can still be recalled."""
        is_in_doubt = len(self.pile) > OPENING_CARDS and not self.has_right_pile
        if not is_in_doubt or self.knows_of(*self.marked_pile()):
            return None
        account = f"It cannot recall card 1 of a pile of {len(self.pile)} either."
        return _finding(account, "tropico.agree.pile-grows", "tropico.question.scope")

    def taken_for(self, count: int) -> int | None:
        """What a count wraps round to, if a comparison, which needs no range, shows that."""
        words = self.setup.answer_card
        asked = Question("as_many", words.animals[0], words.animals[1])
        few, many = (Card(name, words.colors[0], asked) for name in (asked.of, asked.as_))
        for less in sorted({count % limit for limit in (4, 8, 16, 32)} - {count}):
            cards = [few] * less + [many] * count
            if len(cards) < CARDS_IN_DECK and not self.knows_plainly(cards, asked):
                return less
        return None

    def of_count(self, question: Question) -> Finding:
        if finding := self.of_scope(question):
            return finding
        words, count = self.setup.answer_card, len(self.counted(question))
        if question.of in words.colors:
            other = Question("count", words.animals[0])
            faces = [(other.of, color) for color in words.colors] * CARDS_IN_DECK
        else:
            other = Question("count", words.colors[0])
            faces = [(animal, other.of) for animal in words.animals] * CARDS_IN_DECK
        if self.knows_plainly([Card(*face, other) for face in faces[:count]], other):
            account = f"It is right about {count} of something else, so the range is not at fault."
            return _finding(account, "tropico.question.count")
        if (wrapped := self.taken_for(count)) is not None:
            account = f"In a comparison too, it takes a count of {count} for {wrapped}."
            return _finding(account, "tropico.question.count", "tropico.question.ranges")
        account = f"It is wrong about a count of {count}, whatever is counted."
        return _finding(account, "tropico.question.ranges", "tropico.question.count")

    def of_comparison(self) -> Finding:
        if finding := self.of_scope(self.question):
            return finding
        for word in (self.question.of, self.question.as_):
            count = Question("count", word)
            if not self.knows_of(self.pile, self.blank(count)):
                return self.of_count(count)
        account = "It is right about each of the two counts by itself."
        if count_of(self.question.of, self.pile) > count_of(self.question.as_, self.pile):
            return _finding(account, "tropico.question.as-many", "tropico.question.compare")
        return _finding(account, "tropico.question.compare")
