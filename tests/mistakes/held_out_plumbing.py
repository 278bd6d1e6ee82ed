"""Thirty mistakes in the code around the rules: serialisation, caching and views.

The set is held out, model-written and model-labelled. It was written without sight of the suite
that it is meant to measure.
"""

import json
import zlib
from collections import Counter

from tests.mistakes.costa_rica import CostaRica, Tile
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


def _reloaded(value, **options):
    """Return a value as it comes back from JSON."""
    return json.loads(json.dumps(value, **options))


def _without_empty(record):
    """Return a record as it comes back from a writer that omits zero and empty fields."""
    return _reloaded({key: value for key, value in record.items() if value})


# Serialisation: Costa Rica


@breaks("explore.same-group")
class ChosenGroupZeroNotSaved(CostaRica):
    """The save omits a chosen group of 0, so that path can go on in the name of another group."""

    def apply(self, action):
        super().apply(action)
        if self.group and not self.waiting:
            saved = _without_empty({"group": self.group.number})
            self.group = self.numbered(saved.get("group"))


@breaks("explore.next-tile")
class PathSavedWithSortedKeys(CostaRica):
    """The path is saved as an object with sorted keys, so it loses the order of the flips."""

    def apply(self, action):
        super().apply(action)
        saved = _reloaded({f"{q},{r}": self.tiles[q, r] for q, r in self.path}, sort_keys=True)
        self.path = [tuple(map(int, key.split(","))) for key in saved]


@breaks("two-colors.forced-choice")
class RollbackLosesForcedFlag(CostaRica):
    """A refusal restores a snapshot that has no forced flag, so a forced taker may then pass."""

    def refuse(self, action):
        saved = _reloaded({"leader": self.leader, "waiting": self.waiting})
        self.leader, self.waiting = saved["leader"], saved["waiting"]
        self.forced = saved.get("forced", False)


@breaks("score.animals")
class PileCountsPackedInTwoBits(CostaRica):
    """A pile is saved with two bits for each kind of tile, so a fourth of a kind is lost."""

    def apply(self, action):
        super().apply(action)
        for color, pile in enumerate(self.piles):
            saved = _reloaded([(tile, min(count, 3)) for tile, count in Counter(pile).items()])
            self.piles[color] = [
                Tile(terrain, tuple(animals), threat)
                for (terrain, animals, threat), count in saved
                for _ in range(count)
            ]


@breaks("lead.next")
class SavedLeaderZeroFallsBackToFirst(CostaRica):
    """A leader of 0 is omitted from the save, and the loader falls back on the first leader."""

    def apply(self, action):
        super().apply(action)
        if not self.over:
            saved = _without_empty({"leader": self.leader})
            self.leader = saved.get("leader", self.setup.get("first", 0))


# Serialisation: Tropico


@breaks("agree.same-answer")
class StoredDigitAnswersBecomeNumbers(Tropico):
    """A stored answer such as "0" comes back as a number, unequal to the same answer given last."""

    def apply(self, action):
        self.answers = {
            seat: int(word) if str(word).isdigit() else word for seat, word in self.answers.items()
        }
        super().apply(action)


@breaks("check.all-wrong")
class DrawPileRebuiltFromCardPlaces(Tropico):
    """The save holds only each card's place and the top card, so buried cards lose their turn."""

    def apply(self, action):
        super().apply(action)
        saved = _reloaded({"pile": self.pile, "won": self.won, "top": self.draw[:1]})
        placed = {number for numbers in saved.values() for number in numbers}
        self.draw = saved["top"] + [n for n in range(len(self.deck)) if n not in placed]


@breaks("end.empty-pile", ruling=True)
class EmptyWinnersOmittedFromSave(Tropico):
    """An empty list of winners is omitted from the save, so a game that nobody wins is not over."""

    def apply(self, action):
        super().apply(action)
        self.result = _without_empty({"result": self.result}).get("result")


@breaks("end.tie-players", ruling=True)
class AskedSeatsNotSaved(Tropico):
    """The seats asked are not saved in mid-question, so a play-off for the tied opens to all."""

    def apply(self, action):
        super().apply(action)
        if self.answers:
            saved = _reloaded({"answers": list(self.answers.items())})
            self.answers = dict(saved["answers"])
            self.asked = saved.get("asked", list(self.seats))


