"""Tropico's actions and observations as numbers, for the adapters."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from attrs import evolve

from rainforest._engine.arguments import whole
from rainforest._engine.encoding import Encoding, Entry
from rainforest._engine.game import AnyGame
from rainforest.tropico._components import stand_in
from rainforest.tropico._dealing import new_game
from rainforest.tropico._deck import KINDS, Deck, answer_card
from rainforest.tropico._game import Game, Rulings, View
from rainforest.tropico._resampling import resample
from rainforest_spec.clause import Event
from rainforest_spec.tropico import events
from rainforest_spec.tropico.ending import TIE_PLAY_ON
from rainforest_spec.tropico.questions import offered_answers, positions
from rainforest_spec.tropico.state import Answer, Card, Question
from rainforest_spec.wording import listed

MAX_QUESTIONS = 200
"""The rules set no bound, so an episode is stopped after this many questions by default."""


class TropicoEncoding(Encoding):
    """This encoding numbers the answers: the ranges, yes and no, the colours, then the animals."""

    name = "tropico"
    new_game = staticmethod(new_game)
    resample = staticmethod(resample)
    simultaneous = True
    always_won = False
    own_parameters: ClassVar = {"max_questions": MAX_QUESTIONS}
    private_parts = ("player", "own_answer")
    components: Deck

    def __init__(
        self,
        *,
        players: int = 2,
        rulings: Rulings | None = None,
        components: Deck | Sequence[Card] | None = None,
        max_questions: int = MAX_QUESTIONS,
    ) -> None:
        max_questions = whole("max_questions", max_questions)
        if max_questions < 1:
            raise ValueError(f"max_questions must be 1 or more, not {max_questions}")
        self.options = {"players": players, "rulings": dict(rulings or {})}
        given = stand_in() if components is None else components
        self.components = given if isinstance(given, Deck) else Deck(given)
        game = self.shuffled(0)  # refuses bad options
        self.some_sit_out = game._state.setup.rulings[TIE_PLAY_ON.name] == "tied_only"
        self.pieces, self.answer_card = self.components.cards, answer_card(self.components)
        every = (offered_answers(Question(kind), self.answer_card) for kind in KINDS)
        words = dict.fromkeys(word for answers in every for word in answers)
        self.words = {word: number for number, word in enumerate(words)}
        super().__init__([[Answer(seat, word) for word in words] for seat in range(players)])
        self.deal_size, self.max_turns = len(self.pieces), max_questions
        self.shapes = {
            "player": (players,),
            "own_answer": (len(words),),
            "kind": (len(KINDS),),
            "of": (len(words),),
            "as": (len(words),),
            "position": (len(positions()),),
            "offered": (len(words),),
            "top": (len(words),),
            "sizes": (2,),
            "scores": (players,),
            "answered": (players,),
            "waiting": (players,),
            "last_answers": (players, len(words)),
            "shown": (len(self.pieces), len(words)),
        }

    def dealt(self, pieces: Sequence[Card]) -> Game:
        return new_game(
            deal=evolve(self.components, cards=pieces), components=self.components, **self.options
        )

    def deal_of(self, game: AnyGame) -> list[Card]:
        return list(game._state.setup.deck)

    def ends_turn(self, game: AnyGame) -> bool:
        return any(isinstance(event, events.Revealed) for event in game.events)

    def describe(self, event: Event) -> str:
        if isinstance(event, events.Asked):
            return f"{event} ({listed(offered_answers(event.question, self.answer_card), 'or')})"
        return str(event)

    def entries(self, view: View, shown: Sequence[Event]) -> Iterator[Entry]:
        if view.player is not None:
            yield "player", (view.player,), 1
        yield "sizes", (0,), view.pile_size
        yield "sizes", (1,), view.draw_size
        yield from self._words("own_answer", view.own_answer)
        yield from self._words("offered", *view.offered)
        yield from self._words("top", view.top.animal, view.top.color)
        for seat, score in enumerate(view.scores):
            yield "scores", (seat,), score
            yield "answered", (seat,), seat in view.answered
            yield "waiting", (seat,), seat in view.waiting
        if question := view.question:
            yield "kind", (KINDS.index(question.kind),), 1
            yield from self._words("of", question.of)
            yield from self._words("as", question.as_)
            if question.position in positions():
                yield "position", (positions().index(question.position),), 1
        for event in shown:
            if isinstance(event, events.Revealed):
                for seat, answer in enumerate(event.answers):
                    yield from self._words("last_answers", answer, row=(seat,))
            elif isinstance(event, events.Opened | events.Checked):
                for place, face in enumerate(event.animals):
                    yield from self._words("shown", face.animal, face.color, row=(place,))

    def _words(self, part: str, *words: str | None, row: tuple[int, ...] = ()) -> Iterator[Entry]:
        """Yield the one-hot entries for these words, in this part and row of an observation.

        Each entry is (part, index, 1). A word that cannot be an answer is skipped.
        """
        return ((part, (*row, self.words[word]), 1) for word in words if word in self.words)
