"""The directed vectors as games that a reader steps through.

A page holds only a game's title. `site.js` fetches its scenes when it is unfolded.
"""

from collections.abc import Iterator
from html import escape
from types import ModuleType

from attrs import evolve

from rainforest._engine.game import AnyGame, refusal_of
from rainforest._games import GAMES, RECORD_PLUGINS
from rainforest._plugin import GamePlugin
from rainforest._records.judge import Judgement, judge
from rainforest._records.log import Options
from rainforest._records.record import read_record
from rainforest._records.story import story
from rainforest._replay_page import Lesson, script_json, stepper_data
from rainforest._vectors import Vector, directed_vectors
from rainforest_site.pages.code import title_and_text
from rainforest_site.pages.markup import blocks, clause_links, fold
from rainforest_site.pages.titles import title_of
from rainforest_spec.clause import CLAUSES
from rainforest_spec.wording import Space, mentions

_LONG_LEAD_IN = 20
"""A game with more steps than this before its point opens just before that point."""


def _family(vector: Vector) -> str:
    return vector.id.split(".")[1]


def is_worked_example(vector: Vector) -> bool:
    """Whether it was written to teach, rather than only to test."""
    return _family(vector) == "example"


def vectors_about(clause_id: str) -> list[Vector]:
    """The vectors that cite a clause: worked examples first, then those whose point it is."""
    citing = (vector for vector in directed_vectors() if clause_id in vector.clauses)
    return sorted(citing, key=lambda v: (not is_worked_example(v), v.clauses[0] != clause_id))


def vectors_in(topic: ModuleType) -> list[Vector]:
    """The vectors whose point is one of a topic's clauses."""
    return [
        vector
        for vector in directed_vectors()
        if CLAUSES[vector.clauses[0]].function.__module__ == topic.__name__
    ]


def vector_named(id: str) -> Vector:
    """A directed vector, by its id."""
    return {vector.id: vector for vector in directed_vectors()}[id]


def moments(id: str) -> list[AnyGame]:
    """A directed vector's game at its start and after each step."""
    return vector_named(id).played({}).games


def vector_link(vector: Vector) -> str:
    """A link to a vector's game, under its title."""
    return f"[{title_of(vector)}](/{vector.game}/examples.md#{vector.id})"


def _has_coordinates(vector: Vector) -> bool:
    """Whether a move is refused for its cell. No tile turns up to show which one was tried."""
    played = vector.played({})
    refusals = (
        refusal_of(game, step.action)
        for game, step in zip(played.games, played.steps, strict=False)
        if step.refused_by
    )
    return any(refusal and mentions(refusal.reason, Space) for refusal in refusals)


def judged(vector: Vector) -> Judgement:
    """A vector, played as any other record is, and told in the players' formatter."""
    record, formatter = vector.script({}), GAMES[vector.game].formatter
    if not vector.plan.refused:
        record["setup"]["players"] = list(formatter.names[: vector.plan.players])
    terms = evolve(formatter, coordinates=_has_coordinates(vector))
    result = judge(read_record(record, RECORD_PLUGINS), Options(terms=terms))
    if not result.passed:
        raise ValueError(f"{vector.id} does not conform: {result.failure or result.error}")
    return result


def _stepper(vector: Vector) -> str:
    notice = "<noscript>This needs JavaScript.</noscript>"
    return f'<div data-game="{vector.id}">{notice}</div>'


def _on_paper(vector: Vector) -> str:
    """The game as text, for where there is no stepping."""
    scenes = list(story(judged(vector)))
    skipped = vector.point if vector.point and vector.point >= _LONG_LEAD_IN else 0
    steps = [" ".join(line.text for line in scene.lines) for scene in scenes]
    if skipped:
        steps[1 : 1 + skipped] = [f"{skipped} steps go by."]
    items = "".join(f"<li>{escape(step)}</li>" for step in steps)
    return f'<ul class="on-paper">{items}</ul>'


def _caption(vector: Vector) -> str:
    needs = ", ".join(
        f"`{name}`" if reading is True else f"`{name}={reading}`"
        for name, reading in vector.requires.items()
    )
    about = (
        f"Vector `{vector.id}`{needs and ' with '}{needs}, about {clause_links(vector.clauses)}."
    )
    return fold("For implementers", about, attributes='class="about"')


def folded_example(vector: Vector, label: str = "", anchored: bool = False) -> str:
    """A game under its title, ready to unfold. The `anchored` one is where links lead."""
    anchor = f'id="{vector.id}"' if anchored else ""
    summary = f"<b>{label}:</b> {escape(title_of(vector))}" if label else escape(title_of(vector))
    caption = _caption(vector) if anchored else ""
    return fold(summary, _stepper(vector), caption, attributes=f'class="game" {anchor}')


def examples(plugin: GamePlugin) -> str:
    """The worked examples, and then every other directed vector by topic."""
    vectors = [vector for topic in plugin.rules.topics for vector in vectors_in(topic)]
    parts = [
        blocks(
            f"## {title_of(vector)} {{#{vector.id}}}",
            _stepper(vector),
            _on_paper(vector),
            _caption(vector),
        )
        for vector in filter(is_worked_example, vectors)
    ]
    parts += [
        "## Every other case",
        "Each of these games makes one point, often by trying a move that the rules refuse.",
    ]
    for topic in plugin.rules.topics:
        if others := [vector for vector in vectors_in(topic) if not is_worked_example(vector)]:
            parts.append(f"### {title_and_text(topic)[0]}")
            parts += [folded_example(vector, anchored=True) for vector in others]
    return blocks(*parts)


def game_files() -> Iterator[tuple[str, bytes]]:
    """Each game's scenes. They are scripts, since a page read from a folder cannot fetch JSON."""
    for vector in directed_vectors():
        lesson = Lesson(vector.point, vector.clauses, _has_coordinates(vector))
        data = stepper_data(judged(vector), lesson)
        if data["key"] and not is_worked_example(vector):
            data["open"] = data["key"]
        elif data["key"] and data["key"] > _LONG_LEAD_IN:
            data["open"] = data["key"] - 1
        script = f'RainforestGames["{vector.id}"]={script_json(data)};\n'
        yield f"assets/games/{vector.id}.js", script.encode()
