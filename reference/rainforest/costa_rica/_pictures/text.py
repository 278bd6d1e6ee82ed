"""A game of Costa Rica as text. It is drawn from a view, so it can show no secret."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rainforest_spec.costa_rica.board import RADIUS
from rainforest_spec.costa_rica.state import Cell
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.costa_rica.two_colors import owner
from rainforest_spec.costa_rica.visibility import View
from rainforest_spec.wording import (
    Color,
    Phrase,
    Seat,
    Space,
    Word,
    Wording,
    joined,
    listing,
    players_named,
    sentence,
)

_KEY = Phrase(
    "h w f: face-down {}, {}, {}   (1): flipped, ! a threat   G0: group", *map(Word, HABITATS)
)


def _marks(view: View) -> dict[Cell, str]:
    marks = {cell: terrain[0] if terrain in HABITATS else "?" for cell, terrain in view.face_down}
    for order, (cell, tile) in enumerate(view.revealed, 1):
        marks[cell] = f"({order}{'!' if tile.threat else ')'}"
    return marks | {group.at: f"G{group.number}" for group in view.groups}


def _board(view: View) -> Iterator[Wording]:
    marks, rim = _marks(view), RADIUS + 1
    for r in range(-rim, rim + 1):
        row = [(q, r) for q in range(-rim, rim + 1) if abs(q + r) <= rim]
        inner = row[1:-1] if abs(r) < rim else []
        cells = (marks.get(cell, "." if cell in inner else "").center(4) for cell in row)
        line = "  " * abs(r) + "".join(cells)
        if inner:
            yield Phrase("{:46}{} to {}", line, Space(inner[0]), Space(inner[-1]))
        elif line.strip():
            yield line.rstrip()


def turn_line(view: View, winners: Sequence[int]) -> Phrase:
    """Whose turn it is, or who won."""
    if view.leader is None:
        return Phrase("The game is over, and won by {}.", players_named(winners))
    if not view.waiting:
        return sentence("{} leads, and is to flip a tile.", Seat(view.leader))
    choice = "take and name a colour" if view.forced else "take or pass"
    return sentence("{} leads; {} is to {}.", Seat(view.leader), Seat(view.waiting[0]), choice)


def _holding(view: View, color: int) -> Phrase:
    """Where a colour's explorers are, and what it has taken."""
    counts = Counter(animal for tile in view.piles[color] for animal in tile.animals)
    herds = [Phrase("{} {}", count, Word(species)) for species, count in counts.most_common()]
    groups = " ".join(f"G{group.number}" for group in view.groups if color in group.explorers)
    told = Phrase("in {}; {}", groups or "no group", joined(", ", herds or ["no animals"]))
    return Phrase("{} {}", Color(color), told) if len(view.piles) > view.players else told


def picture(view: View, scores: Sequence[int], winners: Sequence[int]) -> Phrase:
    """The board with its key, the round so far, and each player's standing."""
    lines = [*_board(view), _KEY]
    for seat, score in enumerate(scores):
        colors = (color for color in range(len(view.piles)) if owner(color, view.players) == seat)
        holdings = joined(" / ", (_holding(view, color) for color in colors))
        lines.append(sentence("{} (score {}): {}", Seat(seat), score, holdings))
    if view.exploring is not None:
        flipped = listing(Phrase("{} {}", Space(cell), tile) for cell, tile in view.revealed)
        lines.append(Phrase("Group {} has turned up {}.", view.exploring, flipped))
    return joined("\n", [*lines, turn_line(view, winners)])
