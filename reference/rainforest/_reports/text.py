"""The text report shows each cause of failure once, and then what was and was not checked."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from attrs import Factory, define

from rainforest._io.safe_output import plain
from rainforest._io.values import first_few
from rainforest._records.failure import Evidence, Failure
from rainforest._records.result import Coverage, Result, Summary
from rainforest_spec.wording import listed

WIDTH = 100
_CELL = re.compile(r"(\[-?\d+,) (-?\d+\])")  # A line never breaks inside a cell.
_WIDE_MARGIN = 17
_MOST_GROUPS = 100
_MOST_NAMED = 9


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as "1 record" or "2 records"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def labelled(label: str, text: str, margin: int = 12, width: int = WIDTH) -> Iterator[str]:
    """Return the wrapped lines of a paragraph, with its label in the left margin."""
    lines = textwrap.wrap(
        _CELL.sub("\\1\0\\2", plain(text)),
        width,
        initial_indent=f"  {label}".ljust(margin),
        subsequent_indent=" " * margin,
        break_on_hyphens=False,
        break_long_words=False,
    )
    return (line.replace("\0", " ") for line in lines)


def _labelled_lines(label: str, texts: Iterable[str], margin: int = 12) -> Iterator[str]:
    """Yield each text as a paragraph of its own, with the label beside the first."""
    for index, text in enumerate(texts):
        yield from labelled("" if index else label, text, margin)


def _moment(fault: Failure) -> str:
    """Return when in its game a failure happened, such as "step 3"."""
    return "before the first step" if fault.step is None else f"step {fault.step}"


def _rule(fault: Failure, label: str) -> Iterator[str]:
    """Yield the lines that name a failure's likeliest clause and give its rule."""
    clause = fault.clause
    yield from labelled(label, f'{clause.id} ({clause.status.value}; section "{clause.section}")')
    yield from labelled("Rule", clause.rule)


def _failure(fault: Failure) -> Iterator[str]:
    """Yield the lines under a failure's headline: the rule, the differences and the game."""
    yield from labelled("", fault.say(fault.message), margin=2)
    yield from _rule(fault, "Clause")
    for difference in fault.differences:
        yield from labelled("Expected", f"{difference.subject}: {fault.say(difference.expected)}")
        yield from labelled("Found", f"{difference.subject}: {fault.say(difference.found)}")
    yield from _labelled_lines("Moves", map(fault.say, fault.moves))
    yield from labelled("Events", " ".join(map(fault.say, fault.happened)))
    yield from labelled("See also", ", ".join(fault.likeliest[1:]))
    if fault.game:
        yield "  The game as the rules have it:"
        yield from (f"    {plain(line)}" for line in fault.terms.say(fault.game).split("\n"))


def describe_result(result: Result) -> Iterator[str]:
    """Yield the lines that the text report shows for a result that did not pass."""
    result = result.shrunk or result
    fault = result.failure
    title = f" ({result.title})" if result.title else ""
    if fault and result.status == "fail":
        yield plain(f"FAIL {result.id}{title}, {_moment(fault)}: {fault.verdict.capitalize()}")
        yield from _failure(fault)
    else:
        yield plain(f"{result.status.upper()} {result.id}{title}: {result.message}")
        if fault:
            yield from _labelled_lines("Moves", map(fault.say, fault.moves))
        if fault and fault.clauses:
            yield from _rule(fault, "In play")
    yield from (f"  {plain(line)}" for line in result.detail)
    yield from _labelled_lines("Hint", result.hints)
    if result.rerun:
        yield f"  Rerun     {plain(result.rerun)}"


@define
class _Group:
    """A group has the results with one cause. It shows the best example, and names a few others."""

    example: Result
    others: list[str] = Factory(list)
    size: int = 1

    def add(self, result: Result) -> None:
        """Add a result to this group, as the one to show in full if it shows the cause best."""
        if _example_order(result) < _example_order(self.example):
            result, self.example = self.example, result
        if len(self.others) < _MOST_NAMED:
            where = _moment(result.failure) if result.failure else result.place
            self.others.append(f"{result.id} ({where})" if where else result.id)
        self.size += 1

    def lines(self) -> Iterator[str]:
        """Yield report lines that describe the group's best example and list some of the others."""
        yield from describe_result(self.example)
        if self.others:
            yield from labelled("Also in", first_few(self.others, self.size - 1))
        yield ""


def _example_order(result: Result) -> tuple[float, int]:
    """Return a sort key that puts first the clearest failure, and then the one earliest in play."""
    fault = result.failure
    return (
        (fault.evidence, -1 if fault.step is None else fault.step)
        if fault
        else (Evidence.DIRECT, 0)
    )


def _cause(result: Result) -> tuple[str, ...]:
    """Return a key that is equal for results with the same cause, so a report can group them."""
    if result.failure and result.status == "fail":
        return (result.status, result.failure.clauses[0], *result.hints)
    return (result.status, result.cause or result.message)


