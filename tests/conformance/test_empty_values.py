"""Every library's way of writing "empty" and "not set" passes, and none of them hides a fault."""

import json
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from rainforest._games import GAMES
from rainforest._vectors import all_vectors
from rainforest.conformance import check_engine, reference_engine
from rainforest_site.pages.schemas import assembled
from tests.mistakes.engine import Engine
from tests.support.libraries import LIBRARIES, go, omitting
from tests.support.records import checked, flip, verdict

VECTORS = {vector.id: vector for vector in all_vectors()}
WHOLE_GAMES = [next(v.id for v in all_vectors() if v.game == g and v.bots) for g in GAMES]
SAMPLE = [*WHOLE_GAMES, "*.example.*", "*-refused", "*.ruling.empty_pile.*"]
OPTIONAL = [
    (game, name)
    for game, plugin in zip(WHOLE_GAMES, GAMES.values(), strict=True)
    for name in plugin.records.fields
    if name not in ("over", "legal", "scores", "winners")
]


def report_on(rewrite, run=SAMPLE):
    server = reference_engine()
    report = check_engine(lambda request: rewrite(server(request)), run=run)
    return report, " ".join(str(report).split())


@cache
def schema(name):
    return Draft202012Validator(assembled(name))


@cache
def record_text(id):
    return json.dumps(VECTORS[id].record({}))


def states_of(id):
    record = json.loads(record_text(id))
    return [record["start"], *(step["expect"] for step in record["steps"])]


def with_state(change):
    return lambda reply: reply | {"state": change(reply["state"])} if "state" in reply else reply


@pytest.mark.parametrize("library", LIBRARIES.values(), ids=LIBRARIES)
def test_an_engine_passes_with_every_field_compared(library):
    shapes = {}

    def rewrite(reply):
        state = reply.get("state", {})
        written = library(reply)
        shapes[*reply, *map(bool, state.values()), len(state.get("legal", ()))] = written
        return written

    report, text = report_on(rewrite, [*SAMPLE, "tropico.views.gaps"])
    assert report.ok, text
    assert "never reported" not in text
    assert "were ignored" not in text
    for reply in shapes.values():
        schema("reply").validate(reply)


@pytest.mark.parametrize("library", LIBRARIES.values(), ids=LIBRARIES)
def test_a_log_passes_with_every_field_compared(library):
    ids = [
        "costa-rica.example.claim",
        "tropico.example.play-off",
        "tropico.setup.1-players-refused",
    ]
    logs = [library(json.loads(record_text(id))) for id in [*ids, *WHOLE_GAMES]]
    summary = checked(*logs)["summary"]
    assert summary["pass"] == len(logs)
    assert [game["fields_not_compared"] for game in summary["games"].values()] == [[], []]
    for log in logs[: len(ids)]:
        schema("record").validate(log)


def test_a_partial_deal_may_spell_out_what_it_does_not_know():
    rica = VECTORS["costa-rica.example.claim"].script({}) | {"start": {"leader": 0}, "steps": None}
    rica["setup"]["tiles"][0] |= {"animals": None, "threat": False}
    rica["setup"]["rulings"] = {"dead_end": None, "score_cap": ""}
    tropico = VECTORS["tropico.example.check"].script({})
    tropico["setup"]["deck"][39] = {"animal": "", "color": "", "question": {"kind": "", "of": ""}}
    for log in (rica, tropico):
        assert verdict(log)["status"] == "pass"
        schema("record").validate(log)


def test_an_engine_may_leave_out_whatever_is_really_empty():
    report, text = report_on(omitting("legal", "winners", *(name for _, name in OPTIONAL)))
    assert report.ok, text
    assert "never reported" not in text


@pytest.mark.parametrize(("which", "how"), [(0, "null"), (0, "left out"), (1, "left out")])
@pytest.mark.parametrize(("game", "name"), [*OPTIONAL, (WHOLE_GAMES[0], "scores")])
def test_a_field_that_an_engine_wrongly_leaves_empty_fails_at_its_step(game, name, which, how):
    states = states_of(game)
    at = [at for at, state in enumerate(states) if state[name]][which]
    states[at][name] = None
    if how == "left out":
        del states[at][name]
    replies = iter(states)
    report, text = report_on(with_state(lambda _: next(replies, {})), game)
    assert (report.failed, report.cases[0].step) == ((game,), at - 1 if at else None)
    assert f'Null or nothing for "{name}"' in text
    assert "in every state in which it is not empty, or in no state at all" in text


@pytest.mark.parametrize("empty", [[], {}])
@pytest.mark.parametrize(
    ("game", "name"),
    [(game, name) for game, name in OPTIONAL if name not in ("leader", "discarded")],
)
def test_a_list_that_is_always_empty_is_not_blamed_on_a_rule(game, name, empty):
    report, text = report_on(with_state(lambda state: state | {name: empty}), game)
    assert (report.cases[0].status, report.cases[0].clauses) == ("error", ())
    assert f'sent "{name}" empty' in text
    assert "leave it out if the engine does not track it" in text


