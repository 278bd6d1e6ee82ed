"""The JSON of Tropico's cards, setups, positions and actions."""

from collections import Counter
from collections.abc import Callable, Sequence

from attrs import asdict

from rainforest._engine.terms import Terms
from rainforest._io import tables
from rainforest._io.errors import BadInput, unknown_word
from rainforest._io.values import (
    Json,
    Object,
    each,
    fields,
    folded,
    get,
    integer,
    is_blank,
    optional,
    sequence,
    shown,
    suggestion,
    word,
)
from rainforest._records.state_fields import common_fields, ordered, seats
from rainforest.tropico._deck import (
    KINDS,
    MAX_WORDS,
    UNKNOWN,
    UNKNOWN_QUESTION,
    Deck,
    answer_card,
    read_name,
    read_range,
)
from rainforest_spec.tropico.questions import offered_answers
from rainforest_spec.tropico.refusals import answer_card_refusal
from rainforest_spec.tropico.state import Answer, AnswerCard, Card, Question, State

CARD_FIELDS = frozenset({"animal", "color", "question"})
QUESTION_PARTS = {
    "count": ("of",),
    "as_many": ("of", "as"),
    "color_at": ("position",),
    "animal_at": ("position",),
}
_QUESTION_FIELDS = frozenset({"kind", "of", "as", "position", "answers"})


def spelt_as_listed(name: str, choices: Sequence[str]) -> str:
    """Return the one choice that differs from the name only in case or spaces, or else the name."""
    if name in choices:
        return name
    matches = [choice for choice in choices if folded(choice) == folded(name)]
    return matches[0] if len(matches) == 1 else name


def _listed_word(value: Json, choices: Sequence[str], what: str, terms: Terms) -> str:
    """Parse a word that must be one of `choices`, and return it as they spell it.

    `terms` translates the user's words to ours. Any other word raises `BadInput`, whose message
    calls the word a `what`.
    """
    name = spelt_as_listed(terms.ours(value), choices)
    if name not in choices:
        raise unknown_word(f"unknown {what} {shown(value)}; {suggestion(name, choices)}")
    return name


def _words(value: Json, read: Callable[[Json], str], terms: Terms) -> tuple[str, ...]:
    """Parse a JSON list of animals, colours or ranges, applying `read` to each entry.

    Raise `BadInput` if the list is empty or has more than `MAX_WORDS` entries.
    """
    if not 0 < len(sequence(value)) <= MAX_WORDS:
        raise BadInput(f"expected 1 to {MAX_WORDS} entries, found {len(sequence(value))}")
    return each(value, lambda entry: read(terms.ours(entry)))


def read_answer_card(entries: Object, terms: Terms) -> AnswerCard:
    """Parse a JSON object's `animals`, `colors` and `ranges`, or raise `BadInput`."""
    words = AnswerCard(
        get(entries, "animals", _words, read_name, terms),
        get(entries, "colors", _words, read_name, terms),
        get(entries, "ranges", _words, read_range, terms),
    )
    if fault := answer_card_refusal(words):
        raise BadInput(f"{fault.reason} ({fault.clause})")
    return words


def read_question(value: Json, words: AnswerCard, terms: Terms) -> Question:
    """Parse a question's JSON. Raise `BadInput` if it uses a word that `words` lacks."""
    entries = fields(value, _QUESTION_FIELDS)
    kind = get(entries, "kind", word, KINDS, "kind of question")
    parts = QUESTION_PARTS[kind]
    others = entries.keys() - {"kind", "answers", *parts}
    if strays := [name for name in others if not is_blank(entries[name])]:
        raise BadInput(f"a {kind} question has no field {shown(min(strays))}")
    subject = (_listed_word, words.animals + words.colors, "animal or colour", terms)
    of = get(entries, "of", *subject) if "of" in parts else ""
    as_ = get(entries, "as", *subject) if "as" in parts else ""
    position = get(entries, "position", integer) if "position" in parts else 0
    question = Question(kind, of, as_, position)
    if is_blank(entries.get("answers")):
        return question
    answers = get(
        entries, "answers", each, _listed_word, offered_answers(question, words), "answer", terms
    )
    return Question(kind, of, as_, position, answers)


