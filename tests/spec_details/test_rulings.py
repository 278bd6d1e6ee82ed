"""Rulings, their readings, and the sentence that each reading gives its clause."""

import pytest

from rainforest_spec import costa_rica, tropico
from rainforest_spec.clause import CLAUSES, ReadingsInForce, Status

SWITCHED = [clause for clause in CLAUSES.values() if clause.ruling]


def test_the_games_list_just_the_rulings_that_switch_a_clause():
    listed = {**costa_rica.RULINGS, **tropico.RULINGS}
    assert listed == {clause.ruling.name: clause.ruling for clause in SWITCHED}


@pytest.mark.parametrize("clause", SWITCHED, ids=lambda clause: clause.ruling.name)
def test_every_reading_has_a_sentence_of_its_own(clause):
    ruling = clause.ruling
    sentences = [clause.under({ruling.name: reading}).rule for reading in ruling.readings]
    assert len(set(sentences)) == len(sentences)
    assert sentences[0] == clause.rule == clause.under({}).rule
    for sentence in sentences:
        assert len(sentence.split()) >= 8, "a reading's sentence has to stand without the question"
        assert sentence.endswith(".")
        assert ". " not in sentence


def test_a_reading_that_departs_from_the_published_game_is_not_called_sourced():
    cap = CLAUSES["costa-rica.score.cap"]
    assert cap.under({"score_cap": "seven", "dead_end": "discard"}).status is Status.SOURCED
    uncapped = cap.under({"score_cap": "none"})
    assert (uncapped.status, uncapped.sources) == (Status.RULING, ())
    assert "eight animals score 36" in uncapped.rule


def test_readings_are_a_value():
    given = {"as_many": "equal", "position_from": "top"}
    readings = ReadingsInForce(given)
    assert (dict(readings), len(readings)) == (given, 2)
    assert {readings} == {ReadingsInForce(dict(reversed(given.items())))}
    given["as_many"] = "at_least"
    assert readings != ReadingsInForce(given)
    with pytest.raises(TypeError):
        readings["as_many"] = "at_least"
