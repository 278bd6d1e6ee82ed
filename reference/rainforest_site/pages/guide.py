"""A game's short first page, from the `guide.toml` beside its spec. It prints as a player aid."""

import tomllib
from collections.abc import Mapping, Sequence

from attrs import frozen

from rainforest._plugin import GamePlugin
from rainforest_site.pages.examples import moments
from rainforest_site.pages.games import SITES
from rainforest_site.pages.markup import badge, box, bullets, clause_url, fold
from rainforest_spec.clause import CLAUSES

_NUMBERED = ("Set up", "A round")


@frozen
class Step:
    """A few sentences, the ids of the clauses that they cover, and the name of a picture."""

    text: str
    clauses: Sequence[str]
    picture: str


@frozen
class Guide:
    """Its `parts` go by their headings. `detail` has the ids of the clauses that it leaves out."""

    introduction: str
    detail: Sequence[str]
    parts: Mapping[str, Sequence[Step]]


def read_guide(plugin: GamePlugin) -> Guide:
    """A game's guide."""

    def ids(names: str) -> list[str]:
        return [f"{plugin.rules.name}.{name}" for name in names.split()]

    def step(text: str, clauses: str, picture: str = "") -> Step:
        return Step(text.strip(), ids(clauses), picture)

    source = tomllib.loads((plugin.rules.spec_folder() / "guide.toml").read_text("utf-8"))
    introduction, detail = source.pop("introduction"), ids(source.pop("detail"))
    parts = {heading: [step(**each) for each in steps] for heading, steps in source.items()}
    return Guide(introduction.strip(), detail, parts)


def _step(step: Step, number: int | None, pictures: Mapping[str, str]) -> str:
    rules = (
        f"[{CLAUSES[id].rule}]({clause_url(id)}) {badge(CLAUSES[id].status)}" for id in step.clauses
    )
    words = step.text if number is None else f'<span class="number">{number}</span> {step.text}'
    return box(
        'class="step"' if number is None else 'class="step numbered"',
        words,
        pictures[step.picture] if step.picture else "",
        fold("In full", bullets(rules), attributes='class="about"'),
    )


def guide(plugin: GamePlugin) -> str:
    """The introduction, and each part with its steps."""
    source, pictures = read_guide(plugin), SITES[plugin.rules.name].guide_pictures(moments)
    parts = [source.introduction]
    for heading, steps in source.parts.items():
        parts.append(f"## {heading}")
        for number, step in enumerate(steps, 1):
            parts.append(_step(step, number if heading in _NUMBERED else None, pictures))
    return box('class="guide"', *parts)
