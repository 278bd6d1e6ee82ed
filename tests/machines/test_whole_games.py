"""The machines play whole games, and reach all that they are meant to."""

from collections import Counter

import pytest
from hypothesis import settings

from rainforest._games import GAMES
from tests.machines.aims import AIMS, MACHINES
from tests.machines.machine import BATCHES, run
from tests.machines.tropico_machine import TropicoMachine

REFUSALS = {
    "costa-rica": "end.final explore.must-flip explore.leader offers.one-at-a-time offers.order",
    "tropico": "end.final answer.everyone answer.once question.answers",
}


def run_until(wanted, machine, aim, **options):
    """Run batches until all that is wanted has come up."""
    reached = Counter()
    for seed in range(BATCHES):
        reached += run(machine, aim, seed, **options)
        if all(reached[case] for case in wanted):
            break
    assert [case for case in wanted if not reached[case]] == []
    return reached


@pytest.mark.parametrize("name", MACHINES)
def test_games_of_every_kind_are_played_to_the_end(name):
    plugin = GAMES[name]
    wanted = [
        *(f"{players} players" for players in plugin.rules.player_counts),
        *(
            (ruling.name, reading)
            for ruling in plugin.rules.rulings.values()
            for reading in ruling.readings
        ),
        *(f"{name}.{clause}" for clause in REFUSALS[name].split()),
    ]
    reached = run_until(wanted, MACHINES[name], aim=None)
    assert reached["a finished run"] > reached["an unfinished run"]


@pytest.mark.parametrize("name", AIMS)
def test_rare_cases_come_up(name):
    machine, aim = AIMS[name]
    run_until(aim.reaches, machine, aim, max_examples=settings().max_examples // 5)


@pytest.mark.parametrize("machine", MACHINES.values())
def test_every_rare_case_is_aimed_at(machine):
    aimed = {case for owner, aim in AIMS.values() if owner is machine for case in aim.reaches}
    assert aimed == {case.name for case in machine.rare_cases}


def test_a_seed_repeats_its_games():
    first, again, other = (
        run(TropicoMachine, None, seed, max_examples=5, derandomize=True) for seed in (1, 1, 2)
    )
    assert first == again != other
