"""Finds the rules that answer a player's question, for the site and for `rainforest explain`.

This module reads the words and questions that are kept with the spec, and `ranking` searches them.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from rainforest._engine.rulings import clauses_in
from rainforest._games import GAMES
from rainforest._search.language import Language, words_of
from rainforest._search.ranking import Corpus, Matches, Ranker
from rainforest_spec.clause import Clause

__all__ = ["Matches", "corpus", "find_rules", "players_questions"]


def _read_toml(path: Traversable) -> dict[str, str]:
    return tomllib.loads(path.read_text("utf-8"))


def _questions_folder(game: str) -> Traversable:
    return files("rainforest_spec") / game.replace("-", "_") / "asked"


def _language() -> Language:
    """Return the common vocabulary, extended with each game's synonyms."""
    common = _read_toml(files("rainforest_spec") / "words.toml")
    lists = [common, *(_read_toml(_questions_folder(game) / "words.toml") for game in GAMES)]
    synonyms = [line.split(", ") for each in lists for line in each["synonyms"].splitlines()]
    return Language.of(common["ignored"].split(), common["minor"].split(), synonyms)


def players_questions(game: str) -> Iterator[tuple[Clause, list[str]]]:
    """Yield each of a game's clauses in reading order, with the questions that it answers.

    Raises:
        ValueError: A file of questions names a clause that its topic does not have.
    """
    for topic in GAMES[game].rules.topics:
        name = topic.__name__.rpartition(".")[2]
        listed = _read_toml(_questions_folder(game) / f"{name}.toml")
        questions = {f"{game}.{id}": text for id, text in listed.items()}
        for clause in clauses_in(topic):
            yield clause, questions.pop(clause.id, "").splitlines()
        if questions:
            raise ValueError(f"asked/{name}.toml has {', '.join(questions)}; {name}.py does not")


def _paragraphs(clause: Clause) -> list[str]:
    """Return a clause's searchable texts: its rule under each reading, and each of its notes."""
    sentences = clause.ruling.readings.values() if clause.ruling else [clause.rule]
    return [*sentences, *(note.text for note in clause.notes)]


def corpus() -> Corpus:
    """Read from the spec all the text and vocabulary that a search looks in."""
    rules = [
        (clause, [*_paragraphs(clause), *questions])
        for game in GAMES
        for clause, questions in players_questions(game)
    ]
    subjects = _read_toml(files("rainforest_spec") / "unanswered.toml").values()
    unanswered = [question for text in subjects for question in text.splitlines()]
    names = {word: game for game, each in GAMES.items() for word in words_of(each.rules.title)}
    return Corpus(_language(), rules, unanswered, names)


@cache
def _ranker() -> Ranker:
    return Ranker(corpus())


def find_rules(question: str, game: str = "") -> Matches:
    """Return the rules that may answer a question, best first, and whether the match is weak.

    The rules of `game` come before the others, unless the question names another game.
    """
    return _ranker().find(question, game)
