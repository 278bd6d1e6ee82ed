"""This module follows a Tropico log, from a deal or from a position."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import ClassVar

from attrs import evolve, frozen

from rainforest._engine.arguments import as_parsed
from rainforest._engine.game import Origin
from rainforest._engine.rulings import clauses_in, in_force
from rainforest._engine.terms import Terms
from rainforest._io.errors import BadInput, IllegalSetup, forbid, within
from rainforest._io.values import (
    Json,
    Object,
    each,
    fields,
    get,
    get_even_zero,
    integer,
    is_blank,
    optional,
    remembering,
    word,
)
from rainforest._records.log import (
    ACTION_NAMES,
    SETUP_NAMES,
    Deal,
    Layout,
    Log,
    Move,
    Options,
    read_seating,
)
from rainforest._records.plugin import RecordPlugin
from rainforest.tropico import _diagnosis
from rainforest.tropico._coverage import RARE_CASES
from rainforest.tropico._dealing import RULES, read_components, require_cards_in, with_components
from rainforest.tropico._deck import (
    UNKNOWN_QUESTION,
    is_whole,
    respelt,
    with_sorted_answers,
)
from rainforest.tropico._formats import (
    CARD_FIELDS,
    FIELDS,
    read_answer_card,
    read_card,
    spelt_as_listed,
)
from rainforest.tropico._game import Game, PartlyKnownGame
from rainforest_spec.clause import Event
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico import RULINGS, cards, refusals, turns, visibility
from rainforest_spec.tropico.cards import is_full_deck
from rainforest_spec.tropico.events import Answered, Checked
from rainforest_spec.tropico.positions import sealed_refusal, table_refusal
from rainforest_spec.tropico.questions import AS_MANY, POSITION_FROM, right_answer
from rainforest_spec.tropico.state import (
    Answer,
    AnswerCard,
    Answers,
    Card,
    Face,
    Question,
    Setup,
    State,
)
from rainforest_spec.tropico.visibility import visible_question
from rainforest_spec.wording import Phrase, Seat, Word, Worded, Wording, sentence

POSITION_FIELDS = frozenset({"answers", "question_number"})


def _read_piles(position: Object, setup: Setup) -> State:
    """Parse a record's `position` into a state in which nobody has answered yet."""
    draw, pile, scores = (get(position, name, each, integer) for name in ("draw", "pile", "scores"))
    forbid(table_refusal(setup, draw, pile, scores))
    number = optional(position, "question_number", 1, integer)
    if number < 1:
        raise BadInput(f"questions are numbered from 1, not {number}", "question_number")
    state, _ = turns.next_question(setup, draw, pile, scores, number)
    return state


def _sealed_answer(value: Json, terms: Terms) -> str | None:
    """Parse one seat's face-down answer in a position, or return None if it has none yet."""
    return None if value is None else terms.ours(value)


def _with_answers(state: State, position: Object, terms: Terms) -> State:
    """Return the state after playing the face-down answers that a record's `position` lists.

    Raise `BadInput` if they are malformed, and `IllegalSetup` if the rules forbid them.
    """
    if "answers" not in position and optional(position, "answered", (), each, terms.seat):
        raise BadInput('"answered" shows a question in progress, which needs "answers" too')
    answers: Answers = optional(position, "answers", state.answers, each, _sealed_answer, terms)
    if len(answers) != state.setup.players:
        cause = f"expected an answer or null for each of {state.setup.players} players"
        raise BadInput(f"{cause}, found {len(answers)}", "answers")
    if any(answers) and visible_question(state) == UNKNOWN_QUESTION:
        cause = f"the question of deck[{state.table.draw[0]}] is answered here, but is not given"
        raise BadInput(cause, "answers")
    for player, answer in enumerate(answers):
        if answer is not None:
            action = Answer(player, spelt_as_listed(answer, state.table.offered))
            forbid(sealed_refusal(state, action))
            state, _ = turns.play(state, action)
    return state


