"""With a clause broken, the machines fail, and so do games from that clause's rare cases."""

from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings

from rainforest import IllegalAction, IllegalSetup, strategies, tropico
from rainforest._games import GAMES
from rainforest.tropico._components import _stand_in
from tests.machines.machines import MACHINES, run
from tests.machines.misreadings import MISREADINGS, TOPICS
from tests.machines.test_machines import invariants_of
from tests.support.clauses import broken

GAMES_FOR_A_RARE_CASE = 20
RARE_CASES = [(name, case) for name, each in MISREADINGS.items() for case in each.rare_cases]


def with_only(invariant, machine):
    """Return the machine with just one invariant, so that no other fails first."""
    others = {each.__name__: None for each in invariants_of(machine) if each.__name__ != invariant}
    return type(machine.__name__, (machine,), others)


def run_until_it_fails(machines, **options):
    for seed in range(3):  # One seed is nearly always enough, but Hypothesis's releases differ.
        for machine in machines:
            with suppress(IllegalSetup):  # A broken clause may refuse a sound position.
                run(machine, seed, **options)


@pytest.mark.parametrize("name", MISREADINGS)
def test_a_broken_clause_is_caught_by_the_invariant_that_guards_it(name):
    clause, body, invariant, _ = MISREADINGS[name]
    machines = [with_only(invariant, machine) for machine in MACHINES[MISREADINGS[name].game]]
    assert clause in getattr(machines[0], invariant).clauses
    if ".view." in clause:
        machines.reverse()  # These invariants deal the game again, so they need a deal.
    tropico.stand_in()  # Loading the deck runs some clauses, and a broken one would refuse it.
    with broken(clause, body, [_stand_in]), pytest.raises(AssertionError) as caught:
        run_until_it_fails(machines, phases=[Phase.generate])
    assert caught.traceback[-1].name == invariant


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_a_broken_clause_shrinks_to_a_position_and_ten_actions_or_fewer(topic):
    misreading, runs = next(iter(TOPICS[topic].values())), []

    class Watched(MACHINES[misreading.game][0]):
        def begin(self, *arguments):
            runs.append(self)
            super().begin(*arguments)

    with broken(misreading.clause, misreading.body), pytest.raises(AssertionError):
        run_until_it_fails([Watched], phases=[Phase.generate, Phase.shrink])
    printed = runs[-1]
    assert not printed.from_the_deal
    assert len(printed.trail) <= 10


def test_every_rare_case_has_a_misreading():
    listed = {(MISREADINGS[name].game, case) for name, case in RARE_CASES}
    assert listed == {
        (name, case.name) for name, plugin in GAMES.items() for case in plugin.coverage.rare_cases
    }


def outcome(name, start, actions):
    """Return all that a game shows after these actions, or None if one is refused."""
    game = strategies.replay(name, start=start)
    try:
        for action in actions:
            game = game.apply(action)
    except IllegalAction:
        return None
    return game.view(0), game.legal_actions(), game.scores, game.winners


@pytest.mark.slow
@pytest.mark.parametrize(("name", "case"), RARE_CASES)
def test_a_rare_case_shows_its_misreading_in_a_quarter_of_its_games_or_more(name, case):
    misreading, games = MISREADINGS[name], []

    @settings(max_examples=GAMES_FOR_A_RARE_CASE, phases=[Phase.generate])
    @given(strategies.games(misreading.game, rare_case=case))
    def collect(game):
        games.append((misreading.game, game.to_record() | {"steps": []}, game.actions))

    collect()
    right = [outcome(*game) for game in games]
    with broken(misreading.clause, misreading.body):
        differing = sum(outcome(*game) != shown for game, shown in zip(games, right, strict=True))
    assert differing >= len(games) / 4
