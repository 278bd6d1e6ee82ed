"""Writes a game's "How to play" page, which prints as a player aid, from its file in `guides`."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from attrs import frozen

from rainforest_site.pages.game import GamePages
from rainforest_site.pages.markup import badge, box, bullets, clause_url, fold
from rainforest_spec.clause import CLAUSES

_NUMBERED_PARTS = ("Set up", "A round")


@frozen
class Step:
    """A few sentences, the ids of the clauses that they cover, and the name of a picture."""

    text: str
    clauses: Sequence[str]
    picture: str


@frozen
class Guide:
    """A short account of a game.

    Attributes:
        detail: The ids of the clauses that the guide leaves out.
        parts: The steps under each heading.
    """

    introduction: str
    detail: Sequence[str]
    parts: Mapping[str, Sequence[Step]]


def read_guide(game: str) -> Guide:
    """Load the named game's "How to play" guide from its TOML file."""

    def ids(names: str) -> list[str]:
        return [f"{game}.{name}" for name in names.split()]

    def step(text: str, clauses: str, picture: str = "") -> Step:
        return Step(text.strip(), ids(clauses), picture)

    source = tomllib.loads((Path(__file__).parent / f"guides/{game}.toml").read_text("utf-8"))
    introduction, detail = source.pop("introduction"), ids(source.pop("detail"))
    parts = {heading: [step(**each) for each in steps] for heading, steps in source.items()}
    return Guide(introduction.strip(), detail, parts)


def _step(step: Step, number: int | None, pages: GamePages) -> str:
    """Return Markdown for one step of a guide, with its picture and its rules collapsed below."""
    rules = (
        f"[{CLAUSES[id].rule}]({clause_url(id)}) {badge(CLAUSES[id].status)}" for id in step.clauses
    )
    words = step.text if number is None else f'<span class="number">{number}</span> {step.text}'
    return box(
        'class="step"' if number is None else 'class="step numbered"',
        words,
        pages.guide_figures[step.picture]() if step.picture else "",
        fold("In full", bullets(rules), attributes='class="about"'),
    )


def guide(pages: GamePages) -> str:
    """Return a game's guide as Markdown: the introduction, and each part with its steps."""
    source = read_guide(pages.rules.name)
    parts = [source.introduction]
    for heading, steps in source.parts.items():
        parts.append(f"## {heading}")
        for number, step in enumerate(steps, 1):
            parts.append(_step(step, number if heading in _NUMBERED_PARTS else None, pages))
    return box('class="guide"', *parts)
