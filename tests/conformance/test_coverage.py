"""Every check meets every circumstance, within a budget of requests."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from rainforest._games import GAMES, SUITE_PLUGINS
from rainforest._records.result import Summary
from rainforest._reports.text import text_report
from rainforest._scenarios.play import coverage_points
from rainforest.conformance import check_engine
from rainforest.conformance._cases import all_cases
from rainforest.conformance._suite import run_suite
from rainforest.conformance._transport import InProcess
from tests.mistakes.engine import Engine

LARGEST_NUMBER = 65_540  # as docs/implementers/formats.md promises
MOST_MADE_UP_REQUESTS = 38_000


@cache
def made_up_run():
    """The summary of a right engine on all but the vectors, and the requests that it was sent."""
    engine, requests, summary = Engine(), [], Summary("test", "case")

    def handle(request):
        requests.append(request)
        return engine(request)

    kinds = ("extremes", "illegal-actions", "restart", "any-order", "views", "crossings")
    cases = [case for case in all_cases(SUITE_PLUGINS) if case.id.split(".")[1] in kinds]
    run_suite(InProcess(handle), cases, summary)
    assert summary.counts == {"pass": len(cases)}
    return summary, requests


def actions_sent():
    return [request["action"] for request in made_up_run()[1] if request["cmd"] == "act"]


@pytest.mark.parametrize("name", GAMES)
def test_no_cell_is_empty(name):
    missed = made_up_run()[0].games[name].points_missed()
    assert missed == {"the state": [], "illegal actions": [], "views": []}


def test_the_requests_are_few_and_their_numbers_small():
    assert len(made_up_run()[1]) < MOST_MADE_UP_REQUESTS
    numbers = [abs(number) for action in actions_sent() for number in action.get("at", ())]
    assert 2**16 < max(numbers) <= LARGEST_NUMBER


def test_the_report_counts_each_check_by_itself():
    summary = Summary("test", "case")
    cases = [
        case for case in all_cases(SUITE_PLUGINS) if case.id.startswith("tropico.illegal-actions.2")
    ]
    results = run_suite(InProcess(Engine()), cases, summary)
    report, total = (
        "\n".join(text_report(results, summary)),
        len(coverage_points(cases[0].plugin)),
    )
    assert f"views at 0 of {total} coverage points" in report
    assert f"illegal actions in 0 of {total}" not in report


def test_other_words_go_only_to_an_engine_that_declares_them():
    engine, decks = Engine(), Counter()

    def undeclared(request):
        if request["cmd"] == "hello":
            return {"protocol": 1, "games": {"tropico": {"views": True}}}
        if setup := request.get("setup"):
            has_own_answers = any("answers" in card["question"] for card in setup["deck"])
            decks[(*setup["animals"], *setup["colors"], *setup["ranges"], has_own_answers)] += 1
        return engine(request)

    report = check_engine(undeclared, run=["tropico.extremes.*", "tropico.views.*"])
    assert report.ok
    assert "does not declare any_deck" in " ".join(str(report).split())
    ours = "butterfly parrot frog snake red blue yellow green 0 1-2 3-4 5+"
    assert list(decks) == [(*ours.split(), False)]


def test_an_honest_engine_may_send_little_to_a_player_who_sits_out():
    engine = Engine()

    def curt(request):
        reply = engine(request)
        if "view" in reply and request["player"] not in engine.game.asked:
            reply["view"] = {"scores": reply["view"]["scores"]}
        return reply

    assert check_engine(curt, run="tropico.views.sitting-out").ok


@pytest.mark.parametrize("keys", [2, 6])
def test_an_honest_engine_may_give_its_keys_in_any_order(keys):
    engine, rng = Engine(), Random(keys)

    def shuffling(request):
        reply = engine(request)
        if "view" in reply:
            reply["view"] = dict.fromkeys(map(str, rng.sample(range(keys), keys)), reply["view"])
        return reply

    assert check_engine(shuffling, run=["tropico.views.*", "*.views.careful"]).ok
