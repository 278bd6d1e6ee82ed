"""The JSON of views, events and actions, which servers send and so rely on."""

from typing import get_args

import pytest

from rainforest import BadInput, costa_rica, tropico
from tests.engine.games import both_games, one_event_of_each_class
from tests.spec_details.games import after
from tests.support.records import ROOT

FROG = {"terrain": "wetland", "animals": ["frog"], "threat": False}
THREAT = {"terrain": "highland", "animals": ["toucan"], "threat": True}


def facts(module, events):
    written = [module.to_json(event) for event in events]
    common = ("clause", "clauses", "sentence")
    return [{key: value for key, value in each.items() if key not in common} for each in written]


def test_a_round_of_costa_rica():
    game = after("costa-rica", "0 flips 4,0 toucan! > 3,0 frog > 2,0 toucan!")
    written = facts(costa_rica, game.history)
    assert written[:4] + written[-5:] == [
        {"type": "started", "players": 2, "leader": 0, "two_colors": False},
        {"type": "flipped", "player": 0, "group": 0, "at": [4, 0], "tile": THREAT},
        {"type": "offered", "waiting": [0, 1]},
        {"type": "passed", "player": 0},
        {"type": "flipped", "player": 0, "group": 0, "at": [2, 0], "tile": THREAT},
        {"type": "second_threat", "player": 0},
        {"type": "taken", "player": 0, "color": 0, "tiles": [FROG], "discarded": [THREAT] * 2},
        {"type": "group_moved", "group": 0, "at": [2, 0], "explorers": [1]},
        {"type": "lead_passed", "leader": 1},
    ]
    view = costa_rica.to_json(game.view(1))
    assert (view["piles"], view["discarded"]) == ([[FROG], []], [THREAT] * 2)
    assert (view["animals"][0]["frog"], view["scores"]) == (1, [1, 0])
    assert view["face_down"][0].keys() == {"at", "terrain"}


def test_a_question_of_tropico():
    game = tropico.new_game(
        2, deal=[tropico.Card("frog", "red", tropico.Question("count", "red"))] * 40
    )
    game = game.apply(tropico.Answer(1, "5+")).apply(tropico.Answer(0, "0"))
    pile, question = [{"animal": "frog", "color": "red"}] * 5, {"kind": "count", "of": "red"}
    assert facts(tropico, game.history) == [
        {"type": "opened", "animals": pile},
        {"type": "asked", "question": question},
        {"type": "answered", "player": 1},
        {"type": "answered", "player": 0},
        {"type": "revealed", "answers": ["0", "5+"]},
        {"type": "checked", "question": question, "animals": pile, "right": "5+"},
        {"type": "cards_won", "scorers": [1]},
        {"type": "asked", "question": question},
    ]


@pytest.mark.parametrize(
    ("module", "value", "cause"),
    [
        (costa_rica, {"type": "take", "player": 0}, '"color" is missing'),
        (costa_rica, {"type": "pass", "player": True}, "player: expected"),
        (costa_rica, {"type": "answer", "player": 0}, "unknown type of action"),
        (tropico, {"type": "answer", "player": 0, "answer": 3}, "answer: expected a string"),
        (
            tropico,
            {"type": "answer", "player": 0, "answer": "0", "question_number": "1"},
            "question_number: expected a whole",
        ),
        (tropico, "[]", "expected an object"),
    ],
)
def test_a_malformed_action_is_bad_input(module, value, cause):
    with pytest.raises(BadInput, match=cause):
        module.action_from_json(value)


def test_neither_game_writes_the_values_of_the_other():
    for module, other in [(costa_rica, tropico), (tropico, costa_rica)]:
        game = other.new_game(2)
        for value in (game, game.view(0), game.events[0], game.legal_actions()[0]):
            with pytest.raises(TypeError, match="expected an action, a view or an event"):
                module.to_json(value)


@both_games
def test_every_class_of_event_is_public_and_in_the_docs_with_its_type_and_facts(module):
    events = one_event_of_each_class(module)
    assert {type(event) for event in events} == set(get_args(module.AnyEvent))
    page = (ROOT / "docs/programmers/server.md").read_text("utf-8")
    for event, written in zip(events, facts(module, events), strict=True):
        name, kind = type(event).__name__, written.pop("type")
        assert name in module.__all__
        fields = ", ".join(f"`{fact}`" for fact in written) or "none"
        assert f"| `{kind}` | `{name}` | {fields} |" in page


def test_an_answer_keeps_its_question_number():
    data = {"player": 0, "type": "answer", "answer": "0", "question_number": 3}
    assert tropico.action_from_json(data) == tropico.Answer(0, "0", 3)
    assert tropico.to_json(tropico.Answer(0, "0", 3)) == data
    assert tropico.action_from_json(data | {"question_number": None}) == tropico.Answer(0, "0")


@both_games
def test_a_view_may_have_fields_of_a_later_release(module):
    view = module.new_game(2).view(1)
    assert module.view_from_json(module.to_json(view) | {"clock": 30}) == view
