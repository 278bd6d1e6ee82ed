"""From a wrong Costa Rica state to the clause that was most likely misread.

No rule is decided here. It is reasoning from symptoms: what should have just happened, and which
part of the report shows that it did not. Each function yields clauses, the likeliest first.
"""

from collections.abc import Iterable, Iterator

from rainforest._core.coordinates import distance
from rainforest._core.kit import Mismatch
from rainforest.costa_rica._diagnosis.rounds import after_round
from rainforest.costa_rica._diagnosis.symptoms import Symptoms, flips
from rainforest.costa_rica._engine.game import Game
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.exploring import next_tiles
from rainforest_spec.costa_rica.refusals import refusal
from rainforest_spec.costa_rica.scoring import herds, runs_past_table
from rainforest_spec.costa_rica.state import Action, Pass, Reveal, Round, Take

_PREFIX = "costa-rica."
_ROUTINE = (events.Flipped, events.Offered, events.Passed, events.GroupMoved)


def _ids(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(_PREFIX + name.removeprefix(_PREFIX) for name in names))


def _at_start(s: Symptoms) -> Iterator[str]:
    if "face_down" in s.wrong:
        corners = {flip.at for flip in flips(s.game.legal_actions())}
        lacking = s.state.face_down - set(s.found["face_down"])
        yield "setup.corners" if lacking == corners else "board.hexagon"
    for group in s.state.table.groups if "groups" in s.wrong else ():
        if not (theirs := s.found["groups"].get(group.number)):
            yield "setup.groups"
        elif theirs.explorers != group.explorers:
            yield "two-colors.explorers" if s.variant else "setup.colors"
        elif theirs.at != group.at:
            yield from ("setup.corners", "board.hexagon")
    if "leader" in s.wrong or any(action.player not in s.game.to_act for action in s.legal):
        yield "setup.first-leader"
    if any(isinstance(action, Pass) for action in s.extra):
        yield "explore.must-flip"
    if affected := {flip.group for flip in flips(s.extra + s.missing)}:
        if any(flip.at not in s.state.face_down for flip in s.flips):
            yield "board.hexagon"
        # The six corners are alike, but a wrong idea of neighbours favours some directions.
        if len(affected) < len(s.state.table.groups):
            yield "board.adjacent"
        if s.missing and len(s.flips) <= len(affected):
            yield "board.hexagon"
        yield "setup.corners"
    yield "setup.start"


def _round_was_ended(s: Symptoms, current: Round) -> bool:
    if "revealed" in s.found:
        return not s.found["revealed"]
    restarted = any(flip.player != s.state.table.leader for flip in s.flips)
    moved_on = s.flips and all(flip.group != current.group.number for flip in s.flips)
    return bool(s.found.get("over") or restarted or moved_on)


def _ended_early(s: Symptoms, current: Round) -> Iterator[str]:
    if s.event(events.Flipped):
        if not s.state.face_down and s.found.get("over"):
            yield "end.between-rounds"
        if current.tiles[-1].threat:
            yield "threats.second"
    if not next_tiles(s.state, current):
        yield "dead-end.offers"
    if len(s.members(current.group)) == 1:
        yield "offers.members"
    if not current.waiting:
        yield from ("explore.must-flip", "dead-end.no-exit")


def _wrong_offer(s: Symptoms, current: Round) -> Iterator[str]:
    asked = {action.player for action in s.legal}
    if not asked <= s.members(current.group):
        yield "offers.members"
    elif not s.missing and (s.flips or len(asked) > 1):
        yield "offers.one-at-a-time"
    elif s.flips or asked != {current.waiting[0]}:
        # If this is not the first flip, the same line of players has gone right once already.
        if len(current.path) > 1:
            yield "offers.afresh"
        if s.flips:
            yield "offers.members"
        elif s.variant:
            yield "two-colors.turns"
        yield from ("offers.order", "offers.members")
    elif any(isinstance(action, Pass) for action in s.missing):
        if s.event(events.Flipped) and current.tiles[-1].threat:
            yield "threats.second"
        yield "offers.pass" if next_tiles(s.state, current) else "dead-end.offers"
    elif s.variant:
        yield "two-colors.choice" if s.extra else "two-colors.turns"
        yield "two-colors.choice"


