"""The command `explain` looks up a rule by its id, by a ruling's name, or by a question."""

import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from rainforest._checking.check import no_effect
from rainforest._cli.output import print_lines, warn
from rainforest._engine.rulings import clause_of, clauses_in, read_readings
from rainforest._games import GAMES, RULINGS
from rainforest._io.errors import BadInput
from rainforest._io.values import folded, shown, suggestion
from rainforest._reports.text import WIDTH, labelled
from rainforest._search import Matches, find_rules
from rainforest_spec.clause import CLAUSES, Clause

_MOST_ANSWERS = 5
_PART_OF_AN_ID = re.compile(r"[\w.-]*[._][\w.-]+|[\w.-]+\.")
_WEAK_MATCH = (
    "No rule is a good match. The rules may not cover this, or other words may find it.",
    "The nearest rules:",
    "",
)


def _in_full(clause: Clause, code: bool) -> Iterator[str]:
    """Yield lines with a clause's text, sources and readings, and its Python code if `code`."""
    yield clause.id
    for paragraph in clause.paragraphs:
        is_table = paragraph.startswith("|")
        yield ""
        yield textwrap.indent(paragraph if is_table else textwrap.fill(paragraph, WIDTH - 2), "  ")
    yield ""
    yield from labelled("Status", f"{clause.status.value}: {clause.status.meaning}")
    yield from labelled("Section", clause.section)
    for source in clause.sources:
        yield from labelled("Source", f"{source.fact}: {source.url}")
    if ruling := clause.ruling:
        yield from labelled("Ruling", f"{ruling.name}: {ruling.question}")
        for name, sentence in ruling.readings.items():
            label = f"{name} (default)" if name == ruling.default else name
            yield from labelled("", f"{label}: {sentence}")
        yield from labelled("Reason", f"For the default. {ruling.reason}")
    if code:
        yield from ("", inspect.getsource(clause.function).rstrip())


def _in_brief(clauses: Iterable[Clause]) -> Iterator[str]:
    """Yield the lines that give each clause's id, status and rule."""
    for clause in clauses:
        yield f"{clause.id} ({clause.status.value})"
        yield from labelled("", clause.rule, margin=4)


def _look_up(wanted: str) -> Matches:
    """Return the clauses that `explain` shows for a clause's id, a ruling's name or a question.

    A question gives its best answers first, and then the clauses that mention its text.
    """
    ruling, _, reading = wanted.partition("=")
    if ruling in RULINGS:
        readings = read_readings({ruling: reading}, RULINGS) if reading else {}
        return Matches([clause_of(ruling).under(readings)], is_weak=False)
    topics = (topic for plugin in GAMES.values() for topic in plugin.rules.topics)
    clauses = [clause for topic in topics for clause in clauses_in(topic)]
    if named := [each for each in clauses if wanted in (each.id, each.id.partition(".")[2])]:
        return Matches(named, is_weak=False)
    if (game := wanted.replace(" ", "-")) in GAMES:
        wanted = f"{game}."
    mention = re.compile(rf"\b{re.escape(wanted)}")
    in_id = [each for each in clauses if mention.search(each.id)]
    mentioning = in_id or [each for each in clauses if mention.search(folded(each.text))]
    if len(in_id) == 1 or _PART_OF_AN_ID.fullmatch(wanted):
        return Matches(mentioning, is_weak=False)
    found = find_rules(wanted)
    answers = dict.fromkeys(each.id for each in (*found.clauses[:_MOST_ANSWERS], *mentioning))
    return Matches([CLAUSES[id] for id in answers], found.is_weak and bool(found.clauses))


def explain(
    name: Annotated[
        str,
        typer.Argument(
            metavar="CLAUSE",
            help="A clause id, a ruling's name, NAME=READING, or a question in quotes. "
            "Leave it out to list every clause.",
        ),
    ] = "",
    code: Annotated[bool, typer.Option("--code", help="Show the clause's function too.")] = False,
) -> None:
    """Show a rule and where it comes from, or find the rules that answer a question."""
    wanted = folded(name)
    found = _look_up(wanted)
    if not found.clauses:
        hint = suggestion(wanted, [*CLAUSES, *RULINGS], "`rainforest explain` lists them all")
        raise BadInput(f"no clause is called or mentions {shown(name)}; {hint}")
    if code and (found.is_weak or len(found.clauses) > 1):
        warn(no_effect("--code", "it shows the function of one clause; give that clause's id"))
    if found.is_weak:
        print_lines([*_WEAK_MATCH, *_in_brief(found.clauses)])
    elif len(found.clauses) == 1:
        print_lines(_in_full(found.clauses[0], code))
    else:
        print_lines(_in_brief(found.clauses))
