"""Logs that have fields of their own."""

import json
import re
import shlex

import pytest

from rainforest._games import GAMES
from rainforest._records import log
from tests.support.records import example, rainforest, verdict


def with_own_fields(name):
    record = example(name) | {"date": "2026-01-31", "game_id": 7, "Name": "a"}
    record["setup"]["seed"] = 1
    record["setup"].get("tiles", record["setup"].get("deck"))[3]["image"] = "3.png"
    for step in record["steps"]:
        step |= {"timestamp": 1, "time": 2}
    record["steps"][-1]["action"]["player_id"] = 9
    record["steps"][-1].setdefault("expect", {})["duration"] = 60
    return record


NAMES = ["date", "duration", "game_id", "image", "name", "player_id", "seed", "time", "timestamp"]
FLAGS = [word for name in NAMES for word in ("--ignore-field", name)]


@pytest.mark.parametrize("game", ["costa-rica", "tropico"])
def test_all_are_named_at_once_with_the_flags_that_ignore_them(game):
    record = with_own_fields(game)
    assert verdict(record, *FLAGS)["status"] == "pass"
    refused = verdict(record)
    assert refused["status"] == "error"
    assert shlex.split(re.search("give (.*), or", refused["message"])[1]) == FLAGS


def test_those_after_a_broken_rule_are_named_too_and_the_rule_is_still_found():
    record = with_own_fields("wrong")
    record["steps"][0]["action"]["player"] += 1
    assert shlex.join(FLAGS) in verdict(record)["message"]
    assert verdict(record, *FLAGS)["step"] == 0


def test_the_terms_file_and_the_flag_add_up_and_reach_the_rerun(tmp_path):
    terms, file = tmp_path / "terms.json", tmp_path / "log.json"
    terms.write_text(json.dumps({"ignore_fields": NAMES[1:]}))
    file.write_text(json.dumps(with_own_fields("wrong")))
    run = rainforest("check", file, "--terms", terms, "--ignore-field", "DATE", "--report", "json")
    (result,) = run.report["results"]
    assert rainforest(*shlex.split(result["rerun"])[1:]).status == 1


@pytest.mark.parametrize(
    ("ours", "slip"),
    [
        ("steps", "step"),
        ("steps", "stpes"),
        ("expect", "expected"),
        ("expect", "exspect"),
        ("scores", "score"),
        ("winners", "winner"),
        ("rulings", "rulinqs"),
        ("over", "ovre"),
    ],
)
def test_a_near_miss_stays_an_error_even_when_it_is_named(ours, slip):
    record = example("tropico")
    record["setup"].setdefault("rulings", {})
    record["start"] = {"over": False, "scores": [0, 0], "winners": []}
    del record["start" if ours in ("steps", "expect") else "steps"]
    record = json.loads(json.dumps(record).replace(f'"{ours}"', f'"{slip}"'))
    assert "--ignore-field" not in verdict(record)["message"]
    assert (
        f'did you mean "{ours}"? It is too like'
        in verdict(record, "--ignore-field", slip)["message"]
    )


def test_a_name_of_ours_is_still_read_where_it_is_ours():
    record = example("wrong") | {"expect": "a mood"}
    assert verdict(record, "--ignore-field", "expect")["status"] == "fail"


def test_the_formats_vocabulary_has_every_games_names():
    """A name that is missing there could not be left blank by an engine of another game."""
    starts = [plugin.rules.new_game(2) for plugin in GAMES.values()]
    assert {name for game in starts for name in game.to_record()["setup"]} == log.SETUP_NAMES
    steps = [step for game in GAMES for step in example(game)["steps"]]
    assert {name for step in steps for name in step["action"]} == log.ACTION_NAMES
    assert {name for each in GAMES.values() for name in each.records.fields} == log.STATE_NAMES
    assert {name for each in GAMES.values() for name in each.records.quirks} == log.QUIRKS.keys()


@pytest.mark.parametrize(("name", "flags"), [("total", ["--ignore-field", "total"]), ("X_a", [])])
def test_own_fields_may_stand_among_animals_and_rulings(name, flags):
    record = example("costa-rica") | {"start": {"animals": [{name: 7}] * 2}}
    record["setup"]["rulings"] = {name: "7"}
    assert verdict(record, *flags)["status"] == "pass"
