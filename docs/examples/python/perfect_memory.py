"""A Tropico bot that sees only JSON, and remembers every animal that the events have shown."""

from typing import Any

from rainforest import tropico


def choose(view_json: dict[str, Any], events: list[dict[str, Any]]) -> dict[str, Any]:
    """Return the JSON of the right answer, given the view and all the events so far."""
    view = tropico.view_from_json(view_json)
    if view.player is None:
        raise ValueError("a spectator cannot act")
    pile: list[tropico.Face] = []
    for event in events:
        if event["type"] == "opened":
            pile = [tropico.Face(**animal) for animal in event["animals"]]
        elif event["type"] == "agreed":
            pile.append(tropico.Face(**event["added"]))
    right = tropico.right_answer(tropico.resample(view, view.player, pile=pile))
    answer = right if right and right in view.offered else view.offered[0]
    return tropico.to_json(tropico.Answer(view.player, answer, view.question_number))
