"""A game of Costa Rica as text. It is drawn from a view, so it can show no secret."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rainforest_spec.clause import listed, players_named
from rainforest_spec.costa_rica.board import RADIUS
from rainforest_spec.costa_rica.state import Cell
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.costa_rica.two_colors import owner
from rainforest_spec.costa_rica.visibility import View

_KEY = "h w f: face-down highland, wetland, forest   (1): flipped, ! a threat   G0: group"


def _marks(view: View) -> dict[Cell, str]:
    marks = {cell: terrain[0] if terrain in HABITATS else "?" for cell, terrain in view.face_down}
    for order, (cell, tile) in enumerate(view.revealed, 1):
        marks[cell] = f"({order}{'!' if tile.threat else ')'}"
    return marks | {group.at: f"G{group.number}" for group in view.groups}


def _board(view: View) -> Iterator[str]:
    marks, rim = _marks(view), RADIUS + 1
    for r in range(-rim, rim + 1):
        row = [(q, r) for q in range(-rim, rim + 1) if abs(q + r) <= rim]
        inner = row[1:-1] if abs(r) < rim else []
        cells = (marks.get(cell, "." if cell in inner else "").center(4) for cell in row)
        span = f"{list(inner[0])} to {list(inner[-1])}" if inner else ""
        if line := f"{'  ' * abs(r) + ''.join(cells):46}{span}".rstrip():
            yield line


def turn_line(view: View, winners: Sequence[int]) -> str:
    """Whose turn it is, or who won."""
    if view.leader is None:
        return f"The game is over, and won by {players_named(winners)}."
    if not view.waiting:
        return f"Player {view.leader} leads, and is to flip a tile."
    choice = "take and name a colour" if view.forced else "take or pass"
    return f"Player {view.leader} leads; player {view.waiting[0]} is to {choice}."


def _standings(view: View, scores: Sequence[int]) -> Iterator[str]:
    for seat, score in enumerate(scores):
        piles = []
        for color, pile in enumerate(view.piles):
            if owner(color, view.players) == seat:
                counts = Counter(animal for tile in pile for animal in tile.animals)
                animals = ", ".join(f"{n} {name}" for name, n in counts.most_common())
                groups = " ".join(f"G{g.number}" for g in view.groups if color in g.explorers)
                label = f"colour {color} " if len(view.piles) > view.players else ""
                piles.append(f"{label}in {groups or 'no group'}; {animals or 'no animals'}")
        yield f"Player {seat} (score {score}): {' / '.join(piles)}"


def picture(view: View, scores: Sequence[int], winners: Sequence[int]) -> str:
    """The board with its key, the round so far, and each player's standing."""
    flipped = listed(f"{list(cell)} {tile}" for cell, tile in view.revealed)
    this_round = [f"Group {view.exploring} has turned up {flipped}."] if view.revealed else []
    lines = [*_board(view), _KEY, *_standings(view, scores), *this_round]
    return "\n".join([*lines, turn_line(view, winners)])
