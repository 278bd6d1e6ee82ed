"""Time the whole of `rainforest test` beside a bare loop that only sends its requests."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.records import EXAMPLES

ROUNDS = 5
ENGINE = ["node", EXAMPLES / "javascript" / "adapter.js"]
TEST = [sys.executable, "-m", "rainforest", "test"]

# The loop has its requests ready made, starts the engine once, and looks at no reply.
BARE_LOOP = """
import json, subprocess, sys
with subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
    for request in open(sys.argv[1], "rb"):
        engine.stdin.write(request)
        engine.stdin.flush()
        json.loads(engine.stdout.readline())
"""


def seconds(command, environment):
    began = time.monotonic()
    subprocess.run([*command, *ENGINE], env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - began


def measure(folder):
    # The command gets compiled modules, as an installed package has.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
    wire, sent = folder / "wire", folder / "requests"
    seconds([*TEST, "--wire-log", wire, "--"], environment)
    requests = [line[2:] for line in wire.read_bytes().splitlines(True) if line.startswith(b">")]
    sent.write_bytes(b"".join(requests))
    runs = {
        "rainforest test": ([*TEST, "--"], environment),
        "the bare loop": ([sys.executable, "-c", BARE_LOOP, sent], environment),
        "with --jobs 2": ([*TEST, "--jobs", "2", "--"], environment),
    }
    rounds = [{name: seconds(*run) for name, run in runs.items()} for _ in range(ROUNDS)]
    print(f"{len(requests):,} requests to the JavaScript engine: the median of {ROUNDS} rounds")
    for name in runs:
        line = f"  {name:16} {statistics.median(times[name] for times in rounds):5.1f} s"
        if name != "rainforest test":
            ratios = sorted(times["rainforest test"] / times[name] for times in rounds)
            middle = statistics.median(ratios)
            line += f"; `test` takes {middle:.2f} x that ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        print(line)


def main():
    if not shutil.which("node"):
        print("Node is not installed, so `rainforest test` was not timed.")
        return
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder))


if __name__ == "__main__":
    main()
