"""From a wrong Costa Rica state to the clause that was most likely misread.

No rule is decided here. It is reasoning from symptoms: what should have just happened, and which
part of the report shows that it did not.
"""

from collections.abc import Iterator

from rainforest._core.kit import Mismatch
from rainforest.costa_rica import _blame_scores
from rainforest.costa_rica._game import Game
from rainforest_spec.clause import Event
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.exploring import next_tiles
from rainforest_spec.costa_rica.offers import own_explorers
from rainforest_spec.costa_rica.refusals import refusal
from rainforest_spec.costa_rica.state import Action, Group, Pass, Reveal, Round, State, Take

_PREFIX = "costa-rica."
_ROUTINE = (events.Flipped, events.Offered, events.Passed, events.GroupMoved)


def _ids(names: Iterator[str]) -> list[str]:
    return [_PREFIX + name.removeprefix(_PREFIX) for name in names]


class _Symptoms:
    """A mismatch, with the facts that the reasoning keeps coming back to."""

    def __init__(self, mismatch: Mismatch) -> None:
        self.mismatch, self.found, self.wrong = mismatch, mismatch.found, mismatch.wrong
        self.game: Game = mismatch.games[-1]
        self.state: State = self.game._state
        self.before: State = mismatch.games[max(0, len(mismatch.games) - 2)]._state
        self.events = {type(event): event for event in self.game.events}
        self.extra, self.missing = mismatch.extra_actions(), mismatch.missing_actions()
        self.legal: list[Action] = list(self.found.get("legal", ()))
        self.flips = [action for action in self.legal if isinstance(action, Reveal)]
        flipped = self.events.get(events.Flipped)
        self.round = flipped.round if isinstance(flipped, events.Flipped) else self.before.round
        self.variant = self.state.setup.two_colors

    def suspects(self) -> Iterator[str]:
        if not self.round:
            yield from self.at_start()
        elif self.state.round:
            yield from self.in_mid_round(self.state.round)
        elif self.round_went_on(self.round):
            yield from self.missed_ending(self.round)
        else:
            yield from self.after_round(self.round)
        yield from self.from_legal()
        yield from at_stake(self.game)

    def at_start(self) -> Iterator[str]:
        if "face_down" in self.wrong:
            corners = {
                action.at for action in self.game.legal_actions() if isinstance(action, Reveal)
            }
            lacking = self.state.face_down - set(self.found["face_down"])
            yield "setup.corners" if lacking == corners else "board.hexagon"
        groups = self.found.get("groups", {})
        for group in self.state.table.groups if "groups" in self.wrong else ():
            if group.number not in groups:
                yield "setup.groups"
            elif groups[group.number].explorers != group.explorers:
                yield "two-colors.explorers" if self.variant else "setup.colors"
            elif groups[group.number].at != group.at:
                yield from ("setup.corners", "board.hexagon")
        if "leader" in self.wrong or any(a.player not in self.game.to_act for a in self.legal):
            yield "setup.first-leader"
        if any(isinstance(action, Pass) for action in self.extra):
            yield "explore.must-flip"
        if "legal" in self.wrong:
            off_board = any(flip.at not in self.state.face_down for flip in self.flips)
            one_each = len(self.flips) == len({flip.group for flip in self.flips})
            if off_board or (one_each and self.extra):
                yield "board.hexagon"
            yield from ("setup.corners", "board.adjacent")
        yield "setup.start"

    def round_was_ended(self, current: Round) -> bool:
        if "revealed" in self.found:
            return not self.found["revealed"]
        leader = self.state.table.leader
        restarted = any(flip.player != leader for flip in self.flips)
        moved_on = self.flips and all(flip.group != current.group.number for flip in self.flips)
        return bool(self.found.get("over") or restarted or moved_on)

    def in_mid_round(self, current: Round) -> Iterator[str]:
        just_flipped = events.Flipped in self.events
        alone = len({c % self.game.players for c in current.group.explorers}) == 1
        if current.forced:
            if not any(isinstance(action, Pass) for action in self.legal):
                yield "two-colors.forced-choice"
            yield "threats.second" if just_flipped else "dead-end.taker"
        elif self.round_was_ended(current):
            if just_flipped and not self.state.face_down and self.found.get("over"):
                yield "end.between-rounds"
            if just_flipped and current.tiles[-1].threat:
                yield "threats.second"
            if not next_tiles(self.state, current):
                yield "dead-end.offers"
            if alone:
                yield "offers.members"
            if not current.waiting:
                yield from ("explore.must-flip", "dead-end.no-exit")
        elif current.waiting and self.legal and "legal" in self.wrong:
            yield from self.wrong_offer(current, just_flipped)
        elif self.extra and not self.flips:
            outsider = self.extra[0].player not in {
                c % self.game.players for c in current.group.explorers
            }
            yield (
                "offers.members"
                if outsider
                else "two-colors.turns"
                if self.variant
                else "offers.order"
            )
        if "groups" in self.wrong:
            yield "round.group-moves"
        if {"animals", "scores"} & set(self.wrong):
            yield "score.animals"
        if {"face_down", "revealed"} & set(self.wrong):
            yield "explore.flip"

    def wrong_offer(self, current: Round, just_flipped: bool) -> Iterator[str]:
        asked = {action.player for action in self.legal}
        members = {color % self.game.players for color in current.group.explorers}
        if self.flips and self.missing:
            yield "offers.afresh" if just_flipped and len(current.path) > 1 else "offers.order"
            yield "offers.members"
        elif not asked <= members:
            yield "offers.members"
        elif len(asked) > 1 or self.flips:
            yield "offers.one-at-a-time"
        elif asked != {current.waiting[0]}:
            yield from ["offers.afresh"] * (just_flipped and len(current.path) > 1)
            yield from ["two-colors.turns"] * self.variant
            yield "offers.order"
        elif any(isinstance(action, Pass) for action in self.missing):
            yield from ["threats.second"] * (just_flipped and current.tiles[-1].threat)
            yield from ["dead-end.offers"] * (not next_tiles(self.state, current))
            yield "offers.pass"
        elif self.variant:
            yield (
                "two-colors.turns"
                if not self.extra and len(self.legal) == 2
                else "two-colors.choice"
            )
            yield "two-colors.choice"

    def round_went_on(self, current: Round) -> bool:
        if "revealed" in self.found:
            return bool(self.found["revealed"])
        if "legal" not in self.wrong or self.found.get("over"):
            return False
        forced = self.events.keys() & {events.Stuck, events.Abandoned}
        backwards = self.flips and all(flip.at in current.path for flip in self.flips)
        return not self.flips if self.legal else bool(forced) or bool(backwards)

    def missed_ending(self, current: Round) -> Iterator[str]:
        if events.SecondThreat in self.events:
            takes_only = self.legal and all(isinstance(action, Take) for action in self.legal)
            yield "turn.forced-take" if takes_only else "threats.second"
        elif isinstance(self.mismatch.action, Pass):
            yield "dead-end.no-exit" if self.flips else "turn.after-pass"
            yield from ("dead-end.taker", "dead-end.no-exit")
        else:
            yield "claim.ends-round"

    def after_round(self, current: Round) -> Iterator[str]:
        if "face_down" in self.wrong:
            back = set(self.found["face_down"]) - self.state.face_down
            threats = events.SecondThreat in self.events and back <= set(current.path)
            yield "threats.discard" if threats else "claim.all-tiles"
            yield "setup.deal"
        if {"animals", "discarded"} & set(self.wrong):
            yield from self.wrong_haul(current)
        if "groups" in self.wrong:
            yield from self.wrong_groups(current)
        if "over" in self.wrong:
            yield from self.wrong_ending()
        leader = self.found.get("leader", self.flips[0].player if self.flips else None)
        if (
            not self.game.is_over
            and leader != self.state.table.leader
            and (self.flips or "leader" in self.wrong)
        ):
            yield from self.wrong_leader(leader)
        elif "legal" in self.wrong and not self.game.is_over:
            yield from self.wrong_routes(current)
        yield from _blame_scores.suspects(self.mismatch)

    def wrong_haul(self, current: Round) -> Iterator[str]:
        taken = self.events.get(events.Taken)
        if not isinstance(taken, events.Taken):
            yield "dead-end.discard"
            return
        had = sum(len(tile.animals) for tile in self.before.table.piles[taken.color])
        piles = self.found.get("animals", {})
        gained = sum(piles[taken.color].values()) - had if taken.color in piles else None
        due = sum(len(tile.animals) for tile in taken.kept)
        right_total = sum(len(tile.animals) for pile in self.state.table.piles for tile in pile)
        misplaced = (
            sum(sum(pile.values()) for pile in piles.values()) == right_total and gained != due
        )
        if events.Stuck in self.events and not gained:
            yield "dead-end.taker"
        if gained == len(taken.kept) != due and "discarded" not in self.wrong:
            yield "score.animals"
        if misplaced and self.variant:
            yield "two-colors.choice"
        if taken.lost:
            yield (
                "threats.leader-keeps" if gained is not None and gained < due else "threats.discard"
            )
        threat = [tile for tile in taken.kept if tile.threat]
        if threat and gained in (None, due - len(threat[0].animals)):
            yield "threats.single"
        yield from ("score.animals", "claim.all-tiles") if gained == due else ("claim.all-tiles",)

    def wrong_groups(self, current: Round) -> Iterator[str]:
        found: dict[int, Group] = self.found["groups"]
        right = {group.number: group for group in self.state.table.groups}
        number, moved = current.group.number, self.events.get(events.GroupMoved)
        theirs = found.get(number)
        if not isinstance(moved, events.GroupMoved):
            yield from ["dead-end.discard"] * bool(theirs)
        elif theirs and theirs.explorers != moved.group.explorers:
            taken = self.events[events.Taken]
            assert isinstance(taken, events.Taken)
            yield from ["threats.leader-keeps"] * (
                not taken.kept and theirs.explorers == current.group.explorers
            )
            own = own_explorers(taken.player, current.group.explorers, self.game.players)
            yield from ["two-colors.choice"] * (len(own) > 1)
            yield "round.explorer-leaves"
        elif theirs and theirs.at != moved.group.at:
            yield "round.group-moves"
        elif number in right and not theirs:
            yield from ["round.group-lasts"] * (events.SecondThreat in self.events)
            yield from ("cut-off.no-tile", "round.explorer-leaves")
        for survivor in found.keys() - right.keys():
            yield from ["cut-off.any-group"] * (survivor != number)
            yield from ("cut-off.no-tile", "round.order")
        if not self.found.get("over") and right.keys() - found.keys():
            yield from ("cut-off.no-tile", "board.adjacent")

    def wrong_ending(self) -> Iterator[str]:
        if not self.game.is_over:
            yield from ("end.no-explorers", "lead.skip")
        elif cut_off := [e for e in self.game.events if isinstance(e, events.CutOff)]:
            yield from ["end.no-tiles"] * (events.OutOfTiles in self.events)
            yield from (cut_off[0].clause, "round.order")
        else:
            yield "round.explorer-leaves" if self.flips else "end.no-explorers"

    def wrong_leader(self, leader: int | None) -> Iterator[str]:
        passed, groups = self.events[events.LeadPassed], self.state.table.groups
        assert isinstance(passed, events.LeadPassed)
        present = {color % self.game.players for group in groups for color in group.explorers}
        if leader not in present:
            yield from ["round.order"] * (events.CutOff in self.events)
            yield "lead.skip"
        own = {color for group in groups for color in group.explorers if color % 2 == passed.leader}
        yield from ["two-colors.turns"] * (self.variant and len(own) == 1)
        yield from ("lead.next", "lead.skip")

    def wrong_routes(self, current: Round) -> Iterator[str]:
        """The right player leads, but has other groups to pick from, or other tiles to reach."""
        number = current.group.number
        right = {a.group for a in self.game.legal_actions() if isinstance(a, Reveal)}
        theirs = {flip.group for flip in self.flips}
        on_board = {group.number: group for group in self.state.table.groups}
        if not self.legal:
            yield from ["round.order"] * (events.CutOff in self.events)
            yield "lead.skip"
        elif right ^ theirs == {number} and number in on_board:
            yield from ["round.group-lasts"] * (
                events.SecondThreat in self.events and number in right
            )
            yield "round.explorer-leaves"
        strays = [a for a in self.extra if isinstance(a, Reveal) and a.group == number]
        near_start = (current.group.at, *current.path[:-1])
        if strays and any(
            all(a.at in neighbours(at) for a in self.flips if a.group == number)
            for at in near_start
        ):
            yield "round.group-moves"

    def from_legal(self) -> Iterator[str]:
        cells = [action for action in (*self.extra, *self.missing) if isinstance(action, Reveal)]
        reasons = [why.clause for action in self.extra if (why := refusal(self.state, action))]
        out_of_reach = any(reason.endswith("-tile") for reason in reasons)
        if out_of_reach and any(isinstance(action, Reveal) for action in self.missing) and cells:
            yield "board.adjacent"
        yield from reasons
        for action in self.missing[:1]:
            yield from permits(self.game, action)
        yield from ["board.adjacent"] * out_of_reach


def blame(mismatch: Mismatch) -> list[str]:
    """The clauses that a wrong state points to, the likeliest first."""
    return list(dict.fromkeys(_ids(_Symptoms(mismatch).suspects())))


def at_stake(game: Game) -> list[str]:
    """The clauses behind a game's last events, the most unusual first."""

    def usual(event: Event) -> bool:
        return isinstance(event, _ROUTINE)

    return [event.clause for event in sorted(game.events, key=usual)]


def permits(game: Game, action: Action | None) -> list[str]:
    """The clauses that allow an action, or with None the setup, the likeliest first."""
    state = game._state
    variant = state.setup.two_colors
    if isinstance(action, Reveal):
        names = ["explore.next-tile" if state.round else "explore.first-tile", "board.adjacent"]
        names.append("explore.own-group")
    elif isinstance(action, Take):
        names = ["two-colors.choice"] * variant + ["offers.members", "claim.own-explorer"]
    elif action:
        stuck = bool(state.round and not next_tiles(state, state.round))
        names = ["dead-end.offers"] * stuck + ["offers.pass", "offers.members"]
    else:
        names = ["two-colors.players"] * variant + ["setup.players"]
    return _ids(iter(names))
