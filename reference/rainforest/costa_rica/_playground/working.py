"""How the final scores come about, for the score pad and for the end of a game."""

from collections.abc import Mapping

from rainforest import costa_rica
from rainforest._core.telling import line
from rainforest._core.terms import Terms
from rainforest._core.values import Object
from rainforest_spec.costa_rica import scoring, winning
from rainforest_spec.costa_rica.tiles import SPECIES
from rainforest_spec.costa_rica.two_colors import herd_sizes, owner
from rainforest_spec.wording import Phrase, Seat, listing


def _counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def _sum(counts: Mapping[str, int], score_cap: str) -> str:
    score = costa_rica.score(counts, score_cap=score_cap)
    parts = [
        f"{points} for {_counted(counts[name], name)}"
        for name, points in score.species.items()
        if points
    ]
    if score.bonus:
        sets = min(counts[name] for name in SPECIES)
        parts.append(f"{score.bonus} for {_counted(sets, 'full set')}")
    return f"{' + '.join(parts)} = {score}" if parts else "no animals = 0"


def sums(game: costa_rica.Game) -> list[dict[int, str]]:
    """For each seat, the sum for each of its colours."""
    by_seat: list[dict[int, str]] = [{} for _ in range(game.players)]
    for color, counts in enumerate(scoring.herds(game.view(0).piles)):
        by_seat[owner(color, game.players)][color] = _sum(counts, game.rulings["score_cap"])
    return by_seat


def tie_break(game: costa_rica.Game, terms: Terms) -> list[Object]:
    """The line that shows what a tie for the top score came down to, if there was one."""
    tied, counts = winning.top_scorers(game.scores), scoring.herds(game.view(0).piles)
    if len(tied) == 1:
        return []
    herds = {s: winning.largest_herd(herd_sizes(game._state.setup, counts, s)) for s in tied}
    sizes = listing(Phrase("{} has {}", Seat(seat), size) for seat, size in herds.items())
    told_apart = f"The top score is tied. Most of one species: {terms.say(sizes)}."
    return [line(told_apart, "costa-rica.winner.tie-break")]


def working(game: costa_rica.Game, terms: Terms) -> list[Object]:
    """A finished game's scores, each as a heading and the sums under it."""
    entries = []
    for seat, own in enumerate(sums(game)):
        lines = list(own.values())
        if len(own) > 1:
            lines = [f"With {terms.say_color(color)}: {each}" for color, each in own.items()]
        entries.append({"head": f"{terms.names[seat]}: {game.scores[seat]}", "lines": lines})
    ties = [{"head": "Tie-break", "lines": [each["text"]]} for each in tie_break(game, terms)]
    return entries + ties
