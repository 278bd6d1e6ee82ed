"""`rainforest explain`."""

import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from rainforest._cli.output import print_lines
from rainforest._engine.rulings import clause_of
from rainforest._games import GAMES, RULINGS
from rainforest._io.errors import BadInput
from rainforest._io.values import folded, shown, suggestion
from rainforest._reports.text import WIDTH, labelled
from rainforest._search import rules_for
from rainforest_spec.clause import CLAUSES, Clause

_MOST_ANSWERS = 5
_PART_OF_AN_ID = re.compile(r"[\w.-]*[._][\w.-]+|[\w.-]+\.")
_MEANINGS = {
    "stated": "the rulebook says it",
    "derived": "it follows from the rulebook",
    "sourced": "our copy of the rulebook lost it, and published descriptions supply it",
    "ruling": "the rulebook does not settle it, so this is our decision and not the publisher's",
    "stand-in": "we made it up, and it is not the publisher's",
}


def _in_reading_order() -> list[Clause]:
    topics = [topic.__name__ for plugin in GAMES.values() for topic in plugin.rules.topics]
    return sorted(CLAUSES.values(), key=lambda clause: topics.index(clause.function.__module__))


def _account(clause: Clause, code: bool) -> Iterator[str]:
    yield clause.id
    for paragraph in clause.text.split("\n\n"):
        is_table = paragraph.startswith("|")
        yield ""
        yield textwrap.indent(paragraph if is_table else textwrap.fill(paragraph, WIDTH - 2), "  ")
    yield ""
    yield from labelled("Status", f"{clause.status.value}: {_MEANINGS[clause.status.value]}")
    yield from labelled("Section", clause.section)
    for source in clause.sources:
        yield from labelled("Source", f"{source.fact}: {source.url}")
    if ruling := clause.ruling:
        yield from labelled("Ruling", f"{ruling.name}: {ruling.question}")
        for name, meaning in ruling.readings.items():
            label = f"{name} (default)" if name == ruling.default else name
            yield from labelled("", f"{label}: {meaning}")
        yield from labelled("Reason", ruling.reason)
    if code:
        yield from ("", inspect.getsource(clause.function).rstrip())


def _index(clauses: Iterable[Clause]) -> Iterator[str]:
    for clause in clauses:
        yield f"{clause.id} ({clause.status.value})"
        yield from labelled("", clause.rule, margin=4)


def _found(wanted: str) -> list[Clause]:
    """The clause of that name, or else the best answers and then all that mention it."""
    if wanted in RULINGS:
        return [clause_of(wanted)]
    clauses = _in_reading_order()
    if named := [each for each in clauses if wanted in (each.id, each.id.partition(".")[2])]:
        return named
    in_id = [each for each in clauses if wanted in each.id]
    mentioning = in_id or [each for each in clauses if wanted in folded(each.text)]
    if len(in_id) == 1 or _PART_OF_AN_ID.fullmatch(wanted):
        return mentioning
    answers = rules_for(wanted)[:_MOST_ANSWERS]
    return answers + [each for each in mentioning if each not in answers]


def explain(
    name: Annotated[
        str,
        typer.Argument(
            metavar="CLAUSE",
            help="A clause id, a ruling's name, or a question in quotes. None lists them all.",
        ),
    ] = "",
    code: Annotated[bool, typer.Option("--code", help="Show the clause's function too.")] = False,
) -> None:
    """Tell a rule, and where it comes from."""
    wanted = folded(name)
    found = _found(wanted)
    if not found:
        hint = suggestion(wanted, [*CLAUSES, *RULINGS], "`rainforest explain` lists them all")
        raise BadInput(f"no clause is called or mentions {shown(name)}; {hint}")
    print_lines(_account(found[0], code) if len(found) == 1 else _index(found))
