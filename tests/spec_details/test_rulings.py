"""A game's rulings follow from the register, and a setup holds its readings as a value."""

import pytest

from rainforest._engine.rulings import rulings_cited, rulings_of
from rainforest_spec.clause import CLAUSES, Clause, ReadingsInForce, Ruling, Status

SAVED_ORDER = {
    "costa-rica": ["dead_end", "score_cap", "two_color_tiebreak"],
    "tropico": ["empty_pile", "short_pile", "tie_play_on", "as_many", "position_from"],
}


@pytest.mark.parametrize(("game", "saved"), SAVED_ORDER.items())
def test_a_new_ruling_needs_only_its_clause_and_goes_last(game, saved, monkeypatch):
    id, ruling = f"{game}.setup.new", Ruling("a_new_one", "Which?", {"this": "", "that": ""}, "")
    monkeypatch.setitem(CLAUSES, id, Clause(id, Status.RULING, "Setup", print, ruling, ()))
    names = list(rulings_of(game))
    assert names[: len(saved) + 1] == [*saved, "a_new_one"]
    assert rulings_cited([id, f"{game}.setup.players"]) == {"a_new_one"}


@pytest.mark.parametrize(("game", "saved"), SAVED_ORDER.items())
def test_the_rulings_of_saved_files_are_numbered_in_their_order(game, saved):
    places = [rulings_of(game)[name].place for name in saved]
    assert places == list(range(1, len(saved) + 1))


def test_readings_are_a_value():
    given = {"as_many": "equal", "position_from": "top"}
    readings = ReadingsInForce(given)
    assert (dict(readings), len(readings)) == (given, 2)
    assert {readings} == {ReadingsInForce(dict(reversed(given.items())))}
    given["as_many"] = "at_least"
    assert readings != ReadingsInForce(given)
    with pytest.raises(TypeError):
        readings["as_many"] = "at_least"