@pytest.mark.parametrize("name", ["ok", "over", "player", "group", "color"])
def test_a_zero_that_is_left_out_is_an_error_that_names_the_cause(name):
    _, text = report_on(omitting(name))
    assert f'field "{name}" is missing; if your JSON library leaves out 0' in text


@pytest.mark.parametrize(("game", "name"), OPTIONAL)
def test_a_field_that_is_always_null_is_not_reported(game, name):
    report, text = report_on(with_state(lambda state: state | {name: None}), game)
    assert report.ok
    assert f"fields never reported: {name}" in text


@pytest.mark.parametrize("which", [0, 1])
@pytest.mark.parametrize(("game", "name"), [*OPTIONAL, (WHOLE_GAMES[0], "scores")])
def test_one_null_in_a_log_where_the_rules_have_entries_fails_at_its_step(game, name, which):
    log = json.loads(record_text(game))
    states = [log["start"], *(step["expect"] for step in log["steps"])]
    at = [at for at, state in enumerate(states) if state[name] not in ([], None, 0)][which]
    states[at][name] = None
    log = go(log)
    result = verdict(log)
    assert (result["status"], result["step"]) == ("fail", at - 1 if at else None)
    assert f'Null for "{name}"' in result["message"]


@pytest.mark.parametrize("name", ["legal", "winners"])
@pytest.mark.parametrize("game", WHOLE_GAMES)
def test_a_required_list_that_is_always_null_fails(game, name):
    _, text = report_on(with_state(lambda state: state | {name: None}), game)
    assert "0 passed, 1 failed" in text


@pytest.mark.parametrize("game", WHOLE_GAMES)
def test_final_scores_with_null_for_the_winners_fail_in_a_log(game):
    log = VECTORS[game].script({})
    log["steps"][-1]["expect"] = VECTORS[game].record({})["steps"][-1]["expect"] | {"winners": None}
    assert verdict(log)["status"] == "fail"


def test_final_scores_that_come_too_early_are_not_taken_for_running_scores():
    engine = Engine("tropico.right-agreement-pays", required_only=True)
    assert "Null or nothing" not in str(check_engine(engine, run="tropico.agree*"))


def test_scores_may_be_null_until_the_end():
    assert report_on(with_state(lambda s: s if s["over"] else s | {"scores": None}))[0].ok


def test_a_field_that_is_null_throughout_some_games_fails_them():
    lapse = with_state(lambda s: s | {"pile": None} if len(s["scores"]) == 2 else s)
    report, _ = report_on(lapse, "tropico.bots.*")
    two_players = [v.id for v in all_vectors() if v.bots and v.players == 2]
    assert report.failed == tuple(id for id in two_players if id.startswith("tropico"))


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"error": "oh no"}, "oh no"),
        ({"Error": "oh no"}, "oh no"),
        ({"view": [1]}, 'unknown field "view"'),
        ({"eror": None}, 'unknown field "eror"'),
    ],
)
def test_a_spare_field_has_to_be_ours_and_blank(extra, message):
    assert message in report_on(lambda r: r | extra if "ok" in r else r, WHOLE_GAMES)[1]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("leader", lambda leader: leader or 0),
        ("leader", lambda leader: -1 if leader is None else leader),
        ("discarded", lambda _: 0),
    ],
)
def test_a_number_that_cannot_say_not_set_fails_with_that_cause(name, change):
    unset = with_state(lambda state: state | {name: change(state[name])})
    report, text = report_on(unset, WHOLE_GAMES[0])
    assert not report.ok
    assert f'for "{name}" is only a number that was not set' in text


def test_a_hello_may_have_null_for_all_that_it_does_not_declare():
    games = {"costa-rica": None, "tropico": {"views": None, "rulings": {"as_many": None}}}
    hello = {"Protocol": 1, "Name": None, "Games": games, "Error": None}
    report, text = report_on(lambda reply: hello if "games" in reply else reply, WHOLE_GAMES)
    assert report.ok
    assert "the engine does not have this game" in text
    games["tropico"] = None
    assert "and not by null" in report_on(lambda _: hello, WHOLE_GAMES)[1]


def test_the_footer_asks_only_for_fields_that_are_not_given():
    def change(state):
        kept = {name: state[name] for name in ("over", "legal", "pile")}
        return kept | {"pile": [*state["pile"], 0], "answered": state["answered"] or None}

    assert "also reports draw." in report_on(with_state(change), "tropico.example.*")[1]


@pytest.mark.parametrize("cell", [17, "a3"])
def test_a_log_with_ids_for_cells_is_told_of_terms(cell):
    step = flip(0, 4, 0)
    step["action"]["at"] = cell
    log = VECTORS["costa-rica.example.claim"].script({}) | {"steps": [step]}
    assert "--terms" in verdict(log)["message"]
