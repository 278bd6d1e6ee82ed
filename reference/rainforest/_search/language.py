"""From a sentence to the terms that are searched for. `language.js` does the same in a browser.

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
"""Such a word is one letter away from too many others, so only a swap is put right in it."""


def words_of(text: str) -> list[str]:
    """The words and numbers, in lower case."""
    return re.findall(r"[a-z0-9]+", re.sub(NEGATION, "not", text.lower()))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """What a word shares with its plural, its -ed and its -ing."""
    for ending, replacement in ENDINGS:
        word = re.sub(ending, replacement, word)
    return word


def _slips(word: str) -> Iterator[str]:
    """The word with two letters swapped, or with one added, dropped or changed."""
    cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)]
    yield from (head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts)
    if len(word) <= SHORT_WORD:
        return
    yield from (head + letter + tail for head, tail in cuts for letter in ascii_lowercase)
    yield from (head + tail[1:] for head, tail in cuts)
    yield from (head + letter + tail[1:] for head, tail in cuts for letter in ascii_lowercase)


@frozen
class Language:
    """The players' English.

    Attributes:
        ignored: Words that say nothing.
        weak: Words that are no reason to show a rule.
        meanings: Those of each word or phrase, by its stems.
    """

    ignored: frozenset[str]
    weak: frozenset[str]
    meanings: Mapping[str, Sequence[str]]

    @classmethod
    def of(
        cls, ignored: Iterable[str], weak: Iterable[str], alike: Iterable[Sequence[str]]
    ) -> "Language":
        """A language in which each list of `alike` phrases has one meaning."""
        meanings: dict[str, list[str]] = {}
        for phrases in alike:
            meaning = "~" + "-".join(words_of(phrases[0]))
            for key in dict.fromkeys(" ".join(map(stem, words_of(each))) for each in phrases):
                meanings.setdefault(key, []).append(meaning)
        return cls(frozenset(ignored), frozenset(weak), meanings)

    def terms(self, words: Sequence[str]) -> list[str]:
        """The stems, meanings and pairs of a sentence."""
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


def mended(words: Sequence[str], known: Mapping[str, int]) -> list[str]:
    """The words, with a slip of the finger put right, and the last finished if it is half typed.

    Args:
        known: The stems that can be found, each with how often it is used.
    """

    def mend(word: str, is_last: bool) -> str:
        if stem(word) in known or not word.isalpha():
            return word
        guesses = []
        if is_last and len(word) > 2:
            guesses = [each for each in known if each.startswith(word)]
        if not guesses and len(word) <= LONGEST_WORD:
            guesses = [each for each in _slips(word) if each[0] == word[0] and stem(each) in known]
        return max(guesses, key=lambda each: known.get(stem(each), 0), default=word)

    return [mend(word, at == len(words) - 1) for at, word in enumerate(words)]
