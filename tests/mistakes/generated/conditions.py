"""Generated mistakes: each kind in `kinds.py`, switched on under just one condition.

A condition is a stage of play, a rare case, a player count, a variant, a reading or a seat. The
name of a generated mistake says all that is needed to make it: "GAME: KIND: CONDITION".
"""

from functools import cache

from rainforest._games import GAMES
from rainforest._records.log import Options
from rainforest._scenarios.play import event_points_after
from rainforest.conformance import check_engine
from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.engine import Engine
from tests.mistakes.game import Action
from tests.mistakes.generated.kinds import LAX_CHECKS, LEAKS, OVERFLOWS, ROW_LENGTHS, rows_of
from tests.mistakes.mistake import Mistake
from tests.mistakes.tropico import Tropico

ALWAYS, IDLE = "always", "a seat that is out or sits out"
_GAMES = {game.name: game for game in (CostaRica, Tropico)}
_ROWS = {f"rows of {length}": rows_of(length) for length in ROW_LENGTHS}


@cache
def _fixed_conditions(game):
    """Return the conditions that hold for a whole game: player count, variant, reading, seat."""
    return [
        *(f"{players} players" for players in game.player_counts),
        *(["two_colors"] if game is CostaRica else []),
        *(f"{name}={reading}" for name, readings in game.readings.items() for reading in readings),
        *(f"seat {seat}" for seat in range(game.player_counts[-1])),
    ]


class Conditional:
    """A game that can say whether its `condition` holds for a seat.

    If the condition is a stage or a rare case, the reference plays along to recognise it.
    """

    condition = None

    def start(self):
        self.reference, self.stage, self.rare_cases = None, None, frozenset()
        if self.condition not in (ALWAYS, IDLE, *_fixed_conditions(_GAMES[self.name])):
            self.reference = GAMES[self.name].records.open(self.setup, [], Options(literal=True))
            self.look_at_reference()
        super().start()

    def apply(self, action):
        super().apply(action)
        if self.reference:
            self.reference.apply(self.reference.read_action(action.write()))
            self.look_at_reference()

    def look_at_reference(self):
        suite, game = GAMES[self.name], self.reference.game
        self.stage = suite.coverage.stage_of(game)
        self.rare_cases = event_points_after(suite, game, self.rare_cases)

    def is_idle(self, seat):
        if self.over:
            return False
        return not self.can_lead(seat) if isinstance(self, CostaRica) else seat not in self.asked

    def conditions(self, seat):
        return {
            ALWAYS,
            self.stage,
            *self.rare_cases,
            f"{self.players} players",
            *(["two_colors"] if self.setup.get("two_colors") else []),
            *(f"{name}={reading}" for name, reading in self.rulings.items()),
            f"seat {seat}",
            *([IDLE] if self.is_idle(seat) else []),
        }

    def is_on(self, seat):
        return self.condition in self.conditions(seat)


class Leaking(Conditional):
    """A game whose views have a `secret` in them while the condition holds."""

    def view(self, player):
        return super().view(player) | {"leak": self.secret(player) if self.is_on(player) else []}


class Lax(Conditional):
    """A game that accepts, and then ignores, its `illegal_actions` while the condition holds."""

    def accepts(self, action):
        is_legal = super().accepts(action)
        return is_legal or (self.is_on(action.player) and action in self.illegal_actions())

    def apply(self, action):
        if action in self.moves():
            super().apply(action)


def generated_mistake(name):
    """Return the mistake with a name such as "tropico: draw_pile: 8 players"."""
    game_name, kind, condition = name.split(": ")
    game = _GAMES[game_name]
    leaks, overflows = ({each.__name__: each for each in of[game]} for of in (LEAKS, OVERFLOWS))
    if kind in leaks:
        bases, methods = (Leaking, game), {"secret": leaks[kind]}
    elif kind in overflows:
        bases, methods = (Conditional, overflows[kind]), {}
    else:
        bases, methods = (Lax, game), {"illegal_actions": (LAX_CHECKS[game] | _ROWS)[kind]}
    code = type(kind, bases, {"condition": condition, **methods})
    return Mistake(name, game_name, "", "", code=code)


def _positions(game):
    """Yield one object again and again, as it plays the games of `GAME.illegal-actions.*`."""
    for case in check_engine(Engine(), run=f"{game.name}.illegal-actions.*").cases:
        record = case.record
        played = type("Watched", (Conditional, game), {})(record["setup"], {})
        played.start()
        yield played
        for step in record["steps"]:
            if not step.get("refused"):
                played.apply(Action.read(step["action"]))
                yield played


def _seats_affected(game, played):
    """Yield each leak and lax check by name, with the seats that it would affect in a position."""
    for leak in LEAKS[game]:
        yield leak.__name__, [seat for seat in played.seats if leak(played, seat)]
    for name, lax in LAX_CHECKS[game].items():
        yield name, {action.player for action in set(lax(played)).difference(played.moves())}


def generate_names(game):
    """Return the name of each kind under each condition in which the kind makes a difference.

    Every position of some games is looked at for every seat. The suite checks only a few of those
    positions, so it can miss a generated mistake.
    """
    pairs = {(kind, ALWAYS) for kind in _ROWS if game is CostaRica}
    for played in _positions(game):
        conditions = [played.conditions(seat) for seat in played.seats]
        for kind, seats in _seats_affected(game, played):
            pairs.update((kind, condition) for seat in seats for condition in conditions[seat])
    # An overflow is a rare case by itself, so it is combined with the fixed conditions alone.
    for overflow in OVERFLOWS[game]:
        possible = set(_fixed_conditions(game)).difference(getattr(overflow, "impossible", ()))
        pairs.update((overflow.__name__, condition) for condition in possible)
    return sorted(f"{game.name}: {kind}: {condition}" for kind, condition in pairs)
