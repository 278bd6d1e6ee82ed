"""One HTML file that needs no other."""

import json
from importlib.resources import files
from string import Template

from rainforest._engine.drawing import safe
from rainforest._io.values import Json
from rainforest._records.verdict import Verdict
from rainforest._replay_page.data import stepper_data


def _file(name: str) -> str:
    return (files("rainforest._replay_page") / name).read_text("utf-8")


STEPPER_FILES = {name: _file(name) for name in ("stepper.js", "stepper.css")}


def script_json(value: Json) -> str:
    """JSON that no text inside it can break out of a `script` element."""
    return json.dumps(value, separators=(",", ":")).replace("</", "<\\/").replace("<!", "\\u003c!")


def replay_html(verdict: Verdict) -> str:
    """A page that steps through a judged record, and opens on its failure or error."""
    judgement = verdict.judgement
    record = judgement.record
    name = record.title or record.id
    rulings = judgement.log.game.rulings if judgement.log else {}
    return Template(_file("page.html")).substitute(
        title=safe(
            f"{record.plugin.rules.title}: {name}"
            if name
            else f"A game of {record.plugin.rules.title}"
        ),
        verdict=f"This record {judgement.verdict}.",
        hints="".join(f'<p class="hint">{safe(hint)}</p>' for hint in verdict.result.hints),
        rulings=", ".join(map("=".join, rulings.items())) or "none, since no game began",
        style=STEPPER_FILES["stepper.css"],
        script=STEPPER_FILES["stepper.js"],
        data=script_json(stepper_data(judgement)),
    )