def read_card(entries: Object, words: AnswerCard, terms: Terms, whole: bool) -> Card:
    """Parse a card's JSON, whose animals, colours and ranges must be among `words`.

    A missing animal, colour or question raises `BadInput` if `whole` is true, and otherwise becomes
    a placeholder.
    """
    animal, color, question = UNKNOWN, UNKNOWN, UNKNOWN_QUESTION
    if whole or not is_blank(entries.get("animal")):
        animal = get(entries, "animal", _listed_word, words.animals, "animal", terms)
    if whole or not is_blank(entries.get("color")):
        color = get(entries, "color", _listed_word, words.colors, "colour", terms)
    if whole or not is_blank(entries.get("question")):
        question = get(entries, "question", read_question, words, terms)
    return Card(animal, color, question)


def read_counted_card(value: Json, words: AnswerCard, terms: Terms) -> tuple[Card, int]:
    """Read one entry of a list of components, and return its card and its number of copies."""
    entries = fields(value, CARD_FIELDS | {"count"})
    card = read_card(entries, words, terms, whole=True)
    return card, optional(entries, "count", 1, tables.copies)


def question_json(question: Question) -> Object:
    """Return a question's JSON, which has only the fields that its kind uses."""
    parts = {"of": question.of, "as": question.as_, "position": question.position}
    result: Object = {"kind": question.kind}
    result |= {name: parts[name] for name in QUESTION_PARTS[question.kind]}
    return result if question.answers is None else result | {"answers": list(question.answers)}


def card_json(card: Card) -> Object:
    """Return a card's JSON, without any animal, colour or question that the log left out."""
    question = UNKNOWN if card.question == UNKNOWN_QUESTION else question_json(card.question)
    sides = {"animal": card.animal, "color": card.color, "question": question}
    return {name: side for name, side in sides.items() if side != UNKNOWN}


def _answer_card_json(words: AnswerCard) -> Object:
    return {name: list(entries) for name, entries in asdict(words).items()}


def components_json(components: Deck) -> Object:
    """Return the JSON of a list of components, in which each different card has a `count`."""
    cards = [card_json(card) | {"count": n} for card, n in Counter(components.cards).items()]
    return _answer_card_json(answer_card(components)) | {"deck": cards}


def setup_json(state: State) -> Object:
    """Return the JSON of a state's setup, with every default written out."""
    setup = state.setup
    return {
        "players": setup.players,
        "rulings": dict(setup.rulings),
        **_answer_card_json(setup.answer_card),
        "deck": [card_json(card) for card in setup.deck],
    }


def position_json(state: State) -> Object:
    """Return a state as a record's `position`, without the fields that can be derived."""
    table = state.table
    position: Object = {
        "pile": list(table.pile),
        "draw": list(table.draw),
        "scores": list(table.scores),
    }
    if any(state.answers):
        position["answers"] = list(state.answers)
    if table.number > 1:
        position["question_number"] = table.number
    return position


def action_json(action: Answer) -> Object:
    """Return an answer's JSON, which has a `question_number` only if the answer names one."""
    answer = {"player": action.player, "type": "answer", "answer": action.answer}
    number = action.question_number
    return answer if number is None else answer | {"question_number": number}


def _number(value: Json, _: object) -> int:
    return integer(value)


FIELDS = common_fields(action_json) | {
    "pile": ordered(lambda game: game._state.table.pile, _number),
    "draw": ordered(lambda game: game._state.table.draw, _number),
    "answered": seats(lambda game: [s for s, said in enumerate(game._state.answers) if said]),
}
