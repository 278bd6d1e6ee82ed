"""A Tropico deck from a CSV table, whose words are whatever its rows use."""

import re
from collections.abc import Iterable

from attrs import evolve

from rainforest._core import tables
from rainforest._core.errors import BadInput
from rainforest._core.values import shown, word
from rainforest.tropico._engine.deck import KINDS, MAX_WORDS, read_name, read_range
from rainforest.tropico._engine.formats import QUESTION_PARTS
from rainforest_spec.tropico.cards import bounds, stand_in_answer_card
from rainforest_spec.tropico.questions import offered_answers
from rainforest_spec.tropico.state import AnswerCard, Card, Question

Entry = tuple[str, Card, int]
"""Where in the file it is, the card, and how many copies."""

_REQUIRED = ("animal", "color", "kind")
_COLUMNS = (*_REQUIRED, "of", "as", "position", "answers", "count")


def _kind(cell: str) -> str:
    return word(re.sub("[ -]", "_", cell).replace("colour", "color"), KINDS, "kind of question")


def _unused(cell: str, kind: str) -> str:
    if cell not in ("", "-", "n/a", "na", "null", "none", "nan"):
        raise BadInput(f"a {kind} question has no use for this, but it says {shown(cell)}")
    return ""


def _answers(cell: str, kind: str) -> tuple[str, ...] | None:
    parts = [part.strip() for part in re.split("[|,;]", cell) if part.strip()]
    return tuple(map(read_range if kind == "count" else read_name, parts)) or None


def _card(row: tables.Row) -> Card:
    kind = row.get("kind", _kind)
    parts = QUESTION_PARTS[kind]
    for column in {"of", "as", "position"}.difference(parts):
        row.get(column, _unused, kind)
    question = Question(
        kind,
        row.get("of", read_name) if "of" in parts else "",
        row.get("as", read_name) if "as" in parts else "",
        row.get("position", tables.number) if "position" in parts else 0,
        row.get("answers", _answers, kind),
    )
    return Card(row.get("animal", read_name), row.get("color", read_name), question)


def _distinct(words: Iterable[str], what: str) -> tuple[str, ...]:
    found = tuple(dict.fromkeys(words))
    if len(found) > MAX_WORDS:
        raise BadInput(f"the table names more than {MAX_WORDS} {what}")
    return found


def _words(cards: list[Card]) -> AnswerCard:
    def answers(kind: str) -> list[str]:
        return [a for c in cards if c.question.kind == kind for a in c.question.answers or ()]

    if not answers("count") and any(card.question.kind == "count" for card in cards):
        raise BadInput('no count question lists its ranges under "answers", as in 0 | 1-2 | 3+')
    return AnswerCard(
        _distinct([*answers("animal_at"), *(card.animal for card in cards)], "animals"),
        _distinct([*answers("color_at"), *(card.color for card in cards)], "colours"),
        _distinct(sorted(answers("count"), key=bounds), "ranges") or stand_in_answer_card().ranges,
    )


def _plainest(card: Card, words: AnswerCard) -> Card:
    """A question that lists all the answers of its kind is the same as one that lists none."""
    plain = evolve(card.question, answers=None)
    if sorted(card.question.answers or ()) == sorted(offered_answers(plain, words)):
        return evolve(card, question=plain)
    return card


def read_card_table(document: str) -> tuple[list[Entry], AnswerCard]:
    """The cards of a table, and the Answer card that they imply."""
    rows = tables.read_table(document, _COLUMNS, _REQUIRED)
    cards = [_card(row) for row in rows]
    words = _words(cards)
    return [
        (f"line {row.line}", _plainest(card, words), row.get("count", tables.count_cell))
        for row, card in zip(rows, cards, strict=True)
    ], words
