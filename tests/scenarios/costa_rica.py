"""The coverage points of a round of Costa Rica: what an engine might treat specially."""

from collections import Counter
from itertools import pairwise

from rainforest._engine.terms import distance
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.exploring import face_down_beside
from rainforest_spec.costa_rica.scoring import herds, pile_points
from rainforest_spec.costa_rica.two_colors import owner

_NOTABLE = (
    events.SecondThreat,
    events.DeadEnd,
    events.Abandoned,
    events.MustChoose,
    events.OutOfExplorers,
    events.OutOfTiles,
)


class Round:
    """Each method says which coverage points hold. `earlier` has the positions up to the start."""

    def __init__(self, earlier, games):
        self.earlier, self.game = earlier, games[-1]
        self.before, self.after = earlier[-1]._state, games[-1]._state
        self.events = [event for game in games for event in game.events]
        self.round, self.taken = self.all(events.Flipped)[-1]._round, self.all(events.Taken)
        self.leader, self.players = self.before.table.leader, self.game.players
        self.seats = [owner(color, self.players) for color in self.round.group.explorers]

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def playing(self, groups):
        return {owner(color, self.players) for group in groups for color in group.explorers}

    def seating(self):
        playing, members = self.playing(self.before.table.groups), set(self.seats)
        return {
            "seat 0 leads": self.leader == 0,
            "the last seat leads": self.leader == self.players - 1,
            "somebody is out": len(playing) < self.players,
            "one player is left": len(playing) == 1,
            "one group is left": len(self.before.table.groups) == 1,
            "group 0": self.round.group.number == 0,
            "group 5": self.round.group.number == 5,
            "a group's first round": self.round.group.at not in self.before.setup.tiles,
            "the leader is alone": len(members) == 1,
            "the offer passes over a seat": 1 < len(members) < self.players,
            "the leader has both colours": self.seats.count(self.leader) == 2,
            "the other has both colours": self.seats.count(1 - self.leader) == 2,
            "one has both colours and one has not": len(self.seats) == 3 and len(members) == 2,
        }

    def path(self):
        path, origin = self.round.path, self.round.group.at
        is_dead_end = not face_down_beside(path[-1], self.after.face_down)
        is_corner = sum(near in self.before.setup.tiles for near in neighbours(path[-1])) == 3
        return {
            "one tile": len(path) == 1,
            "more than eight tiles": len(path) > 8,
            "through the centre": (0, 0) in path[:-1],
            "ends on the centre": path[-1] == (0, 0),
            "starts from the centre": origin == (0, 0),
            "ends on the rim": distance(path[-1]) == self.before.setup.radius,
            "sets out outward": distance(path[0]) > distance(origin),
            "ends where it began": len(path) > 2 and path[-1] in neighbours(origin),
            "a dead end": is_dead_end,
            f"all pass at a dead end on {path[-1]}": is_corner and self.all(events.DeadEnd),
            **{kind.__name__: self.all(kind) for kind in _NOTABLE},
        }

    def threats(self):
        places = [place for place, tile in enumerate(self.round.tiles) if tile.threat]
        taken = (e for game in self.earlier[-1:] for e in game.events if type(e) is events.Taken)
        return {
            "a lone threat": len(places) == 1,
            "the first tile is a threat": places[:1] == [0],
            "a lone threat comes last": places == [len(self.round.path) - 1],
            "threats in a row": len(places) == 2 and places[1] == places[0] + 1,
            "threats apart": len(places) == 2 and places[1] > places[0] + 1,
            "a threat on the centre": any(self.round.path[place] == (0, 0) for place in places),
            "the last round had a lone threat": any(t.threat for e in taken for t in e.tiles),
        }

    def haul(self):
        if not self.taken:
            return {}
        (taken,) = self.taken
        old, new = (herds(state.table.piles)[taken.color] for state in (self.before, self.after))
        return {
            "a follower takes": taken.player != self.leader,
            "a seat before the leader takes": taken.player < self.leader,
            "a second colour takes": taken.color >= self.players,
            "nothing is kept": not taken.tiles,
            "a mixed pair": any(len(set(tile.animals)) == 2 for tile in taken.tiles),
            "two tiles alike": len(set(taken.tiles)) < len(taken.tiles),
            "a herd passes seven": any(old[name] <= 7 < new[name] for name in new),
            "a set is completed": min(new.values()) > min(old.values()),
        }

    def sequel(self):
        cut, passed = self.all(events.CutOff), self.all(events.LeadPassed)
        numbers, standing = [each.group.number for each in cut], self.after.table.groups
        stranded = self.playing([each.group for each in cut]) - self.playing(standing)
        steps = (passed[0].leader - self.leader - 1) % self.players if passed else 0
        exits = [len(face_down_beside(group.at, self.after.face_down)) for group in standing]
        return {
            "the group is cut off": any(not each.bystander for each in cut),
            "another group is cut off": any(each.bystander for each in cut),
            "a corner is stolen": any(e.group.at not in self.before.setup.tiles for e in cut),
            "several are cut off": len(cut) > 1,
            "neighbours by number are cut off": any(b - a == 1 for a, b in pairwise(numbers)),
            "a cut-off puts somebody out": stranded,
            "a cut-off puts the next seat out": (self.leader + 1) % self.players in stranded,
            "the taker goes out": any(e.player not in self.playing(standing) for e in self.taken),
            "a moved group has one exit": any(
                count == 1 and group.at in self.before.setup.tiles
                for count, group in zip(exits, standing, strict=True)
            ),
            "the lead skips one seat": steps == 1,
            "the lead skips several seats": steps > 1,
            "the lead skips round to a lower seat": steps and passed[0].leader < self.leader,
            "the same leader again": passed and passed[0].leader == self.leader,
        }


