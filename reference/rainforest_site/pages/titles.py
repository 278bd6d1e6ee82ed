"""A vector's title in the players' words.

A title is part of an exported vector, whose digest is promised. So unlike other sentences it cannot
be made of typed parts, and the few ways in which titles number things are rewritten here.
"""

import re

from rainforest._games import GAMES
from rainforest._vectors import Vector
from rainforest_site.pages.games import SITES
from rainforest_spec.wording import Seat

_SEATS = re.compile(r"(?:[Pp]layers?|(?<=offer goes to)|(?<=wins until)) \d(?:(?:,| and) \d)*\b")
_COLOR = re.compile(r"[Cc]olour (\d)\b")


def title_of(vector: Vector) -> str:
    """The title, with no seat's or colour's number and no name of a ruling or a reading."""
    plugin = GAMES[vector.game]

    def named(seats: re.Match[str]) -> str:
        numbers = re.sub(r"^[Pp]layers? ", "", seats[0])
        return re.sub(r"\d", lambda seat: plugin.formatter.say_seat(Seat(int(seat[0]))), numbers)

    title = _SEATS.sub(named, vector.title)
    title = _COLOR.sub(lambda color: plugin.formatter.say_color(int(color[1])), title)
    for name, ruling in plugin.rules.rulings.items():
        for reading in ruling.readings:
            words = "the usual reading" if reading == ruling.default else "another reading"
            title = title.replace(f"when {name} is {reading}", f"under {words}")
            title = title.replace(f", {reading} says", f", {words} says")
    title = SITES[plugin.rules.name].reworded(title)
    return title[0].upper() + title[1:]
