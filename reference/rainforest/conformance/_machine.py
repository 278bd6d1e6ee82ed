"""This module has the Hypothesis state machine that plays a Python engine beside the reference."""

import inspect
import json
import os
import sys
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from types import FrameType
from typing import Any, ClassVar

from attrs import evolve
from hypothesis import currently_in_test_context, event
from hypothesis import strategies as st
from hypothesis.control import current_build_context
from hypothesis.stateful import INVARIANT_MARKER, RuleBasedStateMachine, initialize, rule

from rainforest._engine.game import AnyGame, refusal_of
from rainforest._engine.ruleset import AnyAction
from rainforest._reports.text import counted, describe_result
from rainforest._scenarios.play import Playthrough, play_scenario
from rainforest._scenarios.scenario import Scenario
from rainforest.conformance._play import Cause, LiveGame, PlayResult, Script
from rainforest.conformance._protocol import Declaration, greet
from rainforest.conformance._report import game_entry
from rainforest.conformance._shrink import shrink_alone
from rainforest.conformance._transport import Connection, Handler, InProcess, ProtocolError
from rainforest.conformance._views import check_views
from rainforest_spec.wording import listed, quoted

_SHRINK_SECONDS = 20
_LONGEST_GAME = 600
_MOMENTS_WITH_VIEWS = 2

_machines_made: Counter[str] = Counter()
"""How many machines have been made with each description, so that each gets a key of its own."""


@lru_cache
def _invariants_of(machine: type) -> list[Any]:
    """Return what Hypothesis's `@invariant` decorator has recorded for each method of a class."""
    marks = (getattr(member, INVARIANT_MARKER, None) for _, member in inspect.getmembers(machine))
    return list(filter(None, marks))


def run_invariants(machine: object) -> None:
    """Call every `@invariant` method whose preconditions hold, as Hypothesis does after a rule."""
    kind: type = type(machine)
    for invariant in _invariants_of(kind):
        if all(holds(machine) for holds in invariant.preconditions):
            invariant.function(machine)