def _herd(piles):
    """The largest herd of these piles together, its species, and the tile that completed it."""
    tiles = [tile for pile in piles for tile in pile]
    counts = Counter(animal for tile in tiles for animal in tile.animals)
    name, size = max(counts.items(), key=lambda entry: entry[1], default=("", 0))
    return size, name, next((tile for tile in reversed(tiles) if name in tile.animals), None)


def _ranks(numbers):
    return [sorted(set(numbers)).index(number) for number in numbers]


def _ending(game):
    """The coverage points of the scores and the winners of a game that is over."""
    scores, piles, seats = game.scores, game._state.table.piles, range(game.players)
    sizes, names, last_tiles = zip(*(_herd(piles[s :: game.players]) for s in seats), strict=True)
    top, (winner, *_) = max(scores), game.winners
    tied, behind = ([s for s in seats if (scores[s] == top) == is_top] for is_top in (True, False))
    level = sorted({sizes[seat] for seat in tied})
    close = [seat for seat in behind if scores[seat] == top - 1]
    pile_scores = [pile_points(each, game.rulings["score_cap"]) for each in herds(piles)]
    by_pile = [max(each.values()) for each in herds(piles)]
    by_pile_top = max(by_pile[winner :: game.players])
    decider, is_tie = last_tiles[winner], len(tied) > 1
    return {
        "the end": True,
        f"tied herds rank {_ranks([sizes[seat] for seat in tied[:3]])}": is_tie,
        "a tie": is_tie,
        "four or more tie": len(tied) > 3,
        "a seat between those who tie": tied[-1] - tied[0] >= len(tied),
        "a shared win": len(game.winners) > 1,
        "seat 0 wins": 0 in game.winners,
        "the last seat wins": seats[-1] in game.winners,
        "a point behind": close,
        "a point behind with a larger herd": any(sizes[s] > sizes[winner] for s in close),
        "a point behind with a far larger herd": any(sizes[s] > sizes[winner] + 7 for s in close),
        "behind with a larger herd": any(sizes[seat] > sizes[winner] for seat in behind),
        "behind with an equal herd": any(sizes[seat] == sizes[winner] for seat in behind),
        "a tie behind": len({scores[seat] for seat in behind}) < len(behind),
        "one animal breaks the tie": level[1:] and level[-1] - level[-2] == 1,
        "tied herds of seven or more": level[1:] and level[-2] >= 7,
        "a tie won by animals past the cap": level[1:] and by_pile_top > 7 and level[-2] >= 7,
        "tied herds of one species": is_tie and len({names[seat] for seat in tied}) == 1,
        "the winning herd ends in a mixed pair": is_tie and decider and len({*decider.animals}) > 1,
        "the winning herd ends in the second of a pair": is_tie
        and decider
        and decider.animals[0] != names[winner],
        "the winning herd lies in two piles": is_tie and sizes[winner] > by_pile_top,
        "the winner has a set": any(min(h.values()) for h in herds(piles[winner :: game.players])),
        "a score of 0": 0 in scores,
        "a score of three digits": top > 99,
        "scores with more and fewer digits": len(str(top)) > len(str(min(scores))),
        "two piles score alike": any(
            pile_scores[seat :: game.players].count(pile_scores[seat]) == 2 for seat in seats
        ),
    }


def points(earlier, games):
    """Yield which coverage points hold of a round, and then of the ending if there is one."""
    seen = Round(earlier, games)
    yield {**seen.seating(), **seen.path(), **seen.threats(), **seen.haul(), **seen.sequel()}
    if games[-1].is_over:
        yield _ending(games[-1])
