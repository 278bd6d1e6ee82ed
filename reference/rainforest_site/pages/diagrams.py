"""Who acts when, as a flow chart."""

from collections.abc import Iterator, Sequence

from rainforest._engine.drawing import DARK, document, text
from rainforest._plugin import GamePlugin
from rainforest_site.pages.game_pages import Box, Jump
from rainforest_site.pages.games import SITES
from rainforest_site.pages.markup import blocks, clause_links, figure

_LEFT, _RIGHT, _HEIGHT, _STEP = 88, 312, 48, 78
_LINE = 'class="pen" fill="none" stroke-width="1.4"'


def _top(number: int) -> int:
    return 12 + _STEP * (number - 1)


def _draw_box(number: int, box: Box) -> Iterator[str]:
    y = _top(number)
    look = 'fill="#f7cf2b" rx="22"' if box.acts else 'class="mark line" rx="3"'
    ink = DARK if box.acts else "ink"
    yield f'<rect x="{_LEFT}" y="{y}" width="{_RIGHT - _LEFT}" height="{_HEIGHT}" {look}/>'
    yield text(
        200, y + 20, f"{number}. {box.title}", 14, paint=ink, anchor="middle", bold=True, room=200
    )
    yield text(200, y + 38, box.detail, paint=ink, anchor="middle", room=208)
    if box.onward is not None:
        yield f'<path d="M200 {y + _HEIGHT}V{y + _STEP - 1}m-5-6 5 6 5-6" {_LINE}/>'
        yield text(210, y + _HEIGHT + 19, box.onward, paint="soft")


def _draw_jump(jump: Jump) -> Iterator[str]:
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


def _in_words(number: int, box: Box, jumps: Sequence[Jump]) -> str:
    exits = [(jump.label, jump.end) for jump in jumps if jump.start == number]
    if box.onward is not None:
        exits.append((box.onward or "then", number + 1))
    ways = "; ".join(f"{label}: go to {end}" for label, end in exits)
    return f"{number}. {box.title} ({'; '.join(filter(None, (box.detail, ways)))})."


def flow(plugin: GamePlugin) -> str:
    """The chart, and the clauses behind each of its boxes."""
    boxes, jumps = SITES[plugin.rules.name].chart
    numbered = list(enumerate(boxes, 1))
    parts = [part for number, box in numbered for part in _draw_box(number, box)]
    parts += [part for jump in jumps for part in _draw_jump(jump)]
    words = " ".join(_in_words(number, box, jumps) for number, box in numbered)
    height = _top(len(boxes)) + _HEIGHT + 12
    return blocks(
        figure(
            document(f"Who acts when in {plugin.rules.title}", words, height, {}, parts),
            "The game waits for players in the round boxes. The square ones follow by themselves, "
            "within the same action.",
        ),
        "\n".join(
            f"{number}. {box.title}{'' if box.title.endswith('?') else ':'} "
            + clause_links(box.clauses)
            for number, box in numbered
        ),
    )
