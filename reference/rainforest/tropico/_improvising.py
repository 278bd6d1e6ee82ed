"""Games that are played to make rare things happen together, often late in the draw pile."""

from collections.abc import Sequence
from random import Random

from attrs import frozen

from rainforest.tropico._bots import truth
from rainforest.tropico._game import Game
from rainforest_spec.tropico.state import Answer

_MOOD_CHANGE_SHARE = 0.15
# A game that would end too soon has its question played again, at most so many times.
_ATTEMPTS = 4
# From then on everybody agrees, which has to empty the draw pile.
_MOST_QUESTIONS = 70


@frozen
class _Mood:
    """How the table plays for a while.

    Attributes:
        outcomes: The weights of an agreement, a burial and a prize.
        chance_right: Each player's chance of being among those who score.
        keeps_level: Whether those who lead score together, and the rest only to catch up.
    """

    outcomes: Sequence[float]
    chance_right: float
    keeps_level: bool

    @classmethod
    def any(cls, rng: Random) -> "_Mood":
        outcomes = [rng.choice((0.1, 1, 3)), rng.choice((0.1, 1, 3)), rng.choice((1, 3, 6))]
        return cls(outcomes, rng.choice((0.2, 0.5, 0.8)), rng.random() < 0.5)

    def scorers(self, game: Game, rng: Random) -> set[int]:
        seats = {seat for seat in game.to_act if rng.random() < self.chance_right}
        ahead = {seat for seat in game.to_act if game.scores[seat] == max(game.scores)}
        if self.keeps_level and seats & ahead:
            seats |= ahead
        if len(seats) == len(game.to_act):
            seats.remove(rng.choice(game.to_act))  # Or they would agree.
        return seats or {rng.choice(game.to_act)}


def _words(game: Game, outcome: str, mood: _Mood, rng: Random) -> dict[int, str]:
    """Each seat's answer. Wrong ones differ where they can, so that a false belief pays."""
    offered, right = game._state.table.offered, truth(game)
    wrong = [word for word in offered if word != right] or list(offered)
    rng.shuffle(wrong)
    words = {seat: wrong[turn % len(wrong)] for turn, seat in enumerate(game.to_act)}
    if outcome == "agreement":
        return dict.fromkeys(game.to_act, rng.choice(offered))
    if outcome == "prize" and right and right in offered:
        words |= dict.fromkeys(mood.scorers(game, rng), right)
    return words


def _question(game: Game, outcome: str, mood: _Mood, rng: Random) -> list[Game]:
    words, games = _words(game, outcome, mood, rng), [game]
    for seat in rng.sample(game.to_act, len(game.to_act)):
        games.append(games[-1].apply(Answer(seat, words[seat])))
    return games[1:]


def improvise(first: Game, rng: Random, may_repaint: bool) -> list[Game]:
    """Every position of a game. The cards stay as they were dealt."""
    games, mood, asked = [first], _Mood.any(rng), 0
    may_end_at = rng.choice((1, 3, 8, len(first._state.table.draw)))  # cards in the draw pile
    while not (game := games[-1]).is_over:
        asked += 1
        if rng.random() < _MOOD_CHANGE_SHARE:
            mood = _Mood.any(rng)
        tries = rng.choices(("agreement", "burial", "prize"), mood.outcomes, k=_ATTEMPTS)
        for outcome in [*tries, "agreement"] if asked < _MOST_QUESTIONS else ["agreement"]:
            played = _question(game, outcome, mood, rng)
            if not played[-1].is_over or len(game._state.table.draw) <= may_end_at:
                break
        games += played
    return games
