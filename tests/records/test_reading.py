"""Files as people save them, and files that cannot be read."""

import codecs
import gzip
import io
import json
import lzma
import re
from itertools import product

import pytest

from rainforest._checking import source
from rainforest._checking.source import entries_in
from tests.support.records import costa_rica_record, example, flip, rainforest, verdict

MIB = 1024 * 1024

pytestmark = pytest.mark.filterwarnings("ignore::UnicodeWarning")


def results(tmp_path, data, name="game.json"):
    path = tmp_path / name
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return rainforest("check", "--report", "json", path).report["results"]


def named_record():
    record = costa_rica_record([flip("François", 3, 0)])
    record["setup"]["players"] = ["François", "Müller"]
    return record


SAVED_AS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16 from PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16, big end": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
}
LAID_OUT = {
    "lines": lambda texts: "\n".join(texts(None)) + "\n",
    "a list": lambda texts: f"[{','.join(texts(None))}]",
    "a pretty list": lambda texts: "[\n" + ",\n".join(texts(2)) + "\n]\n",
    "one after another": lambda texts: "\n".join(texts(2)),
}


@pytest.mark.parametrize(
    ("saved", "layout", "name"),
    [
        *product(SAVED_AS, ["lines", "a pretty list"], ["log.txt"]),
        *product(["utf-8", "cr", "blank lines"], LAID_OUT, ["log.json", "log.jsonl"]),
    ],
)
def test_any_way_of_saving_gives_the_same_verdicts(tmp_path, saved, layout, name):
    records = [named_record(), costa_rica_record([flip(0, 4, 0)]) | {"title": 'a "[{" \\'}]
    text = LAID_OUT[layout](
        lambda n: [json.dumps(r, indent=n, ensure_ascii=False) for r in records]
    )
    first, second = results(tmp_path, SAVED_AS[saved](text), name)
    assert first["message"].startswith("Accepted, but not allowed: François flips [3, 0]")
    assert second["status"] == "pass"


@pytest.mark.parametrize("name", ["costa-rica", "tropico"])
@pytest.mark.parametrize("change", [str.upper, str.title, " {} ".format])
def test_letter_case_and_spaces_in_our_words(name, change):
    text = re.sub(r'"([^"]*)"', lambda found: f'"{change(found[1])}"', json.dumps(example(name)))
    assert verdict(json.loads(text))["status"] == "pass"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"players": 2', '"players": true', "setup.players: expected a whole number, found true"),
        ('"players": 2', '"players": 1.9', "setup.players: expected a whole number, found 1.9"),
        ('"players": 2', '"players": "2"', 'setup.players: expected a whole number, found "2"'),
        ('"players": 2', '"players": NaN', "setup.players: NaN is not a JSON number"),
        ('"players": 2', '"players": 1e999', "setup.players: expected a whole number"),
        ('"players": 2', '"players": 1' + "0" * 5000, "too many digits"),
        ('"players": 2', '"players": 2, "players": 2', 'setup: the key "players" is repeated'),
        ('"players": 2', '"players": 2, "Players": 2', 'the field "players" is given twice'),
        ('"players": 2', '"playres": 2', 'setup: unknown field "playres"; did you mean "players"?'),
        ('"players": 2,', "", 'setup: the field "players" is missing'),
        ('"players": 2', '"players": 2,', "line 1, column 73: not valid JSON"),
        ('"players": 2', "'players': 2", "JSON strings need double quotes"),
        ('"threat": false', '"threat": "false"', "setup.tiles[0].threat: expected true or false"),
        ('"at": [-4, 1]', '"at": [-4, 0]', "setup.tiles[1]: there are two tiles on [-4, 0]"),
        ('"group": 0', '"group": 0, "color": 1', 'steps[0].action: a reveal has no field "color"'),
        ("rainforest/1", 'rainforest/2", "novelty": "', "please upgrade"),
        ('"steps"', '"x_deep": ' + "[" * 32 + "]" * 32 + ', "steps"', "more than 32 levels"),
        ('"steps"', '"x_deep": ' + "[" * 10**5 + "]" * 10**5 + ', "steps"', "more than 32 levels"),
        ('"tiles": [', '"tiles": [' + "{}," * 10_000, "setup.tiles: a list of 10,061 entries"),
        ('"steps": [', '"steps": [' + "{}," * 100_000, "more than 100,000 steps"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_gets_its_cause_and_place(tmp_path, old, new, message):
    text = json.dumps(costa_rica_record([flip(0, 4, 0)]))
    assert old in text
    for name in ("game.json", "game.jsonl"):
        (result,) = results(tmp_path, text.replace(old, new, 1), name)
        assert result["status"] == "error"
        assert message in result["message"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"players": 2', '"players": 2.0'),
        ('"steps"', '"x_deep": ' + "[" * 31 + '"[[["' + "]" * 31 + ', "steps"'),
        ('"group": 0', '"group": 0, "x_when": "noon"'),
        ('"steps"', '"start": [], "steps"'),
    ],
)
def test_what_the_format_allows(tmp_path, old, new):
    text = json.dumps(costa_rica_record([flip(0, 4, 0)])).replace(old, new, 1)
    assert [result["status"] for result in results(tmp_path, text)] == ["pass"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no record"),
        (b"[]", "no record"),
        (b"hello", "line 1, column 1: not valid JSON"),
        (b"42", "expected a record"),
        (b'{"format": "rainfo', "line 1, column 12: not valid JSON: unterminated string"),
        (b'{\n "a": [1,\n', "may have been cut short"),
        (b"\x28\xb5\x2f\xfd" + bytes(range(200)), "not a text file (application/zstd)"),
        (lzma.compress(b"{}")[:20], "compressed data is damaged"),
        (b"\0" * 100, "not a text file"),
    ],
)
def test_a_file_with_no_record_in_it(tmp_path, data, message):
    (result,) = results(tmp_path, data)
    assert result["status"] == "error"
    assert message in result["message"]


