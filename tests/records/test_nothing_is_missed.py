"""Every whole record is judged, and whatever is not judged is named."""

import bz2
import gzip
import io
import json
import lzma
import os
import shutil
import warnings
import zlib

import pytest

from rainforest import BadInput, costa_rica, tropico
from rainforest._checking import source
from rainforest._checking.source import entries_in
from tests.support.records import EXAMPLES, checked, example, rainforest, verdict

BARE = {"format": "rainforest/1", "game": "costa-rica", "setup": {"players": 2}}
GOOD, WRONG = (json.dumps(example(name)) for name in ("tropico", "wrong"))


@pytest.mark.parametrize("more", [{}, {"steps": []}, {"start": {}}, {"start": {"x_note": 1}}])
def test_a_record_that_claims_nothing_is_no_pass(more):
    record = json.dumps(BARE | more)
    run = rainforest("check", input=record)
    assert (run.status, "Reached" in run.out) == (2, False)
    assert "no step and no expectation: (standard input)#1" in run.text
    assert rainforest("replay", "-", input=record).status == 2


def test_an_empty_record_does_not_fail_a_run_of_others_and_still_opens():
    summary = checked(BARE, example("tropico"))["summary"]
    assert [summary[key] for key in ("pass", "skip", "exit_status")] == [1, 1, 0]
    assert list(summary["games"]) == ["tropico"]
    assert costa_rica.from_record(BARE).players == 2


@pytest.mark.parametrize(
    "more", [{"start": {"over": False}}, {"setup": {"players": 9}, "refused": True}]
)
def test_a_start_or_a_refused_setup_is_a_claim(more):
    assert verdict(BARE | more)["status"] == "pass"


def test_a_position_is_a_claim():
    game = costa_rica.new_game(2, seed=1)
    assert verdict(game.to_record())["status"] == "skip"
    assert verdict(game.to_position())["status"] == "pass"


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("wrong.json.gz", gzip.compress),
        ("games.jsonl.1", bytes),
        ("games.JSONL.gz.1", gzip.compress),
        ("games.ndjson-20260131", bytes),
        ("games.jsonl.2026-01-31_23-59.gz", gzip.compress),
        ("games.jsonl.2.bz2", bz2.compress),
        ("games.jsonl-20260131.xz", lzma.compress),
        ("games.1.gz", gzip.compress),
        ("games.log.3.gz", gzip.compress),
        ("games.log.1", bytes),
        ("games.jsonl.old", lambda data: b"[\n" + data + b"]"),
        ("games", lambda data: data.decode().encode("utf-16")),
    ],
)
def test_compressed_rotated_and_renamed_logs_are_read(tmp_path, name, pack):
    (tmp_path / "good.json").write_text(GOOD)
    (tmp_path / name).write_bytes(pack(WRONG.encode()))
    assert "1 passed, 1 failed" in rainforest("check", tmp_path).out


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "jsonl.1.zst", "lz4", "jsonl.br", "7z"])
def test_an_archive_that_cannot_be_read_fails_the_run_by_name(tmp_path, kind):
    (tmp_path / "good.json").write_text(GOOD)
    if kind.endswith(("zip", "tar")):
        path = shutil.make_archive(tmp_path / "old", kind, EXAMPLES / "records")
    else:
        (path := tmp_path / f"old.{kind}").write_bytes(zlib.compress(WRONG.encode()))
    with warnings.catch_warnings(action="ignore", category=UnicodeWarning):
        run = rainforest("check", tmp_path)
    assert (run.status, f"ERROR {path}" in run.out) == (2, True)


@pytest.mark.parametrize("game", [costa_rica, tropico])
@pytest.mark.parametrize(
    "nulls", [{"winners": None}, {"scores": None}, {"scores": None, "winners": None}]
)
def test_a_finished_game_needs_its_result(game, nulls):
    record = example(game.__name__.partition(".")[2].replace("_", "-"))
    position = game.from_record(record).to_position()
    for step in record["steps"]:
        step.pop("expect", None)
    for last in ({"over": True} | nulls, {"over": True, "legal": None} | nulls):
        record["steps"][-1]["expect"] = last
        result = verdict(record)
        assert [each["subject"] for each in result["differences"]] == list(nulls)
    position["position"] |= nulls
    assert verdict(position)["status"] != "pass"


