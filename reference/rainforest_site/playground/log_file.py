"""Reads a file that the user has chosen: a log to check, or saved games to open."""

from collections import Counter
from contextlib import suppress
from io import BytesIO
from itertools import islice

from rainforest._checking.source import Entry, entries_in
from rainforest._checking.verdict import unreadable, verdict_on
from rainforest._games import RECORD_PLUGINS
from rainforest._io.errors import BadInput
from rainforest._io.safe_output import plain
from rainforest._io.values import Object, mapping
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import Options
from rainforest._records.record import read_record
from rainforest._replay_page import stepper_data
from rainforest_site.playground.opening import (
    PLAYGROUND_FIELD,
    AnyController,
    from_record,
    why_unplayable,
)
from rainforest_spec.wording import listed

MAX_RECORDS = 500
_STATUS_WORDS = {"pass": "conforming", "fail": "failing", "error": "unreadable", "skip": "empty"}


def _judge(entry: Entry, options: Options) -> Judgement:
    """Parse and replay one record of a file. Raise `BadInput` if it is not a record."""
    return judge(read_record(entry.json(), RECORD_PLUGINS), options)


class LogFile:
    """The first `MAX_RECORDS` records of a file that is open under "Check a log"."""

    def __init__(self, name: str, data: bytes, options: Options) -> None:
        self._name, self._options = name, options
        entries = entries_in(name, BytesIO(data))
        self._entries = list(islice(entries, MAX_RECORDS))
        self._has_more = next(entries, None) is not None

    def _list_item(self, entry: Entry) -> Object:
        """Check one record, and return a dict with its `status` and a `label` to list it by."""
        subject = f"Record {entry.number}" if entry.number else "The file"
        try:
            judged = _judge(entry, self._options)
        except BadInput:
            return {"status": "error", "label": f"{subject} cannot be read"}
        return {"status": judged.status, "label": f"{subject} {judged.verdict}"}

    def overview(self) -> Object:
        """Return a summary, a label for each record, and the index of the first faulty record."""
        records = list(map(self._list_item, self._entries))
        counts = Counter(record["status"] for record in records)
        totals = listed(
            f"{counts[key]} {word}" for key, word in _STATUS_WORDS.items() if counts[key]
        )
        only = records[0]["label"].lower().replace("record 1", "the record")
        summary = f"{plain(self._name)}: {totals if len(records) > 1 else only}."
        if self._has_more:
            summary += f" Only the first {MAX_RECORDS} were read; 'rainforest check' reads all."
        faulty = (n for n, record in enumerate(records) if record["status"] in ("fail", "error"))
        return {"summary": summary, "records": records, "open": next(faulty, 0)}

    def show(self, index: int) -> Object:
        """Check the record at `index`, and return JSON for the page to show.

        It has the replay, hints, any readings under which the record would conform, and any reason
        why nobody can play on. An unreadable record gives only the error, as a note.
        """
        entry = self._entries[index]
        try:
            verdict = verdict_on(entry, self._options)
        except BadInput as error:
            return {"notes": [plain(unreadable(entry, error).message)], "stepper": None}
        result, judged = verdict.result, verdict.judgement
        notes = [f"Inferred: {what} ({n})." for what, n in result.inferred.items()]
        return {
            "notes": [*result.hints, *notes],
            "stepper": stepper_data(judged),
            "change": verdict.change,
            "unplayable": why_unplayable(judged),
        }

    def play_on(self, index: int, frame: int) -> AnyController:
        """Return a controller to resume the record at `index` from step `frame` of its replay."""
        entry = self._entries[index]
        return from_record(_judge(entry, self._options), entry.json(), frame)


def read_saved_games(name: str, data: bytes) -> Object:
    """Return the `states` of the games in a file, and `errors` for those that do not open.

    Raise `BadInput` if the file has several games and the playground did not save it.
    """
    entries = list(entries_in(name, BytesIO(data)))
    if len(entries) > 1 and not any(map(_was_saved_by_playground, entries)):
        raise BadInput('this file has several games; choose one under "Check a log"')
    states, errors = [], []
    for entry in entries:
        try:
            judged = _judge(entry, Options())
            if judged.passed:
                states.append(from_record(judged, entry.json()).state())
            else:
                subject = f"record {entry.number}" if len(entries) > 1 else "this record"
                errors.append(
                    f'{subject} {judged.verdict}; "Check a log" shows why, '
                    "and lets you play on from an earlier step"
                )
        except BadInput as error:
            errors.append(plain(f"cannot open {name}: {unreadable(entry, error).message}"))
    return {"states": states, "errors": errors}


def _was_saved_by_playground(entry: Entry) -> bool:
    with suppress(BadInput):
        return PLAYGROUND_FIELD in mapping(entry.json())
    return False
