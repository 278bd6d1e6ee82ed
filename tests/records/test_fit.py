"""A log is played again under few readings, and gets the verdicts that all of them would give."""

import pytest

from rainforest._checking.alternatives import Fit
from rainforest._engine.rulings import all_readings
from rainforest._games import RECORD_PLUGINS
from rainforest._records.judge import judge
from rainforest._records.log import Options
from rainforest._records.record import read_record
from rainforest._vectors import all_vectors

TELLING = [vector for vector in all_vectors() if ".ruling." in vector.id]


@pytest.mark.parametrize("vector", TELLING, ids=lambda vector: vector.id)
def test_the_shortcuts_agree_with_playing_under_every_reading(vector):
    record = read_record(vector.record({}), RECORD_PLUGINS)
    judged = {
        tuple(readings.items()): judge(record, Options(overrides=readings))
        for readings in all_readings(record.plugin.rules.rulings)
    }
    for passed in (True, False):
        fit = Fit(next(each for each in judged.values() if each.passed == passed), Options())
        assert [fit.passes(dict(key)) for key in judged] == [r.passed for r in judged.values()]
