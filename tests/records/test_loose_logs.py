"""Logs as engines keep them: names, gaps and quirks."""

import pytest

from rainforest import BadInput, costa_rica, tropico
from tests.records.test_judging import TO_DEAD_END
from tests.support.records import (
    costa_rica_record,
    example,
    flip,
    independent,
    passes,
    take,
    verdict,
)

OMITTED, LOGGED = ("--quirk", "passes_omitted"), ("--quirk", "forced_takes_logged")
MONKEY = {"terrain": "forest", "animals": ["monkey"], "threat": False}


def without(step, field):
    return step | {"action": {k: v for k, v in step["action"].items() if k != field}}


def test_without_its_quirk_a_log_fails_and_gets_the_hint():
    records = [r for r in independent("loose") if "passes" in verdict(r).get("inferred", {})]
    assert len(records) > 3
    for record in records:
        record["quirks"].remove("passes_omitted")
        result = verdict(record)
        assert (result["status"], "--quirk passes_omitted" in result["hints"][0]) == ("fail", True)


def test_the_fewest_passes_are_inferred_and_counted():
    steps = [flip(0, 4, 0), flip(0, 3, 0), take(2) | {"expect": {"scores": [0, 0, 3]}}]
    assert verdict(costa_rica_record(steps, players=3), *OMITTED)["inferred"] == {"passes": 5}


def test_omitted_passes_excuse_nothing_else():
    result = verdict(costa_rica_record([flip(0, 4, 0), flip(0, 0, 0)]), *OMITTED)
    assert (result["step"], result["clauses"]) == (1, ["costa-rica.explore.next-tile"])


def test_nothing_is_inferred_for_a_refused_step():
    record = costa_rica_record([flip(0, 4, 0), take(1) | {"refused": True}, take(0)])
    assert verdict(record, *OMITTED) == {
        "id": "(standard input)#1",
        "status": "pass",
        "title": "line 1",
    }


@pytest.mark.parametrize(
    ("echoes", "flags", "step"),
    [
        ([take(0)], LOGGED, None),
        ([], LOGGED, None),
        ([take(0)], (), 4),
        ([take(1)], LOGGED, 4),
        ([take(0)] * 2, LOGGED, 5),
    ],
)
def test_a_forced_take_may_be_logged_once_by_its_taker(echoes, flags, step):
    steps = [flip(0, 4, 0), *passes(0, 1), flip(0, 3, 0), *echoes, flip(1, 4, -4, group=1)]
    result = verdict(costa_rica_record(steps, threats=[(4, 0), (3, 0)]), *flags)
    assert (result["status"], result.get("step")) == ("pass" if step is None else "fail", step)


def test_a_take_by_choice_may_not_be_logged_twice():
    assert verdict(costa_rica_record([flip(0, 4, 0), take(0), take(0)]), *LOGGED)["step"] == 2


def test_both_quirks_at_a_dead_end():
    steps = [
        *(flip(0, *cell) for cell in TO_DEAD_END),
        *passes(0),
        take(0) | {"expect": {"scores": [28, 0]}},
    ]
    assert verdict(costa_rica_record(steps), *OMITTED, *LOGGED)["inferred"] == {
        "passes": 13,
        "forced takes": 1,
    }


def test_an_omitted_colour_with_two_meanings_is_not_guessed():
    result = verdict(costa_rica_record([flip(0, 4, 0), without(take(0), "color")], two_colors=True))
    assert result["status"] == "error"
    assert (
        "steps[1].action: this has two meanings: it could be colour 0 or colour 2"
        in result["message"]
    )


def test_an_omitted_group_with_two_meanings_is_not_guessed():
    steps = [flip(0, 4, 0), *passes(0, 1), flip(0, 4, -1), *passes(0, 1), flip(0, 4, -2)]
    steps += [*passes(0), take(1), flip(1, 4, -4, group=1), take(1)]
    assert verdict(costa_rica_record([without(s, "group") for s in steps]))["status"] == "pass"
    result = verdict(costa_rica_record([*steps, without(flip(0, 4, -3), "group")]))
    assert "it could be group 0 or group 1" in result["message"]


