"""`rainforest deals`. Its two error rates take longer to measure: see `make shuffles`."""

import json
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest

from rainforest import costa_rica, tropico
from rainforest._checking import shuffle
from tests.records import shuffles
from tests.records.shuffles import BOARD, BOXES, CARDS, FAULTY, PILE, TILES, fair
from tests.support.records import CELLS, EXAMPLES, rainforest

GAMES = {"costa-rica": costa_rica, "tropico": tropico}
both = pytest.mark.parametrize("game", GAMES)


@cache
def box(game):
    """The items of the stand-in box as JSON, and the rest of a setup."""
    if game == "tropico":
        setup = tropico.new_game(2, seed=0).to_record()["setup"]
        return setup.pop("deck"), setup
    rows = [row.split(",") for row in rainforest("components", "export", game).out.splitlines()[2:]]
    tiles = [
        {"terrain": terrain, "animals": animals.split("+"), "threat": threat == "yes"}
        for terrain, animals, threat, count in rows
        for _ in range(int(count))
    ]
    return tiles, {"players": 2}


def records(game, deals, shuffled=fair):
    items, setup = box(game)
    for order in shuffled(np.random.default_rng(0), deals, len(items)):
        dealt = [dict(items[at]) for at in order]
        tiles = [tile | {"at": cell} for tile, cell in zip(dealt, CELLS, strict=False)]
        layout = {"deck": dealt} if game == "tropico" else {"tiles": tiles}
        yield {"format": "rainforest/1", "game": game, "setup": setup | layout}


def deals(some, *flags):
    return rainforest("deals", *flags, input="".join(json.dumps(each) + "\n" for each in some))


def failures(some, *flags):
    """The message of each failure, by the last part of its id."""
    run = deals(some, "--report", "json", *flags)
    found = {r["id"].split("/")[-1]: r for r in run.report["results"] if r["status"] != "pass"}
    assert run.status == (1 if found else 0)
    assert all(result["clauses"] for result in found.values())
    return {id: result["message"] for id, result in found.items()}


@both
@pytest.mark.parametrize("size", [1, 2, 50])
def test_a_fair_shuffle_passes_and_the_report_says_what_the_sample_cannot_show(game, size):
    run = deals(records(game, size))
    assert run.status == 0
    assert "The sample is too small to show" in run.text
    assert "never reaches one place" in run.text


@both
def test_a_random_comparator_is_explained(game):
    run = deals(records(game, 200, shuffles.random_comparator))
    assert run.status == 1
    assert "where a fair shuffle gives about" in run.text
    assert "a sort with a random comparator" in run.text


@both
def test_one_repeated_deal_names_both_records_and_sets_off_nothing_else(game):
    some = list(records(game, 20))
    (test, message), *others = failures([*some, *[some[6]] * 30]).items()
    assert (test, others) == ("repeats", [])
    assert "(standard input)#21 has the same deal as (standard input)#7" in message


def test_a_card_from_another_box_names_its_record():
    some = list(records("tropico", 20))
    some[0]["setup"]["deck"][3]["question"] = {"kind": "as_many", "of": "red", "as": "frog"}
    assert "such as (standard input)#1," in failures(some)["contents"]


def test_tiles_that_are_drawn_with_replacement_fit_no_box():
    assert list(failures(records("costa-rica", 20, shuffles.with_replacement))) == ["contents"]


def test_a_tile_that_never_leaves_the_box_is_named_if_the_box_is_listed(tmp_path):
    some = list(records("costa-rica", 150, FAULTY["Fisher-Yates that skips the last item"]))
    assert "could come from a box of 71 tiles" in failures(some)["box"]
    rainforest("components", "export", "costa-rica", tmp_path / "tiles.csv")
    listed = failures(some, "--components", tmp_path / "tiles.csv")
    assert "monkey+beetle stayed in the box 150 times" in listed["box"]


