"""Reading a position of Tropico. Whether it is possible is for the spec to say."""

from rainforest._core.errors import BadInput, forbid
from rainforest._core.terms import Terms
from rainforest._core.values import Json, Object, each, get, integer, optional
from rainforest.tropico._engine.deck import UNKNOWN_QUESTION
from rainforest.tropico._engine.formats import spelt_as_listed
from rainforest_spec.tropico import turns
from rainforest_spec.tropico.positions import sealed_refusal, table_refusal
from rainforest_spec.tropico.state import Answer, Answers, Setup, State
from rainforest_spec.tropico.visibility import visible_question

POSITION_FIELDS = frozenset({"answers"})


def read_table(position: Object, setup: Setup) -> State:
    """The state that a position sets, as it was before anybody answered its question."""
    draw, pile, scores = (get(position, name, each, integer) for name in ("draw", "pile", "scores"))
    forbid(table_refusal(setup, draw, pile, scores))
    state, _ = turns.next_question(setup, draw, pile, scores)
    return state


def _sealed(value: Json, terms: Terms) -> str | None:
    return None if value is None else terms.ours(value)


def with_answers(state: State, position: Object, terms: Terms) -> State:
    """The state once the position's sealed answers have been placed."""
    if "answers" not in position and optional(position, "answered", (), each, terms.seat):
        raise BadInput('"answered" shows a question in progress, which needs "answers" too')
    answers: Answers = optional(position, "answers", state.answers, each, _sealed, terms)
    if len(answers) != state.setup.players:
        cause = f"expected an answer or null for each of {state.setup.players} players"
        raise BadInput(f"{cause}, found {len(answers)}", "answers")
    if any(answers) and visible_question(state) == UNKNOWN_QUESTION:
        cause = f"the question of deck[{state.table.draw[0]}] is answered here, but is not given"
        raise BadInput(cause, "answers")
    for player, answer in enumerate(answers):
        if answer is not None:
            action = Answer(player, spelt_as_listed(answer, state.table.offered))
            forbid(sealed_refusal(state, action))
            state, _ = turns.play(state, action)
    return state
