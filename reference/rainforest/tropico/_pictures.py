"""Draws Tropico as text and as SVG. A picture uses only a view and public events."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rainforest._engine.drawing import (
    CREAM,
    DARK,
    WIDTH,
    document,
    row_highlight,
    shorten_names,
    text,
    use,
    width_of,
    wrapped,
)
from rainforest._engine.game import AnyGame, first_event
from rainforest._engine.terms import Terms
from rainforest.tropico._drawings import ANIMALS, COLORS, DRAWINGS, FORMATTER, OTHER_COLOR
from rainforest_spec.clause import Event
from rainforest_spec.tropico.events import Agreed, Checked, Opened, PlayOff, Revealed
from rainforest_spec.tropico.questions import POSITION_FROM, card_at
from rainforest_spec.tropico.state import Face
from rainforest_spec.tropico.visibility import View
from rainforest_spec.wording import Phrase, Seat, Word, Wording, joined, listing, players_named


def _turn_line(view: View) -> Phrase:
    """Return a sentence that says who has yet to answer, or who won."""
    if view.question and not view.waiting:  # The playground pauses before they are turned over.
        return Phrase("The answers are face down.")
    if view.question:
        return Phrase("Waiting for {}.", players_named(view.waiting))
    winners = players_named(view.winners) if view.winners else "nobody"
    return Phrase("The game is over, and won by {}.", winners)


def picture(view: View, separator: str = "\n") -> Phrase:
    """Return a view as text: the two piles, the question and the scores."""
    lines: list[Wording] = [
        Phrase("Animals pile: {} cards, {} on top", view.pile_size, view.top),
        f"Draw pile:    {view.draw_size} card{'' if view.draw_size == 1 else 's'}",
    ]
    if view.question:
        offered = listing(map(Word, view.offered), "or")
        lines.append(Phrase("Question:     {} ({})", view.question, offered))
    won = (Phrase("{} has {}", Seat(seat), score) for seat, score in enumerate(view.scores))
    lines += [Phrase("Cards won:    {}", joined(", ", won)), _turn_line(view)]
    return joined(separator, lines)


CARD_BACK = "#2b6534"
_ROW, _CARDS_IN_A_ROW, _MAX_SCORE_MARKS = 26, 6, 8


class _Panel(NamedTuple):
    """One horizontal strip of the picture. Its parts' coordinates start at the strip's top."""

    height: float
    parts: list[str]


def _card(x: float, y: float, width: float, height: float, fill: str = CREAM) -> str:
    """Return the SVG of a blank card."""
    size = f'width="{width:g}" height="{height:g}" rx="{min(6, width / 5):g}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} fill="{fill}" stroke="#6d7466"/>'


def animal_card(face: Face, x: float, y: float, scale: float, terms: Terms = FORMATTER) -> str:
    """Return the SVG of a card's animal side, which is 60 by 78 pixels at scale 1."""
    drawing = f"card-{face.animal if face.animal in ANIMALS else 'other'}"
    labels = (
        text(30, line, terms.say_word(word), 12, paint=DARK, anchor="middle", room=55)
        for line, word in ((59, face.color), (72, face.animal))
    )
    animal = use(drawing, 30, 25, extra=f'color="{COLORS.get(face.color, OTHER_COLOR)}"')
    inner = _card(0, 0, 60, 78) + animal + "".join(labels)
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{inner}</g>'


def _question(view: View, terms: Terms) -> _Panel:
    """Return a panel with the question and the offered answers on top of the draw pile."""
    asked = terms.say(view.question) if view.question else "No more questions."
    lines = wrapped(asked, 16, 228)
    parts = [
        text(22, 52 + 20 * n, line, 16, paint=DARK, bold=True, room=228)
        for n, line in enumerate(lines)
    ]
    x, y = 20.0, 50 + 20 * max(2, len(lines))
    for answer in map(terms.say_word, view.offered):
        width = min(228, width_of(answer, 12.5) + 12)
        if x + width > 258:
            x, y = 20, y + 28
        label = text(x + width / 2, y + 16, answer, 13, paint=DARK, anchor="middle", room=220)
        parts.append(_card(x, y, width, 23, "#e9efd2") + label)
        x += width + 4
    return _Panel(max(130, y + 6), parts)


def piles_panel(view: View, terms: Terms) -> _Panel:
    """Return a panel with the draw pile and the Animals pile side by side."""
    question = _question(view, terms)
    cards = "1 card" if view.draw_size == 1 else f"{view.draw_size} cards"
    offsets = (4, 0) if view.draw_size > 1 else (0,)
    under = [_card(10 + n, 26 + n, 250, question.height) for n in offsets]
    gone = text(135, 95, "The draw pile is empty.", paint="soft", anchor="middle")
    parts = [
        text(10, 18, f"Draw pile: {cards}", paint="soft"),
        "".join(under + question.parts) if view.draw_size else gone,
        text(392, 18, f"Animals pile: {view.pile_size}", paint="soft", anchor="end"),
        _card(292, 30, 100, 130) + animal_card(view.top, 288, 26, 5 / 3, terms),
    ]
    return _Panel(question.height + 38, parts)


