"""The JSON Schemas accept what the project really writes and reads, and refuse what it refuses."""

import json
import re
import sys
from copy import deepcopy
from functools import cache, reduce
from operator import getitem

import pytest
from attrs import evolve
from jsonschema import Draft202012Validator, ValidationError, validators

from rainforest import tropico
from rainforest._games import GAMES, RECORD_PLUGINS
from rainforest._io.errors import BadInput
from rainforest._records.judge import judge
from rainforest._records.log import Options
from rainforest._records.record import read_record
from rainforest._vectors import all_vectors
from rainforest.conformance import reference_engine
from rainforest_site.pages.schemas import SCHEMAS, assembled
from tests.engine.games import both_games, one_event_of_each_class, played
from tests.support.positions import costa_rica_positions, tropico_positions
from tests.support.records import checked, rainforest
from tests.support.tables import forest, parrots

VECTORS = {vector.id: vector for vector in all_vectors()}
CLAIM, CHECK = "costa-rica.example.claim", "tropico.example.check"
SAMPLE = [
    CLAIM,
    CHECK,
    "costa-rica.example.color-choice",
    "costa-rica.end.nothing-after-the-end",
    "costa-rica.setup.6-players-refused",
    "costa-rica.two-colors.3-players-refused",
    "costa-rica.ruling.dead_end.discard",
    "tropico.example.play-off",
    "tropico.ruling.tie_play_on.tied_only",
    "tropico.setup.1-players-refused",
]
GONE = object()


def any_of(validator, branches, instance, schema):
    """Check `anyOf`, but leave a branch at its first error, where jsonschema collects them all."""
    if all(next(validator.descend(instance, branch), None) for branch in branches):
        yield ValidationError(f"{instance!r} fits no branch of anyOf")


QuickValidator = validators.extend(Draft202012Validator, {"anyOf": any_of})


@cache
def validator(name):
    return QuickValidator(assembled(name))


def changed(value, changes):
    """A copy with a new value, or none, at each dotted path."""
    value = deepcopy(value)
    for path, new in changes.items():
        *route, last = (int(key) if key.isdigit() else key for key in path.split("."))
        if new is GONE:
            del reduce(getitem, route, value)[last]
        else:
            reduce(getitem, route, value)[last] = new
    return value


def conforms(record):
    try:
        return judge(read_record(record, RECORD_PLUGINS), Options()).passed
    except BadInput:
        return False


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_is_valid_and_stands_alone(name):
    schema = validator(name).schema
    Draft202012Validator.check_schema(schema)
    text = json.dumps(schema)
    assert not re.search(r'"(if|then|else)": |"type": \[', text), "code generators need anyOf"
    assert text.count('"$ref"') == sum(text.count(f'"#/$defs/{key}"') for key in schema["$defs"])


@pytest.mark.parametrize("game", GAMES)
def test_the_schemas_name_every_ruling_reading_and_field(game):
    plugin, record = GAMES[game], validator("record").schema["$defs"]
    allowed = validator("request").schema["$defs"][f"{game}-rulings"]["properties"]
    readings = {name: list(ruling.readings) for name, ruling in plugin.rules.rulings.items()}
    assert {name: schema["enum"] for name, schema in allowed.items()} == readings
    state = record[f"{game}-state"]["anyOf"][0]["properties"]
    fields = {name for name, schema in state.items() if schema != {"$ref": "#/$defs/blank"}}
    assert fields == plugin.records.fields.keys()


def test_a_new_ruling_reaches_every_schema_from_its_declaration(monkeypatch):
    plugin = GAMES["tropico"]
    old = VECTORS[CHECK].script({})
    new = changed(old, {"setup.rulings.coin": "tails", "requires": {"coin": "tails"}})
    coin = evolve(plugin.rules.rulings["as_many"], name="coin", readings={"heads": "", "tails": ""})
    assert not validator("record").is_valid(new)
    monkeypatch.setitem(plugin.rules.rulings, "coin", coin)
    record, request, reply = (
        QuickValidator(assembled(name)).is_valid for name in ("record", "request", "reply")
    )
    assert record(old)
    assert record(new)
    assert not record(changed(new, {"setup.rulings.coin": "edge"}))
    assert not record(changed(VECTORS[CLAIM].script({}), {"setup.rulings.coin": "tails"}))
    assert request({"cmd": "new", "game": "tropico", "setup": new["setup"]})
    assert not request({"cmd": "new", "game": "tropico", "setup": old["setup"]})
    hello = {"protocol": 1, "name": "", "games": {"tropico": {"rulings": {"coin": ["tails"]}}}}
    assert reply(hello)
    assert not reply(changed(hello, {"games.tropico.rulings.coin": ["edge"]}))


