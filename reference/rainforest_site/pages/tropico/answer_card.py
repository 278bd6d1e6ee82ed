"""A picture of how to answer, with our stand-in Answer card."""

from rainforest._engine.drawing import CREAM, DARK, document, text, use
from rainforest.tropico._drawings import COLORS, DRAWINGS
from rainforest.tropico._pictures import CARD_BACK
from rainforest_site.pages.markup import figure
from rainforest_spec.tropico.cards import stand_in_answer_card

_CHOSEN = "1-2"
_REACH = 94
"""From the middle of the card to a corner."""


def _card(fill: str) -> str:
    outline = f"M0-{_REACH} {_REACH} 0 0 {_REACH}-{_REACH} 0z"
    return f'<path d="{outline}" fill="{fill}" stroke="#6d7466" stroke-linejoin="round"/>'


def _corners() -> str:
    """Each corner has a range, and an animal in a colour. Two have yes and no as well."""
    words = stand_in_answer_card()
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


def answer_card() -> str:
    """The card with one corner pointing, face up and then face down."""
    arrow = '<path class="pen" fill="none" stroke-width="2" d="M0-100v-16m-6 7 6-7 6 7"/>'
    parts = []
    for x, card, label in (
        (101, _card(CREAM) + _corners(), "Find your corner,"),
        (299, _card(CARD_BACK), "and lay it face down."),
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
