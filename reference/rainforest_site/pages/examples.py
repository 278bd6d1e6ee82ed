"""Turns the directed vectors into examples that a reader steps through.

A page holds only an example's caption. `site.js` fetches the steps when the example is unfolded.
"""

import re
import tomllib
from functools import cache
from html import escape
from pathlib import Path
from types import ModuleType

from attrs import evolve

from rainforest._checking.frames import frames_of
from rainforest._engine.game import AnyGame, refusal_of
from rainforest._engine.rulings import clause_of
from rainforest._games import GAMES, RECORD_PLUGINS, RULINGS
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import Options
from rainforest._records.record import read_record
from rainforest._replay_page import script_json, stepper_data
from rainforest._vectors import Vector, directed_vectors
from rainforest_site.pages.game import GamePages
from rainforest_site.pages.markup import blocks, box, clause_links, fold
from rainforest_site.pages.source_code import title_and_text
from rainforest_spec.clause import CLAUSES
from rainforest_spec.wording import Seat, Space, mentions

CAPTIONS: dict[str, str] = tomllib.loads(
    Path(__file__).with_name("captions.toml").read_text("utf-8")
)
"""The captions of the vectors whose titles do not suit their pictures, by the vectors' ids."""

_SEATS = re.compile(r"(?:[Pp]layers?|(?<=offer goes to)|(?<=wins until)) \d(?:(?:,| and) \d)*\b")
_LONG_LEAD_IN = 20
"""A worked example with more steps than this before its key step opens just before that step."""


@cache
def _vectors_by_id() -> dict[str, Vector]:
    return {vector.id: vector for vector in directed_vectors()}


def vector_named(id: str) -> Vector:
    """Return the scripted test game that has this id."""
    return _vectors_by_id()[id]


def positions(id: str) -> list[AnyGame]:
    """Return the positions of the vector with this id: the start, and one after each step."""
    return vector_named(id).compiled({}).games


def is_worked_example(vector: Vector) -> bool:
    """Return True if a test game was written to teach, and not only to test."""
    return vector.id.split(".")[1] == "example"


def other_readings(vector: Vector) -> dict[str, str]:
    """Return the readings that a vector is played under and that are not the defaults."""
    return {
        name: str(reading)
        for name, reading in vector.requires.items()
        if name in RULINGS and reading != RULINGS[name].default
    }


def vectors_about(clause_id: str) -> list[Vector]:
    """Return the vectors that cite a clause, sorted with the most instructive first."""

    def rank(vector: Vector) -> tuple[bool, ...]:
        is_aside = vector.clauses[0] != clause_id
        return bool(other_readings(vector)), not is_worked_example(vector), is_aside

    return sorted((each for each in directed_vectors() if clause_id in each.clauses), key=rank)


def vectors_in(topic: ModuleType) -> list[Vector]:
    """Return the vectors whose main clause is in this module of the spec."""
    return [
        vector
        for vector in directed_vectors()
        if CLAUSES[vector.clauses[0]].function.__module__ == topic.__name__
    ]


def caption(vector: Vector) -> str:
    """Return the sentence that introduces a vector on the site, with names in place of seats.

    It is usually the vector's title. That is part of the exported file, and so cannot be reworded.
    """

    def named(seats: re.Match[str]) -> str:
        numbers = re.sub(r"^[Pp]layers? ", "", seats[0])
        formatter = GAMES[vector.game].formatter
        return re.sub(r"\d", lambda seat: formatter.say(Seat(int(seat[0]))), numbers)

    return CAPTIONS.get(vector.id) or _SEATS.sub(named, vector.title)


def _marked_caption(vector: Vector) -> str:
    """Return a vector's caption as HTML, with a badge if it uses a non-default reading."""
    label = '<span class="status status-ruling">another reading</span> '
    return (label if other_readings(vector) else "") + escape(caption(vector), quote=False)


def vector_link(vector: Vector) -> str:
    """Return a Markdown link to a vector on its game's page of examples."""
    return f"[{_marked_caption(vector)}](/{vector.game}/examples.md#{vector.id})"


def _needs_coordinates(vector: Vector) -> bool:
    """Return True if an example's board needs coordinates, because a refusal names a cell."""
    played = vector.compiled({})
    refusals = (
        refusal_of(game, step.action)
        for game, step in zip(played.games, played.steps, strict=False)
        if step.refused_by
    )
    return any(refusal and mentions(refusal.reason, Space) for refusal in refusals)