@pytest.mark.parametrize("name", SAMPLE)
def test_an_exported_vector(name):
    vector = VECTORS[name]
    record = vector.record({})
    # A step costs the validator some milliseconds, and the last ones have every kind of field.
    validator("record").validate(record | {"steps": record.get("steps", [])[-2:]})


TOUCAN = {"terrain": "highland", "animals": ["toucan"], "threat": False}
FIRST_FLIP = {"action": {"player": 0, "type": "reveal", "at": [4, 0]}, "tile": TOUCAN}


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        (
            CLAIM,
            {"setup.players": ["a", "b", "c"], "setup.first": "a", "steps.1.action.player": "a"},
        ),
        (CLAIM, {"steps.0.action.group": GONE, "steps.7.action.color": GONE}),
        (CLAIM, {"setup.first": GONE, "setup.two_colors": GONE, "setup.rulings": GONE}),
        (CLAIM, {"setup.tiles": GONE, "steps": [FIRST_FLIP]}),
        (CLAIM, {"setup.tiles": [{"at": [4, 0], "terrain": "highland"}], "steps": [FIRST_FLIP]}),
        (CLAIM, {"setup.rulings": [], "start": [], "requires": [], "steps.7.expect.animals.0": []}),
        (CLAIM, {"x_a": 1, "setup.x_b": 1, "steps.0.x_c": 1, "steps.0.action.x_d": 1}),
        (CLAIM, {"quirks": ["passes_omitted"], "steps.1": GONE, "setup.players": 3.0}),
        (CHECK, {"setup.deck.39": None, "setup.deck.38": {}, "setup.deck.0.question": GONE}),
        (CHECK, {"setup.deck.5.question.answers": ["1-2", "3-4"], "steps": GONE}),
    ],
)
def test_a_loose_log_that_the_reader_takes(name, changes):
    record = changed(VECTORS[name].script({}), changes)
    assert conforms(record)
    validator("record").validate(record)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        (CLAIM, {"format": "rainforest/2"}),
        (CLAIM, {"game": "tropico"}),
        (CLAIM, {"setup": GONE}),
        (CLAIM, {"refused": True}),
        (CLAIM, {"quirks": ["sloppy"]}),
        (CLAIM, {"setup.players": True}),
        (CLAIM, {"setup.rulings.dead_end": "nobody"}),
        (CLAIM, {"setup.tiles.0": TOUCAN | {"at": [0, -4], "terrain": "forest"}}),
        (CLAIM, {"setup.tiles.0.threat": GONE}),
        (CLAIM, {"steps.0.action.at": [4, 0, -4]}),
        (CLAIM, {"steps.1.action.color": 1}),
        (CLAIM, {"steps.7.expect.leeder": 1}),
        (CLAIM, {"steps.7.expect": [1]}),
        (CHECK, {"setup.ranges": GONE}),
        (CHECK, {"setup.ranges.0": "none"}),
        (CHECK, {"setup.deck.39": GONE}),
        (CHECK, {"setup.deck.5.question.position": 1}),
        (CHECK, {"steps.0.action.answer": 0}),
        (CHECK, {"steps.0.tile": TOUCAN}),
    ],
)
def test_a_record_that_the_reader_refuses(name, changes):
    record = changed(VECTORS[name].script({}), changes)
    assert not conforms(record)
    assert not validator("record").is_valid(record)


def test_a_real_exchange_with_the_engine():
    requests = [{"cmd": "hello", "protocol": 1}]
    for script in (VECTORS[name].script({}) for name in SAMPLE):
        requests.append({"cmd": "new", "game": script["game"], "setup": script["setup"]})
        requests += [{"cmd": "act", "action": step["action"]} for step in script.get("steps", ())]
        requests.append({"cmd": "view", "player": 0})
    replies = json.loads(json.dumps(list(map(reference_engine(), requests))))
    kinds = {
        (
            request["cmd"],
            *reply,
            *reply.get("state", ()),
            str(reply.get("state", {}).get("over")),
        ): (request, reply)
        for request, reply in zip(requests, replies, strict=True)
    }
    for request, reply in kinds.values():
        validator("request").validate(request)
        validator("reply").validate(reply)
    assert {"games", "state", "reason", "view", "error"} < {key for r in replies for key in r}


