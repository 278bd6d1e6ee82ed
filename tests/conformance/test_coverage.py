"""The whole suite makes every check at every coverage point, within a budget of requests."""

from pathlib import Path

import pytest

from rainforest._games import GAMES
from rainforest.conformance._cases import all_cases
from tests.conformance.support import rewriting, run_on, text_of
from tests.mistakes.engine import Engine

LARGEST_NUMBER = 65_540  # as docs/implementers/protocol.md promises
MOST_REQUESTS = 55_000


@pytest.mark.slow
@pytest.mark.usefixtures("in_scratch_folder")
def test_the_whole_suite():
    requests = []
    engine = rewriting(lambda reply, request: requests.append(request) or reply)
    summary = run_on(engine, "test", "--report", "json", "--wire-log", "log").report["summary"]
    assert summary["pass"] == len(all_cases())
    for name in GAMES:
        missed = summary["games"][name]["circumstances_not_checked"]
        assert missed == {"the state": [], "illegal actions": [], "views": []}
    assert len(requests) < MOST_REQUESTS
    cells = [request.get("action", {}).get("at", ()) for request in requests]
    assert 2**16 < max(abs(number) for cell in cells for number in cell) <= LARGEST_NUMBER

    lines = [line for line in Path("log").read_text().splitlines() if line[0] in "#>"]
    *finished, _ = [line[2:] for line in lines[: len(requests) // 8] if line[0] == "#"]
    kinds = {case.id: case.kind for case in all_cases()}
    assert {kinds[id] for id in finished} == set(kinds.values())


def test_the_report_counts_each_check_by_itself():
    text = text_of(Engine(), "tropico.illegal-actions.3-players")
    assert "views at 0 of" in text
    assert "illegal actions at 0 of" not in text


def test_other_words_go_only_to_an_engine_that_declares_them():
    decks = set()

    def undeclared(reply, request):
        if setup := request.get("setup"):
            has_own_answers = any("answers" in card["question"] for card in setup["deck"])
            decks.add((*setup["animals"], *setup["colors"], *setup["ranges"], has_own_answers))
        return reply | {"games": {"tropico": {"views": True}}} if "games" in reply else reply

    cases = ["tropico.extremes.other-*", "*.gaps", "*.own-answers", "tropico.views.random"]
    text = text_of(rewriting(undeclared)(), *cases)
    assert "does not declare any_deck" in text
    ours = "butterfly parrot frog snake red blue yellow green 0 1-2 3-4 5+"
    assert decks == {(*ours.split(), False)}