@breaks("check.short-pile", ruling=True)
class SavedAnswersKeepArrivalOrder(Tropico):
    """Answers are saved as a list in order of arrival, which the payout takes for seat order."""

    def correct(self):
        right = self.right_answer()
        saved = _reloaded([{"seat": seat, "word": word} for seat, word in self.answers.items()])
        return [entry["seat"] for entry in saved if entry["word"] == right]


# Caching: Costa Rica


@breaks("score.total")
class PilePointsCachedByFirstAnimals(CostaRica):
    """Points are cached by each tile's first animal, so a pair can score as a single did."""

    def start(self):
        super().start()
        self.known_points = {}

    def pile_points(self, pile):
        key = tuple(sorted(tile.animals[0] for tile in pile))
        if key not in self.known_points:
            self.known_points[key] = super().pile_points(pile)
        return self.known_points[key]


@breaks("board.adjacent")
class NeighboursCachedByNarrowIndex(CostaRica):
    """Neighbours are cached under 8q + r on a board nine wide, so two pairs of rim cells clash."""

    def start(self):
        self.known_neighbours = {}
        super().start()

    def neighbours(self, cell):
        if cell not in self.tiles:
            return super().neighbours(cell)
        key = 2 * self.radius * cell[0] + cell[1]
        return self.known_neighbours.setdefault(key, super().neighbours(cell))


@breaks("setup.deal")
class BoardReusedForSameTerrains(CostaRica):
    """The parsed board is cached by its terrains, so a deal with the same backs gets old fronts."""

    def layout(self):
        return {cell: tile.terrain for cell, tile in self.tiles.items()}

    def inherit(self, previous):
        if previous.started and previous.layout() == self.layout():
            self.tiles = previous.tiles


@breaks("score.cap", ruling=True)
class SpeciesPointsSharedAcrossRulings(CostaRica):
    """Points for a herd size are cached across games, whichever cap the game was played with."""

    def __init__(self, setup, plays):
        super().__init__(setup, plays)
        self.points_for = {}

    def inherit(self, previous):
        self.points_for = previous.points_for

    def species_points(self, pile):
        return sum(
            self.points_for.setdefault(count, self.table(self.capped(count)))
            for count in self.herd(pile).values()
        )


@breaks("cut-off.any-group")
class CutOffCacheClearedNearLastTileOnly(CostaRica):
    """Whether a group is cut off is cached, and is cleared only around the round's last tile."""

    def start(self):
        super().start()
        self.is_stranded = {group.at: False for group in self.groups}

    def cut_off(self):
        for cell in [self.path[-1], *self.neighbours(self.path[-1])]:
            self.is_stranded.pop(cell, None)
        super().cut_off()

    def stranded(self, group):
        return self.is_stranded.setdefault(group.at, super().stranded(group))


# Caching: Tropico


@breaks("question.scope")
class RightAnswerCachedByCardNumber(Tropico):
    """The right answer is cached by card, so a buried question comes back with its old answer."""

    def start(self):
        self.solved = {}
        super().start()

    def right_answer(self):
        return self.solved.setdefault(self.draw[0], super().right_answer())


@breaks("question.compare")
class AnswerCacheKeyOmitsSecondSubject(Tropico):
    """The answer cache's key leaves out what a comparison is made with."""

    def start(self):
        self.solved = {}
        super().start()

    def right_answer(self):
        question = self.question()
        key = len(self.pile), question["kind"], question.get("of"), question.get("position")
        return self.solved.setdefault(key, super().right_answer())


@breaks("question.ranges")
class RangeLookupSharedBetweenGames(Tropico):
    """The range for a count is cached across games, even when the setup has other ranges."""

    def __init__(self, setup, plays):
        super().__init__(setup, plays)
        self.labels = {}

    def inherit(self, previous):
        self.labels = previous.labels

    def range_for(self, count):
        return self.labels.setdefault(count, super().range_for(count))


@breaks("turn.start")
class PooledTableKeepsSealedAnswers(Tropico):
    """A table reused for as many players keeps the answers of a game left in mid-question."""

    def inherit(self, previous):
        if previous.started and previous.players == self.players:
            self.answers = previous.answers


