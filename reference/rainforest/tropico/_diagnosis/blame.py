"""The clauses that a wrong state, a wrong refusal or a crash points to, the likeliest first."""

from rainforest._records.diagnosis import Mismatch, signs_shown
from rainforest.tropico._diagnosis import checks, turns
from rainforest.tropico._diagnosis.inquiry import investigate, is_obscure
from rainforest.tropico._diagnosis.rulebook import defies_rulebook
from rainforest.tropico._game import Game
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico import events
from rainforest_spec.tropico.ending import is_play_off
from rainforest_spec.tropico.refusals import refusal
from rainforest_spec.tropico.state import Answer

__all__ = [
    "at_stake",
    "blame",
    "defies_rulebook",
    "harm",
    "in_variant",
    "investigate",
    "is_obscure",
    "permits",
]

# In the order of play, since what goes wrong first spoils all that follows.
SITUATIONS = (
    turns.OtherAnswers,
    turns.Unchecked,
    turns.RefilledPile,
    turns.AfterAgreement,
    checks.WrongPayment,
    checks.WrongAnswer,
    checks.WrongSequel,
    turns.WrongEnding,
    turns.WrongChoices,
)
_ENDINGS = (events.OutOfCards, events.PlayOff)
_ROUTINE = (events.Answered, events.Revealed, events.Asked)


def blame(mismatch: Mismatch) -> list[str]:
    """The clauses of the signs shown, then of the disputed actions, then of the last events."""
    game = mismatch.games[-1]
    clauses: list[str] = [sign.clause for sign in signs_shown(SITUATIONS, mismatch)]
    clauses += [why.clause for a in mismatch.extra_actions() if (why := refusal(game._state, a))]
    return list(dict.fromkeys(clauses + at_stake(game)))


def harm(mismatch: Mismatch) -> list[ClauseId]:
    """No sign says more than the clause that refused the answer."""
    return []


def at_stake(game: Game) -> list[str]:
    """The clauses behind a game's last events, the most unusual first."""
    endings = [event.clause for event in game.events if isinstance(event, _ENDINGS)]
    question = [id for e in game.events if isinstance(e, events.Checked) for id in e.clauses[:2]]
    others = sorted(game.events, key=lambda event: isinstance(event, _ROUTINE))
    return list(dict.fromkeys([*endings, *question, *(event.clause for event in others)]))


def in_variant(clause: str) -> str:
    """There is no variant."""
    return clause


def permits(game: Game, action: Answer | None) -> list[ClauseId]:
    """The clauses that allow an action, or with None the setup."""
    if not action:
        return ["tropico.setup.players"]
    clauses: list[ClauseId] = ["tropico.turn.choices", "tropico.question.answers"]
    if is_play_off(game.scores):
        clauses.append("tropico.end.tie-players")
    if action.player != game.to_act[0]:
        return ["tropico.answer.everyone", *clauses]
    return [*clauses, "tropico.answer.everyone"]
