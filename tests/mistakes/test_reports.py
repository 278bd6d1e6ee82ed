"""What the report says about a planted mistake: its clause, its cause, and how it is labelled."""

import json

import pytest

from rainforest import tropico
from rainforest.conformance import check_engine
from tests.mistakes.caught import CAUGHT_BY
from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.engine import PLANTABLE, Engine
from tests.mistakes.mistake import breaks
from tests.mistakes.named import report_from_subprocess, verdict_of
from tests.mistakes.tropico import Tropico
from tests.support.engines import planted
from tests.support.records import rainforest


def in_one_line(report):
    return " ".join(str(report).split())


def run(mistake, *topics, required_only=False):
    """Return the verdict and the text of the report on the cases of these topics."""
    patterns = [f"{mistake.game}.{topic}*" for topic in topics]
    report = check_engine(Engine(mistake, required_only=required_only), run=patterns)
    return verdict_of(report), in_one_line(report)


@pytest.mark.parametrize("required_only", [False, True])
@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("costa-rica.leader-offered-last", "offers.l"),
        ("costa-rica.tiles-laid-in-list-order", "any-order"),
        ("costa-rica.refused-reveal-still-picks-group", "illegal-actions.2-"),
        ("costa-rica.second-threat-removes-group", "threats"),
        ("tropico.lead-of-two-needed", "end.fi"),
    ],
)
def test_the_broken_clause_is_named_first(name, topic, required_only):
    verdict, _ = run(PLANTABLE[name], topic, required_only=required_only)
    assert verdict.clause == PLANTABLE[name].clause


@pytest.mark.parametrize("clause", sorted({m.clause for m in PLANTABLE.values() if m.view}))
def test_a_wrong_view_is_reported_under_its_own_clause(clause):
    mistake = next(each for each in PLANTABLE.values() if each.clause == clause)
    assert verdict_of(check_engine(Engine(mistake), run=CAUGHT_BY[mistake.name])).clause == clause


@pytest.mark.parametrize(
    ("name", "topic", "cause"),
    [
        (
            "costa-rica.refused-flip-counts-threat",
            "illegal-actions.2-",
            "refusal changed something",
        ),
        (
            "costa-rica.flip-refused-at-prompt-is-shown",
            "views.after-refusals",
            "after some refused",
        ),
        ("costa-rica.variant-survives-refused-game", "restart.refused", "before a refused setup"),
    ],
)
def test_the_report_says_how_a_failure_came_about(name, topic, cause):
    assert cause in run(PLANTABLE[name], topic)[1]


def test_wrong_running_scores_are_diagnosed_without_the_animals():
    mistake = PLANTABLE["costa-rica.running-score-counts-revealed-tiles"]
    engine = Engine(mistake)

    def without_animals(request):
        reply = engine(request)
        reply.get("state", {}).pop("animals", None)
        return reply

    report = check_engine(without_animals, run="costa-rica.claim.*")
    assert verdict_of(report) == (mistake.clause, 1, False)


@pytest.mark.parametrize(
    ("name", "topic", "explanation"),
    [
        ("tropico.first-five-counted", "bots.*2", "with no others"),
        ("tropico.won-cards-counted", "scope", "if no question was checked before"),
        ("tropico.pile-stops-at-twenty", "scope", "cannot recall card 1"),
        ("tropico.new-animal-at-bottom", "agree.new", "a pile that has not grown"),
        (
            "tropico.animal-read-as-color",
            "position.animal-[12]",
            "right about the colour of that card",
        ),
        ("tropico.positions-from-zero", "position.card", "neither the colour nor the species"),
        ("tropico.range-lacks-upper-end", "count.2", "whatever is counted"),
        ("tropico.counters-are-three-bits", "extremes.every-height", "takes a count of 8 for 0"),
        ("tropico.check-trims-pile-to-five", "check", "if no question was checked before"),
        ("tropico.check-reverses-pile", "check", "if no question was checked before"),
        ("tropico.colors-counted-as-species", "count.three", "the range is not at fault"),
        ("tropico.none-is-not-as-many-as-none", "compare", "each of the two counts"),
        ("tropico.fastest-wins", "check", "paid the wrong players"),
        ("tropico.foreach-reference-overwrites-last-answer", "count.", "the simplest of questions"),
        ("tropico.majority-agrees", "agree", "taken to agree"),
        ("tropico.right-agreement-pays", "agree", "It matters what is agreed on"),
        ("tropico.play-off-checks-every-question", "end.agreement", "it matters what all"),
        ("tropico.agreement-skips-a-card", "agree", "everybody always agrees"),
        ("tropico.one-prize-removed", "check", "but the wrong draw pile"),
        ("tropico.six-cards-needed", "end.fifth", "has the right scores"),
        ("costa-rica.both-threats-kept", "threats.both", "the tiles of round"),
        ("costa-rica.safe-tiles-lost", "threats.keeps", "the tiles of round"),
        ("costa-rica.table-linear", "score.herd-of-[23]", "even if each round has just one tile"),
        ("costa-rica.one-set-at-most", "score.sets-t", "With other animals"),
    ],
)
def test_experiments_find_the_cause_from_the_required_fields(name, topic, explanation):
    verdict, text = run(PLANTABLE[name], topic, required_only=True)
    assert verdict[:2] == (PLANTABLE[name].clause, 1)
    assert explanation in text.partition("Playing more games on the engine shows")[2]


def test_a_check_is_not_blamed_for_harming_a_pile_that_is_reported_right():
    mistake = PLANTABLE["tropico.checked-cards-are-forgotten"]
    assert run(mistake, "scope", "bots.*2")[0][:2] == (mistake.clause, 1)


