"""Both games: views that show too much or too little."""

from collections import Counter
from zlib import crc32

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("view.face-down")
class TileFacesSent(CostaRica):
    """Players are sent the fronts of face-down tiles."""

    def back(self, cell):
        return self.tiles[cell]


@breaks("view.face-down")
class TileIdsSent(CostaRica):
    """Each face-down tile is sent with an id from which its front can be looked up."""

    def back(self, cell):
        return super().back(cell), crc32(repr(self.tiles[cell]).encode())


@breaks("view.face-down")
class ThreatsLeftSent(CostaRica):
    """Players are told how many threats are still face down."""

    def view(self, player):
        threats = sum(self.tiles[cell].threat for cell in self.face_down)
        return super().view(player) | {"threats_left": threats}


@breaks("view.face-down")
class LeaderSeesNextTiles(CostaRica):
    """In mid-round, the leader is sent the fronts of the tiles that may be flipped next."""

    def view(self, player):
        cells = self.next_tiles() if self.path and player == self.leader else []
        return super().view(player) | {"choices": [self.tiles[cell] for cell in cells]}


@breaks("view.terrain")
class TerrainHidden(CostaRica):
    """Players are not told the terrain of a face-down tile."""

    def back(self, cell):
        return None


@breaks("view.public")
class OtherPilesHidden(CostaRica):
    """A player sees only how many tiles the others have taken."""

    def view(self, player):
        piles = [
            pile if color % self.players == player else len(pile)
            for color, pile in enumerate(self.piles)
        ]
        return super().view(player) | {"piles": piles}


@breaks("view.sealed")
class AnswersSentEarly(Tropico):
    """Everybody is sent each answer as it is placed."""

    def view(self, player):
        return super().view(player) | {"answers": sorted(self.answers.items())}


@breaks("view.sealed")
class AnswerTallySent(Tropico):
    """Players are told how often each answer has been placed, though not by whom."""

    def view(self, player):
        return super().view(player) | {"tally": sorted(Counter(self.answers.values()).items())}


@breaks("view.draw-pile")
class QuestionsAnimalSent(Tropico):
    """The question is sent with the animal on its back."""

    def view(self, player):
        return super().view(player) | {"back": [self.face(number) for number in self.draw[:1]]}


@breaks("view.draw-pile")
class DrawPileSent(Tropico):
    """Players are sent the cards below the question, in order."""

    def view(self, player):
        return super().view(player) | {"draw": [self.deck[number] for number in self.draw[1:]]}


@breaks("view.draw-pile")
class NextQuestionSent(Tropico):
    """Players are sent the next question ahead of time."""

    def view(self, player):
        ahead = [self.deck[number]["question"] for number in self.draw[1:2]]
        return super().view(player) | {"next": ahead}


@breaks("view.won-cards", ruling=True)
class WonCardsSent(Tropico):
    """Players are sent the animals on the cards that have been won."""

    def view(self, player):
        return super().view(player) | {"won": [self.face(number) for number in self.won]}


@breaks("view.on-show", ruling=True)
class TopAnimalHidden(Tropico):
    """Players are not sent the animal on top of the Animals pile."""

    def view(self, player):
        return super().view(player) | {"top": None}
