"""This module tests a shuffle statistically, given many deals.

Every test assumes a fair shuffle, and bounds the chance of a count as extreme as the one seen. The
bounds are Chernoff bounds, which err on the safe side at any sample size, and each bound is
multiplied by the number of counts that the test looks at. Identical tiles are one *kind* of item.
What a fair shuffle would give is worked out from each deal's own contents, so the tests need no
list of components, and allow for the tiles that stay in the box.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations_with_replacement, pairwise
from math import ceil, comb, exp, lgamma, log
from operator import eq, or_
from typing import NamedTuple

from attrs import frozen

from rainforest._records.log import Layout
from rainforest_spec.wording import Phrase, Wording

Kinds = tuple[int, ...]
"""A deal as numbers: the kind of item at each place."""

_LEAST_EXPECTED = 5
"""The chi-squared test leaves out any count whose expected value is below this."""


@frozen
class Counts:
    """These counts are all that the tests need to know about a sample of deals.

    Attributes:
        kinds: The name of each kind of item. The other attributes give a kind by its index here.
        box: How many of each kind the box holds. If the user has not listed the box, this is the
            most that any deal had, which may add up to less than a whole box.
        at: For each place, how often each kind lay there.
        pairs: How often two kinds lay on neighbouring places. The lower index comes first.
        expected_pairs: The same count for a fair shuffle, on average.
        unmoved: How often a place had the same kind as in the deal before.
        expected_unmoved: The same count for a fair shuffle, on average.
    """

    layout: Layout
    kinds: Sequence[Wording]
    deals: int
    box: Mapping[int, int]
    at: Sequence[Mapping[int, int]]
    pairs: Mapping[tuple[int, int], int]
    expected_pairs: Mapping[tuple[int, int], float]
    unmoved: int
    expected_unmoved: float

    def dealt(self) -> Counter[int]:
        """Return how many times each kind of tile or card was dealt, over all the deals."""
        total: Counter[int] = Counter()
        for kinds in self.at:
            total.update(kinds)
        return total


class Anomaly(NamedTuple):
    """An anomaly is something unusual in the deals, with a bound on its chance if all is fair."""

    chance: float
    description: Wording


def most_of_each(deals: Sequence[Kinds]) -> Counter[int]:
    """Return, for each kind of tile or card, the most copies of it that any one deal has."""
    return reduce(or_, map(Counter, deals))


def count(
    deals: Sequence[Kinds], layout: Layout, kinds: Sequence[Wording], box: Mapping[int, int]
) -> Counts:
    """Tally where each kind of tile or card was dealt, and beside which, to test the shuffle.

    The deals must be in the order in which they were dealt, since each is compared with the last.
    """
    places = list(zip(*deals, strict=True))
    touching: Counter[tuple[int, int]] = Counter()
    for one, other in layout.neighbours:
        touching.update(zip(places[one], places[other], strict=True))
    pairs: Counter[tuple[int, int]] = Counter()
    for (a, b), times in touching.items():
        pairs[min(a, b), max(a, b)] += times

    share = len(layout.neighbours) / comb(len(places), 2)  # of all pairs of places
    expected_pairs = dict.fromkeys(combinations_with_replacement(range(len(kinds)), 2), 0.0)
    for contents, times in Counter(tuple(sorted(deal)) for deal in deals).items():
        for (a, many_a), (b, many_b) in combinations_with_replacement(Counter(contents).items(), 2):
            expected_pairs[a, b] += times * share * (comb(many_a, 2) if a == b else many_a * many_b)

    unmoved = sum(sum(map(eq, before, after)) for before, after in pairwise(deals))
    alike = sum(
        before[kind] * many
        for before, after in pairwise(map(Counter, deals))
        for kind, many in after.items()
    )
    at = [Counter(place) for place in places]
    return Counts(
        layout, kinds, len(deals), box, at, pairs, expected_pairs, unmoved, alike / len(places)
    )


def _tail(seen: float, expected: float) -> float:
    """Return an upper bound on the chance that a random count is as far out as `seen`.

    `expected` is the count's mean. This is a one-sided Chernoff bound.
    """
    if not expected:
        return 0.0 if seen else 1.0
    return exp(seen - expected + (seen * log(expected / seen) if seen else 0))


def _against(seen: int, expected: float) -> str:
    """Return words such as "9 times, where a fair shuffle gives about 2." to end a sentence."""
    fair = f"{expected:,.0f}" if expected >= 10 else f"{expected:.2g}"
    return f"{seen:,} time{'' if seen == 1 else 's'}, where a fair shuffle gives about {fair}."


def chance_of_repeats(deals: Sequence[Kinds]) -> float:
    """Return an upper bound on the chance that a fair shuffle gives this many duplicate deals."""
    repeats, expected = len(deals) - len(set(deals)), 0.0
    if not repeats:
        return 1.0
    for contents, times in Counter(tuple(sorted(deal)) for deal in deals).items():
        alike = sum(lgamma(many + 1) for many in Counter(contents).values())
        expected += comb(times, 2) * exp(alike - lgamma(len(contents) + 1))
    return _tail(repeats, expected) if repeats > expected else 1.0


def _chance_of_a_short_box(counts: Counts) -> float:
    """Return an upper bound on the chance that fair deals make a full box look incomplete.

    When each deal leaves some tiles or cards in the box, it may be that no deal shows all the
    copies of one of them.
    """
    size, places = counts.layout.box_size, len(counts.at)
    # The kind that is hardest to see whole is the commonest. Suppose that it has one more item.
    many = max(counts.box.values()) + 1
    return (1 - comb(places, many) / comb(size, many)) ** counts.deals


def _test_box(counts: Counts) -> Iterator[Anomaly]:
    """Yield suspicions that a tile or card is left undealt too often or too seldom.

    Each suspicion is an `Anomaly`, which has the chance that a fair shuffle would do the same.
    """
    layout, known = counts.layout, sum(counts.box.values())
    if len(counts.at) == layout.box_size:
        return
    if known < layout.box_size:
        yield Anomaly(
            _chance_of_a_short_box(counts),
            f"All {counts.deals:,} deals could come from a box of {known} {layout.noun}s, though a "
            f"box has {layout.box_size}. Either the box is short, or some are never dealt.",
        )
        return
    dealt, share = counts.dealt(), 1 - len(counts.at) / layout.box_size
    for kind, many in counts.box.items():
        left, expected = counts.deals * many - dealt[kind], counts.deals * many * share
        yield Anomaly(
            _tail(left, expected) * 2 * len(counts.box),
            Phrase(
                "The {} {} stayed in the box {}",
                layout.noun,
                counts.kinds[kind],
                _against(left, expected),
            ),
        )


def _chi_squared_tail(cells: Iterable[tuple[int, float]], freedom: float) -> float:
    """Return an upper bound on the p-value of a chi-squared test of (seen, expected) counts."""
    squares = sum((seen - expected) ** 2 / expected for seen, expected in cells)
    if not 0 < freedom < squares:
        return 1.0
    return exp((freedom - squares + freedom * log(squares / freedom)) / 2)


def _test_places(counts: Counts) -> Iterator[Anomaly]:
    """Yield suspicions that the shuffle favours certain places for certain tiles or cards.

    There are two, each with its chance under a fair shuffle: one item is at one place too often or
    too seldom, or many items are slightly biased.
    """
    layout = counts.layout
    expected = {kind: times / len(counts.at) for kind, times in counts.dealt().items()}
    chance, place, kind = min(
        (_tail(kinds.get(kind, 0), mean), place, kind)
        for place, kinds in enumerate(counts.at)
        for kind, mean in expected.items()
    )
    example = Phrase(
        "{} {} was at {} {}",
        layout.noun,
        counts.kinds[kind],
        layout.places[place],
        _against(counts.at[place].get(kind, 0), expected[kind]),
    )
    yield Anomaly(chance * 2 * len(counts.at) * len(expected), Phrase("The {}", example))
    common = {kind: mean for kind, mean in expected.items() if mean >= _LEAST_EXPECTED}
    cells = ((kinds.get(kind, 0), mean) for kinds in counts.at for kind, mean in common.items())
    yield Anomaly(
        _chi_squared_tail(cells, len(counts.at) * min(len(common), len(expected) - 1)),
        Phrase(
            "Many {}s favour or avoid certain places. For example, the {}", layout.noun, example
        ),
    )


def _test_neighbours(counts: Counts) -> Iterator[Anomaly]:
    """Yield suspicions that the shuffle favours certain tiles or cards as neighbours.

    There are three, each with its chance under a fair shuffle: one pair is adjacent too often or
    too seldom, many pairs are slightly biased, or identical items clump together or keep apart.
    """
    noun, expected = counts.layout.noun, counts.expected_pairs
    chance, (a, b) = min(
        (_tail(counts.pairs.get(pair, 0), mean), pair) for pair, mean in expected.items()
    )
    often = _against(counts.pairs.get((a, b), 0), expected[a, b])
    example = Phrase("{} {} was next to {} {}", noun, counts.kinds[a], counts.kinds[b], often)
    yield Anomaly(chance * 2 * len(expected), Phrase("The {}", example))
    cells = [
        (counts.pairs.get(pair, 0), mean)
        for pair, mean in expected.items()
        if mean >= _LEAST_EXPECTED
    ]
    yield Anomaly(
        _chi_squared_tail(cells, len(cells)),
        Phrase("Many {}s favour or avoid certain neighbours. For example, the {}", noun, example),
    )
    same = [(kind, kind) for kind in range(len(counts.kinds))]
    seen, mean = (
        sum(counts.pairs.get(pair, 0) for pair in same),
        sum(map(expected.__getitem__, same)),
    )
    yield Anomaly(
        _tail(seen, mean) * 2, f"Identical {noun}s were next to each other {_against(seen, mean)}"
    )


def _test_sequence(counts: Counts) -> Iterator[Anomaly]:
    """Yield one finding on whether each deal is too like, or too unlike, the deal before.

    The finding has the chance that a fair shuffle would do the same.
    """
    seen, expected = counts.unmoved, counts.expected_unmoved
    yield Anomaly(
        _tail(seen, expected) * 2,
        f"A place had the same {counts.layout.noun} as in the deal before "
        f"{_against(seen, expected)}",
    )


_TESTS: dict[str, Callable[[Counts], Iterator[Anomaly]]] = {
    "box": _test_box,
    "places": _test_places,
    "neighbours": _test_neighbours,
    "sequence": _test_sequence,
}

LIMIT = 1 / 1000 / 9
"""The chance below which an anomaly is a fault.

