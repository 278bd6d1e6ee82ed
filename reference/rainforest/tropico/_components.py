"""This module reads and checks lists of Tropico cards: our stand-in, and users' own."""

import difflib
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from attrs import evolve

from rainforest._engine.terms import Terms
from rainforest._io import tables
from rainforest._io.errors import BadInput, forbid
from rainforest._io.values import Json, each, get, shown, word
from rainforest._records.record import read_component_file
from rainforest.tropico._deck import KINDS, MAX_WORDS, Deck, read_name, read_range
from rainforest.tropico._formats import QUESTION_PARTS, read_answer_card, read_counted_card
from rainforest_spec.clause import Refusal
from rainforest_spec.tropico import refusals
from rainforest_spec.tropico.cards import bounds, is_full_deck, stand_in_answer_card
from rainforest_spec.tropico.questions import count_of, offered_answers, range_for
from rainforest_spec.tropico.state import AnswerCard, Card, Question
from rainforest_spec.wording import listed

Entry = tuple[str, Card, int]
"""An entry of a list: its place in the file, its card, and the number of copies."""

_OUR_TERMS = Terms()
_REQUIRED = ("animal", "color", "kind")
_COLUMNS = (*_REQUIRED, "of", "as", "position", "answers", "count")


def _kind(cell: str) -> str:
    """Parse a CSV cell as a kind of question, such as `color_at`, or raise `BadInput`."""
    return word(re.sub("[ -]", "_", cell).replace("colour", "color"), KINDS, "kind of question")


def _unused(cell: str, kind: str) -> str:
    """Check that a CSV cell which this kind of question does not use is blank.

    Return "" if it is blank or says something like `n/a`, and otherwise raise `BadInput`.
    """
    if cell not in ("", "-", "n/a", "na", "null", "none", "nan"):
        raise BadInput(f"a {kind} question has no use for this, but it says {shown(cell)}")
    return ""


def _answers(cell: str, kind: str, terms: Terms) -> tuple[str, ...] | None:
    """Parse a CSV cell that lists the answers to a question. Return None if it is blank."""
    parts = [terms.ours(part) for part in re.split("[|,;]", cell) if part.strip()]
    return tuple(map(read_range if kind == "count" else read_name, parts)) or None


def _name(cell: str, terms: Terms) -> str:
    """Parse a CSV cell as an animal or colour, translating the user's word by `terms`."""
    return read_name(terms.ours(cell))


def _card(row: tables.Row, terms: Terms) -> Card:
    """Return the card for a row of a CSV list."""
    kind = row.get("kind", _kind)
    parts = QUESTION_PARTS[kind]
    for column in {"of", "as", "position"}.difference(parts):
        row.get(column, _unused, kind)
    question = Question(
        kind,
        row.get("of", _name, terms) if "of" in parts else "",
        row.get("as", _name, terms) if "as" in parts else "",
        row.get("position", tables.number) if "position" in parts else 0,
        row.get("answers", _answers, kind, terms),
    )
    return Card(row.get("animal", _name, terms), row.get("color", _name, terms), question)


def _distinct(words: Iterable[str], what: str) -> tuple[str, ...]:
    """Return the words without repeats. Raise `BadInput` if over `MAX_WORDS` remain.

    `what` names the words in the error, as in "animals".
    """
    found = tuple(dict.fromkeys(words))
    if len(found) > MAX_WORDS:
        raise BadInput(f"the table names more than {MAX_WORDS} {what}")
    return found


def _words(cards: list[Card]) -> AnswerCard:
    """Return the Answer card that has every animal, colour and range that these cards use."""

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
    """Return the card with `answers=None` if it lists just the default answers for its kind.

    Any other card is returned unchanged. The defaults come from the Answer card `words`.
    """
    plain = evolve(card.question, answers=None)
    if sorted(card.question.answers or ()) == sorted(offered_answers(plain, words)):
        return evolve(card, question=plain)
    return card


def _from_csv(terms: Terms, document: str) -> tuple[list[Entry], AnswerCard]:
    """Parse a CSV list of cards, and return its entries and the Answer card they imply.

    Each entry is (place in the file, card, number of copies).
    """
    rows = tables.read_table(document, _COLUMNS, _REQUIRED)
    cards = [_card(row, terms) for row in rows]
    words = _words(cards)
    return [
        (f"line {row.line}", _plainest(card, words), row.get("count", tables.count_cell))
        for row, card in zip(rows, cards, strict=True)
    ], words


