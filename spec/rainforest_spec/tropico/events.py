"""What can happen in Tropico, each with the clauses behind it. No rule is decided here.

Every event is public: none holds an answer that is still face down, or a card not yet shown.
"""

from attrs import frozen

from rainforest_spec.clause import Event
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico.state import Answers, Face, Numbers, Question
from rainforest_spec.wording import Phrase, Seat, Word, joined, players_named, sentence


@frozen
class Opened(Event):
    """The first five `animals` of the pile are shown, oldest first."""

    animals: tuple[Face, ...]
    cites = (
        "tropico.setup.opening",
        "tropico.setup.draw-pile",
        "tropico.setup.players",
        "tropico.turn.start",
        "tropico.view.pile-shown",
    )

    def __phrase__(self) -> Phrase:
        return Phrase("The Animals pile opens with {}.", joined(", ", self.animals))


@frozen
class Asked(Event):
    """A `question` comes up."""

    question: Question
    cites = (
        "tropico.question.current",
        "tropico.question.answers",
        "tropico.answer.everyone",
        "tropico.turn.next-question",
    )

    def __phrase__(self) -> Phrase:
        return Phrase("Question: {}", self.question)


@frozen
class Answered(Event):
    """A player places an answer, face down."""

    player: int
    cites = ("tropico.answer.face-down", "tropico.answer.once", "tropico.turn.after-answer")

    def __phrase__(self) -> Phrase:
        return sentence("{} places an answer.", Seat(self.player))


@frozen
class Revealed(Event):
    """The `answers` are turned over. They go by seat, with None for a player not asked."""

    answers: Answers
    cites = ("tropico.answer.reveal",)

    def __phrase__(self) -> Phrase:
        said = [
            Phrase("{} says {}", Seat(seat), Word(word))
            for seat, word in enumerate(self.answers)
            if word
        ]
        return Phrase("The answers are turned over: {}.", joined(", ", said))


@frozen
class Agreed(Event):
    """Everybody gave the same answer, so the animal `added` joins the pile."""

    added: Face
    cites = ("tropico.agree.same-answer", "tropico.agree.pile-grows", "tropico.turn.agreement")

    def __phrase__(self) -> Phrase:
        return Phrase(
            "All agree, so nothing is checked, and the pile gains its card: {}.", self.added
        )


_BY_KIND: dict[str, tuple[ClauseId, ...]] = {
    "count": ("tropico.question.count", "tropico.question.ranges"),
    "as_many": ("tropico.question.compare", "tropico.question.as-many", "tropico.question.count"),
    "color_at": ("tropico.question.color-at", "tropico.question.position-from"),
    "animal_at": ("tropico.question.animal-at", "tropico.question.position-from"),
}


@frozen
class Checked(Event):
    """The answers differ, so the pile is shown. `right` is None if no range holds the count."""

    question: Question
    animals: tuple[Face, ...]
    right: str | None
    cites = (
        "tropico.check.correct",
        "tropico.question.scope",
        "tropico.turn.check",
        "tropico.view.pile-shown",
    )

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        cited = _BY_KIND[self.question.kind] + self.cites
        return ("tropico.question.gap", *cited) if self.right is None else cited

    def __phrase__(self) -> Phrase:
        shown = Phrase("They differ, so the pile is shown: {}.", joined(", ", self.animals))
        if self.right:
            return Phrase("{} The right answer is {}.", shown, Word(self.right))
        return Phrase("{} No range holds the count.", shown)


@frozen
class CardsWon(Event):
    """The `scorers` win a card each. `short` means that more were right than cards were left."""

    scorers: Numbers
    short: bool
    cites = ("tropico.check.score", "tropico.check.prizes")

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        return ("tropico.check.short-pile", *self.cites) if self.short else self.cites

    def __phrase__(self) -> Phrase:
        lead = "Too few cards are left. The point goes" if self.short else "A card goes"
        return Phrase("{} to {}.", lead, players_named(self.scorers))


@frozen
class Buried(Event):
    """Nobody was right, so the question goes under the draw pile."""

    cites = ("tropico.check.all-wrong",)

    def __phrase__(self) -> Phrase:
        return Phrase("Nobody is right, so the question goes under the draw pile.")


@frozen
class PlayOff(Event):
    """The `tied` seats share the lead with a winning `score`, so play goes on."""

    tied: Numbers
    score: int
    cites = ("tropico.end.tie", "tropico.end.tie-players", "tropico.end.order")

    def __phrase__(self) -> Phrase:
        return Phrase("With {} level on {}, play goes on.", players_named(self.tied), self.score)


@frozen
class Won(Event):
    """A player has won. `winners` holds that one seat, and `score` its number of cards."""

    winners: Numbers
    score: int
    cites = ("tropico.end.five-cards", "tropico.end.order")

    def __phrase__(self) -> Phrase:
        return Phrase("The winner is {}, with {} cards.", players_named(self.winners), self.score)


@frozen
class OutOfCards(Event):
    """The game ends because the draw pile is empty. There may be no `winners`."""

    winners: Numbers
    cites = ("tropico.end.empty-pile", "tropico.end.order")

    def __phrase__(self) -> Phrase:
        winners = players_named(self.winners) if self.winners else "nobody"
        return Phrase("The draw pile is empty, so the game is over. It is won by {}.", winners)


AnyEvent = (
    Opened
    | Asked
    | Answered
    | Revealed
    | Agreed
    | Checked
    | CardsWon
    | Buried
    | PlayOff
    | Won
    | OutOfCards
)
"""Any event of Tropico."""