@pytest.mark.parametrize(
    ("name", "message", "valid"),
    [
        ("request", {"cmd": "hello", "protocol": 1, "later": True}, True),
        ("request", {"cmd": "undo"}, False),
        ("request", {"cmd": "new", "game": "costa-rica", "setup": {"players": 2}}, False),
        ("request", {"cmd": "act", "action": {"player": 0, "type": "take"}}, False),
        ("request", {"cmd": "view", "player": "Ann"}, False),
        ("reply", {"protocol": 1, "name": "", "games": {"tropico": []}, "later": 1}, True),
        ("reply", {"ok": True, "state": {"over": False, "legal": [], "x_seed": 1}}, True),
        ("reply", {"protocol": 1, "name": "", "games": {"tropico": {"views": 1}}}, False),
        ("reply", {"ok": True}, False),
        ("reply", {"ok": 1, "state": {"over": False, "legal": []}}, False),
        ("reply", {"ok": True, "state": {"over": False}}, False),
        ("reply", {"ok": True, "state": {"over": True, "legal": [], "winners": [0]}}, False),
        ("reply", {"ok": True, "state": {"over": False, "legal": [], "piles": []}}, False),
    ],
)
def test_a_message(name, message, valid):
    assert validator(name).is_valid(message) == valid


def test_the_report_of_check():
    good = VECTORS[CHECK].script({})
    records = [good, changed(good, {"steps.2.expect.scores": [0, 0, 0]}), {"format": "other"}]
    report = checked(*records)
    assert [result["status"] for result in report["results"]] == ["pass", "fail", "error"]
    validator("report").validate(report)
    for changes in (
        {"results.0.status": "passed"},
        {"results.1.clauses": []},
        {"results.1.step": GONE},
        {"results.2.message": GONE},
        {"summary.exit_status": 3},
    ):
        assert not validator("report").is_valid(changed(report, changes)), changes


OTHER_READING = """
import json, sys
from rainforest.conformance import reference_engine
engine = reference_engine()
for line in sys.stdin:
    reply = engine(json.loads(line.replace('"first_revealed"', '"top"')))
    print(json.dumps(reply | {"games": {"tropico": {}}} if "games" in reply else reply), flush=True)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "statuses"),
    [
        (["test", "--run", "tropico.ruling.*"], {"pass", "fail", "skip"}),
        (["fuzz", "--games", "2", "--seed", "1"], {"fail"}),
    ],
    ids=["test", "fuzz"],
)
def test_the_report_on_an_engine_that_plays_another_reading(
    arguments, statuses, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    engine = [sys.executable, "-c", OTHER_READING]
    report = rainforest(*arguments, "--report", "json", "--", *engine).report
    assert {result["status"] for result in report["results"]} >= statuses
    validator("report").validate(report)


def test_positions_fit_the_record_schema_whether_written_or_typed_in():
    written = [
        game.to_position() for game in costa_rica_positions()[::8] + tropico_positions()[::8]
    ]
    typed = forest([(0, 0)], [(4, 0)], unknown=[(0, 0)], animals=[{"frog": 1}, {}, {}])
    for record in [*written, typed, parrots(answers=["0", None, None])]:
        assert conforms(record)
        validator("record").validate(record)
    for record in (forest(leeder=0), forest(waiting="0"), parrots(answers=[0, None, None])):
        assert not conforms(record)
        assert not validator("record").is_valid(record)


def closed(schema):
    """Return a copy of a schema that refuses every field which it does not name."""
    hook = lambda node: node | {"additionalProperties": False} if "required" in node else node  # noqa: E731
    return QuickValidator(json.loads(json.dumps(schema), object_hook=hook))


@both_games
def test_views_events_and_actions_have_exactly_the_fields_of_their_schemas(module):
    view, event, action = (closed(assembled(name)) for name in ("view", "event", "action"))
    games = played(module, 2)
    for game, seat in [(games[0], None), (games[9], 0), (games[-1], 1)]:
        data = module.to_json(game.view(seat))
        view.validate(data)
    assert not any(view.is_valid(changed(data, {name: GONE})) for name in ("scores", "rulings"))
    for data in map(module.to_json, one_event_of_each_class(module)):
        event.validate(data)
        assert not event.is_valid(data | {"type": "other"})
    for each in {type(each): each for each in games[-1].actions}.values():
        action.validate(module.to_json(each))
    action.validate(tropico.to_json(tropico.Answer(0, "yes", 3)))
    validator("record").validate(games[2].to_record())
