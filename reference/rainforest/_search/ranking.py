"""Ranks the rules for a question, and judges the match. `ranking.js` does the same in a browser.

A rule has several lines: its paragraphs, and the questions that it answers. It is scored twice, by
all its words together and by the lines that fit best. It loses a little if the question sounds more
like another game.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from attrs import frozen

from rainforest._engine.rulings import game_of
from rainforest._search.language import Language, correct_typos, stem, words_of
from rainforest_spec.clause import Clause

Query = Mapping[str, float]
"""The terms of a question, each with its weight."""


@frozen
class Weights:
    """How much each thing counts, where a meaning counts 1. `k` and `b` are those of BM25.

    Attributes:
        stem: A stem that has a meaning, which is counted too.
        pair: Two terms in a row.
        line: The lines that fit best, beside all of a rule's words.
        power: The power to which lines' scores are raised to be added, so that the best prevail.
        exact: What a score is multiplied by if a line has the very words that were typed.
        game: The share of a score that depends on which game the words sound like.
        unseen: How common a term is taken to be in a game that never uses it.
        cutoff: The share of the best score below which a rule is not shown.
        judged: How many of the first rules the confidence looks at.
        unanswered: The confidence that is lost if an unanswered question fits as well as a rule.
        confident: The confidence below which a match is weak.
    """

    stem: float = 0.5
    pair: float = 0.3
    line: float = 0.8
    power: float = 4
    exact: float = 1.5
    game: float = 0.3
    unseen: float = 2e-5
    cutoff: float = 0.25
    judged: int = 3
    unanswered: float = 0.5
    confident: float = 0.49
    k: float = 3
    b: float = 0.5


WEIGHTS = Weights()


@frozen
class Corpus:
    """All that a search looks in.

    Attributes:
        rules: Each clause with its lines.
        unanswered: Questions that players ask and that no clause answers.
        game_words: The game that a word names, such as "costa-rica" for "costa".
    """

    language: Language
    rules: Sequence[tuple[Clause, Sequence[str]]]
    unanswered: Sequence[str]
    game_words: Mapping[str, str]


@frozen
class Matches:
    """The rules found for a question, best first. If `is_weak`, it may be that none answers it."""

    clauses: Sequence[Clause]
    is_weak: bool


class _Index:
    """An index scores documents by BM25, exactly as MiniSearch does on the site."""

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        self._lengths = [len(set(terms)) for terms in documents]
        self._counts: dict[str, Counter[int]] = defaultdict(Counter)
        for number, terms in enumerate(documents):
            for term in terms:
                self._counts[term][number] += 1

    def rarity(self, term: str) -> float:
        """Return a term's inverse document frequency, which is highest if no document has it."""
        found = len(self._counts.get(term, ()))
        return math.log(1 + (len(self._lengths) - found + 0.5) / (found + 0.5))

    def scores(self, query: Query) -> dict[int, float]:
        """Return, by document index, the BM25 score of each document that has a query term."""
        k, b = WEIGHTS.k, WEIGHTS.b
        mean_length = sum(self._lengths) / len(self._lengths)
        scores: dict[int, float] = defaultdict(float)
        for term, weight in query.items():
            rarity = self.rarity(term)
            for number, count in self._counts.get(term, Counter()).items():
                damping = k * (1 - b + b * self._lengths[number] / mean_length)
                scores[number] += weight * rarity * count * (k + 1) / (count + damping)
        return scores


