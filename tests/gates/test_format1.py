"""Files saved in format 1 must always open, whole. Add to `format1/`, and never edit it."""

import json

import pytest
from attrs import asdict
from typer.testing import CliRunner

from rainforest import costa_rica, tropico
from rainforest._cli import app
from tests.gates.promises import FORMAT_1

GAMES = {"costa-rica": costa_rica, "tropico": tropico}


def read(name):
    return json.loads((FORMAT_1 / name).read_text("utf-8"))


def records_in(path):
    text = path.read_text("utf-8")
    return list(map(json.loads, text.splitlines() if path.suffix == ".jsonl" else [text]))


def results(source, text=None):
    run = CliRunner().invoke(app, ["check", "--report", "json", str(source)], input=text)
    return json.loads(run.stdout)["results"]


@pytest.fixture(params=sorted(FORMAT_1.glob("record-*")), ids=lambda path: path.name)
def path(request):
    return request.param


def test_every_record_passes(path):
    assert [result["status"] for result in results(path)] == ["pass"] * len(records_in(path))


def test_every_record_is_read_to_its_last_step(path):
    records = [record for record in records_in(path) if not record.get("refused")]
    for record in records:
        record["steps"][-1]["expect"]["scores"][0] += 1
    found = results("-", "\n".join(map(json.dumps, records)))
    assert records
    assert [(r["status"], r["step"]) for r in found] == [
        ("fail", len(record["steps"]) - 1) for record in records
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_game_comes_back_with_nothing_lost(game):
    saved = read(f"record-{game}-saved.json")
    again = GAMES[game].from_record(saved).to_record()
    assert {key: again[key] for key in saved} == saved


def spelt_out(entries):
    return [entry for entry in entries for _ in range(entry.pop("count", 1))]


@pytest.mark.parametrize("name", ["tiles.csv", "tiles.json"])
def test_a_list_of_tiles_opens_whole(name):
    tiles = [asdict(tile) for tile in costa_rica.load_components(FORMAT_1 / name)]
    assert json.loads(json.dumps(tiles)) == spelt_out(read("tiles.json")["tiles"])


@pytest.mark.parametrize("name", ["cards.csv", "cards.json"])
def test_a_list_of_cards_opens_whole(name):
    deck, listed = tropico.load_components(FORMAT_1 / name), read("cards.json")
    setup = tropico.new_game(2, deal=deck).to_record()["setup"]
    assert setup["deck"] == spelt_out(listed["deck"])
    for words in ("animals", "colors", "ranges"):
        assert setup[words] == listed[words]
