"""What checking a log with one fault costs, beside checking the same log without it."""

import json
import statistics
import time
from io import BytesIO
from random import Random

from rainforest._checking.check import check
from rainforest._checking.source import entries_in
from rainforest._games import GAMES
from rainforest._records.log import Options
from rainforest._records.result import Summary
from rainforest._records.state_fields import state_json
from tests.benchmarks.checking import bot_game

LOGS = 100
ROUNDS = 5


def bot_log(plugin, seed, with_states):
    _, *positions = bot_game(plugin, seed)
    log = positions[-1].to_record()
    for step, game in zip(log["steps"], positions, strict=True):
        if with_states or game is positions[-1]:
            step["expect"] = state_json(plugin.records.fields, game)
    return log


def wrong_final_score(steps, rng):
    steps[-1]["expect"]["scores"][rng.randrange(4)] += 1


def wrong_score_anywhere(steps, rng):
    rng.choice(steps)["expect"]["scores"][rng.randrange(4)] += 1


def illegal_action_anywhere(steps, rng):
    action = rng.choice(steps)["action"]
    action.update({"answer": "maybe"} if "answer" in action else {"player": action["player"] ^ 1})


def illegal_action_early(steps, rng):
    illegal_action_anywhere(steps[:5], rng)


FAULTS = {
    "bare logs, a wrong final score": (False, wrong_final_score),
    "bare logs, an illegal action": (False, illegal_action_anywhere),
    "bare logs, an illegal action early on": (False, illegal_action_early),
    "full logs, a wrong score": (True, wrong_score_anywhere),
}


def as_file(logs):
    return "".join(json.dumps(log) + "\n" for log in logs).encode()


def seconds(data, status):
    began, summary = time.process_time(), Summary("check", "record")
    list(check(entries_in("logs.jsonl", BytesIO(data)), Options(), summary))
    assert summary.counts == {status: LOGS}, summary.counts
    return time.process_time() - began


def main():
    print(f"{LOGS} logs with one fault each, against the same without: median of {ROUNDS} rounds")
    for plugin in GAMES.values():
        for name, (with_states, spoil) in FAULTS.items():
            logs = [bot_log(plugin, seed, with_states) for seed in range(LOGS)]
            right = as_file(logs)
            for seed, log in enumerate(logs):
                spoil(log["steps"], Random(seed))
            wrong = as_file(logs)
            ratios = [seconds(wrong, "fail") / seconds(right, "pass") for _ in range(ROUNDS)]
            print(f"  {plugin.rules.title:11} {name:38} {statistics.median(ratios):.2f} x")


if __name__ == "__main__":
    main()
