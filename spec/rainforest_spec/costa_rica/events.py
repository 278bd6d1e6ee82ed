"""What can happen in Costa Rica, each with the clauses behind it. No rule is decided here."""

from attrs import frozen

from rainforest_spec.clause import Event, listed, players_named
from rainforest_spec.costa_rica.state import Group, Pile, Round


def _ids(names: str) -> tuple[str, ...]:
    return tuple(f"costa-rica.{name}" for name in names.split())


def _when(condition: object, names: str) -> tuple[str, ...]:
    return _ids(names) if condition else ()


def _tiles(tiles: Pile) -> str:
    return listed(map(str, tiles))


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

    def __str__(self) -> str:
        variant = " with two colours each" if self.two_colors else ""
        return f"{self.players} players set out{variant}, and player {self.leader} leads."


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

    def __str__(self) -> str:
        at, group, tile = self.round.path[-1], self.round.group, self.round.tiles[-1]
        return f"Player {self.player} flips {list(at)} with group {group.number}: {tile}."


_FIRST_FLIP = _ids("explore.first-tile explore.own-group")
_LATER_FLIP = _ids("explore.next-tile explore.same-group")


@frozen
class Offered(Event):
    round: Round
    cites = _ids("offers.order offers.members offers.afresh")

    def __str__(self) -> str:
        line = ", then ".join(f"player {seat}" for seat in self.round.waiting)
        return f"The offer goes to {line}."


@frozen
class Passed(Event):
    player: int
    cites = _ids("offers.pass offers.one-at-a-time turn.after-pass")

    def __str__(self) -> str:
        return f"Player {self.player} passes."


@frozen
class SecondThreat(Event):
    leader: int
    cites = _ids("threats.second turn.forced-take")

    def __str__(self) -> str:
        return f"That is the round's second threat, so player {self.leader} has to take."


@frozen
class Stuck(Event):
    taker: int
    cites = _ids("dead-end.taker dead-end.no-exit dead-end.offers turn.forced-take")

    def __str__(self) -> str:
        return f"Everybody has passed at a dead end, so player {self.taker} has to take."


@frozen
class Abandoned(Event):
    round: Round
    cites = _ids("dead-end.discard dead-end.taker dead-end.no-exit dead-end.offers")

    def __str__(self) -> str:
        return (
            f"Everybody has passed at a dead end, so group {self.round.group.number} leaves the "
            f"board. Discarded: {_tiles(self.round.tiles)}."
        )


@frozen
class MustChoose(Event):
    player: int
    cites = _ids("two-colors.forced-choice")

    def __str__(self) -> str:
        return f"Player {self.player} has both colours in the group, and has to name one."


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

    def __str__(self) -> str:
        color = f" with colour {self.color}" if self.two_colors else ""
        lost = f" Discarded: {_tiles(self.lost)}." if self.lost else ""
        return f"Player {self.player} takes {_tiles(self.kept)}{color}.{lost}"


@frozen
class GroupMoved(Event):
    group: Group
    cites = _ids("round.explorer-leaves round.group-lasts")

    @property
    def clauses(self) -> tuple[str, ...]:
        return _when(self.group.explorers, "round.group-moves") + self.cites

    def __str__(self) -> str:
        group = self.group
        if group.explorers:
            return f"That explorer leaves, and group {group.number} moves to {list(group.at)}."
        return f"That was the last explorer of group {group.number}."


@frozen
class CutOff(Event):
    group: Group
    bystander: bool
    cites = _ids("cut-off.no-tile round.order")

    @property
    def clauses(self) -> tuple[str, ...]:
        return _when(self.bystander, "cut-off.any-group") + self.cites

    def __str__(self) -> str:
        return (
            f"Group {self.group.number} is cut off on {list(self.group.at)} and leaves the board."
        )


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

    def __str__(self) -> str:
        why = ", as the next with an explorer" if self.skips else ""
        return f"Player {self.leader} leads{why}."


@frozen
class OutOfExplorers(Event):
    cites = _ids("end.no-explorers end.between-rounds")

    def __str__(self) -> str:
        return "No explorer is left, so the game is over."


@frozen
class OutOfTiles(Event):
    cites = _ids("end.no-tiles end.between-rounds")

    def __str__(self) -> str:
        return "No tile is left, so the game is over."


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

    def __str__(self) -> str:
        points = [f"player {seat} has {score}" for seat, score in enumerate(self.scores)]
        return f"Final scores: {listed(points)}."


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

    def __str__(self) -> str:
        if len(self.winners) > 1:
            return f"The win is shared by {players_named(self.winners)}."
        how = " on the tie-break" if len(self.top_scorers) > 1 else ""
        return f"The winner{how} is {players_named(self.winners)}."
