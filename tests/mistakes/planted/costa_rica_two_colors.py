"""Costa Rica: mistakes in the two-colour variant."""

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.game import Action
from tests.mistakes.mistake import breaks


@breaks("two-colors.choice", "claim.own-explorer")
class AbsentColorListed(CostaRica):
    """A taker may name a colour of theirs that has left the group."""

    def takes(self, player):
        colors = self.colors()[player :: self.players]
        return [Action(player, "take", color=color) for color in colors]


@breaks("two-colors.choice")
class BothColorsLeave(CostaRica):
    """Both of the taker's explorers leave the group."""

    def leave(self, color):
        for own in self.own(self.taker, self.group):
            super().leave(own)


@breaks("two-colors.choice")
class HaulToOtherColor(CostaRica):
    """The tiles go on the pile of the colour that the taker did not name."""

    def collect(self, color, tiles):
        super().collect((color + self.players) % len(self.piles), tiles)


@breaks("two-colors.choice")
class HaulToFirstColor(CostaRica):
    """The tiles go on the taker's first pile, whichever colour was named."""

    def collect(self, color, tiles):
        super().collect(self.taker, tiles)


@breaks("two-colors.choice", "two-colors.score")
class LastHaulGoesToMainColor(CostaRica):
    """With two colours, a player's last explorer in a group always banks on their first pile."""

    def collect(self, color, tiles):
        player = color % self.players
        last = len(self.own(player, self.group)) == 1
        super().collect(player if last else color, tiles)


@breaks("two-colors.choice", "round.explorer-leaves")
class SecondThreatCostsBothColors(CostaRica):
    """In the variant, a second threat removes both of the leader's explorers from the group."""

    def leave(self, color):
        leaving = self.own(self.taker, self.group) if self.second_threat() else [color]
        for each in leaving:
            super().leave(each)


@breaks("two-colors.forced-choice")
class SecondThreatPicksColor(CostaRica):
    """After a second threat, the leader's lower colour takes without a choice."""

    def on_second_threat(self):
        self.take(self.own(self.leader, self.group)[0])


@breaks("two-colors.forced-choice")
class NoColorChoiceWithoutTiles(CostaRica):
    """A leader with no tile to keep is not asked which colour leaves."""

    def on_second_threat(self):
        if len(self.path) == 2:
            self.take(self.own(self.leader, self.group)[0])
        else:
            super().on_second_threat()


@breaks("two-colors.forced-choice")
class DeadEndPicksColor(CostaRica):
    """A player who must take at a dead end is not asked which colour leaves."""

    def force(self, player):
        if self.second_threat():
            super().force(player)
        else:
            self.take(self.own(player, self.group)[0])


@breaks("two-colors.forced-choice", "end.between-rounds")
class LastTileEndsBeforeColorIsNamed(CostaRica):
    """With no tile left face down, a forced take is settled at once on the first colour."""

    def force(self, player):
        if self.face_down:
            super().force(player)
        else:
            self.take(self.own(player, self.group)[0])


@breaks("two-colors.forced-choice")
class NoColorChoiceForNothing(CostaRica):
    """When two threats leave no tile to keep, the leader's first colour goes without a choice."""

    def force(self, player):
        if self.second_threat() and len(self.path) == 2:
            self.take(self.own(player, self.group)[0])
        else:
            super().force(player)


@breaks("two-colors.forced-choice")
class ColorPromptCountsLeadersExplorers(CostaRica):
    """Asks for a colour only if the leader has two, even when the other player has to take."""

    def force(self, player):
        if len(self.own(self.leader, self.group)) > 1:
            super().force(player)
        else:
            self.take(self.own(player, self.group)[0])


@breaks("two-colors.players")
class TwoColorsForAnyNumber(CostaRica):
    """The variant is accepted for three or more players."""

    def allowed(self):
        return self.players in self.player_counts


@breaks("two-colors.score")
class ColorsPooledForSpecies(CostaRica):
    """A player's two piles are put together to score each species."""

    def score(self, player):
        sets = sum(map(self.sets, self.piles_of(player)))
        return self.species_points(self.pooled(player)) + 20 * sets


@breaks("two-colors.score")
class ColorsPooledForSets(CostaRica):
    """A player's two piles are put together to make sets."""

    def score(self, player):
        points = sum(map(self.species_points, self.piles_of(player)))
        return points + 20 * self.sets(self.pooled(player))


@breaks("two-colors.score")
class BetterColorScores(CostaRica):
    """A player scores only the better of their two piles."""

    def score(self, player):
        return max(map(self.pile_points, self.piles_of(player)))


@breaks("two-colors.score")
class EqualPilesScoreOnce(CostaRica):
    """Keys a player's piles by their points, so two colours that score alike count as one."""

    def score(self, player):
        return sum({self.pile_points(pile): pile for pile in self.piles_of(player)})


@breaks("two-colors.tie-break", ruling=True)
class TieBreakOnFirstColor(CostaRica):
    """The tie-break looks only at each player's first colour."""

    def herd_sizes(self, player):
        return list(self.herd(self.piles[player]).values())


@breaks("two-colors.tie-break", ruling=True)
class PooledHerdsCappedByColor(CostaRica):
    """The pooled tie-break adds up the two colours' scoring tallies, each already capped."""

    def herd_sizes(self, player):
        if not self.two_colors or self.rulings["two_color_tiebreak"] != "pooled":
            return super().herd_sizes(player)
        herds = [self.herd(pile) for pile in self.piles_of(player)]
        return [sum(self.capped(herd[species]) for herd in herds) for species in SPECIES]


@breaks("two-colors.turns", ruling=True)
class LeadGoesByColor(CostaRica):
    """The colours lead in turn, and only a group with the leading colour may be picked."""

    def start(self):
        super().start()
        self.leading = self.leader

    def groups_to_lead(self):
        return [group for group in self.groups if self.leading in group.explorers]

    def next_leader(self):
        present = {color for group in self.groups for color in group.explorers}
        self.leading = min(present, key=lambda color: (color <= self.leading, color))
        return self.leading % self.players


@breaks("two-colors.turns", ruling=True)
class OffersGoByColor(CostaRica):
    """Each colour in the group gets an offer, so a player can be asked twice."""

    def offers(self):
        colors = self.colors()
        order = [(self.leader + step) % len(colors) for step in colors]
        return [color % self.players for color in order if color in self.group.explorers]


@breaks("two-colors.turns", ruling=True)
class OutWithOneColor(CostaRica):
    """A player is passed over for the lead once either of their colours has left the board."""

    def can_lead(self, player):
        present = {color for group in self.groups for color in self.own(player, group)}
        return len(present) == len(self.piles_of(player))