def test_identical_tiles_may_repeat_and_a_deal_must_fit_the_list(tmp_path):
    (tmp_path / "frogs.csv").write_text("terrain,animals,threat,count\nwetland,frog,no,72")
    flags = ("--components", tmp_path / "frogs.csv")
    played = rainforest("simulate", "costa-rica", "--games", 3, "--out", "-", *flags).out
    assert failures(map(json.loads, played.splitlines()), *flags) == {}
    assert "the list has 0" in failures(records("costa-rica", 1), *flags)["(standard input)#1"]


def test_terrains_alone_are_judged_in_the_logs_own_terms():
    some = list(records("costa-rica", 60, FAULTY["Fisher-Yates that stops halfway"]))
    for record in some:
        record["setup"]["tiles"] = [
            {"at": [q + 4, r + 4], "terrain": tile["terrain"].replace("highland", "hill")}
            for tile in record["setup"]["tiles"]
            for q, r in [tile["at"]]
        ]
    run = deals(some, "--center", "4,4", "--word", "hill=highland")
    assert "FAIL costa-rica/terrains/places" in run.out
    assert "terrain hill was at [" in run.text
    assert "[-" not in run.text


def test_first_leaders_are_shown_and_not_judged():
    some = list(records("costa-rica", 40))
    some[0]["setup"]["first"] = 1
    run = deals(some)
    assert (run.status, "led first this often (not judged): 39, 1." in run.text) == (0, True)


def test_steps_are_not_read():
    assert deals(each | {"steps": ["nonsense"]} for each in records("tropico", 2)).status == 0


def test_positions_and_partly_known_deals_are_left_out_by_name():
    run = deals([tropico.new_game(2, seed=1).to_position()] * 2)
    assert (run.status, "Left out, since a position" in run.text) == (2, True)
    run = rainforest("deals", EXAMPLES / "logs/games.jsonl")
    assert (run.status, "whole deal: " in run.text, "games.jsonl#3" in run.text) == (2, True, True)


def test_an_unreadable_record_is_status_2_in_a_whole_report():
    run = deals([*records("tropico", 3), {"format": "other"}], "--report", "junit")
    suite = ElementTree.fromstring(run.out)[0]
    assert (run.status, suite.get("errors"), suite.get("tests")) == (2, "1", "6")


def test_more_cores_give_the_same_report():
    some = [*records("tropico", 5), *records("costa-rica", 5)] * 2
    assert deals(some, "--jobs", 2) == deals(some)


@pytest.mark.parametrize("name", BOXES)
def test_the_measurement_counts_as_the_command_does(name):
    items, layout = BOXES[name]
    dealt = items[fair(np.random.default_rng(0), 30, len(items))[:, : len(layout.places)]]
    theirs = shuffles.counted(dealt, layout, items.max() + 1)
    rows = [tuple(deal) for deal in dealt.tolist()]
    ours = shuffle.count(rows, layout, theirs.kinds, shuffle.most_of_each(rows))
    for exact in ("deals", "box", "at", "pairs", "unmoved"):
        assert getattr(ours, exact) == getattr(theirs, exact)
    assert ours.expected_pairs == pytest.approx(theirs.expected_pairs)
    assert ours.expected_unmoved == pytest.approx(theirs.expected_unmoved)


@pytest.mark.parametrize(
    ("items", "layout"), [(TILES, BOARD), (CARDS, PILE)], ids=["tiles", "cards"]
)
@pytest.mark.parametrize(
    ("name", "test"),
    [
        ("Sort with a random comparator (merge sort)", "places"),
        ("Fisher-Yates that never leaves an item in place", "places"),
        ("The same, applied to the previous deal", "sequence"),
        ("Swap each item with any item", "places"),
        ("Items that move in pairs", "neighbours"),
        ("A 16-bit seed", "repeats"),
    ],
)
def test_2000_deals_show_the_usual_mistakes(items, layout, name, test):
    order = FAULTY[name](np.random.default_rng(0), 2000, len(items))
    assert test in shuffles.fails(order, items, layout)


def test_letter_case_does_not_make_another_card():
    lines = [json.dumps(tropico.new_game(2, seed=seed).to_record()) for seed in range(20)]
    lines[::2] = [line.replace("frog", "Frog") for line in lines[::2]]
    assert rainforest("deals", "-", input="\n".join(lines)).status == 0