def _from_json(terms: Terms, value: Json) -> tuple[list[Entry], AnswerCard]:
    """Parse a JSON list of cards, and return its entries and its Answer card.

    Each entry is (place in the file, card, number of copies).
    """
    entries = read_component_file(value, "tropico", "deck", "animals", "colors", "ranges")
    words = stand_in_answer_card() if isinstance(value, list) else read_answer_card(entries, terms)
    cards = get(entries, "deck", each, read_counted_card, words, terms)
    return [(f"deck[{index}]", card, count) for index, (card, count) in enumerate(cards)], words


def _errors(
    entries: Sequence[Entry], cards: Sequence[Card], words: AnswerCard
) -> Iterator[Refusal]:
    """Yield a `Refusal` for each rule that a list of cards or its Answer card breaks."""
    if fault := refusals.answer_card_refusal(words):
        yield fault
    for place, card, _ in entries:
        if fault := refusals.card_refusal(card, words):
            yield Refusal(fault.clause, f"{place}: {fault.reason}")
    if not is_full_deck(cards) and (fault := refusals.deck_refusal(cards, words)):
        yield fault


def _unanswerable(card: Card, cards: Sequence[Card], words: AnswerCard) -> list[str]:
    """Return the answers that could be right for this card's question, but are not offered.

    `cards` is the whole deck. For a counting question, the result holds counts, not ranges.
    """
    question, others = card.question, list(cards)
    others.remove(card)
    offered = offered_answers(question, words)
    if question.kind == "count":
        counts = range(count_of(question.of, others) + 1)
        return [str(count) for count in counts if range_for(count, words) not in offered]
    possible = {
        "as_many": offered_answers(evolve(question, answers=None), words),
        "color_at": [other.color for other in others],
        "animal_at": [other.animal for other in others],
    }[question.kind]
    return [answer for answer in dict.fromkeys(possible) if answer not in offered]


def _warnings(
    entries: Sequence[Entry], cards: Sequence[Card], words: AnswerCard
) -> Iterator[Refusal]:
    """Yield a warning for each question that may lack a right answer, and each likely typo."""
    for place, card, count in entries:
        if count and (missing := _unanswerable(card, cards, words)):
            counts = card.question.kind == "count"
            reason = (
                f"{place}: The question has no right answer when it is {listed(missing, 'or')}."
            )
            yield Refusal("tropico.question.gap" if counts else "tropico.question.answers", reason)
    uses = Counter(name for card in cards for name in (card.animal, card.color))
    for name in (name for name, times in uses.items() if times == 1):
        for near in difflib.get_close_matches(name, uses.keys() - {name}, n=1, cutoff=0.75):
            reason = f'Only one card shows "{name}". Is it a typo for "{near}"?'
            yield Refusal("tropico.cards.sides", reason)


def _reviewed(entries: Sequence[Entry], words: AnswerCard) -> tables.Review[Deck]:
    """Return the deck of these entries, with a summary, errors and warnings."""
    cards = tables.repeated([(card, count) for _, card, count in entries])
    kinds = ", ".join(f"{sum(c.question.kind == kind for c in cards)} {kind}" for kind in KINDS)
    shown = ", ".join(f"{count_of(name, cards)} {name}" for name in words.animals + words.colors)
    summary = f"{len(cards)} cards ({shown}); questions: {kinds}; ranges {', '.join(words.ranges)}"
    errors = list(_errors(entries, cards, words))
    warnings = [] if errors else list(_warnings(entries, cards, words))
    return tables.Review(
        Deck(cards, words.animals, words.colors, words.ranges), summary, errors, warnings
    )


def review(file: tables.ListFile, terms: Terms = _OUR_TERMS) -> tables.Review[Deck]:
    """Read a CSV or JSON list of cards, and return the deck with a summary, errors and warnings.

    `terms` holds the user's own words for the game's things, such as the animals.
    """
    return _reviewed(*file.parse(partial(_from_json, terms), partial(_from_csv, terms)))


def load_components(path: str | os.PathLike[str]) -> Deck:
    """Read a list of 40 cards from a CSV or JSON file, for `new_game(components=...)`.

    Raises:
        BadInput: If the file cannot be read.
        IllegalSetup: If the rules forbid such a list.
    """
    return review(tables.read_list(Path(path))).accepted(str(path))


def stand_in_csv() -> str:
    """Return our made-up list of cards as CSV text."""
    return files(__package__).joinpath("stand_in.csv").read_text("utf-8")


def stand_in() -> Deck:
    """Return the made-up deck that is used by default, in place of the publisher's cards."""
    return _stand_in()


@cache  # On `stand_in` itself, this would hide the signature and the docstring from editors.
def _stand_in() -> Deck:
    entries, _ = _from_csv(_OUR_TERMS, stand_in_csv())
    reviewed = _reviewed(entries, stand_in_answer_card())
    forbid(next(iter(reviewed.errors + reviewed.warnings), None))
    return reviewed.components


telltale_names = frozenset({"kind", "position", *KINDS[1:]})
