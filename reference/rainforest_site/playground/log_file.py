"""A file of records that was dropped on the page."""

from collections import Counter
from io import BytesIO
from itertools import islice
from typing import Any

from rainforest._games import RECORD_PLUGINS
from rainforest._io.errors import BadInput
from rainforest._io.safe_output import plain
from rainforest._io.values import Object
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import Options
from rainforest._records.record import read_record
from rainforest._records.source import Entry, entries_in
from rainforest._records.verdict import unreadable, verdict_on
from rainforest._replay_page import stepper_data
from rainforest_site.playground.table import Table
from rainforest_site.playground.tables import played_on, why_unplayable
from rainforest_spec.wording import listed

MOST_RECORDS = 500
_COUNTED = {"pass": "conforming", "fail": "failing", "error": "unreadable", "skip": "empty"}


class LogFile:
    """Its records are all judged for the list, and judged again one at a time to be shown."""

    def __init__(self, name: str, data: bytes, options: Options) -> None:
        self._name, self._options = name, options
        found = entries_in(name, BytesIO(data))
        self._entries = list(islice(found, MOST_RECORDS))
        self._has_more = next(found, None) is not None

    def _judged(self, entry: Entry) -> Judgement:
        return judge(read_record(entry.json(), RECORD_PLUGINS), self._options)

    def _listed(self, entry: Entry) -> Object:
        what = f"Record {entry.number}" if entry.number else "The file"
        try:
            result = self._judged(entry)
        except BadInput:
            return {"status": "error", "label": f"{what} cannot be read"}
        return {"status": result.status, "label": f"{what} {result.verdict}"}

    def overview(self) -> Object:
        """A line for each record, their sum, and which one to open: the first with a fault."""
        records = list(map(self._listed, self._entries))
        counts = Counter(record["status"] for record in records)
        sums = listed(f"{counts[key]} {word}" for key, word in _COUNTED.items() if counts[key])
        only = records[0]["label"].lower().replace("record 1", "the record")
        summary = f"{plain(self._name)}: {sums if len(records) > 1 else only}."
        if self._has_more:
            summary += f" Only the first {MOST_RECORDS} were read; 'rainforest check' reads all."
        faulty = (n for n, record in enumerate(records) if record["status"] in ("fail", "error"))
        return {"summary": summary, "records": records, "open": next(faulty, 0)}

    def show(self, index: int) -> Object:
        """One record for the stepper, with any other way to read it under which it conforms."""
        entry = self._entries[index]
        try:
            verdict = verdict_on(entry, RECORD_PLUGINS, self._options)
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

    def table(self, index: int, scene: int) -> Table[Any]:
        """A table at which to play on from one of a record's scenes."""
        entry = self._entries[index]
        return played_on(self._judged(entry), entry.json(), scene)

    def only_table(self) -> Table[Any]:
        """A table at the end of the file's one record, which has to conform."""
        entry, *others = self._entries
        if others:
            raise BadInput('this file has several games; choose one under "Check a log"')
        try:
            judged = self._judged(entry)
        except BadInput as error:
            raise BadInput(unreadable(entry, error).message, place=self._name) from None
        if not judged.passed:
            raise BadInput(
                f'this record {judged.verdict}; "Check a log" shows why, '
                "and lets you play on from an earlier step"
            )
        return played_on(judged, entry.json(), None)
