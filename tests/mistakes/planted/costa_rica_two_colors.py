"""Costa Rica: mistakes in the two-colour variant."""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import Action
from tests.mistakes.mistake import breaks


@breaks("two-colors.players")
class TwoColorsForAnyNumber(CostaRica):
    """The variant is accepted for three or more players."""

    def allowed(self):
        return self.players in self.player_counts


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


@breaks("two-colors.choice", "claim.own-explorer")
class AbsentColorListed(CostaRica):
    """A taker may name a colour of theirs that has left the group."""

    def takes(self, player):
        colors = self.colors()[player :: self.players]
        return [Action(player, "take", color=color) for color in colors]


@breaks("two-colors.choice", "claim.own-explorer")
class AbsentColorAccepted(CostaRica):
    """A colour that has left the group is not listed, but its owner may still name it."""

    def accepts(self, action):
        if self.waiting and action.player == self.waiting[0] and action.type == "take":
            return action.color in self.colors()[action.player :: self.players]
        return super().accepts(action)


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


@breaks("two-colors.forced-choice")
class SecondThreatPicksColor(CostaRica):
    """After a second threat, the leader's lower colour takes without a choice."""

    def on_second_threat(self):
        self.take(self.own(self.leader, self.group)[0])


@breaks("two-colors.forced-choice")
class ForcedTakeCanBePassed(CostaRica):
    """While the game waits for a colour, a pass is not listed, but is accepted."""

    def accepts(self, action):
        return super().accepts(action) or (self.forced and action == Action(self.leader, "pass"))


@breaks("two-colors.turns", ruling=True)
class OutWithOneColor(CostaRica):
    """A player is passed over for the lead once either of their colours has left the board."""

    def can_lead(self, player):
        present = {color for group in self.groups for color in self.own(player, group)}
        return len(present) == len(self.piles_of(player))


@breaks("two-colors.tie-break", ruling=True)
class TieBreakOnFirstColor(CostaRica):
    """The tie-break looks only at each player's first colour."""

    def herd_sizes(self, player):
        return list(self.herd(self.piles[player]).values())
