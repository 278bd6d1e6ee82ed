"""This module collects the deals of many records, and judges the shuffle for `deals`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from attrs import Factory, define, frozen

from rainforest._checking import shuffle
from rainforest._checking.check import judge_each
from rainforest._checking.shuffle import Anomaly, Kinds
from rainforest._checking.source import Entry
from rainforest._checking.verdict import Verdict
from rainforest._games import RECORD_PLUGINS
from rainforest._io.values import first_few
from rainforest._records.failure import Failure
from rainforest._records.log import Deal, Layout, Options
from rainforest._records.result import Result, Summary
from rainforest_spec.wording import Phrase, Wording, listed

_USUAL_CAUSES = {
    "contents": "Look for a draw with replacement, a swap that overwrites an item, or a list that "
    "an earlier game has changed. If the records come from different boxes, judge each box alone.",
    "repeats": "Look for a fixed seed, a seed from the clock, or a seed with few values. If one "
    "game was logged twice, remove the copy.",
    "box": "Look for a loop that skips the first or last item, or a sort with a random comparator.",
    "places": "Look for a sort with a random comparator, or a wrong range in Fisher-Yates: item i "
    "must be swapped with a random item from 0 to i, both included.",
    "neighbours": "Look for a shuffle that leaves runs of items together, such as a cut, too few "
    "swaps, or a sort with a random comparator.",
    "sequence": "Look for a shuffle that leaves items in place, or that starts from the last deal "
    "and is biased.",
}
_MOST_NAMED = 3


@frozen
class _RecordedDeal:
    """This holds a record's deal, or else the reason why the record has no usable deal."""

    id: str
    game: str
    players: int = 0
    deal: Deal | None = None
    why_not: str = ""


@define
class _Sample:
    """A sample has the deals of one game and one layout, with each kind of item as a number."""

    game: str
    layout: Layout
    ids: list[str] = Factory(list)
    deals: list[Kinds] = Factory(list)
    kinds: dict[Wording, int] = Factory(dict)
    boxes: set[Kinds] = Factory(set)
    first: defaultdict[int, Counter[int]] = Factory(lambda: defaultdict(Counter))

    def add(self, id: str, players: int, deal: Deal) -> None:
        """Add one record's deal to the sample, and count which seat went first in it."""
        self.ids.append(id)
        self.deals.append(self._numbered(deal.items))
        self.boxes.add(tuple(sorted(self._numbered(deal.box))))
        if deal.first is not None:
            self.first[players][deal.first] += 1

    def _numbered(self, items: Iterable[Wording]) -> Kinds:
        """Return a number for each tile or card. Equal items share a number across all deals."""
        return tuple(self.kinds.setdefault(item, len(self.kinds)) for item in items)


def _deal_in(verdict: Verdict) -> _RecordedDeal | Result:
    """Extract a judged record's deal, or the reason why it has no usable one.

    If the record's setup is unreadable or breaks a rule, return its failing `Result` instead.
    """
    record, log = verdict.judgement.record, verdict.judgement.log
    if not verdict.judgement.passed:
        return verdict.result
    found = partial(_RecordedDeal, verdict.result.id, record.plugin.rules.name)
    if not log:
        return found(why_not="the setup was refused")
    if record.position is not None:
        return found(why_not="a position may be one of several saved from the same game")
    if not (deal := log.deal()):
        return found(why_not="the setup does not give the whole deal")
    return found(log.game.players, deal)


def _changing_contents(sample: _Sample, most: Counter[int]) -> Anomaly | None:
    """Return an `Anomaly` if the deals cannot all come from one box of tiles or cards, else None.

    `most` has the largest number of each kind in any one deal. One box must hold all of those.
    """
    layout = sample.layout
    if most.total() <= layout.box_size:
        return None
    with_most = Counter(
        kind for deal in sample.deals for kind, many in Counter(deal).items() if many == most[kind]
    )
    kind, times = with_most.most_common()[-1]
    first = next(at for at, deal in enumerate(sample.deals) if deal.count(kind) == most[kind])
    description = Phrase(
        f"No single box of {layout.box_size} {layout.noun}s gives all these deals: that would take "
        f"{most.total():,}. For example, the {layout.noun} {{}} is there "
        f"{'once' if most[kind] == 1 else f'{most[kind]} times'} in {times:,} of the deals, such "
        "as {}, and less often in the others.",
        list(sample.kinds)[kind],
        sample.ids[first],
    )
    return Anomaly(0, description)


