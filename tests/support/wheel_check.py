"""Use each of the wheel's libraries once. CI runs this script with the lowest allowed versions."""

import json
import pickle
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis.stateful import run_state_machine_as_test

from rainforest import costa_rica, strategies, tropico
from rainforest.conformance import reference_engine, state_machine

BRIEFLY = settings(max_examples=3, deadline=None, database=None)
COMMAND = [sys.executable, "-m", "rainforest"]


def check_library(name, module):
    @BRIEFLY
    @given(strategies.games(name, components=strategies.components(name)))
    def survives_saving_and_resampling(game):
        assert module.from_record(json.loads(json.dumps(game.to_record()))) == game
        assert pickle.loads(pickle.dumps(game)).history == game.history
        view = module.view_from_json(module.to_json(game.view(0)))
        assert module.resample(view, 0).view(0) == game.view(0)

    survives_saving_and_resampling()
    run_state_machine_as_test(state_machine(reference_engine(), name), settings=BRIEFLY)


def check_commands(folder):
    def run(*arguments, status=0):
        done = subprocess.run([*COMMAND, *arguments], cwd=folder, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    assert "simulate" in run("--help")
    assert "--jobs" in run("check", "--help")
    assert "Missing argument" in run("simulate", status=2)
    run("simulate", "tropico", "--games", "3", "--out", "games.jsonl")
    record = json.loads((folder / "games.jsonl").read_text().splitlines()[0])
    record["x_note"] = "Партия сыграна вечером в клубе настольных игр. " * 40
    (folder / "old.json").write_bytes(json.dumps(record, ensure_ascii=False).encode("cp1251"))
    run("check", "--jobs", "2", "games.jsonl", "old.json")
    run("test", "--jobs", "2", "--run", "*.example.*", "--", *COMMAND, "engine")


if __name__ == "__main__":
    check_library("costa-rica", costa_rica)
    check_library("tropico", tropico)
    with TemporaryDirectory() as scratch:
        check_commands(Path(scratch))
    print(f"The wheel works on Python {sys.version.split()[0]}.")