@pytest.mark.parametrize(
    "bad", ['{"cut": "sho', "{}", "null", '{"x_big": "' + "a" * 17 * MIB + '"}'], ids=len
)
def test_a_bad_line_does_not_stop_the_others(tmp_path, bad):
    good = json.dumps(example("tropico"))
    found = results(tmp_path, "\n".join([bad, good, bad, good]), "log.jsonl")
    assert [result["status"] for result in found] == ["error", "pass"] * 2
    assert found[2]["message"].startswith("line 3")


def test_a_bad_entry_of_a_list_does_not_stop_the_others(tmp_path):
    good = json.dumps(example("tropico"))
    found = results(tmp_path, f'[{good},\n {{"a": nope}}, {good}]')
    assert [result["status"] for result in found] == ["pass", "error", "pass"]
    assert found[1]["message"].startswith("line 2, column 8")


class Endless(io.RawIOBase):
    def __init__(self, head, filler):
        self.next, self.filler, self.given = head, filler, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        data, self.next = (self.next or self.filler * (len(buffer) // len(self.filler))), b""
        buffer[: len(data)] = data
        self.given += len(data)
        return len(data)


@pytest.mark.parametrize(
    ("name", "head", "filler"),
    [
        ("a.json", b'{"a": "', b"x"),
        ("a.json", b'[{"a": [\n', b"1,\n"),
        ("a.jsonl", b'{"a": "', b"x"),
        ("a.json", b"    ", b" "),
    ],
)
def test_an_endless_record_is_refused_without_reading_it_all(name, head, filler, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", MIB)
    monkeypatch.setattr(source, "_LONGEST_SKIP", 4 * MIB)
    stream = Endless(head, filler)
    assert "16 MiB" in str(next(iter(list(entries_in(name, stream)))).error)
    assert stream.given < 8 * MIB


@pytest.mark.parametrize(("head", "tail"), [(b"\n\n\n\n", b"\n"), (b"[   ", b",")])
def test_records_are_streamed(head, tail):
    stream = Endless(head, b'{"a": 1}' + tail)
    found = entries_in("(standard input)", stream)
    assert [next(found).json() for _ in range(1000)] == [{"a": 1}] * 1000
    assert stream.given < MIB


def test_folders_are_read_in_order_and_a_missing_file_is_an_error(tmp_path):
    (tmp_path / "b" / "c").mkdir(parents=True)
    (tmp_path / "empty").mkdir()
    for name in ("b/c/z.JSONL", "b/y.json", "b/._y.json"):
        (tmp_path / name).write_text(json.dumps(example("tropico")))
    (tmp_path / "b/notes.txt").write_text("These are in the format rainforest/1.")
    run = rainforest("check", "--report", "json", *(tmp_path / n for n in ("gone", "empty", "b")))
    found = [(r["id"].removeprefix(f"{tmp_path}/"), r["status"]) for r in run.report["results"]]
    assert found == [
        ("gone", "error"),
        ("empty", "error"),
        ("b/y.json#1", "pass"),
        ("b/c/z.JSONL#1", "pass"),
    ]
    assert run.status == 2


@pytest.mark.parametrize("name", ["costa-rica", "tropico"])
def test_an_action_that_was_read_before_is_still_read_strictly(name):
    record = example(name)
    assert verdict(record)["status"] == "pass"
    action = next(step["action"] for step in record["steps"] if step["action"]["player"] == 1)
    action["player"] = True
    assert "expected a whole number, found true" in verdict(record)["message"]


def parsed(data):
    return [entry.json() for entry in entries_in("log.jsonl", io.BytesIO(data))]


def line(*names):
    record = {"format": "rainforest/1", "setup": {"players": names, "x_long": "abc " * 2000}}
    return json.dumps(record, ensure_ascii=False) + "\n"


@pytest.mark.parametrize("plain_lines", [0, 50])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Николай", "Татьяна"]),
        ("cp1252", ["Gaëlle", "Jérôme"]),
        ("cp1250", ["Przemysław", "Grażyna"]),
    ],
)
def test_a_code_page_is_read_right_wherever_the_first_name_is(encoding, names, plain_lines):
    text = line("Ann", "Bob") * plain_lines + line(*names) * 2
    with pytest.warns(UnicodeWarning, match=f'gives "{names[0]}".*save the file as UTF-8') as heard:
        assert parsed(text.encode(encoding))[-1]["setup"]["players"] == names
    assert len(heard) == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "name", ["é", "Ã©", "Я", "猿", "🐸", "+AOk-", "~{<:~}", "charset=koi8-r ж"]
)
def test_utf_8_is_never_misread_wherever_a_block_ends(name):
    for padding in (0, *range(2**16 - 12, 2**16 - 4), 300_000):
        assert parsed(f'{" " * padding}{{"a": "{name}"}}'.encode()) == [{"a": name}]


def test_bytes_in_another_encoding_spoil_only_their_own_record(tmp_path):
    good = json.dumps(named_record() | {"steps": []}, ensure_ascii=False) + "\n"
    found = results(tmp_path, (good * 40).encode() + good.encode("cp1252") + good.encode())
    assert [result["status"] for result in found] == ["skip"] * 40 + ["error", "skip"]
    assert "changes its encoding" in found[40]["message"]


@pytest.mark.parametrize("name", ["game.json", "game.jsonl", "game.log"])
def test_a_record_may_have_a_step_on_each_line(tmp_path, name):
    text = json.dumps(example("tropico")).replace('{"action"', '\n{"action"')
    assert [result["status"] for result in results(tmp_path, text, name)] == ["pass"]


def test_records_are_found_among_the_other_lines_of_a_log(tmp_path):
    record = json.dumps(example("tropico"))
    lines = ["Server started", '{"level": "info"}', record, "[info] next game", record]
    statuses = [result["status"] for result in results(tmp_path, "\n".join(lines), "server.log")]
    assert statuses == ["error", "error", "pass", "error", "pass"]
