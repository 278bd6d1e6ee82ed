"""Verdicts on records that are well formed."""

import pytest

from tests.support.records import (
    CELLS,
    checked,
    costa_rica_record,
    example,
    flip,
    independent,
    passes,
    take,
    verdict,
)

# Group 0 walks round its neighbour's corner, and ends on it with no way out.
TO_DEAD_END = [(4, 0), (4, -1), (4, -2), (4, -3), (3, -3), (3, -4), (4, -4)]


def dead_end(**options):
    steps = [step for cell in TO_DEAD_END for step in (flip(0, *cell), *passes(0, 1))]
    return costa_rica_record(steps, **options)


@pytest.mark.parametrize("name", ["conforming", "loose"])
def test_another_engines_games_pass(name):
    records = independent(name)
    assert [result["status"] for result in checked(*records)["results"]] == ["pass"] * len(records)


@pytest.mark.parametrize("record", independent("tampered"), ids=lambda record: record["x_fault"])
def test_a_tampered_game_fails_at_its_step(record):
    result = verdict(record)
    assert (result["status"], result["step"]) == ("fail", record["x_fault_step"])
    assert result["clauses"][0].startswith(record["game"])


def test_a_failure_gives_the_rule_and_only_what_differs():
    result = verdict(example("wrong"))
    assert (result["clauses"][0], result["breaks"]) == ("costa-rica.threats.discard", "rulebook")
    assert "both threat tiles" in result["rule"]
    assert result["differences"][1] == {"subject": "discarded", "expected": "2", "found": "0"}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("over", True),
        ("legal", []),
        ("scores", [1, 1]),
        ("scores", [1, 0, 0]),
        ("winners", [0]),
        ("leader", 0),
        ("leader", None),
        ("face_down", [[0, 0]]),
        ("revealed", [[4, 0]]),
        ("groups", []),
        ("animals", [{"monkey": 1}, {"monkey": 1}]),
        ("discarded", 1),
    ],
)
def test_every_field_is_compared(field, value):
    result = verdict(costa_rica_record([flip(0, 4, 0), take(0) | {"expect": {field: value}}]))
    assert (result["status"], result["step"]) == ("fail", 1)
    assert [difference["subject"] for difference in result["differences"]] == [field]


def test_order_matters_only_where_the_format_says_so():
    steps = [flip(0, 4, 0), *passes(0, 1), flip(0, 3, 0)]
    legal = [take(0)["action"], passes(0)[0]["action"]]

    def status(expect):
        return verdict(costa_rica_record([*steps[:-1], steps[-1] | {"expect": expect}]))["status"]

    assert (
        status({"legal": legal[::-1], "revealed": [[4, 0], [3, 0]], "animals": [[], {}]}) == "pass"
    )
    assert status({"revealed": [[3, 0], [4, 0]]}) == "fail"
    assert status({"legal": legal * 2}) == "fail"


def test_refusals_are_held_to_the_rules_both_ways():
    refused = {"refused": True}
    assert verdict(costa_rica_record([flip(1, 4, 0) | refused, flip(0, 4, 0)]))["status"] == "pass"
    wrongly = verdict(costa_rica_record([flip(0, 4, 0) | refused]))
    assert (wrongly["step"], wrongly["clauses"][0]) == (0, "costa-rica.explore.first-tile")

    record = costa_rica_record([])
    assert verdict(record | refused)["status"] == "fail"
    record["setup"]["players"] = 6
    assert verdict(record | refused)["status"] == "pass"
    assert (verdict(record)["step"], verdict(record)["clauses"]) == (
        None,
        ["costa-rica.setup.players"],
    )


def test_legal_entries_of_a_player_who_has_answered_are_ignored():
    record = example("tropico")
    record["setup"]["deck"][5]["question"] = {"kind": "as_many", "of": "red", "as": "blue"}
    legal = [{"player": p, "type": "answer", "answer": a} for p in range(3) for a in ("yes", "no")]
    assert (
        verdict(record | {"steps": [{"action": legal[0], "expect": {"legal": legal}}]})["status"]
        == "pass"
    )
    short = {"action": legal[0], "expect": {"legal": legal[:-1]}}
    assert verdict(record | {"steps": [short]})["status"] == "fail"


def test_another_reading_is_told_apart_from_a_broken_rule():
    record = dead_end()
    record["steps"][-1]["expect"] = {"scores": [0, 28]}
    result = verdict(record)
    assert (result["breaks"], result["clauses"][0]) == ("ruling", "costa-rica.dead-end.taker")
    assert "dead_end=last_offered_takes, but declares another" in result["hints"][0]

    flags = ("--ruling", "dead_end=last_offered_takes")
    assert verdict(record, *flags)["status"] == "fail", "what a record declares comes first"
    del record["setup"]["rulings"]
    assert " ".join(flags) in verdict(record)["hints"][0]
    assert verdict(record, *flags)["status"] == "pass"


def test_a_run_says_which_readings_fit_and_what_it_never_reached():
    record = dead_end()
    record["steps"][-1]["expect"] = {"scores": [28, 0]}
    game = checked(record, example("wrong"))["summary"]["games"]["costa-rica"]
    assert game["readings_that_fit"] == {
        "dead_end": ["leader_takes"],
        "score_cap": ["seven", "none"],
        "two_color_tiebreak": ["pooled", "best_color"],
    }
    assert game["rare_cases_reached"]["a stolen corner"] == 1
    assert "a shared win" in game["rare_cases_not_reached"]
    assert "costa-rica.winner.points" in game["clauses_not_reached"]
    assert "leader" in game["fields_not_compared"]
    assert game["not_checked"]["no end to the game"] == 1


def test_logs_that_disagree_fit_no_reading():
    first, second = dead_end(), dead_end(rulings={"dead_end": "discard"})
    first["steps"][-1]["expect"], second["steps"][-1]["expect"] = {"discarded": 0}, {"discarded": 7}
    summary = checked(first, second)["summary"]
    assert summary["pass"] == 2
    assert summary["games"]["costa-rica"]["readings_that_fit"]["dead_end"] == []


@pytest.mark.parametrize(
    ("cells", "expected", "found"),
    [
        (CELLS[1:], "[-4, 0] is listed", "[-4, 0] is missing"),
        ([*CELLS, (-4, 0)], "61 entries and no more", "[-4, 0] (repeated) is extra"),
        (
            [*CELLS[2:], (9, 9)],
            "[-4, 0]; [-4, 1] are listed",
            "[-4, 0]; [-4, 1] are missing, and [9, 9] is extra",
        ),
    ],
)
def test_a_wrong_list_says_what_is_missing_and_what_is_extra(cells, expected, found):
    result = verdict(costa_rica_record([]) | {"start": {"face_down": cells}})
    assert result["differences"] == [{"subject": "face_down", "expected": expected, "found": found}]


def test_a_state_that_no_ruling_could_explain_is_not_called_a_difference_from_our_ruling():
    """That an answer is final is our ruling, but no ruling lets a refusal take an answer away."""
    record = example("tropico")
    first = {"action": record["steps"][0]["action"]}
    record["steps"] = [first, first | {"refused": True, "expect": {"answered": []}}]
    result = verdict(record)
    assert (result["clauses"][0], result["breaks"]) == ("tropico.answer.once", "rulebook")
