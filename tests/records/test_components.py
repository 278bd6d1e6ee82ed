"""Users' own tiles and cards."""

import csv
import io
import json
import os
import re
from collections import Counter

import pytest

from rainforest import BadInput, IllegalSetup, costa_rica, tropico
from tests.support.records import (
    ROOT,
    checked,
    costa_rica_record,
    example,
    flip,
    rainforest,
    take,
    verdict,
)

MODULES = {"costa-rica": costa_rica, "tropico": tropico}
both = pytest.mark.parametrize("game", MODULES)


def stand_in(game):
    return rainforest("components", "export", game).out


def saved(tmp_path, data, name="list.csv"):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return tmp_path / name


def rewritten(text, change=lambda rows: rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(change(list(csv.reader(text.splitlines()[1:]))))
    return out.getvalue()


def test_the_stand_in_tiles_are_as_described(tmp_path):
    tiles = costa_rica.load_components(saved(tmp_path, stand_in("costa-rica")))
    assert Counter(tile.terrain for tile in tiles) == {"highland": 24, "wetland": 24, "forest": 24}
    assert sum(tile.threat for tile in tiles) == 24
    assert ("frog", "frog") in {tile.animals for tile in tiles}


@both
def test_the_export_is_labelled_clean_and_what_the_engine_deals(tmp_path, game):
    path = saved(tmp_path, stand_in(game))
    assert "not the publisher's" in stand_in(game).splitlines()[0]
    assert rainforest("components", "check", path).out.endswith("0 errors, 0 warnings.\n")
    module = MODULES[game]
    assert module.new_game(2, seed=1, components=module.load_components(path)) == module.new_game(
        2, seed=1
    )


SAVED_AS = {
    "semicolons": lambda text: rewritten(text, delimiter=";"),
    "tabs in utf-16": lambda text: rewritten(text, delimiter="\t").encode("utf-16"),
    "a mark and quotes": lambda text: rewritten(text, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "a title in windows-1252": lambda text: ("Boîte,,\n,,\n" + text).encode("cp1252"),
    "upper case": str.upper,
    "spaces": lambda text: text.replace(",", " , "),
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n"),
    "empty columns": lambda text: rewritten(text, lambda rows: [["", *row, ""] for row in rows]),
    "columns reversed": lambda text: rewritten(text, lambda rows: [row[::-1] for row in rows]),
    "own column": lambda text: rewritten(text, lambda rows: [[*row, "x_note"] for row in rows]),
    "remarks": lambda text: rewritten(text, lambda rows: [[*row, "remarks"] for row in rows]),
    "exponents": lambda text: text.replace(",1\n", ",1.00E+00\n").replace(",2\n", ",２\n"),
    "crosses": lambda text: text.replace(",yes,", ",x,").replace(",no,", ",,"),
    "truth values": lambda text: text.replace(",yes,", ",TRUE,").replace(",no,", ",FALSE,"),
    "ones": lambda text: text.replace(",yes,", ",1,").replace(",no,", ",0,"),
    "fractions and dashes": lambda text: text.replace(",1\n", ",1.0\n").replace("1-2", "1–2"),
    "british": lambda text: text.replace("color", "colour"),
}


@both
@pytest.mark.parametrize("how", SAVED_AS)
@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_any_way_of_saving_gives_the_same_list(tmp_path, game, how):
    load = MODULES[game].load_components
    clean = load(saved(tmp_path, stand_in(game)))
    assert load(saved(tmp_path, SAVED_AS[how](stand_in(game)))) == clean


@pytest.mark.parametrize(
    "date",
    [
        "2-Jan",
        "02-Jan",
        "Jan-02",
        "1/2/2026",
        "2026-01-02",
        "01.02.2026",
        "02. Jan",
        "46024",
        "01-02",
    ],
)
def test_a_range_that_became_a_date_is_named_as_one(tmp_path, date):
    with pytest.raises(BadInput, match=r'line 3, column "answers": .* looks like a date'):
        tropico.load_components(saved(tmp_path, stand_in("tropico").replace("1-2", date)))


@pytest.mark.parametrize(
    ("game", "old", "new", "status", "message"),
    [
        (
            "costa-rica",
            "terrain,",
            "terain,",
            2,
            'line 2: unknown column "terain"; did you mean "terrain"',
        ),
        (
            "costa-rica",
            "toucan,no",
            "tucan,no",
            2,
            'line 3, column "animals": unknown animal "tucan"',
        ),
        (
            "costa-rica",
            "toucan,no",
            "toucan,maybe",
            2,
            'line 3, column "threat": expected yes or no',
        ),
        ("costa-rica", "no,5", "no,five", 2, 'line 3, column "count": expected a whole number'),
        ("costa-rica", "no,5", "no,5000000", 2, "a count is from 0 to 1000"),
        ("costa-rica", "no,5", "no,5,6", 2, 'line 3: "6" is in a column that has no name'),
        ("costa-rica", "toucan,no", "frog,no", 1, "ERROR line 3: A highland tile can show only"),
        ("costa-rica", "no,5", "no,4", 1, "ERROR A box has 72 tiles, not 71"),
        (
            "costa-rica",
            "monkey,no,11",
            "monkey,yes,11",
            0,
            "WARNING The share of tiles with a threat",
        ),
        (
            "costa-rica",
            "monkey,no,11",
            "beetle,no,11",
            0,
            "WARNING The monkey should be more common",
        ),
        ("tropico", ",count,butterfly", ",count,moth", 1, 'ERROR line 3: "moth" is neither'),
        ("tropico", "color_at,,,1,", "color_at,,,6,", 1, "A position is 1 to 5, not 6"),
        ("tropico", "color_at,,,1,", "color_at,red,,1,", 2, "has no use for this"),
        ("tropico", "3-4", "2-4", 1, "1-2 overlaps 2-4"),
        ("tropico", "3-4", "4-3", 2, "runs backwards"),
        (
            "tropico",
            " | 5+",
            "",
            0,
            "WARNING line 3: The question has no right answer when it is 5,",
        ),
        ("tropico", " | green", "", 0, "no right answer when it is green"),
    ],
)
def test_errors_and_warnings(tmp_path, game, old, new, status, message):
    run = rainforest("components", "check", saved(tmp_path, stand_in(game).replace(old, new, 1)))
    assert (run.status, message in run.out) == (status, True), run.out


def test_lists_in_json(tmp_path):
    tile = {"terrain": "forest", "animals": ["monkey"], "threat": False}
    path = saved(tmp_path, json.dumps([tile | {"count": 71}, tile]), "tiles.json")
    assert costa_rica.load_components(path) == (costa_rica.Tile("forest", ("monkey",)),) * 72
    with pytest.raises(IllegalSetup, match="not 1"):
        costa_rica.load_components(saved(tmp_path, json.dumps({"tiles": [tile]}), "tiles.json"))

    card = {"animal": "sloth", "color": "pink", "question": {"kind": "count", "of": "pink"}}
    words = {"animals": ["sloth"], "colors": ["pink"], "ranges": ["0-5", "6+"]}
    path = saved(tmp_path, json.dumps(words | {"deck": [card | {"count": 40}]}), "cards.json")
    assert tropico.new_game(2, components=tropico.load_components(path)).view(0).offered == (
        "0-5",
        "6+",
    )


@both
def test_a_deal_has_to_come_from_the_list(tmp_path, game):
    path, record = saved(tmp_path, stand_in(game)), example(game)
    assert verdict(record, "--components", path)["status"] == "pass"
    if game == "tropico":
        record["setup"]["deck"][0] = {"animal": record["setup"]["deck"][0]["animal"]}
        unplayed = record | {"steps": [], "start": {"over": False}}
        assert verdict(unplayed, "--components", path)["status"] == "pass"
        record["setup"]["deck"][-3:] = [record["setup"]["deck"][1]] * 3
    else:
        record = costa_rica_record([])
    result = verdict(record, "--components", path)
    assert (result["status"], result["step"]) == ("fail", None)
    assert result["clauses"][0] in ("tropico.setup.draw-pile", "costa-rica.setup.deal")


def test_a_tile_that_the_list_has_run_out_of_fails_at_its_flip(tmp_path):
    rare = {"tile": {"terrain": "forest", "animals": ["beetle", "monkey"], "threat": False}}
    record = costa_rica_record([flip(0, 4, 0) | rare, take(0), flip(1, 3, 0) | rare])
    del record["setup"]["tiles"]
    result = verdict(record, "--components", saved(tmp_path, stand_in("costa-rica")))
    assert (result["step"], result["clauses"]) == (2, ["costa-rica.setup.deal"])


def test_simulate_deals_from_the_list(tmp_path):
    path = saved(tmp_path, "terrain;animals;threat;count\nwetland;frog;;72\n")
    run = rainforest("simulate", "costa-rica", "--games", 1, "--components", path, "--out", "-")
    assert {tuple(tile["animals"]) for tile in run.report["setup"]["tiles"]} == {("frog",)}
    assert rainforest("simulate", "tropico", "--components", path).status == 2


def exported_rows(game):
    """The header and the rows of the stand-in list, without its title."""
    return rainforest("components", "export", game).out.splitlines()[1:]


def loaded(tmp_path, game, rows, encoding="utf-8"):
    path = tmp_path / "list.csv"
    path.write_text("\n".join(rows), encoding)
    return MODULES[game].load_components(path)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("game", "size"), [("costa-rica", 72), ("tropico", 40)])
@pytest.mark.parametrize(
    "total",
    ["Total{gap}{n}", "{gap}{n}", "Итого{gap}{n}.0", "Sum: {n}", ",TOTAL", "{gap}=SUM(D:D)"],
)
def test_a_total_row_is_passed_over(tmp_path, game, size, total):
    rows = exported_rows(game)
    last = total.format(gap="," * rows[0].count(","), n=size)
    assert loaded(tmp_path, game, [*rows, last]) == loaded(tmp_path, game, rows)


def test_a_lone_figure_that_is_not_the_total_says_so(tmp_path):
    with pytest.raises(BadInput, match=r"line 42: .* nor the total of those above, which is 40"):
        loaded(tmp_path, "tropico", [*exported_rows("tropico"), ",,,,,,,39"])


def color_first(rows):
    return [
        ",".join([color, animal, rest]) for animal, color, rest in (r.split(",", 2) for r in rows)
    ]


@pytest.mark.filterwarnings("error")
def test_a_row_may_start_with_a_colour_in_hex(tmp_path):
    rows = [row.replace("red", "#f00") for row in exported_rows("tropico")]
    turned = ["# a comment", *color_first(rows), "#f00 is red"]
    assert loaded(tmp_path, "tropico", turned) == loaded(tmp_path, "tropico", rows)


@pytest.mark.filterwarnings("error")
def test_or_every_row_with_a_number_of_its_own(tmp_path):
    header, *rows = exported_rows("costa-rica")
    numbered = [f"x_id,{header}", *(f"#{number},{row}" for number, row in enumerate(rows))]
    assert len(loaded(tmp_path, "costa-rica", numbered)) == 72


@pytest.mark.parametrize(
    ("extra", "at", "why"), [("#", 3, "line 4 .* a comment"), ("", 0, "line 1 .* above the header")]
)
def test_a_row_that_is_passed_over_but_looks_whole_is_named(tmp_path, extra, at, why):
    rows = exported_rows("costa-rica")
    rows.insert(at, extra + rows[1])
    with pytest.warns(UserWarning, match=why):
        assert len(loaded(tmp_path, "costa-rica", rows)) == 72


def test_a_header_may_be_far_down_and_the_limit_is_named(tmp_path):
    rows = exported_rows("costa-rica")
    assert len(loaded(tmp_path, "costa-rica", ["a note"] * 999 + rows)) == 72
    with pytest.raises(BadInput, match="no header row in the first 1,000 lines"):
        loaded(tmp_path, "costa-rica", ["a note"] * 1000 + rows)


@pytest.mark.parametrize(
    ("frog", "encoding"), [("лягушка", "cp1251"), ("żaba", "cp1250"), ("frösche", "cp1252")]
)
def test_a_code_page_is_read_right_and_named(tmp_path, frog, encoding):
    rows = [row.replace("frog", frog) for row in exported_rows("tropico")]
    with pytest.warns(UnicodeWarning, match=f'read as Windows-125., which gives "{frog}"'):
        assert frog in loaded(tmp_path, "tropico", rows, encoding).animals


THEIR_WORDS = {
    "highland": "mountain",
    "frog": "tree frog",
    "parrot": "ara",
    "red": "rot",
    "yes": "ja",
}


def in_their_words(text):
    return re.sub(rf"\b({'|'.join(THEIR_WORDS)})\b", lambda found: THEIR_WORDS[found[0]], text)


@both
@pytest.mark.parametrize("form", ["csv", "json"])
def test_the_terms_apply_to_the_list_too(tmp_path, game, form):
    text = stand_in(game)
    if form == "json":
        name = {"costa-rica": "tiles", "tropico": "cards"}[game]
        text = (ROOT / f"tests/gates/format1/{name}.json").read_text("utf-8")
    ours = saved(tmp_path, text, f"ours.{form}")
    dealt = MODULES[game].new_game(2, seed=1, components=MODULES[game].load_components(ours))
    log = {key: dealt.to_record()[key] for key in ("format", "game", "setup")}
    log = json.loads(in_their_words(json.dumps(log | {"start": {"over": False}})))
    theirs = saved(tmp_path, in_their_words(text), f"theirs.{form}")
    words = {"words": {theirs: ours for ours, theirs in THEIR_WORDS.items()}}
    terms = ("--terms", saved(tmp_path, json.dumps(words), "terms.json"))

    assert verdict(log, *terms, "--components", theirs)["status"] == "pass"
    assert rainforest("components", "check", theirs, *terms) == rainforest(
        "components", "check", ours
    )
    simulated = ("simulate", game, "--games", 1, "--out", "-", "--components")
    assert rainforest(*simulated, theirs, *terms) == rainforest(*simulated, ours)


def test_a_word_or_a_field_that_only_the_list_has_is_of_use(tmp_path):
    path = saved(tmp_path, "terrain,animals,threat,shelf\n" + "jungle,monkey,no,3\n" * 72)
    flags = ("--word", "jungle=forest", "--ignore-field", "shelf", "--components", path)
    summary = checked(costa_rica_record([flip(0, 4, 0)]), flags=flags)["summary"]
    assert (summary["pass"], summary["notes"]) == (1, [])


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="no pipe has a path here")  # noqa: PTH112
def test_a_list_may_come_from_a_pipe():
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "w") as pipe:
        pipe.write(stand_in("tropico"))
        pipe.close()
        run = rainforest("components", "check", f"/dev/fd/{reading}")
    assert (run.status, "Tropico: 40 cards" in run.text) == (0, True)


