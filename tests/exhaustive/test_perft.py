"""The published counts are the reference's, the rules' arithmetic's, and a second engine's."""

import json
import shutil
import subprocess
from itertools import accumulate
from operator import mul

import pytest

from tests.exhaustive.perft import FILE, entries, perft, position

ENTRIES = entries()
CROSSED = {
    "costa-rica-two-players": "lead.next threats.second",
    "costa-rica-five-players": "lead.next threats.second",
    "costa-rica-two-colors": "lead.next two-colors.forced-choice",
    "costa-rica-last-rounds": "dead-end.taker cut-off.any-group lead.skip end.no-explorers",
    "tropico-two-players": "agree.same-answer check.score check.all-wrong",
    "tropico-three-players": "agree.same-answer check.score check.all-wrong",
    "tropico-play-off": "end.tie end.five-cards",
    "tropico-last-cards": "end.empty-pile end.five-cards",
}


@pytest.mark.parametrize("name", ENTRIES)
def test_the_reference_gives_the_published_counts(name):
    entry = ENTRIES[name]
    counts, met = perft(position(entry), len(entry["counts"]))
    assert counts == entry["counts"]
    assert {f"{entry['game']}.{clause}" for clause in CROSSED[name].split()} <= met


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        # Six groups have one tile each. The leader takes or passes. After a take, the next leader
        # has the five other corners and the three tiles beside the group that moved. After a pass,
        # the next player takes or passes.
        ("costa-rica-two-players", [6, 6 * 2, 6 * ((5 + 3) + 2)]),
        ("costa-rica-five-players", [6, 6 * 2, 6 * ((5 + 3) + 2)]),
        # With two colours there are two ways to take.
        ("costa-rica-two-colors", [6, 6 * 3, 6 * (2 * (5 + 3) + 3)]),
    ],
)
def test_the_first_costa_rica_counts_follow_from_the_rules(name, expected):
    assert ENTRIES[name]["counts"][:3] == expected


@pytest.mark.parametrize("name", ["tropico-two-players", "tropico-three-players"])
def test_the_first_tropico_counts_follow_from_the_rules(name):
    """The question is on the sixth card, and any player who has not answered may be the next."""
    setup = ENTRIES[name]["setup"]
    answers = 2 if setup["deck"][5]["question"]["kind"] == "as_many" else 4
    choices = [owing * answers for owing in range(setup["players"], 0, -1)]
    assert ENTRIES[name]["counts"][: setup["players"]] == list(accumulate(choices, mul))


@pytest.mark.skipif(not shutil.which("node"), reason="the JavaScript engine needs node")
def test_the_javascript_engine_confirms_the_counts():
    command = ["node", FILE.parent / "javascript/perft.js", FILE]
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert found == {name: entry["counts"] for name, entry in ENTRIES.items()}
