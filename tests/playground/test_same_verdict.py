"""`check`, `replay --html` and the playground say the same of a record."""

import html
import json
import re

import pytest

from rainforest import tropico
from rainforest._engine.rulings import clause_of
from rainforest._games import GAMES
from rainforest._vectors import directed_vectors
from tests.playground.client import Client
from tests.support.records import checked, independent, rainforest, verdict

OTHER_READINGS = [
    (name, reading)
    for plugin in GAMES.values()
    for name, ruling in plugin.rules.rulings.items()
    for reading in ruling.readings
    if reading != ruling.default
]


def played_under(name, reading):
    (vector,) = (v for v in directed_vectors() if v.id.endswith(f".ruling.{name}.{reading}"))
    return vector.record({})


def in_the_playground(record):
    client = Client()
    client.open(json.dumps(record))
    return client.ask("show-record", index=0)


def as_a_page(record, folder):
    (folder / "game.json").write_text(json.dumps(record))
    rainforest("replay", folder / "game.json", "--html", folder / "game.html", "--force")
    page = (folder / "game.html").read_text("utf-8")
    data = json.JSONDecoder().raw_decode(page[page.index('{"frames":') :])[0]
    return data, list(map(html.unescape, re.findall('<p class="hint">(.*?)</p>', page)))


def fault_in(stepper):
    screen = stepper["frames"][stepper["open"]]
    return screen.get("step"), screen["note"], [stepper["clauses"][n][0] for n in screen["rules"]]


@pytest.mark.parametrize(
    ("name", "reading", "declares"),
    [(*each, n % 2 == 0) for n, each in enumerate(OTHER_READINGS)],
)
def test_another_reading_gets_one_verdict_and_can_be_tried(name, reading, declares, tmp_path):
    record = played_under(name, reading)
    del record["setup"]["rulings"]
    if declares:
        record["setup"]["rulings"] = {name: clause_of(name).ruling.default}
    result = verdict(record)
    assert result["clauses"][0] == clause_of(name).id
    (hint,) = result["hints"]
    assert f"under the reading {name}={reading}" in hint
    assert ("--ruling" in hint) != declares

    # The cap on a species' score is in the rulebook, though a house rule may lift it.
    words = "breaks the rulebook" if name == "score_cap" else "differs from our ruling"
    assert words.capitalize() in rainforest("check", "-", input=json.dumps(record)).text
    wanted = (result["step"], words, result["clauses"][:4])
    shown = in_the_playground(record)
    assert (fault_in(shown["stepper"]), shown["notes"]) == (wanted, [hint])
    data, hints = as_a_page(record, tmp_path)
    assert (fault_in(data), hints) == (wanted, [hint])

    change = shown["change"]
    assert change == {name: reading}
    assert Client().open(json.dumps(record), overrides=change)["records"][0]["status"] == "pass"


def test_other_faults_get_one_verdict_too(tmp_path):
    empty = tropico.new_game(2).to_record()
    records = [*independent("tampered"), *independent("loose"), empty, empty | {"steps": [1]}]
    results = checked(*records)["results"]
    listed = Client().open("\n".join(map(json.dumps, records)))["records"]
    assert [each["status"] for each in listed] == [each["status"] for each in results]
    assert {each["status"] for each in listed} == {"pass", "fail", "error", "skip"}
    for record, result in zip(records, results, strict=True):
        if result["status"] == "fail":
            shown, (data, hints) = in_the_playground(record), as_a_page(record, tmp_path)
            assert shown["stepper"] == json.loads(json.dumps(data))
            assert shown["notes"][: len(hints)] == hints == result.get("hints", [])
            step, _, clauses = fault_in(data)
            assert (step, clauses) == (result["step"], result["clauses"][:4])


def test_a_replayed_step_says_which_answer_was_given():
    game = tropico.new_game(3, seed=1)
    answer = game.legal_actions()[-1]
    record = game.apply(answer).to_record()
    record["setup"]["players"] = ["Ana", "Bo", "Cy"]
    said = f'Cy answers "{answer.answer}", face down.'
    assert said in [text for text, _ in in_the_playground(record)["stepper"]["sentences"]]
    assert said in rainforest("replay", "-", input=json.dumps(record)).text
