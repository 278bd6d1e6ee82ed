"""The pictures that stand beside the rules. The engine draws them."""

from collections.abc import Mapping
from types import ModuleType

from rainforest import tropico
from rainforest._core.drawing import document
from rainforest._core.markup import figure
from rainforest._core.site import Examples
from rainforest._core.terms import Terms
from rainforest.tropico._pictures.drawings import DRAWINGS
from rainforest.tropico._pictures.svg import animal_card, game_svg
from rainforest_spec.tropico import cards, setup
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
        game_svg(tropico.new_game(3, seed=6), Terms()),
        "The start of a game for three. The five cards in the top row are shown once, and then "
        "only the last of them stays in sight.",
    )


def cover() -> str:
    """A row of the animals, for the home page."""
    return figure(_card_row())


def figures(examples: Examples) -> Mapping[ModuleType, str]:
    """What follows a topic's introduction."""
    return {cards: _cards(), setup: _opening()}