def judged(vector: Vector) -> Judgement:
    """Check a vector as `rainforest check` would, and return the passing `Judgement`.

    Raises:
        ValueError: The vector does not follow the rules.
    """
    record, formatter = vector.script({}), GAMES[vector.game].formatter
    if not vector.refused:
        record["setup"]["players"] = list(formatter.names[: vector.players])
    terms = evolve(formatter, coordinates=_needs_coordinates(vector))
    result = judge(read_record(record, RECORD_PLUGINS), Options(terms=terms))
    if not result.passed:
        raise ValueError(f"{vector.id} does not conform: {result.failure or result.error}")
    return result


def _warning(vector: Vector) -> str:
    """Return a Markdown notice for each non-default reading that a vector uses, or ""."""
    readings = other_readings(vector)
    return blocks(
        *(
            box(
                'class="other-reading"',
                "**This example does not follow the usual rules.** It uses "
                f"[another reading](/{vector.game}/rulings.md#{name}): "
                + clause_of(name).under(readings).rule,
            )
            for name in readings
        )
    )


def _stepper(vector: Vector) -> str:
    """Return the HTML placeholder that `site.js` fills with a replay of the vector's game."""
    return f'<div data-game="{vector.id}"><noscript>This needs JavaScript.</noscript></div>'


def _steps_as_text(vector: Vector) -> str:
    """Return a vector's game as an HTML list, for paper and for readers without JavaScript."""
    steps = [" ".join(line.text for line in frame.lines) for frame in frames_of(judged(vector))]
    if vector.point and vector.point >= _LONG_LEAD_IN:
        steps[1 : 1 + vector.point] = [f"{vector.point} steps go by."]
    items = "".join(f"<li>{escape(step)}</li>" for step in steps)
    return f'<ul class="on-paper">{items}</ul>'


def _for_implementers(vector: Vector) -> str:
    """Return a collapsed Markdown note with a vector's id, required readings and clauses."""
    needs = ", ".join(
        f"`{name}`" if reading is True else f"`{name}={reading}`"
        for name, reading in vector.requires.items()
    )
    about = (
        f"Vector `{vector.id}`{needs and ' with '}{needs}, about {clause_links(vector.clauses)}."
    )
    return fold("For implementers", about, attributes='class="about"')


def folded_example(vector: Vector, label: str) -> str:
    """Return Markdown for a vector's replay, collapsed under `label` and its caption."""
    summary = f"<b>{label}:</b> {_marked_caption(vector)}"
    return fold(summary, _warning(vector), _stepper(vector), attributes='class="game"')


def _open_example(vector: Vector) -> str:
    heading = f"## {caption(vector)} {{#{vector.id}}}"
    shown = _warning(vector), _stepper(vector), _steps_as_text(vector)
    return blocks(heading, *shown, _for_implementers(vector))


def _listed_example(vector: Vector) -> str:
    shown = _warning(vector), _stepper(vector), _for_implementers(vector)
    return fold(_marked_caption(vector), *shown, attributes=f'class="game" id="{vector.id}"')


def examples(pages: GamePages) -> str:
    """Return a game's examples page as Markdown: teaching games, then the rest by topic."""
    by_topic = {topic: vectors_in(topic) for topic in pages.rules.topics}
    parts = [_open_example(v) for some in by_topic.values() for v in some if is_worked_example(v)]
    parts += [
        "## Every other case",
        "Each of these games makes one point, and opens on the step that shows it.",
    ]
    for topic, vectors in by_topic.items():
        if others := [vector for vector in vectors if not is_worked_example(vector)]:
            parts += [f"### {title_and_text(topic)[0]}", *map(_listed_example, others)]
    return blocks(*parts)


def example_script(id: str) -> str:
    """Return JavaScript that stores a vector's replay data in `RainforestGames[id]`.

    It is a script because a page that is opened from disk cannot fetch JSON.
    """
    vector = vector_named(id)
    data = stepper_data(judged(vector), vector.clauses, _needs_coordinates(vector))
    data["forPlayers"] = True
    if vector.point is not None:
        data["key"] = [frame.get("step") for frame in data["frames"]].index(vector.point)
    if data["key"] and not is_worked_example(vector):
        data["open"] = data["key"]
    elif data["key"] and data["key"] > _LONG_LEAD_IN:
        data["open"] = data["key"] - 1
    return f'RainforestGames["{vector.id}"]={script_json(data)};\n'
