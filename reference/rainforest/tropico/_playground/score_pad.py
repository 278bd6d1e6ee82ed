"""Scoring a game that was played on a real table, with the clauses that end one."""

from collections.abc import Mapping, Sequence

from rainforest import tropico
from rainforest._core.telling import line, read_count, terms_for, told
from rainforest._core.values import Json, Object
from rainforest_spec.tropico import ending


def score_pad(
    names: Json, cards: Sequence[Json], pile_is_empty: bool, rulings: Mapping[str, str]
) -> Object:
    """The result, or why there is none yet, given the cards that each player has won."""
    terms = terms_for(names)
    readings = tropico.new_game(len(names), rulings=rulings).rulings
    scores = tuple(read_count(won, name) for won, name in zip(cards, terms.names, strict=True))
    winners, events = ending.result(scores, () if pile_is_empty else (0,), readings)
    lines = told(events, terms) or [line("Nobody has won yet.", "tropico.end.five-cards")]
    return {"scores": scores, "winners": winners or (), "working": [], "lines": lines}
