"""Which traits meet in a game. A meeting is a few traits that hold of one round or question."""

from functools import cache
from itertools import combinations, pairwise

from rainforest._games import GAMES
from rainforest.conformance._connection import InProcess
from rainforest.conformance._crossings import games_of
from rainforest.conformance._hello import greet
from rainforest.conformance._server import Server
from tests.crossings import costa_rica, tropico

TRAITS = {"costa-rica": costa_rica.traits, "tropico": tropico.traits}


@cache
def _declared(name):
    return greet(InProcess(Server())).games[name]


class Survey:
    """The game of a crossing, as an engine that declares everything gets it.

    Attributes:
        extras: The readings, variant and features that not every engine has.
        rounds: The traits of each round, and of the ending.
        stages: Each stage that a round went through, by that round's traits, with its moment.
    """

    def __init__(self, name, crossing):
        plugin, games = GAMES[name], games_of(crossing, _declared(name))
        self.crossing, self.length = crossing, len(games)
        self.extras = frozenset([*crossing.requires, *map("=".join, crossing.prefers.items())])
        self.rounds, self.stages = set(), {}
        breaks = [at for at, game in enumerate(games) if plugin.suite.is_between_rounds(game)]
        for start, end in pairwise(breaks):
            found = [
                frozenset([f"{games[0].players} players", *filter(each.get, each)])
                for each in TRAITS[name](games[: start + 1], games[start + 1 : end + 1])
            ]
            self.rounds.update(found)
            # The position after a round is under its influence still, and is all there is of the
            # end. The last moment of a stage is the one with most behind it.
            for moment in range(start + 1, end + 1):
                self.stages[plugin.suite.stage(games[moment]), found[0]] = moment

    def meetings(self, size, without=frozenset()):
        """Those of so many traits, leaving some traits out."""
        return {each for traits in self.rounds for each in self.among(traits - without, size)}

    def among(self, traits, size):
        """Without the extras the game may go otherwise, so it counts only together with one."""
        found = list(combinations(sorted(traits), size))
        return [(extra, *each) for extra in self.extras for each in found] if self.extras else found
