"""What can happen in Costa Rica, each with the clauses behind it. No rule is decided here."""

from attrs import field, frozen

from rainforest_spec.clause import Event
from rainforest_spec.costa_rica.state import Cell, Group, Pile, Round, Tile
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import (
    Color,
    Phrase,
    Seat,
    joined,
    listing,
    on_space,
    players_named,
    sentence,
    space,
)


def _when(condition: object, *ids: ClauseId) -> tuple[ClauseId, ...]:
    return ids if condition else ()


@frozen
class GameStarted(Event):
    """The game begins, and `leader` leads the first round."""

    players: int
    leader: int
    two_colors: bool
    cites = (
        "costa-rica.setup.start",
        "costa-rica.setup.players",
        "costa-rica.setup.colors",
        "costa-rica.setup.groups",
        "costa-rica.setup.corners",
        "costa-rica.setup.first-leader",
        "costa-rica.board.hexagon",
    )

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        return self.cites + _when(
            self.two_colors, "costa-rica.two-colors.players", "costa-rica.two-colors.explorers"
        )

    def __phrase__(self) -> Phrase:
        variant = " with two colours each" if self.two_colors else ""
        return Phrase(
            "{} players set out{}, and {} leads.", self.players, variant, Seat(self.leader)
        )


@frozen
class Flipped(Event):
    """The leader, exploring with the group numbered `group`, turns up the `tile` on a cell."""

    player: int
    group: int
    at: Cell
    tile: Tile
    _round: Round = field(repr=False)
    cites = (
        "costa-rica.explore.flip",
        "costa-rica.explore.leader",
        "costa-rica.explore.face-down",
        "costa-rica.explore.must-flip",
        "costa-rica.board.adjacent",
        "costa-rica.turn.after-flip",
    )

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        return (_LATER_FLIP if len(self._round.path) > 1 else _FIRST_FLIP) + self.cites

    def __phrase__(self) -> Phrase:
        player, at = Seat(self.player), space(self.at, "a tile")
        return sentence("{} flips {} with group {}: {}.", player, at, self.group, self.tile)


_FIRST_FLIP: tuple[ClauseId, ...] = (
    "costa-rica.explore.first-tile",
    "costa-rica.explore.own-group",
)
_LATER_FLIP: tuple[ClauseId, ...] = (
    "costa-rica.explore.next-tile",
    "costa-rica.explore.same-group",
)


@frozen
class Offered(Event):
    """The round's tiles are on offer to the `waiting` seats, in that order."""

    waiting: tuple[int, ...]
    cites = ("costa-rica.offers.order", "costa-rica.offers.members", "costa-rica.offers.afresh")

    def __phrase__(self) -> Phrase:
        return Phrase("The offer goes to {}.", joined(", then ", map(Seat, self.waiting)))


@frozen
class Passed(Event):
    """A player turns down the tiles on offer."""

    player: int
    cites = (
        "costa-rica.offers.pass",
        "costa-rica.offers.one-at-a-time",
        "costa-rica.turn.after-pass",
    )

    def __phrase__(self) -> Phrase:
        return sentence("{} passes.", Seat(self.player))


@frozen
class SecondThreat(Event):
    """The round's second threat shows, so `player`, who leads, has to take."""

    player: int
    cites = ("costa-rica.threats.second", "costa-rica.turn.forced-take")

    def __phrase__(self) -> Phrase:
        return Phrase("That is the round's second threat, so {} has to take.", Seat(self.player))


@frozen
class DeadEnd(Event):
    """Everybody has passed at a dead end, so `player` has to take."""

    player: int
    cites = (
        "costa-rica.dead-end.taker",
        "costa-rica.dead-end.no-exit",
        "costa-rica.dead-end.offers",
        "costa-rica.turn.forced-take",
    )

    def __phrase__(self) -> Phrase:
        return Phrase("Everybody has passed at a dead end, so {} has to take.", Seat(self.player))


@frozen
class Abandoned(Event):
    """Everybody has passed at a dead end, and the ruling discards the tiles and the group."""

    group: int
    discarded: Pile
    cites = (
        "costa-rica.dead-end.discard",
        "costa-rica.dead-end.taker",
        "costa-rica.dead-end.no-exit",
        "costa-rica.dead-end.offers",
    )

    def __phrase__(self) -> Phrase:
        return Phrase(
            "Everybody has passed at a dead end, so group {} leaves the board. Discarded: {}.",
            self.group,
            listing(self.discarded),
        )


@frozen
class MustChoose(Event):
    """A player who has to take has two colours in the group, and must choose one."""

    player: int
    cites = ("costa-rica.two-colors.forced-choice",)

    def __phrase__(self) -> Phrase:
        return sentence("{} has both colours in the group, and has to name one.", Seat(self.player))


