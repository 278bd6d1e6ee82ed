"""What can happen in Costa Rica, each with the clauses behind it. No rule is decided here."""

from attrs import frozen

from rainforest_spec.clause import Event
from rainforest_spec.costa_rica.state import Group, Pile, Round
from rainforest_spec.wording import (
    Color,
    Phrase,
    Seat,
    Space,
    joined,
    listing,
    players_named,
    sentence,
)


def _ids(names: str) -> tuple[str, ...]:
    return tuple(f"costa-rica.{name}" for name in names.split())


def _when(condition: object, names: str) -> tuple[str, ...]:
    return _ids(names) if condition else ()


@frozen
class GameStarted(Event):
    players: int
    leader: int
    two_colors: bool
    cites = _ids(
        "setup.start setup.players setup.colors setup.groups setup.corners setup.first-leader "
        "board.hexagon"
    )

    @property
    def clauses(self) -> tuple[str, ...]:
        return self.cites + _when(self.two_colors, "two-colors.players two-colors.explorers")

    def __phrase__(self) -> Phrase:
        variant = " with two colours each" if self.two_colors else ""
        return Phrase(
            "{} players set out{}, and {} leads.", self.players, variant, Seat(self.leader)
        )


@frozen
class Flipped(Event):
    player: int
    round: Round
    cites = _ids(
        "explore.flip explore.leader explore.face-down explore.must-flip board.adjacent "
        "turn.after-flip"
    )

    @property
    def clauses(self) -> tuple[str, ...]:
        return (_LATER_FLIP if len(self.round.path) > 1 else _FIRST_FLIP) + self.cites

    def __phrase__(self) -> Phrase:
        at, group, tile = self.round.path[-1], self.round.group, self.round.tiles[-1]
        return sentence(
            "{} flips {} with group {}: {}.", Seat(self.player), Space(at), group.number, tile
        )


_FIRST_FLIP = _ids("explore.first-tile explore.own-group")
_LATER_FLIP = _ids("explore.next-tile explore.same-group")


@frozen
class Offered(Event):
    round: Round
    cites = _ids("offers.order offers.members offers.afresh")

    def __phrase__(self) -> Phrase:
        return Phrase("The offer goes to {}.", joined(", then ", map(Seat, self.round.waiting)))


@frozen
class Passed(Event):
    player: int
    cites = _ids("offers.pass offers.one-at-a-time turn.after-pass")

    def __phrase__(self) -> Phrase:
        return sentence("{} passes.", Seat(self.player))


@frozen
class SecondThreat(Event):
    leader: int
    cites = _ids("threats.second turn.forced-take")

    def __phrase__(self) -> Phrase:
        return Phrase("That is the round's second threat, so {} has to take.", Seat(self.leader))


@frozen
class Stuck(Event):
    taker: int
    cites = _ids("dead-end.taker dead-end.no-exit dead-end.offers turn.forced-take")

    def __phrase__(self) -> Phrase:
        return Phrase("Everybody has passed at a dead end, so {} has to take.", Seat(self.taker))


@frozen
class Abandoned(Event):
    round: Round
    cites = _ids("dead-end.discard dead-end.taker dead-end.no-exit dead-end.offers")

    def __phrase__(self) -> Phrase:
        return Phrase(
            "Everybody has passed at a dead end, so group {} leaves the board. Discarded: {}.",
            self.round.group.number,
            listing(self.round.tiles),
        )


@frozen
class MustChoose(Event):
    player: int
    cites = _ids("two-colors.forced-choice")

    def __phrase__(self) -> Phrase:
        return sentence("{} has both colours in the group, and has to name one.", Seat(self.player))


