"""Who acts when, as a flow chart for each game."""

from collections.abc import Iterator

from attrs import frozen

from rainforest._core.drawing import DARK, document, text
from rainforest._core.kit import Kit
from rainforest._pages.markup import blocks, clause_links, figure


@frozen
class _Box:
    """A moment in a round. `onward` labels the arrow to the next box; None means there is none."""

    title: str
    detail: str
    clauses: str
    acts: bool = False
    onward: str | None = ""


@frozen
class _Jump:
    """An arrow between boxes, by number. It runs in a `lane`: left of them if that is negative."""

    start: int
    end: int
    label: str
    lane: int


_CHARTS = {
    "costa-rica": (
        (
            _Box(
                "The leader flips a tile",
                "the first also picks the group",
                "explore.must-flip explore.first-tile explore.next-tile",
                True,
            ),
            _Box(
                "A second threat?",
                "counted in this round",
                "threats.second turn.after-flip",
                onward="no",
            ),
            _Box(
                "Each takes or passes",
                "in the group, from the leader",
                "offers.order offers.members",
                True,
                "all pass",
            ),
            _Box(
                "A dead end?",
                "no face-down neighbour",
                "dead-end.no-exit turn.after-pass",
                onward="yes",
            ),
            _Box(
                "A forced take",
                "waits only for a choice of colour",
                "turn.forced-take dead-end.taker two-colors.forced-choice",
            ),
            _Box(
                "The round ends",
                "tiles, explorer, move, cut-offs",
                "claim.ends-round round.order lead.next",
                onward="no explorer or tile left",
            ),
            _Box(
                "The game is over",
                "scores and winners",
                "end.between-rounds end.count-up",
                onward=None,
            ),
        ),
        (
            _Jump(2, 5, "yes", 1),
            _Jump(3, 6, "a take", 2),
            _Jump(4, 1, "no", -1),
            _Jump(6, 1, "next leader", -2),
        ),
    ),
    "tropico": (
        (
            _Box(
                "Five animals are shown", "they open the Animals pile", "setup.opening turn.start"
            ),
            _Box(
                "Everybody answers",
                "face down, in any order",
                "answer.everyone answer.once end.tie-players",
                True,
                "the last answer",
            ),
            _Box(
                "All the same?",
                "if so, the pile grows",
                "answer.reveal agree.same-answer agree.pile-grows",
                onward="no",
            ),
            _Box(
                "The pile is checked",
                "cards are won, or one is buried",
                "check.score check.prizes check.all-wrong",
            ),
            _Box(
                "Won, or out of cards?",
                "tested in that order",
                "end.order end.tie turn.next-question",
                onward="yes",
            ),
            _Box(
                "The game is over",
                "scores and winners",
                "end.five-cards end.empty-pile",
                onward=None,
            ),
        ),
        (_Jump(3, 5, "yes", 1), _Jump(5, 2, "no", -1)),
    ),
}

_LEFT, _RIGHT, _HEIGHT, _STEP = 88, 312, 48, 78
_LINE = 'class="pen" fill="none" stroke-width="1.4"'


def _top(number: int) -> int:
    return 12 + _STEP * (number - 1)


def _draw_box(number: int, box: _Box) -> Iterator[str]:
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


def _draw_jump(jump: _Jump) -> Iterator[str]:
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


def _in_words(number: int, box: _Box, jumps: tuple[_Jump, ...]) -> str:
    exits = [(jump.label, jump.end) for jump in jumps if jump.start == number]
    exits += [(box.onward or "then", number + 1)] * (box.onward is not None)
    ways = "; ".join(f"{label}: go to {end}" for label, end in exits)
    return f"{number}. {box.title} ({'; '.join(filter(None, (box.detail, ways)))})."


def flow(kit: Kit) -> str:
    """The chart, and the clauses behind each of its boxes."""
    boxes, jumps = _CHARTS[kit.name]
    numbered = list(enumerate(boxes, 1))
    parts = [part for number, box in numbered for part in _draw_box(number, box)]
    parts += [part for jump in jumps for part in _draw_jump(jump)]
    words = " ".join(_in_words(number, box, jumps) for number, box in numbered)
    height = _top(len(boxes)) + _HEIGHT + 12
    return blocks(
        figure(
            document(f"Who acts when in {kit.title}", words, height, {}, parts),
            "The game waits for players in the round boxes. The square ones follow by themselves, "
            "within the same action.",
        ),
        "\n".join(
            f"{number}. {box.title}{':' * (box.title[-1] != '?')} "
            + clause_links(f"{kit.name}.{name}" for name in box.clauses.split())
            for number, box in numbered
        ),
    )