@pytest.mark.parametrize(
    ("players", "message"),
    [(["Ana", "Ana"], 'two players are called "Ana"'), (["Anna", "Bo"], 'did you mean "Anna"')],
)
def test_a_name_has_to_mean_one_player(players, message):
    record = costa_rica_record([flip("Ana", 4, 0)])
    record["setup"]["players"] = players
    assert message in verdict(record)["message"]


@pytest.mark.parametrize(
    ("listed", "tile", "status", "text"),
    [
        ([], MONKEY, "pass", ""),
        ([{"at": [4, 0], "terrain": "forest"}], MONKEY, "pass", ""),
        ([], None, "error", "does not say what it shows"),
        ([], MONKEY | {"animals": ["frog"]}, "fail", "forest tile can show only"),
        ([], MONKEY | {"animals": []}, "fail", "one or two animals"),
        ([{"at": [4, 0], "terrain": "wetland"}], MONKEY, "fail", "the setup has wetland there"),
        (
            [{"at": [4, 0], **MONKEY}],
            MONKEY | {"threat": True},
            "fail",
            "the setup has monkey there",
        ),
    ],
)
def test_tiles_that_are_known_only_when_flipped(listed, tile, status, text):
    record = costa_rica_record([flip(0, 4, 0) | ({"tile": tile} if tile else {}), take(0)])
    record["setup"]["tiles"] = listed
    result = verdict(record)
    assert result["status"] == status
    assert text in result.get("message", "")


def test_a_partly_known_game_opens_saves_and_stops_at_what_it_lacks():
    record = costa_rica_record([flip(0, 4, 0) | {"tile": MONKEY}, take(0)])
    del record["setup"]["tiles"]
    game = costa_rica.from_record(record)
    assert game.scores == (1, 0)
    assert costa_rica.from_record(game.to_record()) == game
    with pytest.raises(BadInput, match="does not say what it shows"):
        game.apply(game.legal_actions()[0])


def short_tropico(*answers):
    """Five red parrots, and the question how many are red. Nothing else has come to light."""
    record = example("tropico")
    question = {"question": {"kind": "count", "of": "red"}}
    record["setup"]["deck"] = (
        [{"animal": "parrot", "color": "red"}] * 5 + [question] + [{}, None] * 17
    )
    steps = [{"action": {"player": p, "type": "answer", "answer": a}} for p, a in answers]
    return record | {"steps": steps}


def test_cards_that_never_came_to_light_may_be_left_out():
    record = short_tropico((0, "5+"), (1, "0"), (2, "5+"))
    game = tropico.from_record(record)
    assert game.scores == (1, 0, 1)
    assert tropico.from_record(game.to_record()) == game

    record["setup"]["deck"][2] = {"animal": "parrot"}
    assert "steps[2]: the animal of deck[2] is shown in this check" in verdict(record)["message"]
    record = short_tropico((0, "5+"), (1, "0"), (2, "5+"), (0, "0"))
    assert "steps[3]: the question of deck[7] is asked here" in verdict(record)["message"]


def test_a_changed_answer_counts_only_with_its_quirk():
    record = short_tropico((0, "0"), (1, "0"), (0, "5+"), (2, "0"))
    record["steps"][-1]["expect"] = {"scores": [1, 0, 0]}
    assert verdict(record, "--quirk", "answers_changed")["inferred"] == {"changed answers": 1}
    result = verdict(record)
    assert (result["step"], result["breaks"]) == (2, "ruling")
    assert "--quirk answers_changed" in result["hints"][0]
    changed_badly = short_tropico((0, "0"), (0, "red"))
    assert verdict(changed_badly, "--quirk", "answers_changed")["clauses"] == [
        "tropico.question.answers"
    ]


def test_a_name_is_known_however_its_spaces_and_accents_are_typed():
    record = costa_rica_record([flip(" Zoe\u0308\u00a0B", 4, 0)])
    record["setup"]["players"] = ["Zoë B", "Bo"]
    assert verdict(record)["status"] == "pass"
