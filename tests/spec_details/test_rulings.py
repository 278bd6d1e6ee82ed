"""Rulings, their readings, and the sentence that each reading gives its clause."""

import json

import pytest

from rainforest import IllegalAction
from rainforest.tropico import Answer
from rainforest_spec import costa_rica, tropico
from rainforest_spec.clause import CLAUSES, ReadingsInForce, Status
from tests.spec_details.games import after
from tests.support.records import rainforest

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


def test_a_refusal_quotes_the_reading_in_force():
    play_off = after("tropico", "5 times: right 0 1", players=3, tie_play_on="tied_only")
    with pytest.raises(IllegalAction, match="only the players who hold the top score answer"):
        play_off.apply(Answer(2, play_off.view(2).offered[0]))


@pytest.mark.parametrize("report", ["text", "json", "junit"])
def test_a_report_quotes_the_reading_in_force(report):
    record = after("costa-rica", "finish 8 toucan / 6 frog", score_cap="none").to_record()
    record["steps"][-1]["expect"] = {"scores": [28, 21]}  # as if the score were capped
    text = rainforest("check", "--report", report, "-", input=json.dumps(record)).text
    assert "eight animals score 36" in text
    assert "add no points" not in text


def test_a_clause_without_a_ruling_reads_the_same_under_any_reading():
    clause = CLAUSES["costa-rica.threats.discard"]
    assert clause.under({"dead_end": "discard"}) == clause


@pytest.mark.parametrize(("reading", "winner"), [("pooled", 0), ("best_color", 1)])
def test_six_toucans_in_two_colours_beat_four_beetles_only_if_pooled(reading, winner):
    lines = (
        "finish 3 toucan, 3 frog / 4 beetle, jaguar, frog"
        " / 3 toucan, 3 monkey / 4 basilisk, toucan, monkey"
    )
    reading = json.loads(json.dumps(reading))  # A log's string is not the spec's own object.
    game = after("costa-rica", lines, two_colors=True, two_color_tiebreak=reading)
    assert game.winners == (winner,)
