"""Writes the tables and lists that are read off the clauses and the stand-in components."""

import csv
from collections import Counter

from rainforest._engine.rulings import clauses_in, clauses_of
from rainforest._games import GAMES
from rainforest_site.pages.game import GamePages
from rainforest_site.pages.markup import badge, bullets, clause_links, source_link, table
from rainforest_spec.clause import CLAUSES, Source, Status


def statuses() -> str:
    """Return a Markdown table of each clause status, its meaning and how often it is used."""
    rules = Counter(clause.status for clause in CLAUSES.values())
    notes = Counter(note.status for clause in CLAUSES.values() for note in clause.notes)
    rows = ([badge(status), status.meaning, rules[status], notes[status]] for status in Status)
    return table(["Label", "Meaning", "Rules", "Notes"], rows)


def sources() -> str:
    """Return a table of the facts from outside the rulebooks, with the clauses that use each."""
    cited: dict[Source, list[str]] = {}
    for clause in (each for name in GAMES for each in clauses_of(name)):
        for source in clause.sources:
            cited.setdefault(source, []).append(clause.id)
    rows = ([source_link(source), clause_links(ids)] for source, ids in cited.items())
    return table(["Fact and source", "Used in"], rows)


def sections(pages: GamePages) -> str:
    """Return a Markdown table of each rulebook section and the clauses that cite it.

    A clause that is missing from the rules page is listed too, so its broken link stops the build.
    """
    on_page = [clause for topic in pages.rules.topics for clause in clauses_in(topic)]
    by_section: dict[str, list[str]] = {section: [] for section in pages.spec.SECTIONS}
    for clause in on_page + [each for each in clauses_of(pages.rules.name) if each not in on_page]:
        by_section[clause.section].append(clause.id)
    rows = ([section, clause_links(ids)] for section, ids in by_section.items())
    return table(["Rulebook section", "Clauses"], rows)


def readings(pages: GamePages) -> str:
    """Return a table of the names of a game's rulings and readings, as a setup spells them."""
    page = f"/{pages.rules.name}/rulings.md"
    rows = (
        [f"[`{name}`]({page}#{name})", ", ".join(f"`{each}`" for each in ruling.readings)]
        for name, ruling in pages.rules.rulings.items()
    )
    return table(["Ruling", "Readings, the default first"], rows)


def visibility(pages: GamePages) -> str:
    """Return a Markdown list of a game's rules about who can see what, with their notes."""
    return bullets(
        " ".join([clause.rule, *(note.text for note in clause.notes if note.status)])
        + f" <small>{clause_links([clause.id])}</small>"
        for clause in clauses_in(pages.spec.visibility)
    )


def stand_in(pages: GamePages) -> str:
    """Return a Markdown table of the made-up tiles or cards that a game uses by default."""
    lines = GAMES[pages.rules.name].components.stand_in_csv().splitlines()
    head, *rows = csv.reader(line for line in lines if not line.startswith("#"))
    return table(head, ([cell.replace(" | ", ", ") for cell in row] for row in rows))
