"""What `stepper.js` shows, as compact JSON.

A scene names its sentences and the lines of its picture by their index in a table, and lists only
the lines that differ from the scene before. So a step costs a few hundred bytes.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from itertools import count, zip_longest

from attrs import frozen

from rainforest._games import GAMES
from rainforest._io.safe_output import plain
from rainforest._io.values import Object
from rainforest._records.follow import SETUP
from rainforest._records.judge import Judgement
from rainforest._records.story import Line, Scene, story
from rainforest_spec.clause import CLAUSES

_NOTES = {
    "inferred": "not in the record, but implied by it",
    "refused": "rightly refused",
    "error": "the record cannot be read",
}
_MOST_RULES = 5


@frozen
class Lesson:
    """What makes a game an example for players.

    Attributes:
        point: The step that the reader is offered a jump to.
        about: The ids of the clauses that it shows.
        coordinates: Whether a board's cells are labelled.
    """

    point: int | None
    about: Collection[str]
    coordinates: bool


def _numbering() -> dict[Hashable, int]:
    """A table that numbers each distinct value, in the order met."""
    return defaultdict(count().__next__)


def _scenes(result: Judgement) -> Iterator[Scene]:
    yield from story(result)
    game = result.log.game if result.log else None
    if fault := result.failure:
        lines = (Line(fault.say(fault.message), fault.likeliest),)
        yield Scene(fault.step, "failure", lines, game)
    elif error := result.error:
        step = next((key for key in error.path[1:2] if isinstance(key, int)), None)
        yield Scene(step, "error", (Line(plain(str(error)), ()),), game)
    elif not game:
        why = result.refusals[SETUP][1]
        yield Scene(None, "refused", (Line(plain(str(why.reason)), (why.clause,)),))


def _rules_at_work(scene: Scene, about: Collection[str]) -> list[str]:
    """The few clauses that matter: those that it is `about`, and each sentence's main one."""
    cited = list(dict.fromkeys(id for line in scene.lines for id in line.clauses))
    if scene.kind == "failure":
        return cited
    telling = [id for id in cited if id in about or CLAUSES[id].ruling]
    main = [line.clauses[0] for line in scene.lines if line.clauses]
    chosen = list(dict.fromkeys(telling + main))[:_MOST_RULES]
    return [id for id in cited if id in chosen]


def stepper_data(result: Judgement, lesson: Lesson | None = None) -> Object:
    """The scenes of a judged record. It opens on the fault, if there is one."""
    coordinates, about = (lesson.coordinates, lesson.about) if lesson else (True, ())
    parts, sentences, clauses = _numbering(), _numbering(), _numbering()
    scenes: list[Object] = []
    before: list[int] = []
    for scene in _scenes(result):
        picture = before
        if scene.game and result.log:
            svg = GAMES[result.record.plugin.rules.name].game_svg(
                scene.game, result.log.terms, coordinates
            )
            picture = [parts[line] for line in svg.split("\n")]
        lines = enumerate(zip_longest(picture, before[: len(picture)]))
        changes = [[at, new] for at, (new, old) in lines if new != old]
        entry = {
            "step": scene.step,
            "kind": scene.kind,
            "note": _NOTES.get(scene.kind),
            "says": [
                sentences[s.text, tuple(clauses[id] for id in s.clauses[:1])] for s in scene.lines
            ],
            "rules": [clauses[id] for id in _rules_at_work(scene, about)],
            "size": len(picture),
            "changes": changes,
        }
        scenes.append({key: value for key, value in entry.items() if value is not None})
        before = picture
    if fault := result.failure:
        told = [(d.subject, fault.say(d.expected), fault.say(d.found)) for d in fault.differences]
        scenes[-1].update(note=fault.verdict, differences=told)
    key = len(scenes) - 1 if not result.passed else None
    if lesson and lesson.point is not None:
        key = next(n for n, scene in enumerate(scenes) if scene.get("step") == lesson.point)
    cited = (CLAUSES[str(id)] for id in clauses)
    return {
        "scenes": scenes,
        "parts": list(parts),
        "sentences": list(sentences),
        "clauses": [[each.id, each.status.value, each.rule.replace("`", "")] for each in cited],
        "forPlayers": lesson is not None,
        "key": key,
        "open": 0 if result.passed else key,
    }
