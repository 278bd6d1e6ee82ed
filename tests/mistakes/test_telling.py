"""What the experiments find, and how a report tells causes and labels them."""

from functools import partial

import pytest

from rainforest._games import SUITE_PLUGINS
from rainforest._records.result import Summary
from rainforest._reports.text import text_report
from rainforest.conformance._fuzz import Plan, run_fuzz
from rainforest.conformance._known_failures import matches
from rainforest.tropico import Card, Deck, Question
from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.engine import PLANTABLE, Engine
from tests.mistakes.measure import told
from tests.mistakes.mistake import breaks
from tests.mistakes.rehearsal import Planted, cases_of, results_for
from tests.mistakes.tropico import Tropico


def run(mistake, *topics, required_only=False):
    """The results of the cases on these topics, and the report in one line."""
    globs = [f"{mistake.game}.{topic}*" for topic in topics]
    ids = [id for id in cases_of(mistake.game) if matches(id, globs)]
    results = results_for(mistake, required_only, ids)
    return results, " ".join(" ".join(text_report(results, Summary("test", "case"))).split())


@pytest.mark.parametrize(
    ("name", "topic", "account"),
    [
        ("tropico.first-five-counted", "bots", "with no others"),
        ("tropico.won-cards-counted", "scope", "if no question was checked before"),
        ("tropico.pile-stops-at-twenty", "scope", "cannot recall card 1"),
        ("tropico.new-animal-at-bottom", "agree.new", "a pile that has not grown"),
        ("tropico.animal-read-as-color", "position", "right about the colour of that card"),
        ("tropico.positions-from-zero", "position.card", "neither the colour nor the species"),
        ("tropico.range-lacks-upper-end", "count.2", "whatever is counted"),
        ("tropico.counters-are-three-bits", "extremes.every-height", "takes a count of 8 for 0"),
        ("tropico.check-trims-pile-to-five", "check", "if no question was checked before"),
        ("tropico.check-reverses-pile", "check", "if no question was checked before"),
        ("tropico.colors-counted-as-species", "count.three", "the range is not at fault"),
        ("tropico.none-is-not-as-many-as-none", "compare", "each of the two counts"),
        ("tropico.fastest-wins", "check", "paid the wrong players"),
        ("tropico.foreach-reference-overwrites-last-answer", "count.", "the plainest of questions"),
        ("tropico.majority-agrees", "agree", "taken to agree"),
        ("tropico.right-agreement-pays", "agree", "It matters what is agreed on"),
        ("tropico.play-off-checks-every-question", "end.agreement", "it matters what all"),
        ("tropico.agreement-skips-a-card", "agree", "everybody always agrees"),
        ("tropico.one-prize-removed", "check", "but the wrong draw pile"),
        ("tropico.six-cards-needed", "end.fifth", "has the right scores"),
        ("costa-rica.both-threats-kept", "threats.both", "the tiles of round"),
        ("costa-rica.safe-tiles-lost", "threats.keeps", "the tiles of round"),
        ("costa-rica.table-linear", "score.herd", "even if each round has just one tile"),
        ("costa-rica.one-set-at-most", "score.sets", "With other animals"),
    ],
)
def test_experiments_find_the_cause_from_the_required_fields(name, topic, account):
    results, text = run(PLANTABLE[name], topic, required_only=True)
    assert told(results)[:2] == (PLANTABLE[name].clause, 1)
    assert account in text


def test_a_check_is_not_blamed_for_harming_a_pile_that_is_reported_right():
    mistake = PLANTABLE["tropico.checked-cards-are-forgotten"]
    assert told(run(mistake, "scope", "bots")[0])[:2] == (mistake.clause, 1)


def test_a_view_that_changes_the_game_is_not_taken_for_a_leftover():
    _, text = run(PLANTABLE["tropico.fetching-the-view-resets-the-answer"], "views.forgetful")
    assert "giving a view changed something" in text
    assert "earlier game" not in text


