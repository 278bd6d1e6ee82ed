"""What can happen in Tropico, each with the clauses behind it. No rule is decided here.

Every event is public: none holds an answer that is still face down, or a card not yet shown.
"""

from attrs import frozen

from rainforest_spec.clause import Event
from rainforest_spec.tropico.state import Answers, Face, Numbers, Question
from rainforest_spec.wording import Phrase, Seat, Word, joined, players_named, sentence


def _ids(names: str) -> tuple[str, ...]:
    return tuple(f"tropico.{name}" for name in names.split())


@frozen
class Opened(Event):
    animals: tuple[Face, ...]
    cites = _ids("setup.opening setup.draw-pile setup.players turn.start view.pile-shown")

    def __phrase__(self) -> Phrase:
        return Phrase("The Animals pile opens with {}.", joined(", ", self.animals))


@frozen
class Asked(Event):
    question: Question
    cites = _ids("question.current question.answers answer.everyone turn.next-question")

    def __phrase__(self) -> Phrase:
        return Phrase("Question: {}", self.question)


@frozen
class Answered(Event):
    player: int
    cites = _ids("answer.face-down answer.once turn.after-answer")

    def __phrase__(self) -> Phrase:
        return sentence("{} places an answer.", Seat(self.player))


@frozen
class Revealed(Event):
    answers: Answers
    cites = _ids("answer.reveal")

    def __phrase__(self) -> Phrase:
        said = [
            Phrase("{} says {}", Seat(seat), Word(word))
            for seat, word in enumerate(self.answers)
            if word
        ]
        return Phrase("The answers are turned over: {}.", joined(", ", said))


@frozen
class Agreed(Event):
    added: Face
    cites = _ids("agree.same-answer agree.pile-grows turn.agreement")

    def __phrase__(self) -> Phrase:
        return Phrase(
            "All agree, so nothing is checked, and the pile gains its card: {}.", self.added
        )


_BY_KIND = {
    "count": _ids("question.count question.ranges"),
    "as_many": _ids("question.compare question.as-many question.count"),
    "color_at": _ids("question.color-at question.position-from"),
    "animal_at": _ids("question.animal-at question.position-from"),
}


@frozen
class Checked(Event):
    question: Question
    animals: tuple[Face, ...]
    right: str | None
    cites = _ids("check.correct question.scope turn.check view.pile-shown")

    @property
    def clauses(self) -> tuple[str, ...]:
        gap = _ids("question.gap") if self.right is None else ()
        return gap + _BY_KIND[self.question.kind] + self.cites

    def __phrase__(self) -> Phrase:
        shown = Phrase("They differ, so the pile is shown: {}.", joined(", ", self.animals))
        if self.right:
            return Phrase("{} The right answer is {}.", shown, Word(self.right))
        return Phrase("{} No range holds the count.", shown)


@frozen
class CardsWon(Event):
    scorers: Numbers
    short: bool
    cites = _ids("check.score check.prizes")

    @property
    def clauses(self) -> tuple[str, ...]:
        return _ids("check.short-pile") + self.cites if self.short else self.cites

    def __phrase__(self) -> Phrase:
        lead = "Too few cards are left. The point goes" if self.short else "A card goes"
        return Phrase("{} to {}.", lead, players_named(self.scorers))


@frozen
class Buried(Event):
    cites = _ids("check.all-wrong")

    def __phrase__(self) -> Phrase:
        return Phrase("Nobody is right, so the question goes under the draw pile.")


@frozen
class PlayOff(Event):
    tied: Numbers
    score: int
    cites = _ids("end.tie end.tie-players end.order")

    def __phrase__(self) -> Phrase:
        return Phrase("With {} level on {}, play goes on.", players_named(self.tied), self.score)


@frozen
class Won(Event):
    winners: Numbers
    score: int
    cites = _ids("end.five-cards end.order")

    def __phrase__(self) -> Phrase:
        return Phrase("The winner is {}, with {} cards.", players_named(self.winners), self.score)


@frozen
class OutOfCards(Event):
    winners: Numbers
    cites = _ids("end.empty-pile end.order")

    def __phrase__(self) -> Phrase:
        winners = players_named(self.winners) if self.winners else "nobody"
        return Phrase("The draw pile is empty, so the game is over. It is won by {}.", winners)
