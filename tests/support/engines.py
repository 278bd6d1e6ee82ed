"""Commands that start engines, as they follow `--`."""

import sys

from tests.support.records import ROOT

REFERENCE = ["--", sys.executable, "-m", "rainforest", "engine"]

_PRELUDE = f"""
import json, os, sys, time
sys.path.insert(0, {str(ROOT)!r})
from tests.mistakes.engine import Engine
def serve(handle):
    for line in sys.stdin:
        print(json.dumps(handle(json.loads(line))), flush=True)
"""


def written(code):
    """A program that has our separate `Engine`, and `serve` to put a handler on the protocol."""
    return ["--", sys.executable, "-c", _PRELUDE + code]


def planted(mistake):
    return written(f"serve(Engine({mistake!r}))")