def _open_pile(heading: str, animals: Sequence[Face], position_from: str, terms: Terms) -> _Panel:
    """Return a picture panel with these cards face up and numbered, under a heading.

    `position_from` is the reading that says which end of the pile is number 1.
    """
    parts = [text(10, 16, heading, paint="soft")]
    places: Any = range(len(animals))  # The rule picks from these as it would from the cards.
    positions: dict[Any, int] = {card_at(n + 1, places, position_from): n + 1 for n in places}
    for place, face in enumerate(animals):
        row, column = divmod(place, _CARDS_IN_A_ROW)
        x, y = 10 + 64 * column, 38 + 98 * row
        number = text(x + 30, y - 4, str(positions[place]), anchor="middle", bold=True)
        parts.append(number + animal_card(face, x, y, 1, terms))
    return _Panel(24 + 98 * -(-len(animals) // _CARDS_IN_A_ROW), parts)


def _heading(words: str) -> _Panel:
    """Return a panel with a bold heading, wrapped to the picture's width."""
    lines = wrapped(words, 14, WIDTH - 20)
    parts = [text(10, 17 + 19 * n, line, 14, bold=True) for n, line in enumerate(lines)]
    return _Panel(5 + 19 * len(lines), parts)


def _players(view: View, events: Sequence[Event], terms: Terms) -> _Panel:
    """Return a panel with a row for each player: the name, the answer and the cards won."""
    scores, winners = view.scores, view.winners
    revealed, checked = first_event(events, Revealed), first_event(events, Checked)
    parts = [
        text(150, 14, "answer", paint="soft")
        + text(392, 14, "cards won", paint="soft", anchor="end")
    ]
    seats = (Seat(seat, capital=True) for seat in range(len(scores)))
    names = shorten_names(tuple(map(terms.say, seats)), 14, room=125)
    for seat, score in enumerate(scores):
        y = 20 + _ROW * seat
        row = [row_highlight(y, _ROW - 2)] if seat in winners else []
        row.append(text(10, y + 17, names[seat], 14, bold=seat in winners, room=125))
        own_answer = view.own_answer if seat == view.player else None
        said = revealed.answers[seat] if revealed else own_answer
        if said:
            word = text(186, y + 17, terms.say_word(said), paint=DARK, anchor="middle", room=70)
            row.append(_card(148, y + 1, 76, 22) + word)
            if checked:
                mark = "right" if said == checked.right else "wrong"
                row.append(use(mark, 238, y + 12, extra='class="pen"'))
        elif seat in view.answered:
            word = text(186, y + 16, "face down", 12, paint="#ffffff", anchor="middle", room=70)
            row.append(_card(148, y + 1, 76, 22, CARD_BACK) + word)
        elif view.question:
            due = seat in view.waiting and not revealed
            row.append(text(150, y + 17, "thinking" if due else "not asked", paint="soft"))
        row += [
            _card(262 + 13 * n, y + 4, 10, 16, "#f0b73a")
            for n in range(min(score, _MAX_SCORE_MARKS))
        ]
        parts.append("".join([*row, text(390, y + 17, str(score), 14, anchor="end", bold=True)]))
    return _Panel(24 + _ROW * len(scores), parts)


def view_svg(
    view: View,
    *,
    events: Sequence[Event] = (),
    position_from: str = POSITION_FROM.default,
    terms: Terms = FORMATTER,
) -> str:
    """Return the SVG of a view: the piles, the question, the players and the viewer's answer.

    Given the last move's `events`, the picture begins with what they showed: the opening, or the
    answers and a check. The cards shown are numbered as the reading `position_from` counts them.
    """
    turn = terms.say(_turn_line(view))
    players = _players(view, events, terms)
    panels = [_heading(turn), piles_panel(view, terms), players]
    if opened := first_event(events, Opened):
        panels.insert(
            0, _open_pile("The opening cards, oldest first", opened.animals, position_from, terms)
        )
    elif checked := first_event(events, Checked):
        right = (
            f"The right answer: {terms.say_word(checked.right)}"
            if checked.right
            else "No answer is right."
        )
        heading = "The Animals pile is checked, oldest first"
        spread = _open_pile(heading, checked.animals, position_from, terms)
        asked, verdict = _heading(terms.say(checked.question)), _heading(right)
        panels = [asked, spread, verdict, players, *_next_question(view, turn, events, terms)]
    elif first_event(events, Agreed):
        agreed = _heading("All agree, so the card joins the Animals pile.")
        panels = [agreed, players, *_next_question(view, turn, events, terms)]
    y, parts = 6.0, []
    for panel in panels:
        parts += [f'<g transform="translate(0 {y:g})">', *panel.parts, "</g>"]
        y += panel.height
    public = [event for event in events if isinstance(event, Opened | Revealed | Checked)]
    description = joined(" ", [*public, picture(view, separator="; ")])
    return document(f"Tropico. {turn}", terms.say(description), y + 4, DRAWINGS, parts)


def _next_question(view: View, turn: str, events: Sequence[Event], terms: Terms) -> list[_Panel]:
    """Return panels with a dividing line and the next question, or else the game's result.

    `turn` is the sentence that gives the result, which is the heading once the game is over.
    """
    rule = _Panel(6, [f'<path class="line" stroke="#c5c7b6" d="M10 2H{WIDTH - 10}"/>'])
    heading = "The next question" if view.question else turn
    if first_event(events, PlayOff):
        everybody = len(view.waiting) == len(view.scores)
        who = "everybody" if everybody else terms.say(players_named(view.waiting))
        heading = f"A play-off: the next question is for {who}"
    return [rule, _heading(heading), piles_panel(view, terms)]


def game_svg(game: AnyGame, terms: Terms, coordinates: bool = False) -> str:
    """Return the SVG of a game as a spectator sees it. `coordinates` is ignored."""
    position_from = game.rulings[POSITION_FROM.name]
    return view_svg(game.view(None), events=game.events, position_from=position_from, terms=terms)
