"""A clause's docstring is its rule followed by notes, and a note of ours has its own label."""

import json

import rainforest  # noqa: F401 (fills the register)
from rainforest_spec.clause import CLAUSES, Note, Status


def test_a_note_has_a_label_only_if_its_paragraph_opens_with_one():
    assert Note.parse("Derived: It follows.") == Note("It follows.", Status.DERIVED)
    assert Note.parse("It follows.") == Note("It follows.", None)


def test_the_notes_are_the_paragraphs_after_the_rule():
    clause = CLAUSES["costa-rica.threats.single"]
    assert [note.status for note in clause.notes] == [Status.DERIVED]
    assert clause.notes[0].text.startswith("Its animals score")


def test_the_default_reading_keeps_its_label_however_it_was_read():
    readings = json.loads('{"score_cap": "seven"}')  # Unlike a literal, this is a new string.
    assert CLAUSES["costa-rica.score.cap"].under(readings).status is Status.SOURCED


def test_each_label_has_a_meaning_of_its_own():
    assert len({status.meaning.lower() for status in Status}) == len(Status)
