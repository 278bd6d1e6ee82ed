"""The manual's adapter around a server passes a right server, and catches a bug of each kind."""

import pytest

from tests.conformance.support import needs_node, node
from tests.support.records import rainforest

pytestmark = [needs_node, pytest.mark.usefixtures("in_scratch_folder")]

PRELUDE = 'const { prototype: server } = load("server.js").Server, { save, message } = server;'
BUGS = {
    "tables share the sealed answers": (
        """const loadGame = server.load; let sealed;
        server.save = function (t, n, game) { sealed = game.sealed; save.call(this, t, n, game); };
        server.load = function (t) {
          const found = loadGame.call(this, t);
          found.game.sealed = new Map(sealed);
          return found;
        };""",
        "The state is wrong at the start",
    ),
    "the scores are not saved": (
        """server.save = function (t, n, game) {
          save.call(this, t, n, { ...game, scores: game.scores.map(() => 0) });
        };""",
        "The state is wrong after",
    ),
    "the message has the draw pile beside the view": (
        """server.message = function (t, player) {
          const { draw } = this.load(t).game;
          return JSON.stringify({ ...JSON.parse(message.call(this, t, player)), debug: draw });
        };""",
        "gives away a hidden side of a card",
    ),
}


def run(code, *flags):
    return rainforest("test", *flags, *node(PRELUDE + code, "server-adapter.js"))


def test_a_right_server_passes():
    cases = ["--run", "*.example.*", "--run", "*.views.random"]
    assert run("", *cases).status == 0


@pytest.mark.parametrize(("code", "message"), BUGS.values(), ids=BUGS)
def test_a_bug_in_the_server_is_caught(code, message):
    found = run(code, "--run", "tropico.views.random", "--shrink-time", 0)
    assert (found.status, message in found.text) == (1, True)
