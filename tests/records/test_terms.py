"""A log's own coordinates and words, on the way in and on the way out."""

import json

import pytest

from rainforest._engine.terms import Terms
from rainforest_spec.wording import Phrase, Seat, Word
from tests.support.records import CELLS, costa_rica_record, example, flip, rainforest, take, verdict

# From axial, written out from each layout's definition.
LAYOUTS = {
    "cube": lambda q, r: [q, r, -q - r],
    "odd-r": lambda q, r: [q + (r - r % 2) // 2, r],
    "even-r": lambda q, r: [q + (r + r % 2) // 2, r],
    "odd-q": lambda q, r: [q, r + (q - q % 2) // 2],
    "even-q": lambda q, r: [q, r + (q + q % 2) // 2],
}


def translated(record, cell):
    for holder in [*record["setup"]["tiles"], *(step["action"] for step in record["steps"])]:
        if "at" in holder:
            holder["at"] = cell(*holder["at"])
    return record


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("shift", [(0, 0), (2, 4), (3, 5)])
def test_each_layout_goes_in_and_comes_back(layout, shift):
    def theirs(q, r):
        return LAYOUTS[layout](q + shift[0], r + shift[1])

    flags = ("--coordinates", layout, "--center", ",".join(map(str, theirs(0, 0))))
    assert verdict(translated(example("costa-rica"), theirs), *flags)["status"] == "pass"
    result = verdict(translated(costa_rica_record([flip(0, -1, -3)]), theirs), *flags)
    assert f"{theirs(-1, -3)} does not touch group 0, on {theirs(5, 0)}" in result["message"]


def test_undeclared_coordinates_are_suggested_and_not_assumed():
    result = verdict(translated(example("costa-rica"), lambda q, r: LAYOUTS["odd-r"](q + 2, r + 4)))
    assert result["status"] == "fail"
    assert "--coordinates odd-r --center 4,4" in result["hints"][0]


@pytest.mark.parametrize("name", [str, int])
def test_a_map_of_ids(tmp_path, name):
    terms = tmp_path / "terms.json"
    terms.write_text(json.dumps({"cells": dict(enumerate(CELLS))}))

    def theirs(q, r):
        return name(CELLS.index((q, r)))

    assert verdict(translated(example("costa-rica"), theirs), "--terms", terms)["status"] == "pass"
    result = verdict(translated(costa_rica_record([flip(0, 0, 0)]), theirs), "--terms", terms)
    assert "cell 30 does not touch group 0" in result["message"]


def test_their_words_and_names_come_back():
    wrong = {"expect": {"animals": [{"Affe": 2}, {}]}}
    record = costa_rica_record([flip("Jo", 4, 0), take("Jo", "Rot") | wrong])
    record["setup"]["players"] = ["Jo", "player 0"]
    record = json.loads(json.dumps(record).replace("monkey", "affe").replace('"forest', '"wald'))
    words = [part for pair in ("affe=monkey", "wald=forest", "rot=0") for part in ("--word", pair)]
    result = verdict(record, *words)
    assert result["message"] == "The state is wrong after Jo takes with rot."
    assert result["differences"][0]["expected"] == "rot has 1 affe"
    assert "--word THEIRS=OURS" in verdict(record)["hints"][0]


def test_their_words_for_tropicos_answers():
    record = json.loads(
        json.dumps(example("tropico")).replace('"yes"', '"oui"').replace('"no"', '"non"')
    )
    assert verdict(record)["status"] == "fail"
    assert verdict(record, "--word", "oui=yes", "--word", "non=no")["status"] == "pass"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--coordinates", "oddr"], 'did you mean "odd-r"'),
        (["--center", "middle"], "--center: expected numbers"),
        (["--word", "affe"], "--word: expected THEIRS=OURS"),
        (["--word", "a=frog", "--word", "A=monkey"], "two meanings"),
        (["--quirk", "pases_omitted"], 'did you mean "passes_omitted"'),
        (["--ruling", "dead_end=discrad"], 'did you mean "discard"'),
        (["--terms", "no-such-file.json"], "no-such-file.json: cannot be read"),
    ],
)
def test_bad_options_are_explained(flags, message):
    run = rainforest("check", *flags, "-", input="{}")
    assert run.status == 2
    assert message in run.out


def test_their_word_for_no_is_used_only_for_the_answer():
    terms = Terms(names=("Ann",), words={"non": "no"})
    phrase = Phrase('There is no "{}" for player 0: {} says {}.', Word("no"), Seat(0), Word("no"))
    assert terms.say(phrase) == 'There is no "non" for player 0: Ann says non.'


@pytest.mark.parametrize("name", ["words", "cells", "coordinates", "center", "ignore_fields"])
def test_null_in_a_terms_file_is_as_if_left_out(tmp_path, name):
    (tmp_path / "terms.json").write_text(json.dumps({name: None}))
    assert verdict(example("costa-rica"), "--terms", tmp_path / "terms.json")["status"] == "pass"


def test_a_word_flag_overrides_the_terms_file_in_any_letter_case(tmp_path):
    (tmp_path / "terms.json").write_text(json.dumps({"words": {"Jungle": "wetland"}}))
    record = json.loads(json.dumps(example("costa-rica")).replace('"forest"', '"jungle"'))
    flags = ("--terms", tmp_path / "terms.json", "--word", "jungle=forest")
    assert verdict(record, *flags)["status"] == "pass"
