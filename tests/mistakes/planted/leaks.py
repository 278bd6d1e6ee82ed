"""Both games: views that give away hidden information."""

import json
import zlib
from collections import Counter
from zlib import crc32

from tests.mistakes.costa_rica import SPECIES, CostaRica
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


@breaks("view.face-down")
class BoardShownAtTheEnd(CostaRica):
    """Once the game is over, players are sent the fronts of the tiles that were never flipped."""

    def back(self, cell):
        return self.tiles[cell] if self.over else super().back(cell)


@breaks("view.face-down")
class RowOrderGivesTilesAway(CostaRica):
    """Face-down tiles are sent in the order of their database rows, which follows their fronts."""

    def view(self, player):
        rows = sorted(self.face_down, key=lambda cell: (self.tiles[cell], cell))
        return super().view(player) | {"face_down": [(cell, self.back(cell)) for cell in rows]}


@breaks("view.face-down")
class RiskHintReadsHiddenTiles(CostaRica):
    """After one threat, the leader's view counts the threats on the tiles that may come next."""

    def view(self, player):
        view = super().view(player)
        if player == self.leader and self.threats() == 1:
            view["risk"] = sum(self.tiles[cell].threat for cell in self.next_tiles())
        return view


@breaks("view.face-down")
class FlipRefusedAtPromptIsShown(CostaRica):
    """The guard for the colour prompt comes after the tile is fetched, so a refused flip shows."""

    def clear_round(self):
        super().clear_round()
        self.fetched = []

    def refuse(self, action):
        if self.forced and action in self.flips():
            self.fetched = [(action.at, self.tiles[action.at])]

    def view(self, player):
        view = super().view(player)
        return view | {"revealed": view["revealed"] + self.fetched}


@breaks("view.face-down")
class ViewCountsHiddenThreats(CostaRica):
    """The view carries the bot's count of the threats that still lie face down on the board."""

    def view(self, player):
        hidden = sum(self.tiles[cell].threat for cell in self.face_down)
        return super().view(player) | {"threats_left": hidden}


@breaks("view.face-down")
class IsolatedTileSentAsOutOfPlay(CostaRica):
    """Lists a tile that nobody can reach any more as out of play, in the form used for discards."""

    def view(self, player):
        spots = [group.at for group in self.groups] + self.path[-1:]
        reached = {cell for spot in spots for cell in self.beside(spot)}
        lone = [cell for cell in sorted(self.face_down - reached) if not self.beside(cell)]
        return super().view(player) | {"out_of_play": [self.tiles[cell] for cell in lone]}


@breaks("view.face-down")
class EliminatedPlayerGetsTheSpectatorFeed(CostaRica):
    """A player with no explorer left is sent the spectators' board, which has the tile fronts."""

    def view(self, player):
        if self.over or self.can_lead(player):
            return super().view(player)
        board = [(cell, self.tiles[cell]) for cell in sorted(self.face_down)]
        return super().view(player) | {"face_down": board}


@breaks("view.face-down")
class LeaderPreloadsTheNextSprites(CostaRica):
    """In mid-round the leader is told which animal pictures to preload for the next flip."""

    def view(self, player):
        if player != self.leader or not self.path or self.waiting:
            return super().view(player)
        near = self.herd(self.tiles[cell] for cell in self.next_tiles())
        return super().view(player) | {"preload": [name for name in SPECIES if name in near]}


@breaks("view.terrain")
class TerrainHidden(CostaRica):
    """Players are not told the terrain of a face-down tile."""

    def back(self, cell):
        return None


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


@breaks("view.draw-pile")
class ReturnedQuestionShowsItsAnimal(Tropico):
    """Marks every resolved card as public, so a buried one shows its animal when it comes round."""

    def start(self):
        super().start()
        self.public = set()

    def resolve(self):
        self.public.add(self.draw[0])
        super().resolve()

    def view(self, player):
        view = super().view(player)
        if view["question"] and self.draw[0] in self.public:
            view["question"] = self.deck[self.draw[0]]
        return view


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


@breaks("view.sealed")
class RightSoFarSent(Tropico):
    """Players are told which of the answers placed so far are right."""

    def view(self, player):
        right = self.correct() if self.answers else []
        return super().view(player) | {"right": right}


@breaks("view.sealed")
class GameLogNamesTheLastAnswer(Tropico):
    """The public notice that a player has answered carries the answer among its arguments."""

    def view(self, player):
        return super().view(player) | {"last_notice": list(self.answers.items())[-1:]}


@breaks("view.sealed")
class AnsweredListIsSortedByAnswer(Tropico):
    """The view lists those who have answered in the order of their sealed answers."""

    def view(self, player):
        answered = sorted(self.answers, key=lambda seat: (self.answers[seat], seat))
        return super().view(player) | {"answered": answered}


@breaks("view.sealed")
class ViewShowsRunningAgreement(Tropico):
    """The view includes the engine's flag for whether the answers so far are all the same."""

    def view(self, player):
        return super().view(player) | {"unanimous": len(set(self.answers.values())) <= 1}


