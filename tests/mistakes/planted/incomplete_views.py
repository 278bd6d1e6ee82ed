"""Both games: views that leave out what every player can see."""

from copy import deepcopy

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("view.public")
class OtherPilesHidden(CostaRica):
    """A player sees only how many tiles the others have taken."""

    def view(self, player):
        piles = [
            pile if color % self.players == player else len(pile)
            for color, pile in enumerate(self.piles)
        ]
        return super().view(player) | {"piles": piles}


@breaks("view.public")
class PilesAreHands(CostaRica):
    """Claimed tiles are kept as a hand, so a player is sent only the sizes of rivals' piles."""

    def view(self, player):
        piles = [
            pile if color % self.players == player else len(pile)
            for color, pile in enumerate(self.piles)
        ]
        return super().view(player) | {"piles": piles}


@breaks("view.public")
class SecondThreatUnseenDuringPrompt(CostaRica):
    """Publishes a tile with its offer, so a second threat is unseen while a colour is chosen."""

    def view(self, player):
        view = super().view(player)
        if self.second_threat():
            view["revealed"] = view["revealed"][:-1]
        return view


@breaks("view.public")
class AbandonedTilesLeaveTheView(CostaRica):
    """Fills the discards on show in the threat handler, so tiles lost at a dead end vanish."""

    def start(self):
        super().start()
        self.on_show = []

    def take(self, color):
        if self.second_threat():
            self.on_show += self.after_threats()[1]
        super().take(color)

    def view(self, player):
        return super().view(player) | {"discarded": self.on_show}


@breaks("view.on-show", ruling=True)
class TopAnimalHidden(Tropico):
    """Players are not sent the animal on top of the Animals pile."""

    def view(self, player):
        return super().view(player) | {"top": None}


@breaks("view.on-show", ruling=True)
class TopAnimalIsHighestNumber(Tropico):
    """Shows the pile's highest card number as its top, which is wrong after a buried card joins."""

    def view(self, player):
        return super().view(player) | {"top": [self.face(max(self.pile))]}


class ViewsLag:
    """Makes every player's view before each move, and sends that view after the move."""

    def start(self):
        super().start()
        self.save_views()

    def save_views(self):
        self.saved = [deepcopy(super(ViewsLag, self).view(seat)) for seat in self.seats]

    def apply(self, action):
        self.save_views()
        super().apply(action)

    def view(self, player):
        return self.saved[player]


@breaks("view.public")
class BoardViewIsOneMoveLate(ViewsLag, CostaRica):
    """Each view shows the game as it was before the last move."""


@breaks("view.on-show", ruling=True)
class QuestionViewIsOneMoveLate(ViewsLag, Tropico):
    """Each view shows the game as it was before the last answer."""