@frozen
class Taken(Event):
    """A player takes `tiles` with the explorer of `color`. Two threats are `discarded`."""

    player: int
    color: int
    tiles: Pile
    discarded: Pile
    two_colors: bool
    cites = (
        "costa-rica.claim.all-tiles",
        "costa-rica.claim.own-explorer",
        "costa-rica.claim.ends-round",
    )

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        return (
            _when(self.discarded, "costa-rica.threats.discard", "costa-rica.threats.leader-keeps")
            + self.cites
            + _when(any(tile.threat for tile in self.tiles), "costa-rica.threats.single")
            + _when(self.two_colors, "costa-rica.two-colors.choice", "costa-rica.two-colors.turns")
        )

    def __phrase__(self) -> Phrase:
        color = Phrase(" with {}", Color(self.color)) if self.two_colors else ""
        lost = Phrase(" Discarded: {}.", listing(self.discarded)) if self.discarded else ""
        return sentence("{} takes {}{}.{}", Seat(self.player), listing(self.tiles), color, lost)


@frozen
class GroupMoved(Event):
    """After a take, the rest of the group moves up. With no explorers, the group is gone."""

    group: Group
    cites = ("costa-rica.round.explorer-leaves", "costa-rica.round.group-lasts")

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        return _when(self.group.explorers, "costa-rica.round.group-moves") + self.cites

    def __phrase__(self) -> Phrase:
        number, place = self.group.number, space(self.group.at, "where the last tile lay")
        if self.group.explorers:
            return Phrase("That explorer leaves, and group {} moves to {}.", number, place)
        return Phrase("That was the last explorer of group {}.", number)


@frozen
class CutOff(Event):
    """A group has no tile beside it, and leaves. A `bystander` did not explore this round."""

    group: Group
    bystander: bool
    cites = ("costa-rica.cut-off.no-tile", "costa-rica.round.order")

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        return _when(self.bystander, "costa-rica.cut-off.any-group") + self.cites

    def __phrase__(self) -> Phrase:
        number, place = self.group.number, on_space(self.group.at)
        return Phrase("Group {} is cut off{} and leaves the board.", number, place)


@frozen
class LeadPassed(Event):
    """A new round begins, and the lead passes from `previous` to `leader`."""

    previous: int
    leader: int
    players: int
    cites = ("costa-rica.lead.next", "costa-rica.round.order")

    @property
    def skips(self) -> bool:
        """True if the lead went further than the next seat."""
        return self.leader != (self.previous + 1) % self.players

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        return _when(self.skips, "costa-rica.lead.skip") + self.cites

    def __phrase__(self) -> Phrase:
        why = ", as the next with an explorer" if self.skips else ""
        return sentence("{} leads{}.", Seat(self.leader), why)


@frozen
class OutOfExplorers(Event):
    """The game ends because no explorer is left on the board."""

    cites = ("costa-rica.end.no-explorers", "costa-rica.end.between-rounds")

    def __phrase__(self) -> Phrase:
        return Phrase("No explorer is left, so the game is over.")


@frozen
class OutOfTiles(Event):
    """The game ends because no tile is left on the board."""

    cites = ("costa-rica.end.no-tiles", "costa-rica.end.between-rounds")

    def __phrase__(self) -> Phrase:
        return Phrase("No tile is left, so the game is over.")


@frozen
class Scored(Event):
    """The final `scores` are counted, by seat."""

    scores: tuple[int, ...]
    two_colors: bool
    _sets: bool = field(repr=False)
    _past_table: bool = field(repr=False)
    cites = (
        "costa-rica.score.total",
        "costa-rica.score.species",
        "costa-rica.score.animals",
        "costa-rica.end.count-up",
    )

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        return (
            self.cites
            + _when(self._sets, "costa-rica.score.sets")
            + _when(self._past_table, "costa-rica.score.cap")
            + _when(self.two_colors, "costa-rica.two-colors.score")
        )

    def __phrase__(self) -> Phrase:
        points = [Phrase("{} has {}", Seat(seat), score) for seat, score in enumerate(self.scores)]
        return Phrase("Final scores: {}.", listing(points))


@frozen
class Won(Event):
    """The `winners` are known. They are those of the `top_scorers` who won the tie-break."""

    winners: tuple[int, ...]
    top_scorers: tuple[int, ...]
    two_colors: bool
    cites = ("costa-rica.winner.points",)

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        tied = len(self.top_scorers) > 1
        return (
            _when(len(self.winners) > 1, "costa-rica.winner.shared")
            + _when(tied, "costa-rica.winner.tie-break", "costa-rica.winner.largest-herd")
            + _when(tied and self.two_colors, "costa-rica.two-colors.tie-break")
            + self.cites
        )

    def __phrase__(self) -> Phrase:
        if len(self.winners) > 1:
            return Phrase("The win is shared by {}.", players_named(self.winners))
        how = " on the tie-break" if len(self.top_scorers) > 1 else ""
        return Phrase("The winner{} is {}.", how, players_named(self.winners))


AnyEvent = (
    GameStarted
    | Flipped
    | Offered
    | Passed
    | SecondThreat
    | DeadEnd
    | Abandoned
    | MustChoose
    | Taken
    | GroupMoved
    | CutOff
    | LeadPassed
    | OutOfExplorers
    | OutOfTiles
    | Scored
    | Won
)
"""Any event of Costa Rica."""