def _readings(coverage: Coverage) -> Iterator[str]:
    """Yield report sentences that say which readings of the rules agree with all the logs."""
    if not coverage.fitting:
        yield "No single choice of readings fits all the logs."
        return
    fitting = coverage.readings_that_fit()
    undecided = [
        n for n, r in fitting.items() if len(r) == len(coverage.plugin.rules.rulings[n].readings)
    ]
    if decided := [f"{n}={listed(r, 'or')}" for n, r in fitting.items() if n not in undecided]:
        yield f"The logs fit only {'; '.join(decided)}."
    if undecided:
        yield f"The logs fit every reading of {listed(undecided)}."


def _never_reached(coverage: Coverage, in_full: bool) -> Iterator[str]:
    """Yield report lines on the clauses and rare cases that the run never exercised.

    With `in_full`, the clauses are named and not just counted, and each check's gaps are listed.
    """
    plugin, reached = coverage.plugin, coverage.reached
    clauses = [id.removeprefix(f"{plugin.rules.name}.") for id in reached.clauses_missed(plugin)]
    if clauses:
        which = f": {listed(clauses)}" if in_full else " (see --never-reached)"
        yield counted(len(clauses), "clause") + which
    if cases := reached.cases_missed(plugin):
        yield f"rare situations: {'; '.join(cases)}"
    if in_full and reached.points:
        for check, missed in coverage.points_missed().items():
            if missed:
                yield f"by the check of {check}: {'; '.join(missed)}"


def _checks(coverage: Coverage) -> Iterator[str]:
    """Yield a report line for each kind of check, on how many coverage points it has met."""
    if coverage.reached.points:
        total = len(coverage.points)
        for check, missed in coverage.points_missed().items():
            yield f"{check} at {total - len(missed)} of {total} coverage points"


def _coverage(coverage: Coverage, summary: Summary) -> Iterator[str]:
    """Yield the section on what the run did and did not check of one game."""
    plugin, reached = coverage.plugin, coverage.reached
    yield plugin.rules.title
    if coverage.fitting is not None:
        yield from _labelled_lines("Rulings", _readings(coverage), _WIDE_MARGIN)
    inferred = ", ".join(f"{what}: {number:,}" for what, number in coverage.inferred.items())
    yield from labelled("Inferred", inferred, _WIDE_MARGIN)
    # A failure cuts its game short, so what was reached says little until the failures are fixed.
    is_meaningful = (
        summary.counts["pass"] if summary.command == "check" else not summary.exit_status
    )
    if (is_meaningful or summary.list_unreached) and reached.clauses:
        cases = f"{len(reached.cases)} of {len(plugin.rare_cases)} rare situations"
        if summary.command == "fuzz" and reached.cases:
            cases += f": {', '.join(f'{case} ({n:,})' for case, n in reached.cases.most_common())}"
        totals = f"{counted(len(reached.clauses), 'clause')}; {cases}"
        if summary.command == "test" and reached.points:
            totals = counted(len(reached.clauses), "clause")  # Each check has its own count, below.
        yield from labelled("Reached", totals, _WIDE_MARGIN)
        yield from _labelled_lines("Checked", _checks(coverage), _WIDE_MARGIN)
        missed = _never_reached(coverage, summary.list_unreached)
        yield from _labelled_lines("Never reached", missed, _WIDE_MARGIN)
    gaps = []
    if coverage.not_compared and coverage.reached.clauses and summary.counts["pass"]:
        gaps.append(f"fields never reported: {', '.join(coverage.not_compared)}")
    for gap, times in coverage.unchecked.items():
        gaps.append(f"{gap} ({counted(times, summary.unit)})" if times else gap)
    yield from _labelled_lines("Not checked", gaps, _WIDE_MARGIN)


def _totals(summary: Summary) -> str:
    """Return the report's last line, which counts the results."""
    counts = summary.counts
    parts = [f"{counts['pass']:,} passed", f"{counts['fail']:,} failed"]
    if counts["error"]:
        parts.append(f"{counts['error']:,} could not be judged")
    if counts["skip"]:
        parts.append(f"{counts['skip']:,} skipped")
    nothing = " Nothing was checked." if summary.is_empty else ""
    return f"{counted(counts.total(), summary.unit)}: {', '.join(parts)}.{nothing}"


def text_report(results: Iterable[Result], summary: Summary) -> Iterator[str]:
    """Yield the lines of the text report. The likeliest cause comes first."""
    groups: dict[tuple[str, ...], _Group] = {}
    unlisted = 0
    for result in results:
        if result.status in ("fail", "error"):
            if group := groups.get(_cause(result)):
                group.add(result)
            elif len(groups) < _MOST_GROUPS:
                groups[_cause(result)] = _Group(result)
            else:
                unlisted += 1
    for group in sorted(groups.values(), key=lambda group: group.example.rank):
        yield from group.lines()
    if unlisted:
        yield f"{counted(unlisted, summary.unit)} with other causes: --report json has them all.\n"
    for coverage in summary.games.values():
        lines = list(_coverage(coverage, summary))
        if lines[1:] and (coverage.reached.clauses or coverage.unchecked):
            yield from (*lines, "")
    for note in summary.notes:
        yield from textwrap.wrap(plain(note), WIDTH, break_on_hyphens=False, break_long_words=False)
    yield _totals(summary)