A run may fail a fair shuffle once in 1,000 times. Nine anomalies share that allowance: repeated
deals, two for the box, two for places, three for neighbours, and one for the sequence.
"""


def faults(counts: Counts, limit: float) -> dict[str, Anomaly | None]:
    """Run the tests of a fair shuffle, and return each one's least likely finding, by test name.

    A finding is replaced by None unless its chance under a fair shuffle is below `limit`.
    """
    worst = {
        name: min(anomalies, key=lambda anomaly: anomaly.chance)
        for name, test in _TESTS.items()
        if (anomalies := list(test(counts)))
    }
    return {name: each if each.chance < limit else None for name, each in worst.items()}


def blind_spots(counts: Counts, limit: float) -> Iterator[str]:
    """Yield a phrase for each kind of unfair shuffle that so few deals could not reveal."""
    layout, deals, dealt = counts.layout, counts.deals, counts.dealt()
    noun = layout.noun
    seeds = round(comb(deals, 2) / log(2))  # With so many, a repeat is as likely as not.
    rounded = f"{float(f'{seeds:.2g}'):,.0f}"
    yield f"a seed with more than about {rounded} possible values" if seeds else "a fixed seed"

    rarest = min(dealt.values()) / len(counts.at)
    cell_limit = limit / (2 * len(counts.at) * len(dealt))
    flagged = ceil(rarest)
    while _tail(flagged, rarest) >= cell_limit:
        flagged += 1
    if flagged > deals:
        yield f"a {noun} that is always at the same place"
    else:
        yield f"a rare {noun} that favours one place by a factor below {flagged / rarest:.1f}"
    if _tail(0, rarest) >= cell_limit:
        needed = ceil(-log(cell_limit) / rarest * deals / 100) * 100
        yield f"a rare {noun} that never reaches one place (that takes about {needed:,} deals)"
    if sum(counts.box.values()) < layout.box_size and _chance_of_a_short_box(counts) >= limit:
        yield f"a {noun} that stays in the box too often, unless you give --components"