def test_a_view_that_changes_the_game_is_not_taken_for_a_leftover():
    _, text = run(PLANTABLE["tropico.fetching-the-view-resets-the-answer"], "views.forgetful")
    assert "giving a view changed something" in text
    assert "earlier game" not in text


@pytest.mark.parametrize(
    ("name", "topics"),
    [
        ("costa-rica.cap-at-eight", ["cap", "extremes.herd"]),
        ("costa-rica.tie-goes-to-most-of-one-terrain", ["winner.tie-break", "two-colors"]),
        ("tropico.map-from-answer-to-one-player", ["check"]),
    ],
)
def test_a_mistake_that_mimics_a_reading_is_not_said_to_conform(name, topics):
    verdict, text = run(PLANTABLE[name], *topics)
    assert verdict[:2] == (PLANTABLE[name].clause, 1)
    assert "That reading conforms" not in text


def test_what_an_earlier_game_left_is_not_put_down_to_views():
    mistake = PLANTABLE["tropico.static-scores-outlive-abandoned-game"]
    text = in_one_line(
        report_from_subprocess(mistake, "--run", "tropico.views.[rf][io]*", required_only=True)
    )
    assert "left something behind" in text
    assert "giving a view" not in text


def test_a_deck_with_too_few_words_for_experiments_still_gets_a_clause(tmp_path):
    cards = [tropico.Card("frog", "red", tropico.Question("as_many", "ant", "blue"))] * 40
    deck = tropico.Deck(cards, ("frog", "ant"), ("red", "blue"), ("0", "1+"))
    game = tropico.new_game(2, seed=0, components=deck)
    game = game.apply(tropico.Answer(0, "yes")).apply(tropico.Answer(1, "no"))
    (record := tmp_path / "game.json").write_text(json.dumps(game.to_record()))
    name = "tropico.none-is-not-as-many-as-none"
    assert verdict_of(rainforest("test", "--record", record, *planted(name)).out).clause == (
        PLANTABLE[name].clause
    )


def test_an_early_end_gets_no_advice_on_nulls():
    _, text = run(PLANTABLE["costa-rica.game-ends-when-a-color-is-out"], "two-colors.haul")
    assert "Found over: true" in text
    assert "Null for" not in text


def test_one_mistake_is_reported_once_on_the_vector_about_it():
    mistake = PLANTABLE["tropico.first-five-counted"]
    _, text = run(mistake, "agree", "count.*after", "scope", required_only=True)
    assert text.count("FAIL") == 1
    assert text.startswith("FAIL tropico.scope.")


def test_a_mistake_of_the_variant_alone_is_put_down_to_the_variant():
    verdict, _ = run(PLANTABLE["costa-rica.lead-goes-by-color"], "two-colors", "lead.round")
    assert verdict.clause == "costa-rica.two-colors.turns"


def test_two_unrelated_mistakes_are_reported_as_two():
    first, second = (
        PLANTABLE["costa-rica.offers-anticlockwise"],
        PLANTABLE["costa-rica.no-tie-break"],
    )

    @breaks("offers.order")
    class Both(first.code, second.code):
        """Two mistakes at once."""

    verdict, text = run(Both, "offers", "winner.tie-break")
    assert verdict.causes == 2
    assert f"Clause {first.clause} " in text
    assert f"Clause {second.clause} " in text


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
        (HerdWrapsInTieBreak, ["winner.past", "winner.no-second", "illegal-actions.t"]),
        (PLANTABLE["costa-rica.other-groups-block"], ["cut-off", "explore"]),
        (PLANTABLE["tropico.empty-pile-hangs"], ["empty-pile"]),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_what_contradicts_the_rulebook_is_not_called_a_ruling(mistake, topics, required_only):
    verdict, text = run(mistake, *topics, required_only=required_only)
    assert verdict.causes
    assert "the rulebook" in text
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


@pytest.mark.parametrize("length", [8, 49, 121])
def test_an_uncapped_table_that_stops_anywhere_is_caught(length):
    @breaks("score.cap")
    class TableStops(CostaRica):
        """The table of points has a last row."""

        def table(self, count):
            return super().table(min(count, length))

    assert check_engine(Engine(TableStops), run="costa-rica.illegal-actions.largest-herd").failed


def test_keys_in_the_order_of_the_draw_pile_are_a_leak():
    @breaks("view.draw-pile")
    class KeysFollowTheDeck(Tropico):
        """A map of the species is filled by going through the draw pile."""

        def view(self, player):
            met = [self.face(number)[0] for number in self.draw] + self.setup["animals"]
            return super().view(player) | {"pictures": dict.fromkeys(met, "")}

    report = check_engine(Engine(KeysFollowTheDeck), run="tropico.views.rival")
    assert "are always in the order" in " ".join(str(report).split())


@pytest.mark.parametrize(("right", "wrong"), [("0", "false"), ("1", "true")])
def test_a_boolean_is_no_score_even_in_a_list_that_was_right_before(right, wrong):
    engine, last = Engine(), []

    def handle(request):
        reply = engine(request)
        scores = reply.get("state", {}).get("scores", [])
        if scores and [scores] == last:
            reply["state"]["scores"] = json.loads(json.dumps(scores).replace(right, wrong))
        last[:] = [scores]
        return reply

    report = check_engine(handle, run="tropico.end.fifth-card-for-seat-0")
    assert f"found {wrong}" in str(report)
    assert "FAIL" not in str(report)
