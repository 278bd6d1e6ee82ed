"""Costa Rica played rightly, in steps small enough for a mistake to replace just one."""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from tests.mistakes.game import Action, Game, best

DIRECTIONS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
SPECIES = ("toucan", "jaguar", "basilisk", "frog", "monkey", "beetle")


class Tile(NamedTuple):
    terrain: str
    animals: tuple[str, ...]
    threat: bool


@dataclass
class Group:
    number: int
    at: tuple[int, int]
    explorers: list[int]


class CostaRica(Game):
    name = "costa-rica"
    player_counts = range(2, 6)
    readings: ClassVar = {
        "dead_end": ("leader_takes", "last_offered_takes", "discard"),
        "score_cap": ("seven", "none"),
        "two_color_tiebreak": ("pooled", "best_color"),
    }
    radius = 4

    def __init__(self, setup, plays):
        super().__init__(setup, plays)
        self.two_colors = setup.get("two_colors", False)

    # Setting up

    def allowed(self):
        return super().allowed() and (self.players == 2 or not self.two_colors)

    def start(self):
        self.tiles = self.deal()
        self.face_down = set(self.tiles)
        self.groups = [Group(n, self.starting_space(n), list(self.colors())) for n in range(6)]
        self.piles = [[] for _ in self.colors()]
        self.discarded = []
        self.leader = self.setup.get("first", 0)
        self.taker = None
        self.clear_round()

    def deal(self):
        return {
            tuple(tile["at"]): Tile(tile["terrain"], tuple(tile["animals"]), tile["threat"])
            for tile in self.setup["tiles"]
        }

    def colors(self):
        return range(self.players * (2 if self.two_colors else 1))

    def starting_space(self, number):
        q, r = DIRECTIONS[number]
        return q * (self.radius + 1), r * (self.radius + 1)

    def clear_round(self):
        self.group, self.path, self.waiting, self.forced = None, [], [], False

    # What may be done

    @property
    def over(self):
        return self.leader is None

    def moves(self):
        if self.over:
            return []
        return self.decisions(self.waiting[0]) if self.waiting else self.flips()

    def flips(self):
        groups = [self.group] if self.group else self.groups_to_lead()
        return [
            Action(self.leader, "reveal", group.number, cell)
            for group in groups
            for cell in (self.next_tiles() if self.path else self.first_tiles(group))
        ]

    def decisions(self, player):
        return self.takes(player) + ([] if self.forced else [Action(player, "pass")])

    def takes(self, player):
        return [Action(player, "take", color=color) for color in self.own(player, self.group)]

    def own(self, player, group):
        return [color for color in group.explorers if color % self.players == player]

    def groups_to_lead(self):
        return [group for group in self.groups if self.own(self.leader, group)]

    def neighbours(self, cell):
        return [(cell[0] + q, cell[1] + r) for q, r in DIRECTIONS]

    def beside(self, cell):
        return [near for near in self.neighbours(cell) if near in self.face_down]

    def first_tiles(self, group):
        return self.beside(group.at)

    def next_tiles(self):
        return self.beside(self.path[-1])

    # A round

    def apply(self, action):
        if action.type == "reveal":
            self.group = self.numbered(action.group)
            self.flip(action.at)
        elif action.type == "pass":
            self.decline(action.player)
        else:
            self.take(action.color)

    def numbered(self, number):
        return next((group for group in self.groups if group.number == number), None)

    def flip(self, cell):
        self.face_down.discard(cell)
        self.path.append(cell)
        if self.second_threat():
            self.on_second_threat()
        else:
            self.waiting = self.offers()

    def found(self):
        return [self.tiles[cell] for cell in self.path]

    def threats(self):
        return sum(tile.threat for tile in self.found())

    def second_threat(self):
        return self.threats() >= 2

    def on_second_threat(self):
        self.force(self.leader)

    def clockwise(self, first):
        return [(first + step) % self.players for step in self.seats]

    def offer_order(self):
        return self.clockwise(self.leader)

    def offers(self):
        return [seat for seat in self.offer_order() if self.own(seat, self.group)]

    def decline(self, player):
        self.waiting = self.waiting[1:]
        if not self.waiting and self.dead_end():
            self.on_dead_end(player)

    def dead_end(self):
        return not self.next_tiles()

    def on_dead_end(self, passed_last):
        if self.rulings["dead_end"] == "discard":
            self.abandon()
        else:
            self.force(self.leader if self.rulings["dead_end"] == "leader_takes" else passed_last)

    def abandon(self):
        self.discarded += self.found()
        self.group.explorers = []
        self.end_round()

    def force(self, player):
        colors = self.own(player, self.group)
        if len(colors) > 1:
            self.waiting, self.forced = [player], True
        else:
            self.take(colors[0] if colors else player)

    def take(self, color):
        self.taker = color % self.players
        kept, lost = self.after_threats() if self.second_threat() else self.claimed()
        self.collect(color, kept)
        self.discarded += lost
        self.leave(color)
        self.group.at = self.destination()
        self.end_round()

    def claimed(self):
        return self.found(), []

    def after_threats(self):
        found = self.found()
        return [tile for tile in found if not tile.threat], [tile for tile in found if tile.threat]

    def collect(self, color, tiles):
        self.piles[color] += tiles

    def leave(self, color):
        self.group.explorers = [other for other in self.group.explorers if other != color]

    def destination(self):
        return self.path[-1]

    # Between rounds

    def end_round(self):
        self.groups = [group for group in self.groups if group.explorers]
        self.cut_off()
        if self.finished():
            self.finish()
        else:
            self.leader = self.next_leader()
        self.clear_round()

    def cut_off(self):
        self.groups = [group for group in self.groups if not self.stranded(group)]

    def stranded(self, group):
        return not self.beside(group.at)

    def finished(self):
        return not self.groups or not self.face_down

    def finish(self):
        self.leader, self.groups = None, []

    def can_lead(self, player):
        return any(self.own(player, group) for group in self.groups)

    def lead_order(self):
        return self.clockwise(self.leader + 1)

    def next_leader(self):
        return next(filter(self.can_lead, self.lead_order()), self.leader)

    # Scoring

    def herd(self, pile):
        return Counter([animal for tile in pile for animal in tile.animals])

    def piles_of(self, player):
        return self.piles[player :: self.players]

    def pooled(self, player):
        return [tile for pile in self.piles_of(player) for tile in pile]

    def capped(self, count):
        return min(count, 7) if self.rulings["score_cap"] == "seven" else count

    def table(self, count):
        return count * (count + 1) // 2

    def species_points(self, pile):
        return sum(self.table(self.capped(count)) for count in self.herd(pile).values())

    def sets(self, pile):
        herd = self.herd(pile)
        return min(herd.get(species, 0) for species in SPECIES)

    def pile_points(self, pile):
        return self.species_points(pile) + 20 * self.sets(pile)

    def score(self, player):
        return sum(map(self.pile_points, self.piles_of(player)))

    def scores(self):
        return [self.score(seat) for seat in self.seats]

    def herd_sizes(self, player):
        pooled = self.rulings["two_color_tiebreak"] == "pooled"
        piles = [self.pooled(player)] if pooled else self.piles_of(player)
        return [count for pile in piles for count in self.herd(pile).values()]

    def tie_break(self, player):
        return max(self.herd_sizes(player), default=0)

    def winners(self):
        return best(best(self.seats, self.score), self.tie_break)

    # What is reported

    def details(self):
        return {
            "leader": self.leader,
            "face_down": [list(cell) for cell in self.face_down],
            "revealed": [list(cell) for cell in self.path],
            "groups": self.groups_shown(),
            "animals": [dict(self.herd(pile)) for pile in self.piles],
            "discarded": len(self.discarded),
        }

    def groups_shown(self):
        return [
            {"group": group.number, "at": list(group.at), "explorers": list(group.explorers)}
            for group in self.groups
        ]

    def back(self, cell):
        return self.tiles[cell].terrain

    def view(self, player):
        return {
            "leader": self.leader,
            "face_down": [(cell, self.back(cell)) for cell in sorted(self.face_down)],
            "revealed": [(cell, self.tiles[cell]) for cell in self.path],
            "exploring": self.group and self.group.number,
            "waiting": self.waiting,
            "groups": self.groups_shown(),
            "piles": self.piles,
            "discarded": self.discarded,
        }
