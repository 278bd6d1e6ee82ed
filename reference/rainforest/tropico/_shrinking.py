"""This module splits a game of Tropico into questions for the shrinker, and rebuilds a game."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from rainforest.tropico._bots import truth
from rainforest.tropico._game import Game
from rainforest_spec.tropico import turns
from rainforest_spec.tropico.state import Answer, Numbers


class Part(NamedTuple):
    """One question: the cards that it took off the draw pile, its answers, and the right one."""

    cards: Numbers
    answers: list[Answer]
    right: str | None


def split_into_parts(games: Sequence[Game]) -> list[Part]:
    """Split a game, given as all its positions, into one `Part` for each question answered.

    A part holds the cards that the question used up, the players' answers and the right answer.
    """
    parts: list[Part] = []
    for before, action, after in zip(games, games[-1].actions, games[1:], strict=False):
        draw = before._state.table.draw
        if not any(before._state.answers):
            parts.append(Part(draw[:1], [], truth(before)))
        parts[-1].answers.append(action)
        if gone := len(draw) - len(after._state.table.draw):
            parts[-1] = parts[-1]._replace(cards=draw[:gone])
    return parts


def _equivalent_answer(answer: str, part: Part, game: Game) -> str:
    """Return an answer to `game`'s question that is right just if `answer` was right in `part`.

    `part` is the same question as it was played in another game, where the pile may have differed.
    """
    right, offered = truth(game), game._state.table.offered
    swapped = right if answer == part.right else part.right if answer == right else answer
    wrong = [word for word in offered if word != right]
    return swapped if swapped and swapped in offered else (*wrong, *offered)[0]


def rebuild(first: Game, players: int, parts: Sequence[Part]) -> tuple[Game, list[Answer]]:
    """Return the start and the actions of a game that asks only the questions of `parts`.

    Each part is one question of the game that began at `first`, with its cards and answers. The new
    game has this many `players` and the same opening pile, and the unused cards go to the bottom.
    """
    setup = first._state.setup
    kept = (number for part in parts for number in part.cards)
    order = dict.fromkeys((*first._state.table.pile, *kept, *range(len(setup.deck))))
    deck = tuple(setup.deck[number] for number in order)
    game = opening = Game(*turns.start(evolve(setup, players=players, deck=deck)))
    played: list[Answer] = []
    for part in parts:
        asked = game.to_act
        said = {action.player: action.answer for action in part.answers}
        if part is not parts[-1]:
            said |= {seat: part.answers[0].answer for seat in asked if seat not in said}
        answers = [
            Answer(seat, _equivalent_answer(said[seat], part, game))
            for seat in said
            if seat in asked
        ]
        for action in answers:
            game = game.apply(action)
        played += answers
    return opening, played