@breaks("question.count")
class TallyCatchesUpByOneCardOnly(Tropico):
    """A cached tally is refreshed by adding the top card, though several may have been added."""

    def start(self):
        super().start()
        self.tally, self.tallied = Counter(), None

    def count(self, word):
        if self.tallied != len(self.pile):
            for number in self.pile if self.tallied is None else self.pile[-1:]:
                self.tally.update(self.face(number))
            self.tallied = len(self.pile)
        return self.tally[word]


# Views: Costa Rica


@breaks("view.face-down")
class BacksSortedByWholeTile(CostaRica):
    """Backs are sorted by the whole tile before the fronts are stripped, so their order tells."""

    def view(self, player):
        cells = sorted(self.face_down, key=lambda cell: (self.tiles[cell], cell))
        return super().view(player) | {"face_down": [(cell, self.back(cell)) for cell in cells]}


@breaks("view.face-down")
class MoveHintsTellWhichFlipEndsRound(CostaRica):
    """The leader's list of flips says which would end the round, and so marks second threats."""

    def view(self, player):
        hints = [
            {"at": move.at, "ends_round": self.threats() + self.tiles[move.at].threat >= 2}
            for move in self.moves()
            if move.type == "reveal" and move.player == player
        ]
        return super().view(player) | {"flips": hints}


@breaks("view.face-down")
class ThreatsLeftCountedFromBoard(CostaRica):
    """A counter of threats left is taken from the face-down tiles, not from the box's contents."""

    def view(self, player):
        left = sum(self.tiles[cell].threat for cell in self.face_down)
        return super().view(player) | {"threats_left": left}


@breaks("view.public")
class RoundShownOnlyToGroupMembers(CostaRica):
    """The round's flipped tiles are sent only to players with an explorer in the group."""

    def view(self, player):
        view = super().view(player)
        return view | {"revealed": []} if self.group and not self.own(player, self.group) else view


@breaks("view.public")
class ViewListsOnePilePerSeat(CostaRica):
    """The view lists piles by seat, so each player's second colour is missing in the variant."""

    def view(self, player):
        return super().view(player) | {"piles": [self.piles[seat] for seat in self.seats]}


# Views: Tropico


@breaks("view.sealed")
class ViewTagHashesSealedAnswers(Tropico):
    """The view's version tag is a checksum of the whole table, sealed answers included."""

    def view(self, player):
        table = json.dumps([self.pile, self.draw, self.points, sorted(self.answers.items())])
        return super().view(player) | {"version": zlib.crc32(table.encode())}


@breaks("view.won-cards")
class OwnPrizesSentWithFaces(Tropico):
    """Players are sent the cards that they have won, animal side included."""

    def start(self):
        super().start()
        self.prizes = [[] for _ in self.seats]

    def pay(self, scorers):
        for seat, number in zip(scorers, self.draw, strict=False):
            self.prizes[seat].append(number)
        super().pay(scorers)

    def view(self, player):
        return super().view(player) | {"won": [self.face(n) for n in self.prizes[player]]}


@breaks("view.draw-pile")
class BurialNoticeCarriesWholeCard(Tropico):
    """The notice that nobody was right carries the whole buried card, not just its question."""

    notice = None

    def apply(self, action):
        self.notice = None
        super().apply(action)

    def bury(self):
        self.notice = {"buried": self.deck[self.draw[0]]}
        super().bury()

    def view(self, player):
        return super().view(player) | {"notice": self.notice}


@breaks("view.on-show")
class ShownQuestionStaleAfterBurial(Tropico):
    """The question on show is refreshed when the draw pile shrinks, and so not after a burial."""

    def start(self):
        self.shown_for = None
        super().start()

    def ask(self):
        super().ask()
        if self.draw and self.shown_for != len(self.draw):
            self.shown_for, self.shown = len(self.draw), self.question()

    def view(self, player):
        view = super().view(player)
        return view | {"question": self.shown} if view["question"] else view


@breaks("view.sealed")
class AnswersUnmaskedOnceViewerHasAnswered(Tropico):
    """The mask tests whether the viewer has answered, so those who have see the others' answers."""

    def view(self, player):
        placed = [self.answers.get(seat) if player in self.answers else None for seat in self.seats]
        return super().view(player) | {"answers": placed}
