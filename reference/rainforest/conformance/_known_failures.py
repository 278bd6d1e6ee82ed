"""This module reads, applies and updates the user's list of cases that are expected to fail.

A line is `PATTERN => FINGERPRINT  # comment`, and the last two parts are optional. The fingerprint
says how the case fails, so that a new bug cannot hide behind an old one. A line without a
fingerprint excuses any failure of its cases.
"""

import glob
import hashlib
import json
import re
from collections import Counter
from collections.abc import Collection, Sequence

from attrs import evolve, frozen

from rainforest._io.values import Json, shown
from rainforest._records.result import Result, Summary
from rainforest.conformance._cases import matches
from rainforest.conformance._play import PlayResult
from rainforest_spec.clause import CLAUSES

_HEADING = "# Cases that are known to fail, for --known-failures."
_COMMENT = re.compile(r"(?:^|\s)#")
_FINGERPRINT = re.compile(r"\s=>\s+(?=setup\b|step \d)")
_RECORD_ID = re.compile(r"#\d+$")


def _in_standard_form(name: str, result: PlayResult) -> Json:
    """Return field `name` of the engine's last state as canonical JSON, for a stable hash."""
    field = result.script.plugin.records.fields[name]
    value = field.read(result.last_state[name], result.script.open())
    if isinstance(value, dict):
        value = type(value)(dict(sorted(value.items(), key=repr)))
    written = field.write(value)
    return sorted(written, key=json.dumps) if isinstance(value, Counter) else written


def fingerprint(result: PlayResult) -> str:
    """Return a string that identifies a failure: its step, wrong fields, and their values' hash.

    Users store this text, so it depends on neither the wording of messages nor the diagnosis.
    """
    fault = result.failure
    assert fault
    wrong = sorted(each.subject for each in fault.differences)
    values = [_in_standard_form(name, result) for name in wrong if name in result.last_state]
    if wrong == ["views"]:
        values = [fault.clauses[0]]  # The twin game that shows a wrong view fixes its clause.
    digest = hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:8]
    moment = "setup" if fault.step is None else f"step {fault.step}"
    return f"{moment}, {' '.join(wrong)}, {digest}"


@frozen
class Line:
    """One line of a list. A blank line or a comment has no pattern."""

    text: str
    pattern: str
    fingerprint: str
    comment: str

    @property
    def is_for_a_record(self) -> bool:
        """Return True if this known failure is of a case that runs only with `--record`."""
        return bool(_RECORD_ID.search(self.pattern))


def read_list(text: str) -> list[Line]:
    """Parse a known-failures file into lines, each with a case pattern, fingerprint and comment."""
    lines = []
    for line in text.splitlines():
        entry, *comment = _COMMENT.split(line, maxsplit=1)
        pattern, *how = _FINGERPRINT.split(entry, maxsplit=1)
        parts = (pattern, " ".join("".join(how).split()), "".join(comment))
        lines.append(Line(line, *(part.strip() for part in parts)))
    return lines


def _as_pattern(id: str) -> str:
    """Escape a case's id as a glob pattern that is safe to write in a list of known failures."""
    printable = "".join(each if each.isprintable() else "?" for each in glob.escape(id))
    return re.sub(r"^[ #]|(?<= )[#=]| $", r"[\g<0>]", printable)


def _is_listed(lines: Sequence[Line], id: str, how: str) -> bool:
    """Return True if the known failures in `lines` allow case `id` to fail in the way `how`.

    `how` is a fingerprint of the failure. If the case's lines have none, any failure is allowed.
    """
    own = [line for line in lines if matches(id, [line.pattern])]
    recorded = [line.fingerprint for line in own if line.fingerprint]
    return how in recorded if recorded else bool(own)


def expects(lines: Sequence[Line], id: str, result: PlayResult) -> bool:
    """Return True if the list of known failures in `lines` expects this case to fail as it did.

    A protocol error is never expected.
    """
    return bool(lines) and not result.error and _is_listed(lines, id, fingerprint(result))


def updated_list(old: Sequence[Line], entries: Sequence[Result], ids: Collection[str]) -> str:
    """Return the new text of a known-failures file, with a line for each failure in `entries`.

    The old list keeps its comments, and every line for a case that the run did not try. `ids` has
    the ids of all cases, whether or not they were chosen.
    """
    tried = {entry.id for entry in entries if entry.status != "skip"}
    failed = {}
    for entry in entries:
        if entry.status == "fail" and entry.failure:
            comments = (line.comment for line in old if matches(entry.id, [line.pattern]))
            own = next((text for text in comments if text and text not in CLAUSES), None)
            comment = own or entry.failure.clauses[0]
            failed[entry.id] = f"{_as_pattern(entry.id)} => {entry.fingerprint}  # {comment}"
    lines = [] if old else [_HEADING]
    for line in old:
        cases = [id for id in ids if matches(id, [line.pattern])]
        is_untried = not tried.issuperset(cases) if cases else line.is_for_a_record
        if not line.pattern or is_untried:
            lines.append(line.text)
        lines += [failed.pop(id) for id in cases if id in failed]
    return "".join(f"{line}\n" for line in (*lines, *failed.values()))


def _compared_with_list(entry: Result, lines: Sequence[Line]) -> Result:
    """Return a failed case's report entry, adjusted for the list of known failures in `lines`.

    It becomes a skip if the list expects this failure, and gains a hint if the list expects the
    case to fail in another way. Otherwise it is unchanged.
    """
    assert entry.failure
    if _is_listed(lines, entry.id, entry.fingerprint):
        message = f"A known failure: {entry.failure.say(entry.failure.message)}"
        return evolve(entry, status="skip", message=message, failure=None, hints=(), rerun="")
    if any(matches(entry.id, [line.pattern]) for line in lines):
        hint = "This case is on the list of known failures, but it now fails in a different way."
        shrunk = entry.shrunk and evolve(entry.shrunk, hints=(*entry.hints, hint))
        return evolve(entry, hints=(*entry.hints, hint), shrunk=shrunk)
    return entry


def apply_list(
    lines: Sequence[Line],
    entries: Sequence[Result],
    summary: Summary,
    ids: Collection[str],
    skipped: Collection[str],
) -> tuple[list[Result], Summary]:
    """Apply the known failures in `lines` to a run, and return its new entries and summary.

    An expected failure becomes a skip. If a line's cases all ran without failing, one is marked as
    failed, so that the user removes the line. `ids` has the ids of all cases, and `skipped` those
    that the user chose to skip.
    """
    status, stale = {entry.id: entry.status for entry in entries if entry.id not in skipped}, {}
    for line in lines:
        own = {id: status.get(id) for id in ids if line.pattern and matches(id, [line.pattern])}
        passed = [id for id in own if own[id] == "pass"]
        if passed and set(own.values()) <= {"pass", "skip"}:
            what = "This case" if len(own) == 1 else f"Every case of {shown(line.pattern)}"
            stale[passed[0]] = f"{what} passes now: take it off the list of known failures."
    judged = [
        _compared_with_list(entry, lines) if entry.status == "fail" else entry for entry in entries
    ]
    judged = [evolve(e, status="fail", message=stale[e.id]) if e.id in stale else e for e in judged]
    counts = Counter[str](entry.status for entry in judged)
    notes = list(summary.notes)
    if excused := counts["skip"] - summary.counts["skip"]:
        notes.append(
            f"Known failures, counted as skipped: {excused}. Nothing after the step that fails is "
            "checked in those cases."
        )
    return judged, evolve(summary, counts=counts, notes=notes)
