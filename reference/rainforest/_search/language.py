"""Turns a sentence into the terms that are searched for.

`language.js` does the same in a browser.
A term is a word's stem, a meaning that several words share ("~threat"), or two of those in a row
("~second+~threat").
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase

from attrs import frozen

# Applied in turn, here and in the browser, so each has to be a pattern of both languages. A full
# stemmer would also make one word of "explorer" and "explore", which the rules keep apart.
ENDINGS = (
    (r"(?<=..)ie[sd]$", "y"),
    (r"(?<=..[^su])s$", ""),
    (r"(?<=.[^e])ed$|(?<=..)ing$", ""),
    (r"(?<=.ee)d$", ""),
    (r"(?<=..)e$", ""),
    (r"(?<=([a-z]))\1$", ""),
)
NEGATION = r"\b(?:ca|wo|do|does|did|is|are|was|has|have|could|should)n['’]?t\b"
LONGEST_PHRASE = 4
LONGEST_WORD = 20
SHORT_WORD = 4
"""A word this short is one letter away from too many others, so only a swap is corrected."""


def words_of(text: str) -> list[str]:
    """Split a text into its words and numbers, in lower case. "Can't" and its like become "not"."""
    return re.findall(r"[a-z0-9]+", re.sub(NEGATION, "not", text.lower()))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Return the part that a word shares with its plural and its forms in -ed and -ing."""
    for ending, replacement in ENDINGS:
        word = re.sub(ending, replacement, word)
    return word


def _near_words(word: str) -> Iterator[str]:
    """Yield the word with two letters swapped, or with one letter added, dropped or changed."""
    cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)]
    yield from (head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts)
    if len(word) <= SHORT_WORD:
        return
    yield from (head + letter + tail for head, tail in cuts for letter in ascii_lowercase)
    yield from (head + tail[1:] for head, tail in cuts)
    yield from (head + letter + tail[1:] for head, tail in cuts for letter in ascii_lowercase)


@frozen
class Language:
    """The vocabulary of players' questions.

    Attributes:
        ignored: Words that say nothing.
        minor: Words that help to choose between rules, but are no reason to show one.
        meanings: The meanings of each word or phrase that has synonyms, by its stems.
    """

    ignored: frozenset[str]
    minor: frozenset[str]
    meanings: Mapping[str, Sequence[str]]

    @classmethod
    def of(
        cls, ignored: Iterable[str], minor: Iterable[str], synonyms: Iterable[Sequence[str]]
    ) -> "Language":
        """Build a search vocabulary from stop words, low-value words and lists of synonyms."""
        meanings: dict[str, list[str]] = {}
        for phrases in synonyms:
            meaning = "~" + "-".join(words_of(phrases[0]))
            for key in dict.fromkeys(" ".join(map(stem, words_of(each))) for each in phrases):
                meanings.setdefault(key, []).append(meaning)
        return cls(frozenset(ignored), frozenset(minor), meanings)

    def terms(self, words: Sequence[str]) -> list[str]:
        """Return a sentence's search terms: word stems, synonym group names, and adjacent pairs."""
        stems = list(map(stem, words))
        terms, row = [], []
        for at, word in enumerate(words):
            ends = range(min(len(words), at + LONGEST_PHRASE), at + 1, -1)
            meanings = [m for end in ends for m in self.meanings.get(" ".join(stems[at:end]), ())]
            if word not in self.ignored:
                meanings += self.meanings.get(stems[at], ())
                terms.append(stems[at])
                row.append(self.meanings.get(stems[at], [stems[at]])[0])
            terms += dict.fromkeys(meanings)
        return terms + [f"{first}+{second}" for first, second in pairwise(row)]


def correct_typos(words: Sequence[str], known: Mapping[str, int]) -> list[str]:
    """Return the words with one-letter typos corrected, and a half-typed last word completed.

    Args:
        known: The stems that can be found, each with how often it is used.
    """

    def correct(word: str, is_last: bool) -> str:
        if stem(word) in known or not word.isalpha():
            return word
        guesses = []
        if is_last and len(word) > 2:
            guesses = [each for each in known if each.startswith(word)]
        if not guesses and len(word) <= LONGEST_WORD:
            guesses = [
                each for each in _near_words(word) if each[0] == word[0] and stem(each) in known
            ]
        return max(guesses, key=lambda each: known.get(stem(each), 0), default=word)

    return [correct(word, at == len(words) - 1) for at, word in enumerate(words)]