def idle_rulings(games: Sequence[Game]) -> Iterator[str]:
    """Yield the names of the rulings on questions that made no difference in these positions.

    A ruling made no difference if each of its readings gives every check the same right answer.
    """
    setup = games[0]._state.setup
    checks = [
        (event, game._state.table.pile)  # A check leaves the pile as it was.
        for game in games
        for event in game.events
        if type(event) is Checked
    ]
    for ruling in (AS_MANY, POSITION_FROM):
        others = [
            evolve(setup, rulings=in_force({**setup.rulings, ruling.name: reading}, RULINGS))
            for reading in ruling.readings
            if reading != setup.rulings[ruling.name]
        ]
        if all(
            right_answer(other, check.question, pile) == check.right
            for other in others
            for check, pile in checks
        ):
            yield ruling.name


ANSWERS_CHANGED = "answers_changed"

_SETUP_FIELDS = frozenset({"players", "rulings", "animals", "colors", "ranges", "deck"})
_ACTION_FIELDS = frozenset({"player", "type", "answer"})


def _card(value: Json, words: AnswerCard, terms: Terms) -> Card:
    """Parse an entry of a log's `deck`, with placeholders for the parts that it leaves out."""
    return read_card({} if value is None else fields(value, CARD_FIELDS), words, terms, whole=False)


def _filled(card: Card, words: AnswerCard) -> Card:
    """Return a stand-in for a partly known card, so that its question can be validated.

    The stand-in has a legal animal and colour. It keeps the card's question if that is known.
    """
    any_question = Question("count", words.colors[0])
    question = any_question if card.question is UNKNOWN_QUESTION else card.question
    return Card(words.animals[0], words.colors[0], question)


def _read_setup(value: Json, options: Options) -> tuple[Game, Terms]:
    """Read a log's setup, and return the starting game and the log's own names for things."""
    entries = fields(value, _SETUP_FIELDS, spare=SETUP_NAMES)
    players, terms, rulings = read_seating(entries, options, RULINGS)
    words = read_answer_card(entries, terms)
    deck = get(entries, "deck", each, remembering(_card, words, options.terms))
    setup = Setup(players, rulings, words, deck)
    forbid(refusals.seating_refusal(setup))
    known = all(map(is_whole, deck))
    if fault := refusals.deck_refusal(deck if known else [_filled(c, words) for c in deck], words):
        hint = "" if is_full_deck(deck) else " Write {} for a card that never came to light."
        raise IllegalSetup(fault.clause, Phrase("{}{}", fault.reason, hint))
    if box := options.components.get(Game._name):
        require_cards_in(box, setup)
    return (Game if known else PartlyKnownGame)(*turns.start(setup)), terms


def _answer(value: Json, terms: Terms) -> Answer:
    """Parse an action's JSON as an `Answer`, without checking that the answer is on offer."""
    entries = fields(value, _ACTION_FIELDS, spare=ACTION_NAMES)
    get(entries, "type", word, ("answer",), "type of action")
    return Answer(get_even_zero(entries, "player", terms.seat), get(entries, "answer", terms.ours))


def action_from_json(value: object) -> Answer:
    """Parse an action from the JSON that `to_json` writes, without checking that it is legal.

    Raises:
        BadInput: If this is not an action, or a field is missing.
    """
    entries = fields(as_parsed(value), _ACTION_FIELDS | {"question_number"}, spare=ACTION_NAMES)
    number = optional(entries, "question_number", None, integer)
    entries.pop("question_number", None)
    return evolve(_answer(entries, Terms()), question_number=number)


@frozen
class _DealtCard(Worded):
    """This wraps a card, so that a report names the card by both of its sides."""

    card: Card

    def __phrase__(self) -> Phrase:
        return Phrase('{} ("{}")', Face(self.card.animal, self.card.color), self.card.question)


@lru_cache(maxsize=1024)
def _dealt_card(card: Card, words: AnswerCard) -> _DealtCard:
    """Return a card in a form that is equal in all records, whatever their letter case."""
    listed = with_sorted_answers(card, words)
    return _DealtCard(with_sorted_answers(respelt(listed, str.lower), words))


@cache
def _layout(size: int) -> Layout:
    """Return a `Layout` of a deck's places and adjacent pairs, for testing a shuffle's bias."""
    places = tuple(f"deck[{place}]" for place in range(size))
    return Layout("card", "tropico.setup.draw-pile", size, places, tuple(pairwise(range(size))))