class EngineMachine(RuleBasedStateMachine):
    """The base of the classes that `state_machine` returns. Each run plays one whole game.

    Subclass the returned class to add your own `@rule` and `@invariant` methods. They can use
    `game` and `play`. Every invariant runs after every action, including the last of the game.
    """

    _engine: ClassVar[Connection]
    _game_names: ClassVar[Sequence[str]]
    _live: LiveGame | None = None

    @property
    def game(self) -> AnyGame:
        """This is the reference's current game. The engine has been found to agree with it."""
        if not self._live:
            raise AttributeError("there is no game until the machine's own @initialize has run")
        return self._live.position

    def play(self, action: Any) -> None:
        """Try one action on the engine and on the reference, and then run every invariant.

        The engine has to accept a legal action, and to refuse an illegal action and change nothing.

        Raises:
            AssertionError: If the engine breaks a rule or the protocol.
            ValueError: If the action names a seat, a colour or a group that the game does not have.
        """
        before, plugin = self.game, self._declared.plugin
        request = plugin.rules.to_json(action)
        if not plugin.is_well_formed(self._positions[0], action):
            raise ValueError(f"the protocol never sends an engine an action like {quoted(action)}")
        assert self._live
        self._live.act(request)
        self._raise_if_failed()
        if self.game is not before:
            self._positions.append(self.game)
            if not self._planned or self._planned.popleft() != action:
                self._planned.clear()
        run_invariants(self)

    @initialize(setup=st.runner().flatmap(lambda machine: machine._setups()))  # noqa: SLF001
    def start_a_game(self, setup: Mapping[str, Any]) -> None:
        """Start a game on the engine and the reference, from `setup`'s `game` name and `seed`.

        The seed decides the players, deal and bots. An optional `rare_case` names a case to reach.
        """
        self._declared, self._rng = self._declarations()[setup["game"]], Random(setup["seed"])
        self._plan = _plan_a_game(self._declared, setup["seed"], setup.get("rare_case"))
        self._planned, self._positions = deque(self._plan.actions), [self._plan.positions[0]]
        self._seeks_a_rare_case = "rare_case" in setup
        script = Script.of_game(self._declared.plugin, self._positions[0], ())
        self._live = LiveGame(script, self._engine)
        self._raise_if_failed()
        if self._seeks_a_rare_case and currently_in_test_context():
            event("rare case sought", setup["rare_case"])

    @rule(actions=st.integers(1, 30))
    def let_bots_play(self, actions: int) -> None:
        """Let bots play up to `actions` moves, to reach positions that random moves seldom do."""
        for _ in range(actions):
            if not self.game.is_over:
                self.play(self._planned[0] if self._planned else self._bot_action())

    @rule(choice=st.integers(0, 40))
    def play_a_legal_action(self, choice: int) -> None:
        """Play the legal action at index `choice`, which wraps around the list of legal actions.

        If the game follows a plan that is meant to reach rare events, play the plan's next action.
        """
        if self._planned and (self._seeks_a_rare_case or not self._plan.scenario.bots):
            self.play(self._planned[0])
        elif legal := self.game.legal_actions():
            self.play(legal[choice % len(legal)])

    @rule(choice=st.integers(0, 60))
    def try_an_illegal_action(self, choice: int) -> None:
        """Send the engine a nearly legal action, picked by `choice`, and fail unless it refuses."""
        near_misses = self._declared.plugin.near_misses(self.game, Random(choice))
        if illegal := [action for _, action in near_misses if refusal_of(self.game, action)]:
            self.play(illegal[choice % len(illegal)])

    def teardown(self) -> None:
        """Play the game to its end, and then check the engine's views if it declares them.

        A subclass that has its own `teardown` has to call this one.
        """
        if not self._live or self._live.has_failed or sys.exception():
            return
        self.let_bots_play(_LONGEST_GAME)
        if self._declared.views:
            played = evolve(self._plan, positions=self._positions)
            moments = sorted(set(self._rng.choices(played.first_moments(), k=_MOMENTS_WITH_VIEWS)))
            result = check_views(played, moments, self._rng, self._engine, self._declared)
            if result.failure:
                self._fail(result)

    def _declarations(self) -> dict[str, Declaration]:
        """Return what the engine's `hello` declares about each game that this machine may play."""
        try:
            games = greet(self._engine).games
        except ProtocolError as error:
            lines = (f"At hello, the engine {error.cause}", *error.detail)
            raise AssertionError("\n".join(lines)) from None
        if declared := {name: games[name] for name in self._game_names if name in games}:
            return declared
        wanted = listed(self._game_names, "or")
        raise AssertionError(f"The engine's hello does not declare {wanted}.")

    def _setups(self) -> st.SearchStrategy[dict[str, object]]:
        """Return a strategy for the argument of `start_a_game`, made only of plain values."""
        setups: list[st.SearchStrategy[dict[str, object]]] = []
        for name, declared in self._declarations().items():
            plain: dict[str, st.SearchStrategy[object]]
            plain = {"game": st.just(name), "seed": st.integers(0, 2**20)}
            setups.append(st.fixed_dictionaries(plain))
            playable = [
                s for s in declared.plugin.rare_case_scenarios if not declared.lacks(s.requires)
            ]
            # A game has many rounds but one finish, so close finishes get a share of their own.
            for scenarios in (playable, [each for each in playable if not each.bots]):
                if cases := [case for each in scenarios for case in each.reaches]:
                    setups.append(
                        st.fixed_dictionaries(plain | {"rare_case": st.sampled_from(cases)})
                    )
        return st.one_of(setups)

    def _bot_action(self) -> AnyAction:
        """Return a bot's next action, for use when there is no planned action left to follow."""
        plugin, seat = self._declared.plugin, self._rng.choice(self.game.to_act)
        names = self._plan.scenario.bots if self._seeks_a_rare_case else ()
        name = self._rng.choice(names or list(plugin.rules.bots))
        return plugin.generator.bots[name](self.game, seat, self._rng)

    def _raise_if_failed(self) -> None:
        """Raise an `AssertionError` if the engine has broken a rule or the protocol."""
        if self._live and self._live.has_failed:
            self._fail(self._live.result())

    def _fail(self, result: PlayResult) -> None:
        """Raise the `AssertionError` that reports a failed game.

        Hypothesis can drop a step, but not a round from the middle of a game, so our own shrinker
        shortens the game. That takes seconds, so it is done only for the example that is printed.
        """
        assert result.finding
        is_printed = not currently_in_test_context() or current_build_context().is_final
        title = ""
        if is_printed and result.finding.cause is not Cause.VIEW:
            result = shrink_alone(result, self._engine, _SHRINK_SECONDS)
            title = f"shrunk to {counted(len(result.script.actions), 'action')}"
        name = result.script.plugin.rules.name
        error = AssertionError(
            "\n".join(describe_result(game_entry(name, title, result, result.finding)))
        )
        if title:
            record = result.script.record()
            # The states would make the note too long. `rainforest test --record` works them out.
            del record["start"]
            for step in record["steps"]:
                del step["expect"]
            error.add_note(f"The shrunk game as a record: {json.dumps(record)}")
        raise error


def _plan_a_game(declared: Declaration, seed: int, rare_case: str | None) -> Playthrough:
    """Play and return a game on the reference alone, whose moves an engine can later be sent.

    The game is random. If `rare_case` names a rare case, the game ends where that arises.
    """
    if rare_case is None:
        return play_scenario(declared.plugin, declared.random_scenario(Random(seed)))
    setups, rng = declared.suited_to(rare_case), Random(seed)
    seating, readings = rng.choice(setups.seatings), setups.random_readings(rng)
    return setups.find_rare_case(rare_case, Scenario(seating=seating, seed=seed, rulings=readings))


def machine_for(
    handle: Handler, game: str | None, names: Sequence[str], caller: FrameType
) -> type[EngineMachine]:
    """Return a Hypothesis state machine class that tests the engine `handle` on the games `names`.

    `game` and `caller` are the argument and calling frame of `state_machine`. They give the class
    its printed name, and its key in Hypothesis's example database.
    """
    variables = {**caller.f_globals, **caller.f_locals}
    variable = next((name for name, value in variables.items() if value is handle), "handle")
    call = f"state_machine({variable}{f', game={game!r}' if game else ''})"
    where = f"{caller.f_globals.get('__name__')} {os.environ.get('PYTEST_CURRENT_TEST')} {call}"
    _machines_made[where] += 1

    class Machine(EngineMachine):
        _engine, _game_names = InProcess(handle), names
        # Hypothesis makes the key of its example database from the class's source, which all these
        # classes share, and from this attribute.
        _hypothesis_internal_add_digest = f"{where} {_machines_made[where]}".encode()

    # Hypothesis starts a failure's steps with `state = NAME()`, which has to run when pasted.
    Machine.__name__ = call
    return Machine
