"""Tropico's own part of the pages: its figures, its flow chart and its sample games."""

from functools import partial

from rainforest import tropico
from rainforest._engine.drawing import CREAM, DARK, document, text, use
from rainforest._games import GAMES
from rainforest.tropico._drawings import COLORS, DRAWINGS, FORMATTER
from rainforest.tropico._pictures import CARD_BACK, animal_card, game_svg, piles_panel
from rainforest_site.pages.examples import positions
from rainforest_site.pages.flow_chart import FlowChart, Jump, Node
from rainforest_site.pages.game import GamePages, Sample
from rainforest_site.pages.markup import figure
from rainforest_spec import tropico as spec
from rainforest_spec.tropico import answering, cards, setup
from rainforest_spec.tropico.events import Opened
from rainforest_spec.tropico.state import Face

_GUIDE_EXAMPLE = "tropico.example.all-wrong"
_CHOSEN = "1-2"
_REACH = 94
"""The distance from the middle of an Answer card to a corner."""


def _row_of_cards(caption: str = "") -> str:
    words = cards.stand_in_answer_card()
    faces = list(map(Face, words.animals, words.colors))
    parts = [animal_card(face, 8 + 98 * n, 10, 1.5) for n, face in enumerate(faces)]
    about = ", ".join(map(str, faces))
    return figure(document("Animal cards", about, 137, DRAWINGS, parts), caption)


def _table_at_start() -> str:
    return figure(
        game_svg(tropico.new_game(3, seed=6), FORMATTER),
        "The start of a game for three. The five cards in the top row are shown once, and then "
        "only the last of them stays in sight.",
    )


def _first_five() -> str:
    events = positions(_GUIDE_EXAMPLE)[0].events
    opened = next(event for event in events if isinstance(event, Opened))
    parts = []
    for n, face in enumerate(opened.animals):
        parts.append(animal_card(face, 8 + 78 * n, 26, 1.2))
        parts.append(text(44 + 78 * n, 19, f"card {n + 1}", paint="soft", anchor="middle"))
    picture = document("The first five cards", str(opened), 128, DRAWINGS, parts)
    return figure(picture, "Five to remember. Only the last stays in sight.")


def _two_piles() -> str:
    view = positions(_GUIDE_EXAMPLE)[0].view(0)
    piles = piles_panel(view, FORMATTER)
    about = f"The draw pile asks: {view.question} The Animals pile has a {view.top} on top."
    return figure(document("The two piles", about, piles.height, DRAWINGS, piles.parts))


def _blank_answer_card(fill: str) -> str:
    outline = f"M0-{_REACH} {_REACH} 0 0 {_REACH}-{_REACH} 0z"
    return f'<path d="{outline}" fill="{fill}" stroke="#6d7466" stroke-linejoin="round"/>'


def _corners() -> str:
    """Return the SVG of the words and animals in the four corners of Tropico's Answer card."""
    words = cards.stand_in_answer_card()
    corners = zip(words.ranges, words.animals, words.colors, ("", "yes", "", "no"), strict=True)
    parts = []
    for n, (count, animal, color, verdict) in enumerate(corners):
        turn = 90 * (n - words.ranges.index(_CHOSEN))
        marks = {
            71: text(0, 5, count, 14, paint=DARK, anchor="middle", bold=True),
            40: use(f"card-{animal}", 0, 0, 0.62, f'color="{COLORS[color]}"'),
            15: text(0, 4, verdict, 13, paint=DARK, anchor="middle"),
        }
        # Each is turned back again, so that the reader has it upright.
        parts += [
            f'<g transform="rotate({turn}) translate(0 -{out}) rotate({-turn})">{mark}</g>'
            for out, mark in marks.items()
        ]
    return "".join(parts)


def _how_to_answer() -> str:
    """Return an HTML figure of how to answer: the Answer card face up, then face down."""
    arrow = '<path class="pen" fill="none" stroke-width="2" d="M0-100v-16m-6 7 6-7 6 7"/>'
    parts = []
    for x, card, label in (
        (101, _blank_answer_card(CREAM) + _corners(), "Find your corner,"),
        (299, _blank_answer_card(CARD_BACK), "and lay it face down."),
    ):
        parts += [
            text(x, 20, "to the piles", paint="soft", anchor="middle"),
            f'<g transform="translate({x} 144)">{card}{arrow}</g>',
            text(x, 258, label, 14, anchor="middle"),
        ]
    about = f"An Answer card with its {_CHOSEN} corner towards the piles, face up and face down."
    return figure(
        document("How to answer", about, 270, DRAWINGS, parts),
        f"This corner answers {_CHOSEN}, or its animal, its colour or yes, as the question needs. "
        "The card is our stand-in.",
    )


_NODES = (
    Node(
        "Five animals are shown",
        "they open the Animals pile",
        ("tropico.setup.opening", "tropico.turn.start"),
    ),
    Node(
        "Everybody answers",
        "face down, in any order",
        ("tropico.answer.everyone", "tropico.answer.once", "tropico.end.tie-players"),
        waits=True,
        onward="the last answer",
    ),
    Node(
        "All the same?",
        "if so, the pile grows",
        ("tropico.answer.reveal", "tropico.agree.same-answer", "tropico.agree.pile-grows"),
        onward="no",
    ),
    Node(
        "The pile is checked",
        "cards are won, or one is buried",
        ("tropico.check.score", "tropico.check.prizes", "tropico.check.all-wrong"),
    ),
    Node(
        "Won, or out of cards?",
        "tested in that order",
        ("tropico.end.order", "tropico.end.tie", "tropico.turn.next-question"),
        onward="yes",
    ),
    Node(
        "The game is over",
        "scores and winners",
        ("tropico.end.five-cards", "tropico.end.empty-pile"),
        onward=None,
    ),
)
_JUMPS = (Jump(3, 5, "yes", 1), Jump(5, 2, "no", -1))

PAGES = GamePages(
    rules=GAMES["tropico"].rules,
    spec=spec,
    first_look="tropico.example.check",
    flow_chart=FlowChart(_NODES, _JUMPS),
    samples=(Sample("forgetful", 4, 200), Sample("forgetful", 8, 200), Sample("sharp", 4, 200)),
    illegal_action={"player": 1, "type": "answer", "answer": "maybe"},
    cover=_row_of_cards,
    topic_figures={
        cards: partial(_row_of_cards, "The animal sides of four cards, in our own drawings."),
        setup: _table_at_start,
        answering: _how_to_answer,
    },
    guide_figures={"opening": _first_five, "question": _two_piles, "answer": _how_to_answer},
)
