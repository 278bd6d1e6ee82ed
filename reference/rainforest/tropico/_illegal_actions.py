"""This module finds actions of Tropico that are nearly legal, which an engine has to refuse."""

from collections.abc import Iterator
from random import Random

from rainforest.tropico._game import Game
from rainforest_spec.tropico.cards import bounds
from rainforest_spec.tropico.ending import goal_reached
from rainforest_spec.tropico.questions import current_question
from rainforest_spec.tropico.state import Answer, AnswerCard

# What every JavaScript object has, and what an answer that is missing or boolean turns into.
_ACCIDENTAL_WORDS = ("", "constructor", "__proto__", "length", "null", "undefined", "true", "false")


def _misspellings(word: str) -> dict[str, str]:
    """Return misspellings of `word`, keyed by a label for the kind of mistake."""
    return {
        "another case": word.swapcase(),
        "a space after": f"{word} ",
        "its beginning": word[:-1],
        "more at its end": f"{word}s",
    }


def _confusable_words(
    offered: tuple[str, ...], words: AnswerCard, is_count: bool
) -> Iterator[tuple[str, str]]:
    """Yield (label, word) for words that a careless engine may mistake for an offered answer."""
    for index, word in enumerate(offered):
        yield from _misspellings(word).items()
        yield "a capital", word.title()
        yield "a space before", f" {word}"
        yield "its first letter", word[0]
        yield "its end", word[1:]
        yield "its place in the list", str(index)
    others = (*words.animals[:2], *words.colors[:2], *words.ranges[:2], "yes", "no")
    yield from (("an answer to another question", word) for word in others)
    yield from (("two at once", separator.join(offered[:2])) for separator in ("", ",", " "))
    yield from ((word, word) for word in _ACCIDENTAL_WORDS)
    for label in offered if is_count else ():
        low = bounds(label)[0]
        yield "a range spelt otherwise", f"0{label}"
        yield "a range with another dash", label.replace("-", "\N{EN DASH}")
        yield "a range backwards", "-".join(reversed(label.split("-")))
        for other in (f"{low}-{low}", f"{low}-{low + 2}", f"{low}+", f"{low + 1}+", f"{low + 1}"):
            yield "another range", other


def look_alikes(game: Game, rng: Random) -> Iterator[tuple[str, Answer]]:
    """Yield (label, answer) for answers that a careless engine may mistake for a legal answer."""
    state = game._state
    if not game.is_over:
        player = rng.choice(state.waiting)
        asked = current_question(state.setup, state.table.draw).kind
        for kind, word in _confusable_words(
            state.table.offered, state.setup.answer_card, asked == "count"
        ):
            yield f"{asked}, {kind}", Answer(player, word)


def _wrong_words(game: Game, rng: Random) -> dict[str, str]:
    """Return words that the open question does not offer, keyed by a label for each."""
    words, offered = game._state.setup.answer_card, game._state.table.offered
    lists = {
        "an animal": words.animals,
        "a colour": words.colors,
        "a range": words.ranges,
        "yes or no": ("yes", "no"),
        "a bare number": tuple(str(bounds(label)[0]) for label in words.ranges),
    }
    found = {"no such word": "maybe", **_misspellings(max(offered, key=len))}
    for kind, choices in lists.items():
        if unoffered := [word for word in choices if word not in offered]:
            found[kind] = rng.choice(unoffered)
    # The answers to the question before may have been left standing.
    earlier = (a.answer for a in reversed(game.actions) if a.answer not in offered)
    return found | {"an earlier answer": next(earlier, "maybe")}


def near_misses(game: Game, rng: Random) -> Iterator[tuple[str, Answer]]:
    """Yield (label, answer) for well-formed answers that are close to legal.

    A second answer from one player is never among them, since engines may allow that.
    """
    state, words = game._state, game._state.setup.answer_card
    for player in rng.sample(range(game.players), game.players):
        if game.is_over:
            role = "a winner" if player in game.winners else "a loser"
            for word in ("yes", words.ranges[0], words.colors[0], words.animals[0]):
                yield f"{role} says {word}", Answer(player, word)
        elif player in state.waiting:
            for kind, word in _wrong_words(game, rng).items():
                yield kind, Answer(player, word)
        elif not state.answers[player]:
            role = "has dropped out" if goal_reached((game.scores[player],)) else "sits out"
            yield f"one who {role} answers", Answer(player, rng.choice(state.table.offered))
