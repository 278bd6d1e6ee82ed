"""Setups that make rare cases common, each with the cases that it has to reach."""

from attrs import frozen

from rainforest.costa_rica import Tile
from rainforest.tropico import Card, Question
from tests.machines.costa_rica_machine import CostaRicaMachine
from tests.machines.tropico_machine import TropicoMachine

TOUCANS = [Tile("highland", ("toucan", "toucan"))] * 72
SIX_SPECIES = [
    Tile("highland", ("toucan", "jaguar")),
    Tile("wetland", ("basilisk", "frog")),
    Tile("forest", ("monkey", "beetle")),
] * 24
HALF_THREATS = [Tile("forest", ("monkey",), threat) for threat in (False, True)] * 36
FEW_FROGS = [
    Card(animal, "red", Question("as_many", "frog", "blue"))
    for animal in ["frog"] * 4 + ["parrot"] * 36
]


@frozen
class Aim:
    machine: type
    fixed: dict
    cases: list


def _costa_rica(*cases, **fixed):
    return Aim(CostaRicaMachine, fixed, list(cases))


def _tropico(*cases, **fixed):
    return Aim(TropicoMachine, fixed, list(cases))


AIMS = {
    "costa-rica threats": _costa_rica(
        "a second threat with nothing to keep",
        "a player skipped as leader",
        "the same leader twice",
        tempers=["dead-ender"],
        box=None,
    ),
    "costa-rica tight spots": _costa_rica(
        "a second threat on a dead end", tempers=["cornerer"], box=HALF_THREATS
    ),
    "costa-rica cut-offs": _costa_rica(
        "a group cut off by another",
        "a stolen corner",
        "several groups cut off at once",
        tempers=["spoiler"],
    ),
    "costa-rica a bare board": _costa_rica(
        "the last tile taken",
        "a forced take at a dead end",
        "a group lost at a dead end",
        "two sets in one pile",
        tempers=["sweeper"],
        box=SIX_SPECIES,
    ),
    "costa-rica ties": _costa_rica(
        "a tie on points",
        "a tie broken",
        "more than seven of a species",
        tempers=["random", "hasty"],
        box=TOUCANS,
    ),
    "costa-rica dead heats": _costa_rica(
        "a shared win", tempers=["hasty"], box=TOUCANS, seating=(2, False)
    ),
    "costa-rica ties with two colours": _costa_rica(
        "a tie with two colours", tempers=["random"], box=TOUCANS, seating=(2, True)
    ),
    "costa-rica threats with two colours": _costa_rica(
        "a forced choice of colour", tempers=["patient"], box=None, seating=(2, True)
    ),
    "tropico burials": _tropico(
        "everybody wrong",
        "a buried question asked again",
        "a count in a gap",
        tempers=["muddled"],
    ),
    "tropico comparisons": _tropico("a comparison of 0 with 0", tempers=["random"], deck=FEW_FROGS),
    "tropico play-offs": _tropico(
        "a play-off",
        "a play-off past six cards",
        "a play-off won",
        tempers=["leveller"],
        deck=None,
    ),
    "tropico dead heats": _tropico(
        "a count in the top range",
        "an empty draw pile",
        "a shared win",
        "no winner",
        tempers=["sharp"],
        deck=None,
        players=2,
    ),
    "tropico the last card": _tropico(
        "the only card buried",
        "too few cards to pay",
        "a win with the last card",
        tempers=["late finisher"],
        deck=None,
    ),
}
