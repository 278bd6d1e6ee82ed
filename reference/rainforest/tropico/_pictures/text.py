"""A game of Tropico as text. It is drawn from a view, so it can show no secret."""

from collections.abc import Sequence

from rainforest._core.safe_output import plain
from rainforest_spec.clause import listed, players_named
from rainforest_spec.tropico.visibility import View


def turn_line(view: View, winners: Sequence[int]) -> str:
    """Who has yet to answer, or who won."""
    if view.question:
        return f"Waiting for {players_named(view.waiting)}."
    return f"The game is over, and won by {players_named(winners) if winners else 'nobody'}."


def picture(view: View, winners: Sequence[int]) -> str:
    """The two piles, the question and the scores."""
    lines = [
        f"Animals pile: {view.pile_size} cards, {view.top} on top",
        f"Draw pile:    {view.draw_size} card{'' if view.draw_size == 1 else 's'}",
    ]
    if view.question:
        lines.append(f"Question:     {view.question} ({listed(view.offered, 'or')})")
    won = ", ".join(f"player {seat} has {score}" for seat, score in enumerate(view.scores))
    return "\n".join(map(plain, [*lines, f"Cards won:    {won}", turn_line(view, winners)]))
