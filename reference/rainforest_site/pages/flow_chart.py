"""Draws the flow chart that shows who acts when in a game."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from rainforest._engine.drawing import DARK, document, text
from rainforest_site.pages.markup import blocks, clause_links, figure
from rainforest_spec.ids import ClauseId

_LEFT, _RIGHT, _HEIGHT, _STEP = 88, 312, 48, 78
_LINE = 'class="pen" fill="none" stroke-width="1.4"'


@frozen
class Node:
    """A box of a flow chart.

    Attributes:
        waits: Whether the game waits for a player here.
        onward: The label of the arrow to the next box, or None if there is no such arrow.
    """

    title: str
    detail: str
    clauses: tuple[ClauseId, ...]
    waits: bool = False
    onward: str | None = ""


@frozen
class Jump:
    """An arrow between two boxes, numbered from 1. A negative `lane` runs it on their left."""

    start: int
    end: int
    label: str
    lane: int


@frozen
class FlowChart:
    """A column of boxes, and the arrows that skip forward or back along it."""

    nodes: Sequence[Node]
    jumps: Sequence[Jump]


def _top(number: int) -> int:
    return 12 + _STEP * (number - 1)


def _draw_node(number: int, node: Node) -> Iterator[str]:
    """Yield the SVG of one box of the chart, and of the arrow to the next box."""
    y = _top(number)
    look = 'fill="#f7cf2b" rx="22"' if node.waits else 'class="mark line" rx="3"'
    ink = DARK if node.waits else "ink"
    yield f'<rect x="{_LEFT}" y="{y}" width="{_RIGHT - _LEFT}" height="{_HEIGHT}" {look}/>'
    yield text(
        200, y + 20, f"{number}. {node.title}", 14, paint=ink, anchor="middle", bold=True, room=200
    )
    yield text(200, y + 38, node.detail, paint=ink, anchor="middle", room=208)
    if node.onward is not None:
        yield f'<path d="M200 {y + _HEIGHT}V{y + _STEP - 1}m-5-6 5 6 5-6" {_LINE}/>'
        yield text(210, y + _HEIGHT + 19, node.onward, paint="soft")


def _draw_jump(jump: Jump) -> Iterator[str]:
    """Yield the SVG of an arrow that skips along the side of the chart, with its label."""
    side, edge = (1, _RIGHT) if jump.lane > 0 else (-1, _LEFT)
    start, end = (
        _top(jump.start) + 24,
        _top(jump.end) + 24 + (8 * side if abs(jump.lane) > 1 else 0),
    )
    head = f"m{6 * side}-5 {-6 * side} 5 {6 * side} 5"
    lane = edge + side * (56 if abs(jump.lane) == 1 else 78)
    yield f'<path d="M{edge} {start}H{lane}V{end}H{edge + side}{head}" {_LINE}/>'
    anchor = "start" if side > 0 else "end"
    yield text(edge + 4 * side, start - 6, jump.label, paint="soft", anchor=anchor, room=66)


def _in_words(number: int, node: Node, jumps: Sequence[Jump]) -> str:
    """Return alt text for one numbered box of the flow chart and the arrows that leave it."""
    exits = [(jump.label, jump.end) for jump in jumps if jump.start == number]
    if node.onward is not None:
        exits.append((node.onward or "then", number + 1))
    ways = "; ".join(f"{label}: go to {end}" for label, end in exits)
    return f"{number}. {node.title} ({'; '.join(filter(None, (node.detail, ways)))})."


def flow_chart(chart: FlowChart, game_title: str) -> str:
    """Return Markdown with the chart as a picture, and the clauses behind each of its boxes."""
    numbered = list(enumerate(chart.nodes, 1))
    parts = [part for number, node in numbered for part in _draw_node(number, node)]
    parts += [part for jump in chart.jumps for part in _draw_jump(jump)]
    words = " ".join(_in_words(number, node, chart.jumps) for number, node in numbered)
    height = _top(len(chart.nodes)) + _HEIGHT + 12
    return blocks(
        figure(
            document(f"Who acts when in {game_title}", words, height, {}, parts),
            "The game waits for players in the round boxes. The square ones follow by themselves, "
            "within the same action.",
        ),
        "\n".join(
            f"{number}. {node.title}{'' if node.title.endswith('?') else ':'} "
            + clause_links(node.clauses)
            for number, node in numbered
        ),
    )
