"""Tables that are read off the register of clauses and the stand-in components."""

import csv
from collections import Counter

from rainforest._engine.rulings import clauses_in, clauses_of
from rainforest._games import GAMES
from rainforest._plugin import GamePlugin
from rainforest_site.pages.games import SITES
from rainforest_site.pages.markup import badge, bullets, clause_links, source_link, table
from rainforest_spec.clause import CLAUSES, Source, Status

_MEANINGS = {
    Status.STATED: "You can find it in the rulebook.",
    Status.DERIVED: "The rulebook implies it, and the text under the rule says how.",
    Status.SOURCED: "Our copy of the rulebook lost it, and a published description supplies it.",
    Status.RULING: "The rulebook leaves it open, so this is our own decision.",
    Status.STAND_IN: "We made it up, because the real components are not known to us.",
}


def statuses() -> str:
    """What each status means, and how many clauses have it."""
    counts = Counter(clause.status for clause in CLAUSES.values())
    rows = ([badge(status), _MEANINGS[status], counts[status]] for status in Status)
    return table(["Label", "Meaning", "Rules"], rows)


def sections(plugin: GamePlugin) -> str:
    """From each section of the rulebook to its clauses.

    It goes by the register and not by the topics, so a clause on no page makes a broken link.
    """
    read = [clause for topic in plugin.rules.topics for clause in clauses_in(topic)]
    by_section: dict[str, list[str]] = {
        section: [] for section in SITES[plugin.rules.name].sections
    }
    for clause in read + [each for each in clauses_of(plugin.rules.name) if each not in read]:
        by_section[clause.section].append(clause.id)
    rows = ([section, clause_links(ids)] for section, ids in by_section.items())
    return table(["Rulebook section", "Clauses"], rows)


def sight(plugin: GamePlugin) -> str:
    """The clauses about who sees what."""
    return bullets(
        f"{clause.rule} <small>{clause_links([clause.id])}</small>"
        for clause in clauses_of(plugin.rules.name)
        if clause.id.startswith(f"{plugin.rules.name}.view.")
    )


def sources() -> str:
    """Each fact that comes from outside the rulebooks, and the clauses that rest on it."""
    cited: dict[Source, list[str]] = {}
    for clause in (each for name in GAMES for each in clauses_of(name)):
        for source in clause.sources:
            cited.setdefault(source, []).append(clause.id)
    rows = ([source_link(source), clause_links(ids)] for source, ids in cited.items())
    return table(["Fact and source", "Used in"], rows)


def stand_in(plugin: GamePlugin) -> str:
    """The whole list of a game's stand-in components."""
    lines = plugin.components.stand_in_csv().splitlines()
    head, *rows = csv.reader(line for line in lines if not line.startswith("#"))
    return table(head, ([cell.replace(" | ", ", ") for cell in row] for row in rows))
