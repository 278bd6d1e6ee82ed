"""The spec's values cannot be changed or mistyped, and its clauses are all in the register."""

import inspect
import sys
from itertools import permutations

import attrs
import pytest

from rainforest import tropico
from rainforest._games import GAMES
from rainforest._vectors import all_vectors
from rainforest_spec import clause, wording
from rainforest_spec.clause import CLAUSES, Status
from rainforest_spec.costa_rica.state import Pass, Reveal, Take, Tile
from rainforest_spec.tropico.state import Answer
from tests.spec_details.games import after

WITHOUT_DATA = (Status, clause.Event, wording.Worded, wording.HasPhrase, wording.Formatter)
CLASSES = [
    value
    for name, module in sorted(sys.modules.items())
    if name.startswith("rainforest_spec.")
    for value in vars(module).values()
    if inspect.isclass(value) and value.__module__ == name and value not in WITHOUT_DATA
]


def test_every_value_is_frozen():
    assert CLASSES
    for kind in CLASSES:
        assert attrs.has(kind), kind
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            object.__new__(kind).anything = 1


@pytest.mark.parametrize(
    "build",
    [
        lambda: Pass(True),
        lambda: Take(0, 1.0),
        lambda: Answer("0", "yes"),
        lambda: Answer(0, 0),
        lambda: Reveal(0, 0, [4, 0]),
        lambda: Reveal(0, 0, (4.0, 0)),
        lambda: Reveal(0, 0, (4,)),
        lambda: Reveal(0, 0, (4, 0, -4)),
    ],
)
def test_an_action_takes_no_look_alike_of_a_number(build):
    with pytest.raises(TypeError, match="must be"):
        build()


class Whole(int):
    """An integer of another kind, as NumPy's are."""


def test_an_action_takes_any_kind_of_integer_as_a_plain_one():
    flip = Reveal(Whole(1), Whole(2), (Whole(4), Whole(0)))
    assert [type(number) for number in (flip.player, flip.group, *flip.at)] == [int] * 4
    assert flip == Reveal(1, 2, (4, 0))


def test_the_order_of_a_pair_does_not_make_another_tile():
    one, other = (Tile("forest", pair) for pair in permutations(["monkey", "beetle"]))
    assert (one, hash(one)) == (other, hash(other))
    assert one.animals == ("monkey", "beetle")
    assert one != Tile("forest", ("monkey", "monkey")) != Tile("forest", ("monkey",))


def test_every_clause_that_is_cited_is_in_the_register():
    cited = {name for kind in CLASSES for name in getattr(kind, "cites", ())}
    cited |= {name for vector in all_vectors() for name in vector.clauses}
    assert cited - CLAUSES.keys() == set()


@pytest.mark.parametrize("plugin", GAMES.values(), ids=GAMES)
def test_every_function_of_a_topic_is_a_clause_but_for_a_few_helpers(plugin):
    registered = {each.function for each in CLAUSES.values()}
    helpers = {
        value.__name__
        for topic in plugin.rules.topics
        for value in vars(topic).values()
        if inspect.isfunction(function := inspect.unwrap(value))
        and function.__module__ == topic.__name__
        and function not in registered
    }
    assert (
        helpers
        == {
            "costa-rica": {
                "_cell",
                "scores",
                "runs_past_table",
                "winners",
                "final_winners",
                "play",
            },
            "tropico": {
                "bounds",
                "front_runners",
                "goal_reached",
                "right_answer",
                "legal_actions",
                "top_animal",
            },
        }[plugin.rules.name]
    )


def test_a_clauses_rule_is_its_first_paragraph_on_one_line():
    def rule():
        """One rule
        on two lines.

        Its reason.
        """

    each = clause.Clause("game.topic.name", Status.STATED, "Setup", rule, None, ())
    assert (each.rule, each.text) == (
        "One rule on two lines.",
        "One rule\non two lines.\n\nIts reason.",
    )


def test_an_id_cannot_be_used_twice():
    with pytest.raises(ValueError, match="two clauses have the id"):
        clause.clause("tropico.end.tie", Status.STATED, "")(print)


def test_a_question_built_in_python_equals_the_same_one_read_from_a_record():
    game = after("tropico", "ask count red")
    assert tropico.from_record(game.to_record()) == game


def test_a_subclass_of_an_action_plays_as_the_action():
    class Remarked(Reveal):
        remark = "a bold start"

    game = after("costa-rica", "")
    assert game.apply(Remarked(0, 0, (4, 0))) == game.apply(Reveal(0, 0, (4, 0)))


def test_an_answer_shows_its_question_number_only_if_it_has_one():
    assert repr(Answer(0, "no")) == "Answer(player=0, answer='no')"
    assert repr(Answer(0, "no", 3)) == "Answer(player=0, answer='no', question_number=3)"


def test_the_number_of_the_question_does_not_tell_two_tables_apart():
    table = after("tropico", "agree")._state.table
    assert attrs.evolve(table, number=7) == table
