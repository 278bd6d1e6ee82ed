"""The generated mistakes: each kind in each circumstance in which it would make a difference.

Whether it would is found by looking at every position of the tours, for every seat. The suite
checks only a few of those, so it can miss a member.
"""

from functools import cache, partial
from typing import NamedTuple

from rainforest._games import GAMES
from rainforest._records.log import Options
from rainforest._scenarios.coverage import all_circumstances, situations_of
from rainforest.conformance._cases import all_cases
from rainforest.conformance._connection import InProcess
from rainforest.conformance._generate import walk_of
from rainforest.conformance._hello import greet
from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.engine import Engine
from tests.mistakes.family.kinds import LAX_CHECKS, LEAKS, OVERFLOWS, ROW_LENGTHS, rows_of
from tests.mistakes.game import Action
from tests.mistakes.mistake import Mistake

ALWAYS, IDLE = "always", "a seat that is out or sits out"


class Shadowed:
    """Has the reference follow a game, to tell which circumstances it is in."""

    circumstance = ALWAYS

    def start(self):
        self.plugin = GAMES[self.name]
        self.log = self.plugin.records.open(self.setup, [], Options(literal=True))
        self.situations = situations_of(self.plugin, self.log.game, frozenset())
        super().start()

    def apply(self, action):
        super().apply(action)
        self.log.apply(self.log.read_action(action.write()))
        self.situations = situations_of(self.plugin, self.log.game, self.situations)

    def is_idle(self, seat):
        if self.over:
            return False
        return not self.can_lead(seat) if isinstance(self, CostaRica) else seat not in self.asked

    def circumstances(self, seat):
        return {
            ALWAYS,
            self.plugin.suite.stage(self.log.game),
            *self.situations,
            f"{self.players} players",
            *(variant for variant in self.plugin.rules.variants if self.setup[variant]),
            *(f"{name}={reading}" for name, reading in self.rulings.items()),
            f"seat {seat}",
            *([IDLE] if self.is_idle(seat) else []),
        }

    def is_on(self, seat):
        return self.circumstance in self.circumstances(seat)


class Leaking(Shadowed):
    def view(self, player):
        return super().view(player) | {"leak": self.secret(player) if self.is_on(player) else []}


class Lax(Shadowed):
    def accepts(self, action):
        return super().accepts(action) or (self.is_on(action.player) and action in self.slips())

    def apply(self, action):
        if action in self.moves():
            super().apply(action)


class Member(NamedTuple):
    """A mistake, and the ids of the cases that may catch it, the likeliest first."""

    mistake: Mistake
    cases: list[str]


def _member(game, kind, circumstance, bases, cases, **methods):
    code = type(kind, bases, {"circumstance": circumstance, **methods})
    return Member(
        Mistake(f"{game.name}: {kind}: {circumstance}", game.name, "", "", code=code), cases
    )


def _positions(game, tour):
    """One object, as it goes through the positions of a tour."""
    walk = walk_of(tour, greet(InProcess(Engine())).games[game.name])
    played = type("Watched", (Shadowed, game), {})(walk.games[0].to_record()["setup"], {})
    played.start()
    yield played
    for action in walk.actions:
        played.apply(Action.read(walk.plugin.rules.to_json(action)))
        yield played


def _affected_seats(game):
    """For each leak and lax check, a function from a position to the seats that it concerns."""

    def leaked_to(leak, played):
        return [seat for seat in played.seats if leak(played, seat)]

    def let_through(lax, played):
        return {action.player for action in set(lax(played)).difference(played.moves())}

    return {leak.__name__: partial(leaked_to, leak) for leak in LEAKS[game]} | {
        name: partial(let_through, lax) for name, lax in LAX_CHECKS[game].items()
    }


def _where_it_matters(game):
    """By kind and circumstance, the tours that have a position in which the two meet."""
    found, affected = {}, _affected_seats(game)
    for tour in GAMES[game.name].suite.tours:
        for played in _positions(game, tour):
            by_seat = [played.circumstances(seat) for seat in played.seats]
            for kind, seats in affected.items():
                for circumstance in set().union(*(by_seat[seat] for seat in seats(played))):
                    found.setdefault((kind, circumstance), {})[tour.name] = tour
    return found


def _ids(game, check, first=()):
    plugin = GAMES[game.name]
    ids = [case.id for case in all_cases({game.name: plugin}) if case.id.split(".")[1] in check]
    names = [name for tour in first for name in (tour.name, plugin.suite.views_ids.get(tour.name))]
    likely = [f"{game.name}.{check[0]}.{name}" for name in names]
    return list(dict.fromkeys([id for id in likely if id in ids] + ids))


@cache
def members(game):
    """The family of one game's engine."""
    plugin, leaks, found = GAMES[game.name], {leak.__name__: leak for leak in LEAKS[game]}, []
    for (kind, circumstance), tours in sorted(_where_it_matters(game).items()):
        first = sorted(tours.values(), key=lambda tour: circumstance not in tour.aim.cases)
        if kind in leaks:
            cases, extra = _ids(game, ["views"], first), {"secret": leaks[kind]}
            found.append(_member(game, kind, circumstance, (Leaking, game), cases, **extra))
        else:
            cases, extra = _ids(game, ["illegal-actions"], first), {"slips": LAX_CHECKS[game][kind]}
            found.append(_member(game, kind, circumstance, (Lax, game), cases, **extra))
    for length in ROW_LENGTHS if game is CostaRica else ():
        cases, kind = _ids(game, ["illegal-actions"])[::-1], f"rows of {length}"
        found.append(_member(game, kind, ALWAYS, (Lax, game), cases, slips=rows_of(length)))
    # An extreme is a situation by itself, so it is crossed with the tables and the seats alone.
    passing = {*plugin.suite.stages, *(case.name for case in plugin.suite.situations)}
    cases = _ids(game, ["extremes"]) + _ids(game, ["illegal-actions"])[::-1]
    for overflow in OVERFLOWS[game]:
        for circumstance in all_circumstances(plugin):
            if circumstance not in {*passing, *getattr(overflow, "impossible", ())}:
                bases = (Shadowed, overflow)
                found.append(_member(game, overflow.__name__, circumstance, bases, cases))
    return found
