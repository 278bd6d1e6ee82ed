"""Words that a careless comparison takes for an answer on offer."""

from collections.abc import Iterator
from random import Random

from rainforest.tropico._engine.game import Game
from rainforest_spec.tropico.cards import bounds
from rainforest_spec.tropico.questions import current_question
from rainforest_spec.tropico.state import Answer, AnswerCard

# What every JavaScript object has, and what an answer that is missing or boolean turns into.
_STRAYS = ("", "constructor", "__proto__", "length", "null", "undefined", "true", "false")


def near_misses(word: str) -> dict[str, str]:
    """By kind, a word that is nearly this one."""
    return {
        "another case": word.swapcase(),
        "a space after": f"{word} ",
        "its beginning": word[:-1],
        "more at its end": f"{word}s",
    }


def _words(
    offered: tuple[str, ...], words: AnswerCard, is_count: bool
) -> Iterator[tuple[str, str]]:
    for index, word in enumerate(offered):
        yield from near_misses(word).items()
        yield "a capital", word.title()
        yield "a space before", f" {word}"
        yield "its first letter", word[0]
        yield "its end", word[1:]
        yield "its place in the list", str(index)
    others = (*words.animals[:2], *words.colors[:2], *words.ranges[:2], "yes", "no")
    yield from (("an answer to another question", word) for word in others)
    yield from (("two at once", separator.join(offered[:2])) for separator in ("", ",", " "))
    yield from ((word, word) for word in _STRAYS)
    for label in offered if is_count else ():
        low = bounds(label)[0]
        yield "a range spelt otherwise", f"0{label}"
        yield "a range with another dash", label.replace("-", "\N{EN DASH}")
        yield "a range backwards", "-".join(reversed(label.split("-")))
        for other in (f"{low}-{low}", f"{low}-{low + 2}", f"{low}+", f"{low + 1}+", f"{low + 1}"):
            yield "another range", other


def look_alikes(game: Game, rng: Random) -> Iterator[tuple[str, Answer]]:
    """Answers that look like a legal one, each with its kind."""
    state = game._state
    if not game.is_over:
        player = rng.choice(state.waiting)
        asked = current_question(state.setup, state.table.draw).kind
        for kind, word in _words(state.table.offered, state.setup.answer_card, asked == "count"):
            yield f"{asked}, {kind}", Answer(player, word)