def test_a_word_is_translated_only_once(tmp_path):
    """The user's "frog" is our basilisk, and the user's "tree toad" is our frog."""
    text = stand_in("costa-rica").replace("frog", "tree toad").replace("basilisk", "frog")
    text = re.sub(r"(frog|toad) (frog|tree)", r"\1 + \2", text)
    terms = saved(tmp_path, '{"words": {"frog": "basilisk", "tree toad": "frog"}}', "terms.json")
    theirs = rainforest("components", "check", saved(tmp_path, text), "--terms", terms)
    ours = rainforest("components", "check", saved(tmp_path, stand_in("costa-rica"), "ours.csv"))
    assert (theirs.status, theirs.out) == (0, ours.out)


@pytest.mark.parametrize(
    ("animals", "clause"),
    [(["toucan"], "costa-rica.tiles.terrains"), (["beetle"], "costa-rica.setup.deal")],
)
@pytest.mark.parametrize("from_position", [False, True])
def test_a_flip_that_does_not_fit_the_records_components_fails_at_its_step(
    animals, clause, from_position
):
    monkeys = [costa_rica.Tile("forest", ("monkey",))] * 72
    tile = {"terrain": "forest", "animals": animals, "threat": False}
    record = costa_rica_record([flip(0, 4, 0) | {"tile": tile}], components=monkeys)
    del record["setup"]["tiles"]
    if from_position:
        record["position"] = costa_rica.new_game(2, seed=0).to_position()["position"]
    result = verdict(record)
    assert (result["step"], result["clauses"][0]) == (0, clause)


def test_a_csv_list_fits_a_game_whose_words_have_capitals(tmp_path):
    path = saved(tmp_path, stand_in("tropico").replace("frog", "Frog"))
    record = json.loads(json.dumps(tropico.new_game(2, seed=1).to_record()).replace("frog", "Frog"))
    del record["components"]
    box = tropico.load_components(path)
    game = tropico.from_record(record, components=box)
    assert "Frog" in game.view(0).components.animals
    assert tropico.from_record(game.to_record()) == game
    for dealt in (
        tropico.resample(game.view(0), 0),
        tropico.resample(tropico.from_record(record), 0, components=box),
    ):
        assert dealt.view(0) == game.view(0)
        assert "frog" not in json.dumps(dealt.to_record())
    for seed in range(6):
        deal = json.dumps(tropico.new_game(2, seed=seed).to_record() | {"components": None})
        view = tropico.from_record(json.loads(deal.replace("frog", "Frog"))).view(0)
        assert tropico.resample(view, 0, components=box).view(0) == view
