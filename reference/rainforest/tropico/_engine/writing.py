"""What a Tropico server sends to its players, as JSON."""

from typing import Any

from rainforest._core.event_json import event_json
from rainforest._core.values import Object
from rainforest.tropico._engine.deck import UNKNOWN, UNKNOWN_QUESTION
from rainforest.tropico._engine.formats import action_json, question_json
from rainforest.tropico._engine.view import View
from rainforest_spec.clause import Event
from rainforest_spec.tropico import events
from rainforest_spec.tropico.state import Answer, Face, Question


def to_json(value: Answer | View | Event) -> dict[str, Any]:
    """An action, a view or an event in the spelling of the formats, ready for `json.dump`."""
    if isinstance(value, Answer):
        return action_json(value)
    if isinstance(value, View):
        return _view_json(value)
    if isinstance(value, Event) and (told := _type_and_facts(value)):
        return event_json(value, *told)
    raise TypeError(f"expected an action, a view or an event of Tropico, not {value!r}")


def _face_json(face: Face) -> Object:
    """An animal, without what the record that it came from left out."""
    sides = {"animal": face.animal, "color": face.color}
    return {name: side for name, side in sides.items() if side != UNKNOWN}


def _question_json(question: Question | None) -> Object | None:
    return None if question is None or question == UNKNOWN_QUESTION else question_json(question)


def _view_json(view: View) -> Object:
    return {
        "player": view.player,
        "question": _question_json(view.question),
        "offered": list(view.offered),
        "top": _face_json(view.top),
        "pile_size": view.pile_size,
        "draw_size": view.draw_size,
        "scores": list(view.scores),
        "answered": list(view.answered),
        "waiting": list(view.waiting),
        "own_answer": view.own_answer,
        "winners": list(view.winners),
    }


def _type_and_facts(event: Event) -> tuple[str, Object] | None:
    match event:
        case events.Opened(animals):
            return "opened", {"animals": [_face_json(face) for face in animals]}
        case events.Asked(question):
            return "asked", {"question": _question_json(question)}
        case events.Answered(player):
            return "answered", {"player": player}
        case events.Revealed(answers):
            return "revealed", {"answers": list(answers)}
        case events.Agreed(added):
            return "agreed", {"added": _face_json(added)}
        case events.Checked(question, animals, right):
            shown = [_face_json(face) for face in animals]
            return "checked", {
                "question": question_json(question),
                "animals": shown,
                "right": right,
            }
        case events.CardsWon(scorers):
            return "cards_won", {"scorers": list(scorers)}
        case events.Buried():
            return "buried", {}
        case events.PlayOff(tied, score):
            return "play_off", {"tied": list(tied), "score": score}
        case events.Won(winners, score):
            return "won", {"winners": list(winners), "score": score}
        case events.OutOfCards(winners):
            return "out_of_cards", {"winners": list(winners)}
    return None