def _in_mid_round(s: Symptoms, current: Round) -> Iterator[str]:
    if current.forced:
        if s.legal and not any(isinstance(action, Pass) for action in s.legal):
            yield "two-colors.forced-choice"
        yield "threats.second" if s.event(events.Flipped) else "dead-end.taker"
    elif _round_was_ended(s, current):
        yield from _ended_early(s, current)
    elif current.waiting and s.legal and "legal" in s.wrong:
        yield from _wrong_offer(s, current)
    elif s.extra and not s.flips:
        if s.extra[0].player not in s.members(current.group):
            yield "offers.members"
        yield "two-colors.turns" if s.variant else "offers.order"
    if "groups" in s.wrong:
        yield "round.group-moves"
    if s.wrong & {"animals", "scores"}:
        yield "score.animals"
    if s.wrong & {"face_down", "revealed"}:
        yield "explore.flip"


def _round_went_on(s: Symptoms, current: Round) -> bool:
    if "revealed" in s.found:
        return bool(s.found["revealed"])
    if "legal" not in s.wrong or s.found.get("over"):
        return False
    if not s.legal:
        return isinstance(s.action, Pass)
    return all(flip.at in current.path for flip in s.flips)


def _missed_ending(s: Symptoms) -> Iterator[str]:
    if s.event(events.SecondThreat):
        takes_only = s.legal and all(isinstance(action, Take) for action in s.legal)
        yield "turn.forced-take" if takes_only else "threats.second"
    elif isinstance(s.action, Pass):
        yield "dead-end.no-exit" if s.flips else "turn.after-pass"
        yield from ("dead-end.no-exit", "dead-end.taker")
    else:
        yield "claim.ends-round"


def _missing_flip(s: Symptoms, flip: Reveal) -> Iterator[str]:
    """A tile that should be within reach is not. Is something about that tile special?"""
    groups = {group.number: group.at for group in s.state.table.groups}
    origin = s.state.round.path[-1] if s.state.round else groups[flip.group]
    near = [
        at for number, at in groups.items() if number != flip.group and flip.at in neighbours(at)
    ]
    rings = [distance(other.at) for other in s.flips if other.group == flip.group]
    ring = distance(flip.at)
    inward_only = ring >= distance(origin) and ring > max(rings, default=0)
    if not (near or inward_only):
        yield "board.adjacent"
    first, *others = permits(s.game, flip)
    yield first
    if any(at not in s.state.setup.tiles for at in near):
        yield "round.order"
    yield from others


def _from_legal(s: Symptoms) -> Iterator[str]:
    current = s.state.round
    earlier = (current.group.at, *current.path) if current else ()
    for action in s.extra:
        if why := refusal(s.state, action):
            if isinstance(action, Reveal) and why.clause.endswith("-tile"):
                by_the_path = any(action.at in neighbours(cell) for cell in earlier)
                anywhere = {flip.at for flip in s.flips} >= s.state.face_down
                if s.missing or not (by_the_path or anywhere):
                    yield "board.adjacent"
            yield why.clause
    for action in s.missing[:1]:
        yield from (
            _missing_flip(s, action) if isinstance(action, Reveal) else permits(s.game, action)
        )


def blame(mismatch: Mismatch) -> list[str]:
    """The clauses that a wrong state points to, the likeliest first."""
    s = Symptoms(mismatch)
    if not s.round:
        suspects = _at_start(s)
    elif s.state.round:
        suspects = _in_mid_round(s, s.state.round)
    elif _round_went_on(s, s.round):
        suspects = _missed_ending(s)
    else:
        suspects = after_round(s, s.round)
    names = [*suspects, *_from_legal(s), *at_stake(s.game)]
    if s.round and s.event(events.SecondThreat) and not next_tiles(s.state, s.round):
        names.insert(1, "dead-end.offers")
    return _ids(names)


def at_stake(game: Game) -> list[str]:
    """The clauses behind a game's last events, the most unusual first."""
    names = []
    for taken in (event for event in game.events if isinstance(event, events.Taken)):
        if not taken.kept:
            names.append("threats.leader-keeps")
        if runs_past_table(herds(game._state.table.piles)[taken.color]):
            names.append("score.cap")
    by_interest = sorted(game.events, key=lambda event: isinstance(event, _ROUTINE))
    return _ids([*names, *(event.clause for event in by_interest)])


def permits(game: Game, action: Action | None) -> list[str]:
    """The clauses that allow an action, or with None the setup, the likeliest first."""
    current, variant = game._state.round, game._state.setup.two_colors
    if isinstance(action, Reveal):
        names = ["explore.next-tile"] * bool(current)
        return _ids([*names, "explore.first-tile", "board.adjacent", "explore.own-group"])
    if isinstance(action, Take):
        return _ids(["two-colors.choice"] * variant + ["offers.members", "claim.own-explorer"])
    if action:
        stuck = bool(current and not next_tiles(game._state, current))
        return _ids(["dead-end.offers"] * stuck + ["offers.pass", "offers.members"])
    return _ids(["two-colors.players"] * variant + ["setup.players"])
