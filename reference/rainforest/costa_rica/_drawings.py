"""Our own drawings for Costa Rica, and the players' names in pictures.

Each drawing is about 40 units across, and is centred on the origin.
"""

from rainforest._engine.terms import PlayersFormatter

_ROUND = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'

ANIMALS = {
    "toucan": (
        '<path d="M-13 8-19 19-8 15z" fill="#22252b"/>'
        '<path d="M-3-17C-14-17-17-5-15 5S-6 17 0 12 5-2 4-9-1-17-3-17z" fill="#22252b"/>'
        '<path d="M2-14C-7-16-9-7-6-1S3 5 4-1z" fill="#ffd93b"/>'
        '<path d="M2-16C12-18 20-12 20-3 15-6 9-7 3-6z" fill="#f08a1d"/>'
        '<path d="M3-10C10-11 16-9 20-3 15-5 9-5 3-5z" fill="#8a2f17"/>'
        '<circle cx="-2" cy="-10" r="1.8" fill="#22252b"/>'
        f'<path d="M-5 14v4M-10 18H4" stroke="#7a5230" stroke-width="2" {_ROUND}/>'
    ),
    "jaguar": (
        '<g fill="#eda531" stroke="#5b3a10" stroke-width="1.2">'
        '<path d="M-16-5Q-20-20-13-18L-4-13zM16-5Q20-20 13-18L4-13z"/>'
        '<path d="M0-14C11-14 17-7 17 2 17 11 8 17 0 17S-17 11-17 2C-17-7-11-14 0-14z"/></g>'
        '<ellipse cy="10" rx="8" ry="6" fill="#fff3d6"/>'
        '<path d="M-4 5h8L0 10zM-12-4q6-2 8 4-6 1-8-4M12-4q-6-2-8 4 6 1 8-4" fill="#2c1c08"/>'
        '<path d="M0-10h.1M-6-9h.1M6-9h.1M0-5h.1M-13 3h.1M13 3h.1M-11 8h.1M11 8h.1" '
        f'stroke="#2c1c08" stroke-width="3" {_ROUND}/>'
        f'<path d="M-4 13Q0 13 0 9 0 13 4 13" stroke="#2c1c08" stroke-width="1.2" {_ROUND}/>'
    ),
    "basilisk": (
        '<path d="M11-13 1-20 4-9zM3-6-2-11-3-4-9-7-8 0-14-1-9 6z" fill="#0c5f58"/>'
        '<path d="M20-9C16-14 9-16 5-11 3-5-5-4-9 3-12 8-18 6-20-4-21 10-12 15-4 9 4 7 9 1 11-5z" '
        'fill="#1c9a86"/>'
        '<path d="M-2 6 6 10 5 17h5M-5 7-7 15-14 17M6-1 12 3 15 0" '
        f'stroke="#0c5f58" stroke-width="2.8" {_ROUND}/>'
        '<circle cx="12" cy="-10.5" r="2" fill="#ffe45c"/><circle cx="12.3" cy="-10.5" r="1"/>'
    ),
    "frog": (
        f'<path d="M-8 12-17 4-15 16M8 12 17 4 15 16" stroke="#3d8a25" stroke-width="5" {_ROUND}/>'
        '<g fill="#69bd35" stroke="#2c6a18"><ellipse cy="6" rx="10" ry="11"/>'
        '<ellipse cy="-5" rx="14" ry="9"/></g><ellipse cy="10" rx="5" ry="6" fill="#e6f5b8"/>'
        '<g fill="#e0301e"><circle cx="-9" cy="-12" r="5.5"/><circle cx="9" cy="-12" r="5.5"/></g>'
        f'<path d="M-9-14v4M9-14v4M-8-3Q0 3 8-3" stroke="#1c2a12" stroke-width="1.8" {_ROUND}/>'
        f'<path d="M-19 18h7M12 18h7" stroke="#f08a1d" stroke-width="2.6" {_ROUND}/>'
    ),
    "monkey": (
        '<g fill="#6b4226"><circle cx="-14.5" r="5.5"/><circle cx="14.5" r="5.5"/>'
        '<ellipse rx="14" ry="16.5"/></g>'
        '<g fill="#f5d9b5"><circle cx="-15.5" r="2.6"/><circle cx="15.5" r="2.6"/>'
        '<circle cx="-5" cy="-3" r="6.3"/><circle cx="5" cy="-3" r="6.3"/>'
        '<ellipse cy="7" rx="9.5" ry="7.5"/></g>'
        f'<path d="M-5-3h.1M5-3h.1" stroke="#26160a" stroke-width="4" {_ROUND}/>'
        f'<path d="M-2 4h.1M2 4h.1M-5 8Q0 13 5 8" stroke="#26160a" stroke-width="1.6" {_ROUND}/>'
    ),
    "beetle": (
        '<path d="M-7-3-14-6-15-12M7-3 14-6 15-12M-9 4H-15L-18 8M9 4H15L18 8M-8 11-13 14V19'
        f'M8 11 13 14V19M0-8V-16M-4-20 0-16 4-20" stroke="#2a2140" stroke-width="2.4" {_ROUND}/>'
        '<ellipse cy="-5" rx="7.5" ry="6" fill="#2a2140"/>'
        '<path d="M-10-1H10C13 12 6 19 0 19S-13 12-10-1z" fill="#58449a"/>'
        f'<path d="M0 0V18M-6 3Q-7 9-5 12" stroke="#cfc4f5" stroke-width="1.3" {_ROUND}/>'
    ),
}

