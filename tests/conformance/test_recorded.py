"""`rainforest test --record` sends only what the protocol promises."""

import json
from pathlib import Path

import pytest

from rainforest import costa_rica, tropico
from tests.conformance.support import results_on, rewriting
from tests.support.records import costa_rica_record, example, flip, take

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def sent(record, declares=None):
    """Return the result of a record, and the requests after `hello` that the engine was sent."""
    requests = []

    def note(reply, request):
        requests.append(request)
        return reply | {"games": declares} if declares and "games" in reply else reply

    Path("game.json").write_text(json.dumps(record))
    (result,) = results_on(rewriting(note), "--record", "game.json")
    return result, requests[1:]


def dealt(module, **changes):
    record = module.new_game(3, seed=1).to_record()
    record.pop("components", None)
    return record | {"setup": record["setup"] | changes}


def with_own_answers():
    record = dealt(tropico)
    question = {"kind": "color_at", "position": 1, "answers": record["setup"]["colors"][:2]}
    record["setup"]["deck"][20] = {**record["setup"]["deck"][20], "question": question}
    return record


@pytest.mark.parametrize(
    "record",
    [
        json.loads(json.dumps(dealt(tropico)).replace("frog", "toad")),
        dealt(tropico, ranges=["0-1", "2+"]),
        with_own_answers(),
    ],
    ids=["words", "ranges", "own answers"],
)
def test_another_deck_goes_only_to_an_engine_that_declares_any_deck(record):
    result, requests = sent(record, {"tropico": {}})
    assert (result["status"], requests) == ("skip", [])
    assert "does not declare any_deck" in result["message"]
    assert sent(record)[0]["status"] == "pass"


def refused(step):
    return costa_rica_record([step | {"refused": True}], first=0)


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (
            {
                "format": "rainforest/1",
                "game": "costa-rica",
                "setup": {"players": 1},
                "refused": True,
            },
            "a refused setup that is incomplete",
        ),
        (dealt(tropico, deck=dealt(tropico)["setup"]["deck"] * 2) | {"refused": True}, "besides"),
        (costa_rica.new_game(2, seed=1).to_position(), "starts from a position"),
        (dealt(tropico, deck=dealt(tropico)["setup"]["deck"][:6] + [None] * 34), "a partial deal"),
        (refused(flip(0, 70_000, 0)), "not well formed"),
        (refused(flip(0, 4, 0, group=6)), "not well formed"),
        (refused(take(0, color=2)), "not well formed"),
    ],
)
def test_a_record_that_cannot_be_sent_is_skipped_with_the_reason(record, reason):
    result, requests = sent(record)
    assert (result["status"], requests) == ("skip", [])
    assert reason in result["message"]


@pytest.mark.parametrize("seating", [{"players": 6}, {"two_colors": True}])
def test_a_refused_seating_is_sent_with_every_field_filled_in(seating):
    record = dealt(costa_rica, **seating) | {"refused": True}
    whole = dict(record["setup"])
    del record["setup"]["rulings"]
    result, (request,) = sent(record)
    assert (result["status"], request["setup"]) == ("pass", whole)


def test_a_second_answer_is_never_sent():
    record = example("tropico")
    first, second = ({"action": step["action"]} for step in record["steps"][:2])
    record["steps"] = [first, first | {"refused": True}, second]
    result, requests = sent(record)
    assert result["status"] == "pass"
    assert [request["action"] for request in requests[1:]] == [first["action"], second["action"]]
