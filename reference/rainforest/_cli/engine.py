"""`rainforest engine`."""

import json
import sys

from rainforest.conformance._server import Server


def engine() -> None:
    """Be the reference engine, speaking the protocol."""
    for reply in Server().serve(sys.stdin.buffer):
        print(json.dumps(reply), flush=True)
