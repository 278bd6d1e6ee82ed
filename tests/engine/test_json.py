"""The spelling of views and events, which servers send on and so rely on."""

import pytest

from rainforest import BadInput, Event, costa_rica, tropico
from rainforest._vectors import all_vectors
from rainforest_spec.costa_rica import events as costa_rica_events
from rainforest_spec.tropico import events as tropico_events
from tests.spec_details.games import after
from tests.support.records import ROOT

FROG = {"terrain": "wetland", "animals": ["frog"], "threat": False}
THREAT = {"terrain": "highland", "animals": ["toucan"], "threat": True}


def facts(module, events):
    told = [module.to_json(event) for event in events]
    common = ("clause", "clauses", "sentence")
    return [{key: value for key, value in each.items() if key not in common} for each in told]


def test_a_round_of_costa_rica():
    game = after("costa-rica", "0 flips 4,0 toucan! > 3,0 frog > 2,0 toucan!")
    told = facts(costa_rica, game.history)
    assert told[:4] + told[-5:] == [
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
    ("module", "spec", "name"),
    [(costa_rica, costa_rica_events, "costa-rica"), (tropico, tropico_events, "tropico")],
)
def test_every_kind_of_event_has_a_type_and_facts_that_the_docs_list(module, spec, name):
    seen = {
        type(event): event
        for vector in all_vectors()
        if vector.id.startswith(name)
        for game in vector.played({}).games[-1:]
        for event in game.history
    }
    kinds = {kind for kind in vars(spec).values() if isinstance(kind, type)} - {Event}
    assert seen.keys() == {kind for kind in kinds if issubclass(kind, Event)}
    page = (ROOT / "docs/programmers/server.md").read_text("utf-8")
    told = facts(module, seen.values())
    assert len({each["type"] for each in told}) == len(told)
    for each in told:
        kind = each.pop("type")
        assert f"| `{kind}` | {', '.join(f'`{fact}`' for fact in each) or 'none'} |" in page


@pytest.mark.parametrize(
    ("module", "value", "cause"),
    [
        (costa_rica, {"type": "take", "player": 0}, '"color" is missing'),
        (costa_rica, {"type": "pass", "player": True}, "player: expected"),
        (costa_rica, {"type": "answer", "player": 0}, "unknown type of action"),
        (tropico, {"type": "answer", "player": 0, "answer": 3}, "answer: expected a string"),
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
