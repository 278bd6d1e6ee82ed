"""Tropico's `Diagnosis`: the clauses that a wrong state, a wrong refusal or a crash points to."""

from rainforest._records.diagnosis import Mismatch
from rainforest.tropico._diagnosis import rules
from rainforest.tropico._diagnosis.experiments import needs_experiments as needs_experiments
from rainforest.tropico._diagnosis.experiments import run_experiments as run_experiments
from rainforest.tropico._game import Game
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico import events
from rainforest_spec.tropico.ending import is_play_off
from rainforest_spec.tropico.refusals import refusal
from rainforest_spec.tropico.state import Answer

_ENDING_EVENTS = (events.OutOfCards, events.PlayOff)
_ROUTINE_EVENTS = (events.Answered, events.Revealed, events.Asked)


def blame_wrong_state(mismatch: Mismatch[Game, Answer]) -> list[str]:
    """Return the clauses most likely at fault when a state is wrong after a legal answer.

    The diagnostic rules' clauses come first, then the clauses that forbid answers which the engine
    listed, and last the clauses that applied in the action.
    """
    game, seen = mismatch.games[-1], rules.Symptoms(mismatch)
    clauses: list[str] = [clause for rule in rules.RULES for clause in rule(seen)]
    clauses += [why.clause for action in seen.extra if (why := refusal(game._state, action))]
    return list(dict.fromkeys(clauses + clauses_behind_last_action(game)))


def blame_state_change_after_refusal(
    mismatch: Mismatch[Game, Answer], refused: Answer
) -> list[ClauseId]:
    """Return no clause, since the clause that forbids the refused answer is the likeliest."""
    return []


def clauses_behind_last_action(game: Game) -> list[str]:
    """Return the clauses that applied in a game's last action, the most unusual first."""
    endings = [event.clause for event in game.events if isinstance(event, _ENDING_EVENTS)]
    question = [id for e in game.events if isinstance(e, events.Checked) for id in e.clauses[:2]]
    routine_last = sorted(game.events, key=lambda event: isinstance(event, _ROUTINE_EVENTS))
    return list(dict.fromkeys([*endings, *question, *(event.clause for event in routine_last)]))


def variant_clause_for(clause: str) -> str:
    """Return the clause unchanged, since Tropico has no variant with clauses of its own."""
    return clause


def clauses_that_allow(game: Game, action: Answer | None) -> list[ClauseId]:
    """Return the clauses that make an answer legal, or for None the one on player counts."""
    if not action:
        return ["tropico.setup.players"]
    clauses: list[ClauseId] = ["tropico.turn.choices", "tropico.question.answers"]
    if is_play_off(game.scores):
        clauses.append("tropico.end.tie-players")
    if action.player != game.to_act[0]:
        return ["tropico.answer.everyone", *clauses]
    return [*clauses, "tropico.answer.everyone"]


def contradicts_rulebook(mismatch: Mismatch[Game, Answer]) -> bool:
    """Return True if the engine's state is wrong under every reading of the rulebook."""
    seen = rules.Symptoms(mismatch)
    if not seen.event(events.Revealed):
        return True  # Every open point arises when the answers are turned over.
    if seen.engine_is_stuck():
        return True
    if "scores" in seen.wrong and seen.found.draw is not None and not set(seen.gains) <= {0, 1}:
        return True
    return "pile" in seen.wrong and bool(seen.event(events.Checked))
