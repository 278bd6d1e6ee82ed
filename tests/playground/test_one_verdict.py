"""`check`, `replay --html` and the playground say the same of a record."""

import html
import json
import re

import pytest

from rainforest import tropico
from rainforest._core.rulings import clause_of
from rainforest._games import GAMES
from rainforest._vectors import directed_vectors
from tests.playground.page import Page
from tests.support.records import rainforest, verdict

OTHER_READINGS = [
    (name, reading)
    for kit in GAMES.values()
    for name, ruling in kit.rulings.items()
    for reading in ruling.readings
    if reading != ruling.default
]


def played_under(name, reading):
    (vector,) = (v for v in directed_vectors() if v.id.endswith(f".ruling.{name}.{reading}"))
    return vector.record({})


def in_the_playground(record):
    page = Page()
    page.open(json.dumps(record))
    return page.ask("show-record", index=0)


def as_a_page(record, folder):
    (folder / "game.json").write_text(json.dumps(record))
    rainforest("replay", folder / "game.json", "--html", folder / "game.html")
    page = (folder / "game.html").read_text("utf-8")
    data = json.JSONDecoder().raw_decode(page[page.index('{"scenes":') :])[0]
    return data, list(map(html.unescape, re.findall('<p class="hint">(.*?)</p>', page)))


def fault_in(stepper):
    scene = stepper["scenes"][stepper["open"]]
    _, clauses = stepper["sentences"][scene["says"][0]]
    return scene.get("step"), scene["note"], [stepper["clauses"][n][0] for n in clauses]


@pytest.mark.parametrize("declares", [False, True])
@pytest.mark.parametrize(("name", "reading"), OTHER_READINGS)
def test_another_reading_gets_one_verdict(name, reading, declares, tmp_path):
    record = played_under(name, reading)
    del record["setup"]["rulings"]
    if declares:
        record["setup"]["rulings"] = {name: clause_of(name).ruling.default}
    checked = verdict(record)
    assert checked["clauses"][0] == clause_of(name).id
    (hint,) = checked["hints"]
    assert f"under the reading {name}={reading}" in hint
    assert ("--ruling" in hint) != declares

    # The cap on a species' score is in the rulebook, though a house rule may lift it.
    words = "breaks the rulebook" if name == "score_cap" else "differs from our ruling"
    assert words.capitalize() in rainforest("check", "-", input=json.dumps(record)).text
    wanted = (checked["step"], words, checked["clauses"][:4])
    shown = in_the_playground(record)
    assert (fault_in(shown["stepper"]), shown["notes"]) == (wanted, [hint])
    data, hints = as_a_page(record, tmp_path)
    assert (fault_in(data), hints) == (wanted, [hint])


def test_a_replayed_step_says_which_answer_was_given():
    game = tropico.new_game(3, seed=1)
    answer = game.legal_actions()[-1]
    record = game.apply(answer).to_record()
    record["setup"]["players"] = ["Ana", "Bo", "Cy"]
    said = f'Cy answers "{answer.answer}", face down.'
    assert said in [text for text, _ in in_the_playground(record)["stepper"]["sentences"]]
    assert said in rainforest("replay", "-", input=json.dumps(record)).text
