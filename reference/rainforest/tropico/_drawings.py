"""Our own drawings for Tropico, and the players' names in pictures.

Each animal is about 40 units across, and takes the colour of its card.
"""

from string import ascii_uppercase

from rainforest._engine.terms import PlayersFormatter
from rainforest_spec.tropico.setup import player_counts

_OUTLINED = 'fill="currentColor" stroke="#20261f" stroke-width="1.1" stroke-linejoin="round"'
_LINE = 'fill="none" stroke-linecap="round"'

ANIMALS = {
    "butterfly": (
        f'<path d="M0 1C10 0 17 5 14 13S2 15 0 4C-2 15-11 21-14 13S-10 0 0 1" {_OUTLINED}/>'
        f'<path d="M0-2C6-16 19-19 19-10S12 3 0 2C-12 3-19-1-19-10S-6-16 0-2" {_OUTLINED}/>'
        '<path d="M-12-8h.1M12-8h.1M-8 10h.1M8 10h.1" '
        f'stroke="#fff" stroke-width="4.5" {_LINE}/>'
        f'<path d="M0-6V11" stroke="#20261f" stroke-width="3.6" {_LINE}/>'
        f'<path d="M0-7Q-1-14-5-17M0-7Q1-14 5-17" stroke="#20261f" stroke-width="1.1" {_LINE}/>'
    ),
    "parrot": (
        f'<path d="M-7 12H14M3 8v4" stroke="#7a5230" stroke-width="2.4" {_LINE}/>'
        f'<path d="M-6 4-15 20-8 18 0 8z" {_OUTLINED}/>'
        f'<path d="M4-19C-4-19-5-12-6-7S-11 8-2 10C7 10 10 0 9-7 13-14 10-19 4-19z" {_OUTLINED}/>'
        f'<path d="M-3-6C5-6 5 5-10 11-9 3-8-4-3-6z" {_OUTLINED}/>'
        '<path d="M9-16C16-17 18-10 14-5 14-9 11-8 8-9z" fill="#20261f"/>'
        '<circle cx="5" cy="-13" r="3.2" fill="#fff"/><circle cx="5.4" cy="-13" r="1.4"/>'
    ),
    "frog": (
        f'<g {_OUTLINED}><path d="M-7 8C-18-4-22 6-14 15L-19 18H-4zM7 8C18-4 22 6 14 15L19 18H4z"/>'
        '<ellipse cy="6" rx="10" ry="11"/><ellipse cy="-5" rx="14" ry="9"/>'
        '<circle cx="-8" cy="-13" r="5" fill="#fff"/><circle cx="8" cy="-13" r="5" fill="#fff"/>'
        f'</g><path d="M-8-13h.1M8-13h.1" stroke="#20261f" stroke-width="4.4" {_LINE}/>'
        f'<path d="M-8-3Q0 3 8-3M-4 9v8M4 9v8" stroke="#20261f" stroke-width="1.2" {_LINE}/>'
    ),
    "snake": (
        "".join(
            '<path d="M5-13C-14-16-14-1 0 0S15 15 0 15C-8 15-12 16-16 10" '
            f'stroke="{paint}" stroke-width="{width}" {_LINE}/>'
            for paint, width in (("#20261f", 8), ("currentColor", 5.8))
        )
        + f'<path d="M13-12h4l3-2M17-12l3 2" stroke="#b81d13" stroke-width="1.2" {_LINE}/>'
        f'<ellipse cx="7" cy="-12.5" rx="7" ry="5" {_OUTLINED}/>'
        '<circle cx="8.5" cy="-14" r="2" fill="#fff"/><circle cx="8.8" cy="-14" r="1"/>'
    ),
}

# Any other animal of a user's own deck is a footprint, and its name says the rest.
_FOOTPRINT = (
    f'<g {_OUTLINED}><path d="M0-1C6-1 14 12 9 15S4 13 0 13-4 18-9 15-6-1 0-1z"/>'
    '<circle cx="-14" cy="-2" r="4.4"/><circle cx="-6" cy="-11" r="4.8"/>'
    '<circle cx="6" cy="-11" r="4.8"/><circle cx="14" cy="-2" r="4.4"/></g>'
)

DRAWINGS = {
    **{f"card-{name}": shape for name, shape in ANIMALS.items()},
    "card-other": _FOOTPRINT,
    "right": f'<path d="M-6 0-2 5 6-5" stroke-width="2.4" {_LINE}/>',
    "wrong": f'<path d="M-4-4 4 4M4-4-4 4" stroke-width="1.6" {_LINE}/>',
}

COLORS = {
    "red": "#dc3a2a",
    "blue": "#3079dd",
    "yellow": "#f7cf2b",
    "green": "#3fa347",
    "orange": "#f08a1d",
    "purple": "#9451c9",
    "pink": "#f293bd",
    "brown": "#8a5a33",
    "black": "#3a3d42",
    "white": "#ffffff",
}
OTHER_COLOR = "#b9bcb4"

# The players have no pieces of their own, so they are named by letter.
_LETTERS = ascii_uppercase[: max(player_counts())]

FORMATTER = PlayersFormatter(names=tuple(f"Player {letter}" for letter in _LETTERS))