class TropicoLog(Log[Game]):
    """This is the reference's copy of another engine's game of Tropico."""

    position_fields = POSITION_FIELDS
    checked_fields: ClassVar = {
        "over": "tropico.end.five-cards",
        "winners": "tropico.end.five-cards",
        "answered": "tropico.answer.face-down",
        "legal": "tropico.turn.choices",
    }

    def __init__(self, setup: Json, steps: list[Json], options: Options) -> None:
        with within("setup"):
            super().__init__(*_read_setup(setup, options), options)
        self._read_answer = remembering(_answer, self.terms)
        self._unanswered = self.game
        if isinstance(self.game, PartlyKnownGame):
            self.unknown.append("cards that never came to light")

    def deal(self) -> Deal | None:
        if isinstance(self.start, PartlyKnownGame):
            return None
        setup = self.start._state.setup
        dealt = tuple(_dealt_card(card, setup.answer_card) for card in setup.deck)
        return Deal(_layout(len(dealt)), dealt)

    def use_components(self, value: Json) -> None:
        box = read_components(value, self.options.terms)
        self.start = self.game = self._unanswered = with_components(self.game, box)

    def at_position(self, position: Object) -> Game:
        piles = _read_piles(position, self.game._state.setup)
        origin = Origin(piles, (), self.game._origin.components, is_position=True)
        self._unanswered = self.game._starting_at(origin)
        state = _with_answers(origin.state, position, self.terms)
        return self.game._starting_at(evolve(origin, state=state))

    def _read(self, value: Json, literal: bool) -> Answer:
        """Read a logged answer. Unless `literal`, fix its case and spaces to match one on offer."""
        action, offered = self._read_answer(value), self.game._state.table.offered
        if literal or action.answer in offered:
            return action
        return Answer(action.player, spelt_as_listed(action.answer, offered))

    def read_action(self, value: Json) -> Answer:
        # An engine may well refuse "Yes" for "yes", so a refused answer is taken to the letter.
        return self._read(value, literal=True)

    def read_listed(self, value: Json) -> Answer | None:
        action = self._read(value, self.options.literal)
        return None if self._has_answered(action.player) else action

    def _has_answered(self, player: int) -> bool:
        answers = self.game._state.answers
        return player in range(len(answers)) and answers[player] is not None

    def play(self, step: Object) -> None:
        if not is_blank(step.get("tile")):
            raise BadInput('only a Costa Rica reveal has a "tile" beside it')
        action = get(step, "action", self._read, self.options.literal)
        if ANSWERS_CHANGED in self.options.quirks:
            if self._has_answered(action.player):
                return self._change(action)
            if not any(self.game._state.answers):
                self._unanswered = self.game
        return self.apply(action)

    def sentence_for(self, event: Event, action: Answer) -> Wording:
        if isinstance(event, Answered):
            return sentence('{} answers "{}", face down.', Seat(action.player), Word(action.answer))
        return event

    def _change(self, action: Answer) -> None:
        """Replace a player's face-down answer to the open question, and record the move."""
        game = self._unanswered
        for player, answer in enumerate(self.game._state.answers):
            if answer and player != action.player:
                game = game.apply(Answer(player, answer))
        self.game = game.apply(action)
        self.moves.append(Move(self.step, action, self.game))
        self.inferred["changed answers"] += 1
        self.quirks_used.add(ANSWERS_CHANGED)


_UNSEEN: tuple[ClauseId, ...] = (
    "tropico.question.subjects",
    "tropico.question.gap",
    "tropico.question.positions",
    "tropico.turn.choices",
)
"""Besides those about components and views, the clauses that ordinary logs cannot show."""

RECORDS = RecordPlugin(
    RULES,
    diagnosis=_diagnosis,
    open=TropicoLog,
    fields=FIELDS,
    quirks=(ANSWERS_CHANGED,),
    rare_cases=RARE_CASES,
    unobservable=(*(each.id for each in clauses_in(cards) + clauses_in(visibility)), *_UNSEEN),
    idle_rulings=idle_rulings,
)
