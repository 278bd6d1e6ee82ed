"""The JSON of the views and events that a Tropico server sends to its players."""

from typing import Any, cast

from rainforest._engine.arguments import as_parsed
from rainforest._engine.game import event_json
from rainforest._engine.rulings import in_force, read_readings
from rainforest._engine.terms import Terms
from rainforest._io.values import Json, Object, each, get, integer, mapping, optional, text, word
from rainforest.tropico._dealing import read_components
from rainforest.tropico._deck import KINDS, UNKNOWN, UNKNOWN_QUESTION
from rainforest.tropico._formats import action_json, components_json, question_json
from rainforest.tropico._game import AllRulings, View
from rainforest_spec.clause import Event
from rainforest_spec.tropico import RULINGS, events
from rainforest_spec.tropico.state import Answer, Face, Question
from rainforest_spec.wording import quoted


def to_json(value: Answer | View | Event) -> dict[str, Any]:
    """Return an action, a view or an event as a dictionary for `json.dump`."""
    if isinstance(value, Answer):
        return action_json(value)
    if isinstance(value, View):
        return _view_json(value)
    if isinstance(value, events.AnyEvent):
        return event_json(value, {"short"}, _field_json)  # `short` only chooses a clause.
    raise TypeError(f"expected an action, a view or an event of Tropico, not {quoted(value)}")


def view_from_json(data: object) -> View:
    """Parse a view from the JSON that `to_json` writes, ignoring unrecognised fields.

    Raises:
        BadInput: If a field is missing or malformed.
        IllegalSetup: If the rules forbid the view's list of components.
    """
    view = mapping(as_parsed(data))
    rulings = in_force(get(view, "rulings", read_readings, RULINGS), RULINGS)
    number = optional(view, "question_number", None, integer)
    return View(
        player=optional(view, "player", None, integer),
        question=optional(view, "question", UNKNOWN_QUESTION if number else None, _question),
        offered=get(view, "offered", each, text),
        top=get(view, "top", _face),
        pile_size=get(view, "pile_size", integer),
        draw_size=get(view, "draw_size", integer),
        scores=get(view, "scores", each, integer),
        answered=get(view, "answered", each, integer),
        waiting=get(view, "waiting", each, integer),
        own_answer=optional(view, "own_answer", None, text),
        winners=get(view, "winners", each, integer),
        question_number=number,
        rulings=cast(AllRulings, dict(rulings)),
        components=optional(view, "components", None, read_components, Terms()),
    )


def _face(value: Json) -> Face:
    return Face(*(optional(mapping(value), side, UNKNOWN, text) for side in ("animal", "color")))


def _question(value: Json) -> Question:
    """Parse the JSON of a view's question, without checking its animals and colours."""
    question = mapping(value)
    return Question(
        get(question, "kind", word, KINDS, "kind of question"),
        optional(question, "of", "", text),
        optional(question, "as", "", text),
        optional(question, "position", 0, integer),
        optional(question, "answers", None, each, text),
    )


def _face_json(face: Face) -> Object:
    """Return an animal's JSON, without the parts that the game's record left out."""
    sides = {"animal": face.animal, "color": face.color}
    return {name: side for name, side in sides.items() if side != UNKNOWN}


def _view_json(view: View) -> Object:
    return {
        "player": view.player,
        "question": _field_json(view.question),
        "question_number": view.question_number,
        "offered": list(view.offered),
        "top": _face_json(view.top),
        "pile_size": view.pile_size,
        "draw_size": view.draw_size,
        "scores": list(view.scores),
        "answered": list(view.answered),
        "waiting": list(view.waiting),
        "own_answer": view.own_answer,
        "winners": list(view.winners),
        "rulings": dict(view.rulings),
        "components": components_json(view.components) if view.components else None,
    }


def _field_json(value: object) -> Json:
    """Convert a question, a card's face or a tuple of them to JSON. Return others as they are."""
    if isinstance(value, tuple):
        return list(map(_field_json, value))
    if isinstance(value, Question):
        return None if value == UNKNOWN_QUESTION else question_json(value)
    return _face_json(value) if isinstance(value, Face) else value