@frozen
class Taken(Event):
    player: int
    color: int
    kept: Pile
    lost: Pile
    two_colors: bool
    cites = _ids("claim.all-tiles claim.own-explorer claim.ends-round")

    @property
    def clauses(self) -> tuple[str, ...]:
        return (
            _when(self.lost, "threats.discard threats.leader-keeps")
            + self.cites
            + _when(any(tile.threat for tile in self.kept), "threats.single")
            + _when(self.two_colors, "two-colors.choice two-colors.turns")
        )

    def __phrase__(self) -> Phrase:
        color = Phrase(" with {}", Color(self.color)) if self.two_colors else ""
        lost = Phrase(" Discarded: {}.", listing(self.lost)) if self.lost else ""
        return sentence("{} takes {}{}.{}", Seat(self.player), listing(self.kept), color, lost)


@frozen
class GroupMoved(Event):
    group: Group
    cites = _ids("round.explorer-leaves round.group-lasts")

    @property
    def clauses(self) -> tuple[str, ...]:
        return _when(self.group.explorers, "round.group-moves") + self.cites

    def __phrase__(self) -> Phrase:
        number, space = self.group.number, Space(self.group.at)
        if self.group.explorers:
            return Phrase("That explorer leaves, and group {} moves to {}.", number, space)
        return Phrase("That was the last explorer of group {}.", number)


@frozen
class CutOff(Event):
    group: Group
    bystander: bool
    cites = _ids("cut-off.no-tile round.order")

    @property
    def clauses(self) -> tuple[str, ...]:
        return _when(self.bystander, "cut-off.any-group") + self.cites

    def __phrase__(self) -> Phrase:
        number, space = self.group.number, Space(self.group.at)
        return Phrase("Group {} is cut off on {} and leaves the board.", number, space)


@frozen
class LeadPassed(Event):
    old: int
    leader: int
    players: int
    cites = _ids("lead.next round.order")

    @property
    def skips(self) -> bool:
        """Whether the lead went further than the next seat."""
        return self.leader != (self.old + 1) % self.players

    @property
    def clauses(self) -> tuple[str, ...]:
        return _when(self.skips, "lead.skip") + self.cites

    def __phrase__(self) -> Phrase:
        why = ", as the next with an explorer" if self.skips else ""
        return sentence("{} leads{}.", Seat(self.leader), why)


@frozen
class OutOfExplorers(Event):
    cites = _ids("end.no-explorers end.between-rounds")

    def __phrase__(self) -> Phrase:
        return Phrase("No explorer is left, so the game is over.")


@frozen
class OutOfTiles(Event):
    cites = _ids("end.no-tiles end.between-rounds")

    def __phrase__(self) -> Phrase:
        return Phrase("No tile is left, so the game is over.")


@frozen
class Scored(Event):
    scores: tuple[int, ...]
    two_colors: bool
    sets: bool
    past_table: bool
    cites = _ids("score.total score.species score.animals end.count-up")

    @property
    def clauses(self) -> tuple[str, ...]:
        return (
            self.cites
            + _when(self.sets, "score.sets")
            + _when(self.past_table, "score.cap")
            + _when(self.two_colors, "two-colors.score")
        )

    def __phrase__(self) -> Phrase:
        points = [Phrase("{} has {}", Seat(seat), score) for seat, score in enumerate(self.scores)]
        return Phrase("Final scores: {}.", listing(points))


@frozen
class Won(Event):
    winners: tuple[int, ...]
    top_scorers: tuple[int, ...]
    two_colors: bool
    cites = _ids("winner.points")

    @property
    def clauses(self) -> tuple[str, ...]:
        tied = len(self.top_scorers) > 1
        return (
            _when(len(self.winners) > 1, "winner.shared")
            + _when(tied, "winner.tie-break winner.largest-herd")
            + _when(tied and self.two_colors, "two-colors.tie-break")
            + self.cites
        )

    def __phrase__(self) -> Phrase:
        if len(self.winners) > 1:
            return Phrase("The win is shared by {}.", players_named(self.winners))
        how = " on the tie-break" if len(self.top_scorers) > 1 else ""
        return Phrase("The winner{} is {}.", how, players_named(self.winners))
