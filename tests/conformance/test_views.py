"""The twin-game test passes honest views, and says what is wrong with the others."""

from random import Random

import pytest

from rainforest.conformance import check_engine
from tests.conformance.support import rewriting, text_of
from tests.mistakes.engine import Engine

TROPICO, COSTA_RICA = "tropico.views.random", "costa-rica.views.careful"


def showing_the_pile(when, memory=True):
    """Return a Tropico engine whose views have the whole pile if `when(game, player, last)`.

    `last` is what has last closed a question: "opening", "check" or "agreement".
    """
    engine, last = Engine(), ["opening"]

    def handle(request):
        height = len(engine.game.pile) if request["cmd"] == "act" else 0
        reply, game = engine(request), engine.game
        if request["cmd"] == "hello":
            reply["games"]["tropico"]["memory"] = memory
        elif request["cmd"] == "new":
            last[0] = "opening"
        elif request["cmd"] == "act" and not game.answers:
            last[0] = "agreement" if len(game.pile) > height else "check"
        elif request["cmd"] == "view" and when(game, request["player"], last[0]):
            reply["view"]["pile"] = [*map(game.face, game.pile)]
        return reply

    return handle


@pytest.mark.parametrize(
    "when",
    [
        lambda game, player, last: True,
        lambda game, player, last: last == "opening",
        lambda game, player, last: last == "check",
        lambda game, player, last: last == "agreement",
    ],
    ids=["always", "all through the first question", "all through one after a check", "agreed"],
)
def test_covered_animals_must_be_hidden_if_memory_is_declared(when):
    report = check_engine(showing_the_pile(when), run=TROPICO)
    assert report.cases[0].clauses[0] == "tropico.view.on-show"
    assert "gives away a covered animal" in str(report)


def test_the_pile_may_be_shown_until_a_player_answers():
    engine = showing_the_pile(
        lambda g, player, last: last != "agreement" and player not in g.answers
    )
    text = text_of(engine, TROPICO)
    assert "1 passed" in text
    assert "covered animals" not in text


def test_covered_animals_are_listed_as_not_checked_without_memory():
    text = text_of(showing_the_pile(lambda *_: True, memory=False), TROPICO)
    assert "1 passed" in text
    assert "hide the covered animals, as the engine does not declare memory" in text


@pytest.mark.parametrize("outlives_game", [False, True])
@pytest.mark.parametrize(
    ("case", "clause"), [(TROPICO, "tropico.view.on-show"), (COSTA_RICA, "costa-rica.view.public")]
)
def test_a_view_that_is_one_move_out_of_date_is_called_so(case, clause, outlives_game):
    engine, views = Engine(), {}

    def handle(request):
        if request["cmd"] == "act":
            views.update(
                {seat: engine({"cmd": "view", "player": seat}) for seat in engine.game.seats}
            )
        elif request["cmd"] == "new" and not outlives_game:
            views.clear()
        return views.get(request.get("player")) or engine(request)

    report = check_engine(handle, run=case)
    assert (report.cases[0].status, report.cases[0].clauses) == ("fail", (clause,))
    assert "one move out of date" in str(report)


@pytest.mark.parametrize("case", [TROPICO, COSTA_RICA])
def test_a_constant_view_is_not_called_out_of_date(case):
    text = text_of(rewriting(lambda r, _: r | {"view": {}} if "view" in r else r)(), case)
    assert "does not show" in text
    assert "out of date" not in text


def test_views_that_change_by_themselves_are_an_error_and_not_a_leak():
    clock = iter(range(10**6))
    text = text_of(
        rewriting(lambda r, _: r | {"view": next(clock)} if "view" in r else r)(), TROPICO
    )
    assert text.startswith("ERROR")
    assert "views must be deterministic" in text


def test_an_honest_engine_may_send_little_to_a_player_who_sits_out():
    engine = Engine()

    def curt(request):
        reply = engine(request)
        if "view" in reply and request["player"] not in engine.game.asked:
            reply["view"] = {"scores": reply["view"]["scores"]}
        return reply

    assert check_engine(curt, run="tropico.views.sitting-out").ok


@pytest.mark.parametrize("keys", [2, pytest.param(6, marks=pytest.mark.slow)])
def test_an_honest_engine_may_give_its_keys_in_any_order(keys):
    rng = Random(keys)

    def shuffle(reply, _):
        if "view" in reply:
            reply["view"] = dict.fromkeys(map(str, rng.sample(range(keys), keys)), reply["view"])
        return reply

    assert check_engine(rewriting(shuffle)(), run=[TROPICO, COSTA_RICA]).ok


@pytest.mark.parametrize(
    ("hidden", "verdict"),
    [("question", "May break the rulebook"), ("top", "Differs from our ruling")],
)
def test_only_a_view_without_the_question_goes_beyond_our_ruling(hidden, verdict):
    """The rulebook has everybody answer the question, but does not say what else is on show."""
    engine = Engine()

    def handle(request):
        reply = engine(request)
        return reply | {"view": reply["view"] | {hidden: None}} if "view" in reply else reply

    assert verdict in str(check_engine(handle, run=TROPICO)).splitlines()[0]


@pytest.mark.parametrize(
    ("case", "clause"), [(TROPICO, "tropico.view.on-show"), (COSTA_RICA, "costa-rica.view.public")]
)
def test_an_error_in_place_of_a_view_is_put_down_to_views(case, clause):
    failing = rewriting(lambda reply, _: {"error": "oops"} if "view" in reply else reply)
    report = check_engine(failing(), run=case)
    assert (report.cases[0].status, report.cases[0].clauses) == ("error", (clause,))
    assert "when asked for a view, the engine replied with the error" in str(report)