THREAT = (
    '<circle r="19" fill="#b81d13" stroke="#fff" stroke-width="2"/>'
    '<path d="M-2-2C-4-14 2-17 4-15S2-6-2-2M0-2C5-12 13-12 13-9S6-3 0-2" fill="#ffd9d4"/>'
    '<path d="M-7-1-15 6M-3 2-7 7-7 13M0 2 1 8-1 14M2 2 7 9 8 13" '
    f'stroke="#fff" stroke-width="1.7" {_ROUND}/>'
    f'<path d="M-7-1H-1L12 4" stroke="#fff" stroke-width="5" {_ROUND}/>'
)

TERRAIN_COLORS = {"highland": "#d3b48c", "wetland": "#97cbe0", "forest": "#74b06f"}
TERRAINS = {
    "highland": '<path d="M-10 6-3-7 2 1 5-3 10 6z" fill="#84623a"/>',
    "wetland": (
        '<path d="M-9-3q3-4 6 0t6 0 6 0M-9 4q3-4 6 0t6 0 6 0" '
        f'stroke="#2f7392" stroke-width="2" {_ROUND}/>'
    ),
    "forest": (
        '<path d="M-1.3 9V3C-10 5-10-4-5-4-6-11 6-11 5-4 10-4 10 5 1.3 3V9z" fill="#2b6534"/>'
    ),
}

# An explorer's colour has a shape too, so that it can be recognised without colour vision.
EXPLORERS = {
    "red": '<circle r="4.8" fill="#dc3a2a"/>',
    "blue": '<path d="M-4.2-4.2h8.4v8.4h-8.4z" fill="#2f7fe0"/>',
    "yellow": '<path d="M0-5.5 5.5 4.3h-11z" fill="#f7cf2b"/>',
    "white": '<path d="M0-6 5 0 0 6-5 0z" fill="#fff"/>',
    "purple": '<path d="M-2-5h4v3h3v4H2v3h-4V2h-3v-4h3z" fill="#a455d6"/>',
}

DRAWINGS = {
    "hex": '<path d="M0-19.8 17.1-9.9V9.9L0 19.8-17.1 9.9V-9.9z" stroke-linejoin="round"/>',
    "arrow": '<path d="M-4-5.5 5 0-4 5.5z" fill="#20261f" stroke="#fff" stroke-width="1.2"/>',
    "threat": THREAT,
    **ANIMALS,
    **TERRAINS,
    **{
        f"explorer-{color}": f'<g stroke="#20261f" stroke-width=".9">{shape}</g>'
        for color, shape in enumerate(EXPLORERS.values())
    },
}

# A player is named after the colour of their explorers.
FORMATTER = PlayersFormatter(
    names=tuple(map(str.capitalize, EXPLORERS)),
    words={color: n for n, color in enumerate(EXPLORERS)},
)
