"""How long the whole of `rainforest test` takes against the JavaScript engine."""

import shutil
import statistics
import subprocess
import sys
import time

from tests.support.records import EXAMPLES

RUNS = 3


def one_run():
    engine = ["node", EXAMPLES / "javascript" / "adapter.js"]
    began = time.monotonic()
    command = [sys.executable, "-m", "rainforest", "test", "--", *engine]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return time.monotonic() - began, report.splitlines()[-1]


def main():
    if not shutil.which("node"):
        print("Node is not installed, so `rainforest test` was not timed.")
        return
    times, totals = zip(*(one_run() for _ in range(RUNS)), strict=True)
    print(f"`rainforest test` on the JavaScript engine: the median of {RUNS} runs")
    print(f"  {statistics.median(times):.1f} s for {totals[0]}")


if __name__ == "__main__":
    main()