def test_links_are_followed_and_no_folder_is_read_twice(tmp_path):
    logs, elsewhere = tmp_path / "logs", tmp_path / "elsewhere"
    for folder, text in ((logs, GOOD), (elsewhere, WRONG)):
        folder.mkdir()
        (folder / "game.json").write_text(text)
    for link, target in (("logs/a", elsewhere), ("logs/b", elsewhere), ("elsewhere/back", logs)):
        (tmp_path / link).symlink_to(target)
    assert "2 records: 1 passed, 1 failed" in rainforest("check", logs).out


def test_files_that_are_not_read_are_named(tmp_path):
    (tmp_path / ".old").mkdir()
    files = {".game.json": GOOD, "notes.md": f"For example:\n{GOOD}", "game.json.md5": "abc"}
    for name, text in (files | {"game.json": GOOD}).items():
        (tmp_path / name).write_text(text)
    os.mkfifo(tmp_path / "pipe.json")
    for report in ("text", "json"):
        run = rainforest("check", "--report", report, tmp_path)
        assert run.status == 0
        assert all(str(tmp_path / name) in run.out for name in [*files, ".old", "pipe.json"])


def whole(name, data):
    """The records that can be parsed, and how many pieces cannot."""
    records, others = [], 0
    for entry in entries_in(name, io.BytesIO(data)):
        try:
            records.append(entry.json())
        except BadInput:
            others += 1
    return records, others


def small(number):
    return {"id": f'é{number} }}{{ "\\', "steps": [{"action": {}}], "format": "rainforest/1"}


@pytest.mark.parametrize("name", ["log.jsonl", "log.json", "(standard input)"])
@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("after", [b"", b"\n", b"\0" * 40], ids=len)
@pytest.mark.parametrize("before", [0, 2])
def test_a_writer_may_be_interrupted_at_any_byte(name, indent, after, before):
    texts = [json.dumps(small(n), indent=indent, ensure_ascii=False).encode() for n in range(5)]
    lines = [text + b"\n" for text in texts]
    if indent and name.endswith("l"):
        name = "log.txt"  # A .jsonl file has a record a line.
    for cut in range(1, len(texts[before])):
        data = b"".join([*lines[:before], texts[before][:cut], after, *lines[before + 1 :]])
        records, others = whole(name, data)
        assert records == [small(n) for n in range(5) if n != before], data
        assert others


@pytest.mark.parametrize("name", ["log.jsonl", "(standard input)"])
def test_records_with_no_newline_between_them_are_each_judged(name):
    first, second, third = (json.dumps(small(n)) for n in range(3))
    data = f"{first}\n{second}{third}\n{first}".encode()
    assert whole(name, data) == ([small(n) for n in (0, 1, 2, 0)], 0)
    third_entry = list(entries_in(name, io.BytesIO(data)))[2]
    assert (third_entry.number, third_entry.line, third_entry.column) == (3, 2, len(second) + 1)


def test_records_on_one_line_may_together_pass_the_limit_for_one(monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 1000)
    assert whole("log.jsonl", json.dumps(small(0)).encode() * 1000) == ([small(0)] * 1000, 0)


@pytest.mark.parametrize(
    "damaged",
    [
        lambda text: b"\0" * 5000 + text.encode(),
        lambda text: b'{"a": "one\0zero"}\n' + text.replace("\\u00e9", "é").encode(),
        lambda text: b'{"a": "one\0zero"}\n' + text.encode(),
        lambda text: (text + "{").encode("utf-16")[:-1],
        lambda text: gzip.compress(text.encode()) + gzip.compress(text.encode())[:10],
        lambda text: gzip.compress(text.encode())[:-3],
    ],
    ids=[
        "emptied while open",
        "a zero in UTF-8",
        "a zero in ASCII",
        "half a letter",
        "half a gzip member",
        "no gzip checksum",
    ],
)
def test_damage_to_a_files_ends_is_reported_and_loses_no_record(damaged):
    assert whole("log.jsonl", damaged(f"{json.dumps(small(0))}\n" * 3)) == ([small(0)] * 3, 1)