@breaks("view.sealed")
class PlayOffRowsIndexedBySeat(Tropico):
    """Reads a player's own answer by seat from a list of those asked, which a play-off shifts."""

    def view(self, player):
        rows = [self.answers.get(seat) for seat in self.asked]
        return super().view(player) | {"own_answer": rows[player] if player < len(rows) else None}


@breaks("view.sealed")
class VersionTagHashesTheAnswers(Tropico):
    """Each view has a cache tag computed over the room, with the sealed answers in it."""

    def view(self, player):
        room = json.dumps([self.points, sorted(self.answers.items())])
        return super().view(player) | {"etag": zlib.crc32(room.encode())}


@breaks("view.sealed")
class HostGetsTheRevealEarly(Tropico):
    """The reveal is pushed to the host's seat one answer early, when one player is still due."""

    def view(self, player):
        if player == 0 and len(self.due()) == 1:
            return super().view(player) | {"answers": sorted(self.answers.items())}
        return super().view(player)


@breaks("view.won-cards", ruling=True)
class WonCardsSent(Tropico):
    """Players are sent the animals on the cards that have been won."""

    def view(self, player):
        return super().view(player) | {"won": [self.face(number) for number in self.won]}


@breaks("view.won-cards", ruling=True)
class OwnPrizesAreAHand(Tropico):
    """The cards that a player wins go to their hand, where they can see the animals."""

    def start(self):
        super().start()
        self.hands = [[] for _ in self.seats]

    def pay(self, scorers):
        for seat, number in zip(scorers, self.draw, strict=False):
            self.hands[seat].append(number)
        super().pay(scorers)

    def view(self, player):
        return super().view(player) | {"hand": [self.face(card) for card in self.hands[player]]}


@breaks("view.won-cards", "view.draw-pile", ruling=True)
class WinnersSeeTheirPrizes(Tropico):
    """Players are shown the animals on the cards that they have won themselves."""

    def start(self):
        super().start()
        self.hands = [[] for _ in self.seats]

    def pay(self, scorers):
        for seat, number in zip(scorers, self.draw, strict=False):
            self.hands[seat].append(self.face(number))
        super().pay(scorers)

    def view(self, player):
        return super().view(player) | {"hand": list(self.hands[player])}


@breaks("view.won-cards", ruling=True)
class WinnersSeeTheirOwnPrizes(Tropico):
    """Won cards are treated as a hand, so their owner is sent the animals on them."""

    def start(self):
        self.hands = [[] for _ in self.seats]
        super().start()

    def pay(self, scorers):
        for seat, number in zip(scorers, self.draw, strict=False):
            self.hands[seat].append(number)
        super().pay(scorers)

    def view(self, player):
        return super().view(player) | {"hand": [self.face(card) for card in self.hands[player]]}


@breaks("view.face-down")
class LoneExplorerSeesTheOnlyExit(CostaRica):
    """A player who is alone in a round, with just one tile to go on to, is sent that tile early."""

    def view(self, player):
        view = super().view(player)
        is_alone = self.group and self.offers() == [player]
        if is_alone and self.waiting and len(exits := self.next_tiles()) == 1:
            view["next"] = self.tiles[exits[0]]
        return view


@breaks("view.face-down")
class ForcedFlipAfterAThreatIsSentEarly(CostaRica):
    """When all have passed on a threat and just one flip is left, that tile is sent early."""

    def view(self, player):
        view = super().view(player)
        if self.path and not self.waiting and self.threats() and len(self.next_tiles()) == 1:
            view["next"] = self.tiles[self.next_tiles()[0]]
        return view


@breaks("view.face-down")
class OnlyOpeningFlipIsSentEarly(CostaRica):
    """Between rounds, a lone explorer with one tile beside it shows the leader that tile."""

    def view(self, player):
        groups = self.groups_to_lead() if player == self.leader and not self.path else []
        exits = [self.first_tiles(group) for group in groups if len(group.explorers) == 1]
        return super().view(player) | {"next": [self.tiles[e[0]] for e in exits if len(e) == 1]}


@breaks("view.sealed")
class MatchPointShowsTheAnswers(Tropico):
    """A player with four cards who answers last is sent the others' answers."""

    def view(self, player):
        is_last = self.points[player] == 4 and self.due() == [player]
        return super().view(player) | {"others": sorted(self.answers.items()) if is_last else []}


@breaks("view.on-show", ruling=True)
class CoveredAnimalsStayInView(Tropico):
    """The engine declares `memory`, but its views go on showing the whole Animals pile."""

    declares_memory = True

    def view(self, player):
        return super().view(player) | {"pile": [self.face(number) for number in self.pile]}


@breaks("view.on-show", ruling=True)
class AnimalUnderTheTopStaysInView(Tropico):
    """The engine declares `memory`, but the animal that an agreement has covered stays in view."""

    declares_memory = True

    def view(self, player):
        has_grown = len(self.pile) > self.opening
        return super().view(player) | {"under": has_grown and self.face(self.pile[-2])}
