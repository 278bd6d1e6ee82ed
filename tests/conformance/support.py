"""Cheap engines for the runner's tests."""

import shutil
import sys
from unittest import mock

import pytest

from rainforest._cli import engine_options
from rainforest.conformance import check_engine
from rainforest.conformance._transport import InProcess
from tests.mistakes.engine import Engine
from tests.support.records import EXAMPLES, rainforest

LEAD = "costa-rica.lead-passes-from-taker"
CLAIMS = ["--run", "costa-rica.claim.*"]

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


class _AsCommand(InProcess):
    """A function that the command line takes for a subprocess, which saves starting one."""

    can_restart = can_send_ahead = True
    command, timeout = ("my-engine",), None

    def __init__(self, make_handler, wire_log):
        super().__init__(make_handler())
        self.make_handler, self.wire_log = make_handler, wire_log

    def stop(self):
        self.handler = self.make_handler()
        return super().stop()

    def close(self):
        pass


def run_on(make_handler, *args):
    """Run `rainforest ARGS -- my-engine`, where each start of the engine calls `make_handler`."""

    def connect(command, timeout, wire_log, notify):
        return _AsCommand(make_handler, wire_log)

    with mock.patch.object(engine_options, "Process", connect):
        return rainforest(*args, "--", "my-engine")


def results_on(make_handler, *args):
    return run_on(make_handler, "test", "--report", "json", *args).report["results"]


def rewriting(rewrite, *args, **options):
    """Return a maker of an engine whose replies pass through `rewrite(reply, request)`."""

    def make():
        engine = Engine(*args, **options)
        return lambda request: rewrite(engine(request), request)

    return make


def text_of(handler, *run):
    """Return the report on these cases as one line."""
    return " ".join(str(check_engine(handler, run=run)).split())


def node(code="", script="adapter.js"):
    """Return the arguments that start the JavaScript example, after some code that changes it."""
    prelude = f"const load = (name) => require({str(EXAMPLES / 'javascript')!r} + '/' + name);"
    return ["--", "node", "-e", f"{prelude}\n{code}\nload({script!r});"]


def python(code):
    return ["--", sys.executable, "-S", "-c", code]
