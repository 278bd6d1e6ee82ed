"""The clauses that a wrong state, a wrong refusal or a crash points to, the likeliest first."""

from rainforest._records.diagnosis import Mismatch, signs_shown
from rainforest.costa_rica._diagnosis import exploring, rounds, scores, unseen
from rainforest.costa_rica._diagnosis.inquiry import investigate, is_obscure
from rainforest.costa_rica._diagnosis.rulebook import defies_rulebook
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.exploring import next_tiles
from rainforest_spec.costa_rica.refusals import refusal
from rainforest_spec.costa_rica.scoring import herds, runs_past_table
from rainforest_spec.costa_rica.state import Action, Reveal, Take
from rainforest_spec.ids import ClauseId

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
_TELLING = (
    exploring.AtStart,
    exploring.RoundEndedEarly,
    exploring.RoundWentOn,
    unseen.UnseenGroups,
    exploring.WrongOffer,
    rounds.WrongHaul,
    rounds.WrongGroups,
    rounds.WrongSequel,
    scores.WrongScore,
    scores.WrongWinners,
    exploring.WrongReach,
)
_WEAK = (exploring.CornerOutOfReach, unseen.UnseenExplorers)
SITUATIONS = (*_TELLING, *_WEAK, exploring.AfterRefusal)
_VARIANT_TOPICS: dict[str, ClauseId] = {
    "setup": "costa-rica.two-colors.explorers",
    "explore": "costa-rica.two-colors.turns",
    "offers": "costa-rica.two-colors.turns",
    "lead": "costa-rica.two-colors.turns",
    "claim": "costa-rica.two-colors.choice",
    "round": "costa-rica.two-colors.choice",
    "score": "costa-rica.two-colors.score",
    "winner": "costa-rica.two-colors.tie-break",
}
_ROUTINE = (events.Flipped, events.Offered, events.Passed, events.GroupMoved)


def blame(mismatch: Mismatch) -> list[str]:
    """The clauses of the signs shown, then of the disputed actions, then of the last events."""
    game = mismatch.games[-1]
    telling, weak = (
        [sign.clause for sign in signs_shown(situations, mismatch)]
        for situations in (_TELLING, _WEAK)
    )
    disputed = [why.clause for a in mismatch.extra_actions() if (why := refusal(game._state, a))]
    if missing := mismatch.missing_actions():
        disputed += permits(game, missing[0])
    return list(dict.fromkeys([*telling, *disputed[:1], *weak, *disputed, *at_stake(game)]))


def harm(mismatch: Mismatch) -> list[ClauseId]:
    """The clauses of the signs that a refused action has left."""
    return [sign.clause for sign in signs_shown([exploring.AfterRefusal], mismatch)]


def at_stake(game: Game) -> list[str]:
    """The clauses behind a game's last events, the most unusual first."""
    unusual: list[ClauseId] = []
    for taken in (event for event in game.events if isinstance(event, events.Taken)):
        if not taken.tiles:
            unusual.append("costa-rica.threats.leader-keeps")
        if runs_past_table(herds(game._state.table.piles)[taken.color]):
            unusual.append("costa-rica.score.cap")
    by_interest = sorted(game.events, key=lambda event: isinstance(event, _ROUTINE))
    return list(dict.fromkeys([*unusual, *(event.clause for event in by_interest)]))


def in_variant(clause: str) -> str:
    """The clause by which the variant changes the matter of this one, or else this one."""
    return _VARIANT_TOPICS.get(clause.split(".")[1], clause)


def permits(game: Game, action: Action | None) -> list[ClauseId]:
    """The clauses that allow an action, or with None the setup."""
    current, variant = game._state.round, game._state.setup.two_colors
    if not action:
        return ["costa-rica.two-colors.players" if variant else "costa-rica.setup.players"]
    clauses: list[ClauseId] = []
    if isinstance(action, Reveal):
        if current:
            clauses.append("costa-rica.explore.next-tile")
        clauses += ["costa-rica.explore.first-tile", "costa-rica.board.adjacent"]
        return [*clauses, "costa-rica.explore.own-group"]
    if isinstance(action, Take):
        if variant:
            clauses.append("costa-rica.two-colors.choice")
        return [*clauses, "costa-rica.offers.members", "costa-rica.claim.own-explorer"]
    if current and not next_tiles(game._state, current):
        clauses.append("costa-rica.dead-end.offers")
    return [*clauses, "costa-rica.offers.pass", "costa-rica.offers.members"]