def _repeats(sample: _Sample, limit: float) -> Anomaly | None:
    """Return an `Anomaly` if deals repeat too often for a fair shuffle, and otherwise None.

    Too often means that the probability of so many repeats is below `limit`.
    """
    if (chance := shuffle.chance_of_repeats(sample.deals)) >= limit:
        return None
    first: dict[Kinds, int] = {}
    again = [at for at, deal in enumerate(sample.deals) if first.setdefault(deal, at) != at]
    return Anomaly(
        chance,
        f"An earlier deal is repeated in {len(again):,} of the {len(sample.deals):,} deals. For "
        f"example, {sample.ids[again[0]]} has the same deal as "
        f"{sample.ids[first[sample.deals[again[0]]]]}.",
    )


def _anomalies(sample: _Sample, limit: float) -> tuple[dict[str, Anomaly | None], str]:
    """Run the shuffle tests on a sample of deals, with `limit` as the significance level.

    Return each test's `Anomaly` (None for a pass) by test name, and a sentence on what could not be
    tested.
    """
    most = shuffle.most_of_each(sample.deals)
    found = {"contents": _changing_contents(sample, most), "repeats": _repeats(sample, limit)}
    if found["contents"]:
        return found, "The order was not tested, since that needs deals from a single box."
    # A repeated deal would set off every other test too.
    deals = list(dict.fromkeys(sample.deals)) if found["repeats"] else sample.deals
    listed_box, *other_boxes = sample.boxes
    box = Counter(listed_box) if listed_box and not other_boxes else most
    counts = shuffle.count(deals, sample.layout, list(sample.kinds), box)
    gaps = "; ".join(shuffle.blind_spots(counts, limit))
    return found | shuffle.faults(counts, limit), f"The sample is too small to show: {gaps}."


def _result(sample: _Sample, test: str, anomaly: Anomaly | None, options: Options) -> Result:
    """Build the result of one shuffle test: a pass if `anomaly` is None, and otherwise a fail."""
    id = f"{sample.game}/{sample.layout.noun}s/{test}"
    if not anomaly:
        return Result(id, "pass")
    message = anomaly.description
    if test != "contents":
        odds = f"{10 ** len(str(int(1 / max(anomaly.chance, 1e-9)))) // 10:,}"
        message = Phrase("{} Luck would do this less than once in {} runs.", message, odds)
    fault = Failure(None, (sample.layout.clause,), message, (), options.terms)
    return Result(id, "fail", f"{len(sample.deals):,} deals", fault, hints=(_USUAL_CAUSES[test],))


def _first_leaders(sample: _Sample) -> Iterator[str]:
    """Yield a sentence for each player count, on how often each seat took the first turn."""
    for players, seats in sorted(sample.first.items()):
        times = ", ".join(f"{seats[seat]:,}" for seat in range(players))
        yield f"With {players} players, the seats led first this often (not judged): {times}."


def judge_deals(
    entries: Iterable[Entry], options: Options, summary: Summary, jobs: int = 1
) -> Iterator[Result]:
    """Test whether the records' deals come from a fair shuffle, and update `summary`.

    Yield a result for each record with a bad setup, and then one for each statistical test.
    """
    samples: dict[Layout, _Sample] = {}
    left_out: defaultdict[str, list[str]] = defaultdict(list)
    for read in judge_each(entries, options, summary, jobs, _deal_in, setup_only=True):
        if isinstance(read, Result):
            summary.counts[read.status] += 1
            yield read
            continue
        if not read.deal:
            left_out[read.why_not].append(read.id)
            continue
        if (layout := read.deal.layout) not in samples:
            samples[layout] = _Sample(read.game, layout)
        samples[layout].add(read.id, read.players, read.deal)

    for sample in samples.values():
        found, gaps = _anomalies(sample, shuffle.LIMIT / len(samples))
        for test, anomaly in found.items():
            result = _result(sample, test, anomaly, options)
            summary.counts[result.status] += 1
            yield result
        title, size = RECORD_PLUGINS[sample.game].rules.title, len(sample.deals)
        deals = f"{size:,} deal{'' if size == 1 else 's'} of {sample.layout.noun}s"
        summary.notes += [f"{title}: {deals}. Tested: {listed(found)}.", *_first_leaders(sample)]
        summary.notes.append(gaps)
    for why, ids in left_out.items():
        summary.notes.append(f"Left out, since {why}: {first_few(ids[:_MOST_NAMED], len(ids))}.")
