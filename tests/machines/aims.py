"""Each game's aims, with the machine that plays them."""

from rainforest._games import GAMES
from tests.machines.costa_rica_machine import CostaRicaMachine
from tests.machines.tropico_machine import TropicoMachine

MACHINES = {"costa-rica": CostaRicaMachine, "tropico": TropicoMachine}
AIMS = {
    f"{name} {aim.title}": (machine, aim)
    for name, machine in MACHINES.items()
    for aim in GAMES[name].suite.rare_case_scenarios
}
