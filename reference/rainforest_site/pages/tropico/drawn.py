"""The pictures that stand beside the rules. The engine draws them."""

from collections.abc import Mapping
from types import ModuleType

from rainforest import tropico
from rainforest._engine.drawing import document, text
from rainforest.tropico._drawings import DRAWINGS, FORMATTER
from rainforest.tropico._pictures import animal_card, game_svg, piles_svg
from rainforest_site.pages.game_pages import Examples
from rainforest_site.pages.markup import figure
from rainforest_site.pages.tropico.answer_card import answer_card
from rainforest_spec.tropico import answering, cards, setup
from rainforest_spec.tropico.events import Opened
from rainforest_spec.tropico.state import Face


def _card_row() -> str:
    words = cards.stand_in_answer_card()
    faces = list(map(Face, words.animals, words.colors))
    parts = [animal_card(face, 8 + 98 * n, 10, 1.5) for n, face in enumerate(faces)]
    about = ", ".join(map(str, faces))
    return document("Animal cards", about, 137, DRAWINGS, parts)


def _cards() -> str:
    return figure(_card_row(), "The animal sides of four cards, in our own drawings.")


def _opening() -> str:
    return figure(
        game_svg(tropico.new_game(3, seed=6), FORMATTER),
        "The start of a game for three. The five cards in the top row are shown once, and then "
        "only the last of them stays in sight.",
    )


def cover() -> str:
    """A row of the animals, for the home page."""
    return figure(_card_row())


def figures(examples: Examples) -> Mapping[ModuleType, str]:
    """What follows a topic's introduction."""
    return {cards: _cards(), setup: _opening(), answering: answer_card()}


def _first_five(opened: Opened) -> str:
    parts = []
    for n, face in enumerate(opened.animals):
        parts.append(animal_card(face, 8 + 78 * n, 26, 1.2))
        parts.append(text(44 + 78 * n, 19, f"card {n + 1}", paint="soft", anchor="middle"))
    picture = document("The first five cards", str(opened), 128, DRAWINGS, parts)
    return figure(picture, "Five to remember. Only the last stays in sight.")


def guide_pictures(examples: Examples) -> Mapping[str, str]:
    """The small pictures of the guide, by the names that it calls them."""
    start = examples("tropico.example.all-wrong")[0]
    opened = next(event for event in start.events if isinstance(event, Opened))
    return {
        "opening": _first_five(opened),
        "question": figure(piles_svg(start.view(0))),
        "answer": answer_card(),
    }
