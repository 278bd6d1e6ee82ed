"""This package makes a page that steps through a judged record. The site's examples use it too.

`stepper.js` shows the data from `stepper_data`, one frame for each step. A frame refers to its
sentences and to the lines of its picture by index, and lists only the lines that differ from the
frame before. So a step costs a few hundred bytes.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from importlib.resources import files
from itertools import count, zip_longest
from string import Template

from rainforest._checking.frames import Frame, Line, frames_of
from rainforest._checking.verdict import Verdict
from rainforest._engine.drawing import escaped
from rainforest._games import GAMES
from rainforest._io.safe_output import plain
from rainforest._io.values import Json, Object
from rainforest._records.judge import Judgement
from rainforest_spec.clause import CLAUSES

STEPPER_FILES = {
    name: (files(__name__) / name).read_text("utf-8") for name in ("stepper.js", "stepper.css")
}

_NOTES = {
    "inferred": "not in the record, but implied by it",
    "refused": "rightly refused",
    "error": "the record cannot be read",
}
_MAX_RULES = 5


def replay_html(verdict: Verdict) -> str:
    """Return a self-contained HTML page that steps through a record and opens at its failure."""
    judgement = verdict.judgement
    record = judgement.record
    game, name = record.plugin.rules.title, record.title or record.id
    rulings = judgement.log.game.rulings if judgement.log else {}
    return Template((files(__name__) / "page.html").read_text("utf-8")).substitute(
        title=escaped(f"{game}: {name}" if name else f"A game of {game}"),
        verdict=f"This record {judgement.verdict}.",
        hints="".join(f'<p class="hint">{escaped(hint)}</p>' for hint in verdict.result.hints),
        rulings=", ".join(map("=".join, rulings.items())) or "none, since no game began",
        style=STEPPER_FILES["stepper.css"],
        script=STEPPER_FILES["stepper.js"],
        data=script_json(stepper_data(judgement)),
    )


def script_json(value: Json) -> str:
    """Return a value as JSON that is safe inside an HTML `script` element, whatever its text."""
    return json.dumps(value, separators=(",", ":")).replace("</", "<\\/").replace("<!", "\\u003c!")


def stepper_data(
    result: Judgement, about: Collection[str] = (), coordinates: bool = True
) -> Object:
    """Return the JSON that `stepper.js` needs to show a record's pictures, text and clauses.

    Each step lists the clauses in `about` before others. `coordinates` labels the board's cells.
    """
    game_svg = GAMES[result.record.plugin.rules.name].game_svg
    parts, sentences, clauses = _numbering(), _numbering(), _numbering()
    frames: list[Object] = []
    before: list[int] = []
    for step in _all_frames(result):
        picture = before
        if step.game and result.log:
            svg = game_svg(step.game, result.log.terms, coordinates)
            picture = [parts[line] for line in svg.split("\n")]
        lines = enumerate(zip_longest(picture, before[: len(picture)]))
        frame = {
            "step": step.step,
            "kind": step.kind,
            "note": _NOTES.get(step.kind),
            "says": [
                sentences[s.text, tuple(clauses[id] for id in s.clauses[:1])] for s in step.lines
            ],
            "rules": [clauses[id] for id in _main_clauses(step, about)],
            "size": len(picture),
            "changes": [[at, new] for at, (new, old) in lines if new != old],
        }
        frames.append({key: value for key, value in frame.items() if value is not None})
        before = picture
    if fault := result.failure:
        rows = [(d.subject, fault.say(d.expected), fault.say(d.found)) for d in fault.differences]
        frames[-1].update(note=fault.verdict, differences=rows)
    key = None if result.passed else len(frames) - 1
    readings = result.log.game.rulings if result.log else {}
    cited = (CLAUSES[str(id)].under(readings) for id in clauses)
    return {
        "frames": frames,
        "parts": list(parts),
        "sentences": list(sentences),
        "clauses": [[each.id, each.status.value, each.rule.replace("`", "")] for each in cited],
        "forPlayers": False,
        "key": key,
        "open": key or 0,
    }


def _numbering() -> dict[Hashable, int]:
    """Return a dictionary that gives each new key the next number, starting from 0."""
    return defaultdict(count().__next__)


def _all_frames(result: Judgement) -> Iterator[Frame]:
    """Yield the frames of a record's replay: the setup, each action, and any failure or error."""
    yield from frames_of(result)
    game = result.log.game if result.log else None
    if fault := result.failure:
        lines = (Line(fault.say(fault.message), fault.likeliest),)
        yield Frame(fault.step, "failure", lines, game)
    elif error := result.error:
        step = next((key for key in error.path[1:2] if isinstance(key, int)), None)
        yield Frame(step, "error", (Line(plain(str(error)), ()),), game)


def _main_clauses(step: Frame, about: Collection[str]) -> list[str]:
    """Return the few clauses to list for a step, preferring rulings and the clauses in `about`."""
    cited = list(dict.fromkeys(id for line in step.lines for id in line.clauses))
    if step.kind == "failure":
        return cited
    preferred = [id for id in cited if id in about or CLAUSES[id].ruling]
    main = [line.clauses[0] for line in step.lines if line.clauses]
    chosen = list(dict.fromkeys(preferred + main))[:_MAX_RULES]
    return [id for id in cited if id in chosen]
