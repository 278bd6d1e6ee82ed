"""Putting the rules in order for a question. `ranking.js` does the same in a browser.

A rule is scored twice: by all its words together, and by the lines of them that fit best.
It loses a little if the question sounds more like another game.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from attrs import asdict, frozen

from rainforest._engine.rulings import game_of
from rainforest._games import GAMES
from rainforest._io.values import Object
from rainforest._search import language as english
from rainforest._search.language import mended, stem, words_of
from rainforest._search.sources import language, questions
from rainforest_spec.clause import Clause


@frozen
class Weights:
    """How much each thing counts, where a meaning counts 1. `k` and `b` are those of BM25.

    Attributes:
        stem: A stem that has a meaning, which is counted too.
        line: The lines that fit best, beside all of a rule's words.
        power: The power to which lines' scores are raised to be added, so that the best prevail.
        exact: What a score is multiplied by if a line has the very words that were typed.
        game: The share of a score that depends on which game the words sound like.
        unseen: How common a term is taken to be in a game that never uses it.
        cutoff: The share of the best score below which a rule is not shown.
    """

    stem: float = 0.5
    pair: float = 0.3
    line: float = 0.8
    power: float = 4
    exact: float = 1.5
    game: float = 0.3
    unseen: float = 2e-5
    cutoff: float = 0.25
    k: float = 3
    b: float = 0.5


WEIGHTS = Weights()


class _Index:
    """BM25 just as MiniSearch works it out, so that the command and the site give one order."""

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        self._lengths = [len(set(terms)) for terms in documents]
        self._counts: dict[str, Counter[int]] = defaultdict(Counter)
        for number, terms in enumerate(documents):
            for term in terms:
                self._counts[term][number] += 1

    def scores(self, query: Mapping[str, float]) -> dict[int, float]:
        k, b, size = WEIGHTS.k, WEIGHTS.b, len(self._lengths)
        usual = sum(self._lengths) / size
        scores: dict[int, float] = defaultdict(float)
        for term, weight in query.items():
            counts = self._counts[term]
            rarity = math.log(1 + (size - len(counts) + 0.5) / (len(counts) + 0.5))
            for number, count in counts.items():
                damping = k * (1 - b + b * self._lengths[number] / usual)
                scores[number] += weight * rarity * count * (k + 1) / (count + damping)
        return scores


def _entries() -> list[tuple[Clause, list[str]]]:
    """Each clause with its lines: its paragraphs, and the questions that it answers."""
    return [
        (clause, [*clause.text.split("\n\n"), *asked])
        for plugin in GAMES.values()
        for clause, asked in questions(plugin)
    ]


def _game_words() -> dict[str, str]:
    """The game that a word names."""
    return {
        word: plugin.rules.name
        for plugin in GAMES.values()
        for word in words_of(plugin.rules.title)
    }


class _Finder:
    def __init__(self, entries: Sequence[tuple[Clause, Sequence[str]]]) -> None:
        self._language = language()
        self._clauses = [clause for clause, _ in entries]
        self._owners = [number for number, (_, lines) in enumerate(entries) for _ in lines]
        lines = [words_of(line) for _, lines in entries for line in lines]
        self._known = Counter(stem(word) for words in lines for word in words)
        self._known.update(each for key in self._language.meanings for each in key.split())
        line_terms = list(map(self._language.terms, lines))
        self._asked = set(zip(self._owners, map(tuple, line_terms), strict=True))
        rule_terms: list[list[str]] = [[] for _ in entries]
        for owner, terms in zip(self._owners, line_terms, strict=True):
            rule_terms[owner] += terms
        game_terms: dict[str, list[str]] = {name: [] for name in GAMES}
        for clause, terms in zip(self._clauses, rule_terms, strict=True):
            game_terms[game_of(clause.id)] += terms
        self._rules, self._lines = _Index(rule_terms), _Index(line_terms)
        self._games = {name: Counter(terms) for name, terms in game_terms.items()}

    def _query(self, words: Sequence[str]) -> dict[str, float]:
        def weight(term: str) -> float:
            if "+" in term:
                return WEIGHTS.pair
            return WEIGHTS.stem if term in self._language.meanings else 1

        return {term: weight(term) for term in self._language.terms(words)}

    def _likeness(self, query: Mapping[str, float]) -> dict[str, float]:
        """How much the words sound like each game, where the likeliest has 1. It is naive Bayes."""
        logs = {}
        for name, counts in self._games.items():
            total = counts.total()
            logs[name] = sum(
                weight * math.log(counts[term] / total + WEIGHTS.unseen)
                for term, weight in query.items()
            )
        # A word's stem and its meaning are one piece of evidence, so the root is taken.
        return {name: math.exp((each - max(logs.values())) / 2) for name, each in logs.items()}

    def _scores(self, typed: Sequence[str]) -> dict[int, float]:
        words = mended(typed, self._known)
        query = self._query(words)
        by_lines: dict[int, float] = defaultdict(float)
        for line, score in self._lines.scores(query).items():
            by_lines[self._owners[line]] += score**WEIGHTS.power
        strong = [word for word in words if word not in self._language.weak]
        if not self._rules.scores(self._query(strong)):
            return {}
        likeness, scores = self._likeness(query), self._rules.scores(query)
        terms = tuple(self._language.terms(words))
        for rule in scores:
            scores[rule] += WEIGHTS.line * by_lines[rule] ** (1 / WEIGHTS.power)
            scores[rule] *= 1 - WEIGHTS.game * (1 - likeness[game_of(self._clauses[rule].id)])
            if (rule, terms) in self._asked:
                scores[rule] *= WEIGHTS.exact
        return scores

    def find(self, question: str, game: str) -> list[Clause]:
        words, names = words_of(question), _game_words()
        game = next((names[word] for word in words if word in names), game)
        scores = self._scores([word for word in words if word not in names])
        least = WEIGHTS.cutoff * max(scores.values(), default=0)
        ranked = sorted(scores, key=lambda rule: (-scores[rule], rule))
        found = [self._clauses[rule] for rule in ranked if scores[rule] >= least]
        return sorted(found, key=lambda clause: game_of(clause.id) != game)


@cache
def _finder() -> _Finder:
    return _Finder(_entries())


def rules_for(question: str, game: str = "") -> list[Clause]:
    """The rules that may answer it, best first. A `game`, or one that it names, goes first."""
    return _finder().find(question, game)


def search_data() -> Object:
    """All that the site's scripts need to give the same answers."""
    words = language()
    return {
        "language": {
            "ignored": sorted(words.ignored),
            "weak": sorted(words.weak),
            "meanings": words.meanings,
            "endings": english.ENDINGS,
            "negation": english.NEGATION,
            "longestPhrase": english.LONGEST_PHRASE,
            "longestWord": english.LONGEST_WORD,
            "shortWord": english.SHORT_WORD,
        },
        "weights": asdict(WEIGHTS),
        "gameWords": _game_words(),
        "rules": [
            {"id": clause.id, "rule": clause.rule, "status": clause.status.value, "lines": lines}
            for clause, lines in _entries()
        ],
    }