@pytest.mark.parametrize(
    ("name", "topics"),
    [
        ("costa-rica.cap-at-eight", ["score", "extremes.herd"]),
        ("costa-rica.tie-goes-to-most-of-one-terrain", ["winner", "two-colors"]),
        ("tropico.map-from-answer-to-one-player", ["check", "short-pile"]),
    ],
)
def test_a_mistake_that_mimics_a_reading_is_not_said_to_conform(name, topics):
    results, text = run(PLANTABLE[name], *topics)
    assert told(results)[:2] == (PLANTABLE[name].clause, 1)
    assert "That reading conforms" not in text


def test_what_an_earlier_game_left_is_not_put_down_to_views():
    mistake = PLANTABLE["tropico.static-scores-outlive-abandoned-game"]
    _, text = run(mistake, "views", required_only=True)
    assert "left something behind" in text
    assert "giving a view" not in text


def test_a_deck_with_too_few_words_for_experiments_still_gets_a_verdict():
    cards = [Card("frog", "red", Question("as_many", "ant", "frog"))] * 40
    deck = Deck(cards, ("frog", "ant"), ("red",), ("0", "1+"))
    plan = Plan([SUITE_PLUGINS["tropico"]], 6, 0, {"tropico": deck}, None, 0)

    @breaks("question.compare")
    class AlwaysAsMany(Tropico):
        """Any two counts are equal."""

        def as_many(self, first, second):
            return True

    results = run_fuzz(Planted(partial(Engine, AlwaysAsMany)), plan, Summary("fuzz", "game"))
    assert told(results).clause == AlwaysAsMany.clause


def test_an_early_end_gets_no_advice_on_nulls():
    _, text = run(PLANTABLE["costa-rica.game-ends-when-a-color-is-out"], "two-colors.haul")
    assert "Found over: true" in text
    assert "Null for" not in text


def test_one_mistake_is_told_once_on_the_vector_about_it():
    mistake = PLANTABLE["tropico.first-five-counted"]
    _, text = run(mistake, "agree", "count.", "compare", "scope", required_only=True)
    assert text.count("FAIL") == 1
    assert text.startswith("FAIL tropico.scope.")


def test_a_mistake_of_the_variant_alone_is_put_down_to_the_variant():
    results, _ = run(PLANTABLE["costa-rica.lead-goes-by-color"], "two-colors", "lead.round")
    assert told(results).clause == "costa-rica.two-colors.turns"


def test_two_unrelated_mistakes_are_told_as_two():
    first, second = (
        PLANTABLE["costa-rica.offers-anticlockwise"],
        PLANTABLE["costa-rica.no-tie-break"],
    )

    @breaks("offers.order")
    class Both(first.code, second.code):
        """Two mistakes at once."""

    results, _ = run(Both, "offers", "winner.tie-break")
    named = {result.failure.clauses[0] for result in results if result.failure}
    assert named == {first.clause, second.clause}


@breaks("score.animals")
class HerdWraps(CostaRica):
    """A herd is kept in four bits."""

    def herd(self, pile):
        herd = super().herd(pile)
        return type(herd)({species: count % 16 for species, count in herd.items()})


@breaks("winner.tie-break")
class HerdWrapsInTieBreak(CostaRica):
    """A herd is kept in four bits, for the tie-break alone."""

    def herd_sizes(self, player):
        return [size % 16 for size in super().herd_sizes(player)]


@pytest.mark.parametrize("required_only", [False, True])
@pytest.mark.parametrize(
    ("mistake", "topics"),
    [
        (HerdWraps, ["end.last-tile", "extremes.herd"]),
        (HerdWrapsInTieBreak, ["winner", "illegal-actions.t", "bots"]),
        (PLANTABLE["costa-rica.other-groups-block"], ["cut-off", "explore"]),
        (PLANTABLE["tropico.empty-pile-hangs"], ["empty-pile"]),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_what_contradicts_the_rulebook_is_not_called_a_ruling(mistake, topics, required_only):
    results, text = run(mistake, *topics, required_only=required_only)
    assert {result.failure.breaks for result in results if result.failure} == {"rulebook"}
    assert "our ruling" not in text


@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("costa-rica.dead-end-skips-offers", "dead-end.offers"),
        ("tropico.nobody-wins-on-zero", "empty"),
    ],
)
def test_another_decision_on_an_open_point_is_called_a_ruling(name, topic):
    assert "Differs from our ruling" in run(PLANTABLE[name], topic)[1]
