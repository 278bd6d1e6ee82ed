"""What a whole run shows of the optional fields that an engine reports."""

from collections.abc import Sequence

from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._connection import Connection
from rainforest.conformance._trial import Trial, play

# Every engine gives these at the end of a game, though a run may fail before it gets there.
_GIVEN_AT_THE_END = frozenset({"scores", "winners"})


def fail_wrong_nulls(trials: Sequence[Trial], engine: Connection) -> None:
    """Fail the games that had only null for a field, where others show that it is reported."""
    reported = set[str]().union(*(trial.nulls.reported for trial in trials))
    for trial in trials:
        if not trial.failure and not reported.isdisjoint(trial.nulls.in_doubt):
            again = play(trial.script, engine, reported=reported)
            trial.failure, trial.error = again.failure, again.error
            trial.hints = (
                "Other cases show that the engine reports this field; alone, this passes.",
            )


def fields_to_ask_for(plugin: SuitePlugin, trials: Sequence[Trial]) -> list[str]:
    """The fields that the engine has been seen not to report."""
    given = set[str]().union(*(trial.compared for trial in trials))
    if not given:
        return []
    # Null may have been right every time.
    null = set[str]().union(*(trial.nulls.seen for trial in trials))
    given |= null.difference(*(trial.nulls.in_doubt for trial in trials))
    return [name for name in plugin.records.fields if name not in given | _GIVEN_AT_THE_END]
