"""Scoring a game that was played on a real table, with the clauses that end one."""

from collections.abc import Mapping, Sequence

from rainforest import tropico
from rainforest._core.telling import line, read_count, told, voice_of
from rainforest._core.values import Json, Object
from rainforest.tropico._pictures.voice import VOICE
from rainforest_spec.tropico import ending


def score_pad(
    names: Sequence[str], cards: Sequence[Json], pile_is_empty: bool, rulings: Mapping[str, str]
) -> Object:
    """The result, or why there is none yet, given the cards that each player has won."""
    terms = voice_of(VOICE, names)
    readings = tropico.new_game(len(names), rulings=rulings).rulings
    scores = tuple(
        read_count(cards[seat], f"cards-{seat}", name) for seat, name in enumerate(terms.names)
    )
    winners, events = ending.result(scores, () if pile_is_empty else (0,), readings)
    lines = told(events, terms) or [line("Nobody has won yet.", "tropico.end.five-cards")]
    return {"scores": scores, "winners": winners or (), "working": [], "lines": lines}