class Ranker:
    """The indexes of a corpus. Rules and lines are known by their numbers in it."""

    def __init__(self, corpus: Corpus) -> None:
        self._language, self._game_words = corpus.language, corpus.game_words
        self._clauses = [clause for clause, _ in corpus.rules]
        self._rule_of_line = [n for n, (_, lines) in enumerate(corpus.rules) for _ in lines]
        # The unanswered questions are the last lines, and belong to no rule.
        texts = [*(line for _, lines in corpus.rules for line in lines), *corpus.unanswered]
        lines = list(map(words_of, texts))
        self._stem_counts = Counter(stem(word) for words in lines for word in words)
        self._stem_counts.update(each for key in self._language.meanings for each in key.split())
        line_terms = list(map(self._language.terms, lines))
        self._exact_lines = set(zip(self._rule_of_line, map(tuple, line_terms), strict=False))
        self._exact_unanswered = set(map(tuple, line_terms[len(self._rule_of_line) :]))
        self._rule_terms: list[list[str]] = [[] for _ in self._clauses]
        self._answering_terms: list[set[str]] = [set() for _ in self._clauses]
        for rule, terms in zip(self._rule_of_line, line_terms, strict=False):
            self._rule_terms[rule] += terms
            if tuple(terms) not in self._exact_unanswered:
                self._answering_terms[rule].update(terms)
        self._game_terms: dict[str, Counter[str]] = defaultdict(Counter)
        for clause, terms in zip(self._clauses, self._rule_terms, strict=True):
            self._game_terms[game_of(clause.id)].update(terms)
        self._rules, self._lines = _Index(self._rule_terms), _Index(line_terms)

    def find(self, question: str, game: str) -> Matches:
        """Search for the rules that answer a question, and return them best first.

        The rules of `game` come before the others, unless the question names another game.
        """
        typed = words_of(question)
        game = next((self._game_words[word] for word in typed if word in self._game_words), game)
        words = correct_typos([w for w in typed if w not in self._game_words], self._stem_counts)
        if not self._rules.scores(self._query([w for w in words if w not in self._language.minor])):
            return Matches([], is_weak=True)
        scores = self._scores(words)
        least = WEIGHTS.cutoff * max(scores.values())
        ranked = sorted((n for n in scores if scores[n] >= least), key=lambda n: (-scores[n], n))
        ranked.sort(key=lambda rule: game_of(self._clauses[rule].id) != game)
        confidence = self._confidence(words, ranked[: WEIGHTS.judged])
        return Matches([self._clauses[rule] for rule in ranked], confidence < WEIGHTS.confident)

    def _query(self, words: Sequence[str]) -> Query:
        """Return the search terms of these words, each with its weight."""

        def weight(term: str) -> float:
            if "+" in term:
                return WEIGHTS.pair
            return WEIGHTS.stem if term in self._language.meanings else 1

        return {term: weight(term) for term in self._language.terms(words)}

    def _scores(self, words: Sequence[str]) -> dict[int, float]:
        """Return, by rule index, the search relevance of each rule that has any of the words."""
        query, terms = self._query(words), tuple(self._language.terms(words))
        by_lines: dict[int, float] = defaultdict(float)
        for line, score in self._lines.scores(query).items():
            if line < len(self._rule_of_line):
                by_lines[self._rule_of_line[line]] += score**WEIGHTS.power
        likeness, scores = self._likeness(query), self._rules.scores(query)
        for rule in scores:
            scores[rule] += WEIGHTS.line * by_lines[rule] ** (1 / WEIGHTS.power)
            scores[rule] *= 1 - WEIGHTS.game * (1 - likeness[game_of(self._clauses[rule].id)])
            if (rule, terms) in self._exact_lines:
                scores[rule] *= WEIGHTS.exact
        return scores

    def _likeness(self, query: Query) -> dict[str, float]:
        """Return how much a query sounds like each game, by naive Bayes. The likeliest has 1."""
        logs = {}
        for name, counts in self._game_terms.items():
            total = counts.total()
            logs[name] = sum(
                weight * math.log(counts[term] / total + WEIGHTS.unseen)
                for term, weight in query.items()
            )
        # A word's stem and its meaning are one piece of evidence, so the root is taken.
        return {name: math.exp((each - max(logs.values())) / 2) for name, each in logs.items()}

    def _confidence(self, words: Sequence[str], rules: Sequence[int]) -> float:
        """Return the confidence, at most 1, that one of these rules answers the question's words.

        That is the largest share of the words that a rule contains, with rare words counting most.
        It is reduced by how well an unanswered question fits, relative to the best line of a rule.
        """
        if tuple(self._language.terms(words)) in self._exact_unanswered:
            return 0
        query = self._query(words)
        worth = {t: weight * self._lines.rarity(t) for t, weight in query.items() if "+" not in t}
        contained = max(
            sum(worth[t] for t in worth if t in self._answering_terms[n]) for n in rules
        )
        scores, first_unanswered = self._lines.scores(query).items(), len(self._rule_of_line)
        answered = max(score for line, score in scores if line < first_unanswered)
        unanswered = max((score for line, score in scores if line >= first_unanswered), default=0)
        return contained / sum(worth.values()) - WEIGHTS.unanswered * min(unanswered / answered, 1)
