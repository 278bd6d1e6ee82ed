"""The small pictures of the guide. Those of a round are moments of a worked example."""

from collections.abc import Mapping

from rainforest import costa_rica
from rainforest._engine.drawing import document, text
from rainforest.costa_rica._drawings import DRAWINGS
from rainforest.costa_rica._pictures import back, close_up_svg, front, struck
from rainforest_site.pages.costa_rica import drawn
from rainforest_site.pages.game_pages import Examples
from rainforest_site.pages.markup import figure
from rainforest_spec.costa_rica.events import Taken
from rainforest_spec.costa_rica.tiles import HABITATS


def _labelled(shape: str, label: str, x: float, y: float, scale: float) -> str:
    words = text(x, y + 20 * scale + 15, label, 14, anchor="middle")
    return f'<g transform="translate({x:g} {y:g}) scale({scale})">{shape}</g>{words}'


def _terrains() -> str:
    parts = []
    for column, (terrain, species) in enumerate(HABITATS.items()):
        x = 70 + 130 * column
        parts.append(_labelled(back(terrain), terrain, x, 34, 1.3))
        for side, animal in zip((-31, 31), species, strict=True):
            tile = costa_rica.Tile(terrain, (animal,))
            parts.append(_labelled(front(tile), animal, x + side, 112, 1.45))
    about = "; ".join(f"{terrain}: {' and '.join(pair)}" for terrain, pair in HABITATS.items())
    picture = document("The terrains and their animals", about, 168, DRAWINGS, parts)
    return figure(picture, "Each terrain has a common species, on the left, and a rare one.")


def _two_threats(examples: Examples) -> str:
    events = examples("costa-rica.example.second-threat")[-1].events
    taken = next(event for event in events if isinstance(event, Taken))
    (first, second), (kept,) = taken.discarded, taken.tiles
    row = [
        (struck(front(first)), "discarded"),
        (front(kept), "to the leader"),
        (struck(front(second)), "discarded"),
    ]
    parts = [_labelled(*each, 85 + 115 * n, 44, 1.8) for n, each in enumerate(row)]
    about = "Of three tiles, the two with a mosquito are discarded and the leader gets the other."
    return figure(document("A second threat", about, 108, DRAWINGS, parts))


def guide_pictures(examples: Examples) -> Mapping[str, str]:
    """Each picture, by the name that the guide calls it."""
    views = [game.view(0) for game in examples("costa-rica.example.claim")]

    def close_up(face_up: int, caption: str) -> str:
        view = next(view for view in reversed(views) if len(view.revealed) == face_up)
        return figure(close_up_svg(view, caption), caption)

    return {
        "terrains": _terrains(),
        "start": drawn.start(),
        "first flip": close_up(1, "Red leads, and finds a toucan."),
        "second flip": close_up(2, "All three pass, so Red flips again: two frogs."),
        "take": close_up(0, "Yellow takes both tiles and leaves. Red and Blue move up."),
        "two threats": _two_threats(examples),
        "score table": drawn.score_table(),
    }
