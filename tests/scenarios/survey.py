"""Finding which coverage points hold together in one round or question of a scenario's game."""

from itertools import combinations, pairwise

from rainforest._games import GAMES
from rainforest._scenarios.play import play_scenario
from tests.scenarios import costa_rica, tropico

POINTS = {"costa-rica": costa_rica.points, "tropico": tropico.points}


class Survey:
    """The coverage points of a scenario's game, as played by an engine that declares everything.

    Attributes:
        extras: The readings, variant and features of the game that not every engine has.
        rounds: The set of points that hold of each round, and of the ending.
        stages: The last moment of each stage of a round, by the stage and that round's points.
    """

    def __init__(self, name, scenario):
        plugin = GAMES[name]
        games, coverage = play_scenario(plugin, scenario).positions, plugin.coverage
        readings = map("=".join, scenario.preferred_rulings.items())
        self.scenario, self.length = scenario, len(games)
        self.extras = frozenset([*scenario.requires, *readings])
        self.rounds, self.stages = set(), {}
        breaks = [at for at, game in enumerate(games) if coverage.is_between_rounds(game)]
        for start, end in pairwise(breaks):
            found = [
                frozenset([f"{games[0].players} players", *filter(each.get, each)])
                for each in POINTS[name](games[: start + 1], games[start + 1 : end + 1])
            ]
            self.rounds.update(found)
            # The position after a round still depends on that round, so it counts as part of it.
            for moment in range(start + 1, end + 1):
                self.stages[coverage.stage_of(games[moment]), found[0]] = moment

    def combinations(self, size, without=frozenset()):
        """Return each set of `size` points that hold of one round, leaving out some points."""
        return {each for points in self.rounds for each in self.among(points - without, size)}

    def among(self, points, size):
        """Return the combinations of these points, each with one of the extras if there are any.

        An engine without the extras may play another game, so the bare combination does not count.
        """
        found = list(combinations(sorted(points), size))
        return [(extra, *each) for extra in self.extras for each in found] if self.extras else found
