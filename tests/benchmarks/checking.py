"""What checking a bare log costs beside playing its steps, and how `check` grows with its input."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from io import BytesIO
from pathlib import Path
from random import Random

from rainforest._checking.check import check
from rainforest._checking.source import entries_in
from rainforest._engine.bots import choose_bots
from rainforest._engine.ruleset import Seating
from rainforest._games import GAMES
from rainforest._records.log import Options
from rainforest._records.result import Summary
from rainforest._scenarios.play import play_scenario
from rainforest._scenarios.scenario import Scenario

LOGS = 200
ROUNDS = 9

# A child starts with its parent's peak, so the command is run from a process that is small.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def bot_game(plugin, seed):
    """Every position of a game between four bots."""
    rng = Random(seed)
    bots = choose_bots(list(plugin.rules.bots), 4, rng)
    scenario = Scenario(bots=bots, seating=Seating(4), seed=seed, max_actions=400)
    return play_scenario(plugin, scenario, rng=rng).positions


def bot_games(plugin):
    """Seeds and actions of four-player games, and the same games as a file of bare logs."""
    last = [bot_game(plugin, seed)[-1] for seed in range(LOGS)]
    lines = (json.dumps(game.to_record()) + "\n" for game in last)
    return [(seed, game.actions) for seed, game in enumerate(last)], "".join(lines).encode()


def seconds(work, *args):
    began = time.process_time()
    work(*args)
    return time.process_time() - began


def play(plugin, played, listing):
    for seed, actions in played:
        game = plugin.rules.new_game(4, seed=seed)
        for action in actions:
            if listing:
                game.legal_actions()
            game = game.apply(action)


def judge(data):
    results = check(entries_in("logs.jsonl", BytesIO(data)), Options(), Summary("check", "record"))
    assert [result.status for result in results] == ["pass"] * LOGS


def whole_command(path, jobs):
    """Wall time, and the peak memory of the largest process in MB."""
    command = [
        sys.executable,
        "-m",
        "rainforest",
        "check",
        "--report",
        "json",
        "--jobs",
        str(jobs),
        path,
    ]
    began = time.monotonic()
    peak = subprocess.check_output([sys.executable, "-S", "-c", PEAK_MEMORY, *command])
    return time.monotonic() - began, int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    print(f"Checking {LOGS} bare logs against playing them: the median of {ROUNDS} rounds")
    both = b""
    for plugin in GAMES.values():
        played, data = bot_games(plugin)
        both += data
        rounds = [
            (
                seconds(judge, data),
                seconds(play, plugin, played, True),
                seconds(play, plugin, played, False),
            )
            for _ in range(ROUNDS)
        ]
        listing, applying = (statistics.median(r[0] / r[n] for r in rounds) for n in (1, 2))
        print(
            f"  {plugin.rules.title:11} {listing:.2f} x listing and applying, "
            f"{applying:.2f} x applying"
        )
    print("The whole command, on logs of both games")
    lines = both.splitlines(keepends=True)
    Random(0).shuffle(lines)
    with tempfile.TemporaryDirectory() as folder:
        for count, jobs in ((1000, 1), (10_000, 1), (10_000, 2)):
            path = Path(folder, "logs.jsonl")
            with path.open("wb") as file:
                file.writelines(lines[n % len(lines)] for n in range(count))
            wall, memory = whole_command(path, jobs)
            print(f"  {count:6,} logs, --jobs {jobs}: {wall:5.1f} s, {memory:.0f} MB")


if __name__ == "__main__":
    main()
