"""A game of Tropico as text. It is drawn from a view, so it can show no secret."""

from collections.abc import Sequence

from rainforest_spec.tropico.visibility import View
from rainforest_spec.wording import Phrase, Seat, Word, Wording, joined, listing, players_named


def turn_line(view: View, winners: Sequence[int]) -> Phrase:
    """Who has yet to answer, or who won."""
    if view.question and not view.waiting:  # The playground pauses before they are turned over.
        return Phrase("The answers are face down.")
    if view.question:
        return Phrase("Waiting for {}.", players_named(view.waiting))
    return Phrase(
        "The game is over, and won by {}.", players_named(winners) if winners else "nobody"
    )


def picture(view: View, winners: Sequence[int], separator: str = "\n") -> Phrase:
    """The two piles, the question and the scores."""
    lines: list[Wording] = [
        Phrase("Animals pile: {} cards, {} on top", view.pile_size, view.top),
        f"Draw pile:    {view.draw_size} card{'' if view.draw_size == 1 else 's'}",
    ]
    if view.question:
        offered = listing(map(Word, view.offered), "or")
        lines.append(Phrase("Question:     {} ({})", view.question, offered))
    won = (Phrase("{} has {}", Seat(seat), score) for seat, score in enumerate(view.scores))
    lines += [Phrase("Cards won:    {}", joined(", ", won)), turn_line(view, winners)]
    return joined(separator, lines)
