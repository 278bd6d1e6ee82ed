"""Crossings: improvised games, kept because rare things happen together in them.

A game's kit lists their seeds, which `make crossings` chooses.
"""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any

from attrs import frozen

from rainforest._core.circumstances import Walk
from rainforest._core.kit import Kit, Seating
from rainforest.conformance._generate import Probes, one_of_each_kind, seatings
from rainforest.conformance._hello import Declaration

_OTHER_READING_SHARE = 0.25
_FEATURE_SHARE = 0.2
_ODD_DEAL_SHARE = 0.7


@frozen
class Crossing:
    """What a seed decides before play begins.

    Attributes:
        prefers: Readings to play if the engine has them.
        features: What the engine has to declare besides any variant.
    """

    seed: int
    seating: Seating
    prefers: Mapping[str, str]
    features: Sequence[str]

    @classmethod
    def of(cls, kit: Kit, seed: int) -> "Crossing":
        """The table that a seed stands for."""
        rng = Random(f"table {seed}")
        prefers = {
            name: rng.choice(list(ruling.readings)[1:])
            for name, ruling in kit.rulings.items()
            if rng.random() < _OTHER_READING_SHARE
        }
        features = [name for name in kit.testing.features if rng.random() < _FEATURE_SHARE]
        return cls(seed, rng.choice(seatings(kit)), prefers, features)

    @property
    def requires(self) -> dict[str, bool]:
        """The variant and the features that an engine must have declared."""
        return {**self.seating[1], **dict.fromkeys(self.features, True)}

    def games(self, declared: Declaration) -> Sequence[Any]:
        """Every position, under the readings that an engine has."""
        kit, rng, (players, variant) = declared.kit, Random(self.seed), self.seating
        is_odd = self.features or rng.random() < _ODD_DEAL_SHARE
        start = kit.engine.new_game(
            players,
            seed=self.seed,
            components=kit.testing.odd_components(rng, self.features) if is_odd else None,
            rulings=declared.readings_nearest(self.prefers),
            **kit.testing.odd_options(players, rng),
            **variant,
        )
        return kit.testing.improvise(start, rng, may_repaint=True)

    def walk(self, declared: Declaration) -> Walk:
        """The same, with the circumstances of each position."""
        return Walk.of(declared.kit, self.games(declared), self.seating, ())


def probes_at(moments: Collection[int], walk: Walk, rng: Random) -> Probes:
    """An illegal action of each kind at these moments, and the last action again at the end."""
    return {len(walk.actions): walk.actions[-1:], **one_of_each_kind(moments, walk, rng)}
