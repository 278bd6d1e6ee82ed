"""The shortcuts that make a run quick hide nothing."""

import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rainforest import BadInput
from rainforest._games import GAMES
from rainforest._io import strict_json
from rainforest._vectors import all_vectors
from rainforest.conformance import check_engine, reference_engine
from rainforest.conformance._replies import parse_reply

LINE = '{"ok": true, "state": {"over":false,"legal":[{"player":0}],"pile": [1, 2],"leader":10}}'
SCRAPS = ['"over":', '"pile":', '"state":', '"x":', "\\", "0", "1e", *'{}[]", ', "NaN", "\\u006f"]


def outcome(parse, line):
    try:
        return json.dumps(parse(line))
    except BadInput as error:
        return str(error)


@pytest.mark.parametrize(
    "line",
    [
        LINE,
        '{"state": {"over":true,"over":true}}',
        '{"state": {"over":true,"\\u006fver":true}}',
        '{"state": {"over" : 0,"x_mine":{"over":true}}}',
        '{"state": {"x_\\"over":1}}',
        '{"state": {"legal":[{"player":0,"player":0}]}}',
        '{"view": {"over":true}, "state": {}}',
        '[{"over":true}]',
        '{"state": {"leader":01}}',
        '{"state": {"leader":NaN}}',
        '{"state": {"leader":1}} {}',
        *('{"state": {"pile":' + "[" * depth + "]" * depth + "}}" for depth in (30, 31)),
    ],
)
def test_a_reply_is_parsed_as_any_other_json_is(line):
    assert outcome(parse_reply, line) == outcome(strict_json.parse, line)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, len(LINE)), st.integers(0, 8), st.sampled_from(SCRAPS))))
def test_a_damaged_reply_is_parsed_as_any_other_json_is(edits):
    line = LINE
    for at, length, scrap in edits[:2]:
        line = line[:at] + scrap + line[at + length :]
    assert outcome(parse_reply, line) == outcome(strict_json.parse, line)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


def replies_to(case):
    server, replies = reference_engine(), []
    assert check_engine(lambda r: replies.append(server(r)) or replies[-1], run=case)
    return replies


def playing_back(replies):
    script = iter(replies)
    return lambda _: next(script)


@pytest.mark.parametrize("game", GAMES)
def test_a_look_alike_fails_though_the_right_value_has_just_passed(game):
    case = next(v.id for v in all_vectors() if v.game == game and len(v.compiled({}).steps) == 3)
    replies = replies_to(case)
    one_of_each_shape = {
        tuple(key for key in path if isinstance(key, str)): (path, value)
        for path, value in leaves(replies[-1]["state"])
        if value in (0, 1)
    }
    assert len(one_of_each_shape) >= 4
    for (*outer, last), value in one_of_each_shape.values():
        changed = deepcopy(replies)
        holder = changed[-1]["state"]
        for key in outer:
            holder = holder[key]
        holder[last] = int(value) if isinstance(value, bool) else bool(value)
        assert "cannot be read" in str(check_engine(playing_back(changed), run=case)), outer


@pytest.mark.parametrize("game", GAMES)
def test_a_field_that_was_right_a_step_ago_fails_once_it_is_stale(game):
    case = next(v.id for v in all_vectors() if v.game == game and v.bots)
    replies, tried = replies_to(case), set()
    for at in range(2, len(replies)):
        before, state = replies[at - 1]["state"], replies[at]["state"]
        for name in {name for name in state if state[name] != before[name]} - tried:
            if name == "legal" and state.get("answered"):
                continue  # The entries of players who have answered are ignored.
            tried.add(name)
            stale = replies[at] | {"state": state | {name: before[name]}}
            report = check_engine(playing_back([*replies[:at], stale]), run=case)
            assert f"step {at - 2}" in " ".join(str(report).split()), name
    assert tried >= GAMES[game].records.fields.keys() - {"discarded"}
