"""Running the whole suite on a planted mistake, in this process and without needless work.

Most mistakes leave most cases alone. The runner is deterministic, so a case passes if the engine
gives the very replies that the right engine gave, and there is no need to judge them again.
"""

import json
from collections import deque
from functools import cache, partial

from attrs import evolve

from rainforest._games import SUITE_PLUGINS
from rainforest._records.result import Summary
from rainforest.conformance._cases import all_cases
from rainforest.conformance._connection import InProcess
from rainforest.conformance._hello import greet
from rainforest.conformance._suite import run_suite
from rainforest.conformance._trial import play
from tests.mistakes.engine import Engine
from tests.mistakes.game import Game


class Planted(InProcess):
    """An engine in this process that can be started afresh, as a subprocess can.

    Attributes:
        ahead: Replies that it has given already, or exceptions, for requests that are to come.
    """

    can_restart = True

    def __init__(self, make_engine):
        super().__init__(self.answer)
        self.make_engine, self.engine, self.ahead = make_engine, make_engine(), deque()

    def answer(self, request):
        if not self.ahead:
            return self.engine(request)
        if isinstance(reply := self.ahead.popleft(), Exception):
            raise reply
        return reply

    def stop(self):
        self.engine = self.make_engine()
        return super().stop()


@cache
def rehearsed(case_id, game, required_only):
    """A case's trial with the right engine, and each request with its reply."""
    engine, exchanges = Engine(required_only=required_only), []

    def note(request):
        reply = engine(request)
        exchanges.append((request, reply))
        return reply

    connection = InProcess(note)
    declared = greet(connection).games[game]
    trial = cases_of(game)[case_id].run(connection, declared)
    assert not trial.failure
    return trial, exchanges[1:]


@cache
def cases_of(game):
    return {case.id: case for case in all_cases({game: SUITE_PLUGINS[game]})}


def _is_same(reply, right):
    """The order of keys can matter in a view alone."""
    return reply == right and ("view" not in right or json.dumps(reply) == json.dumps(right))


def _run(required_only, untouched, case, connection, declared):
    trial, exchanges = rehearsed(case.id, case.plugin.rules.name, required_only)
    connection.hello()
    replies = []
    for request, right in () if case.id in untouched else exchanges:
        try:
            # A mistake may change the setup that it is given.
            given = json.loads(json.dumps(request)) if request["cmd"] == "new" else request
            replies.append(connection.engine(given))
            if _is_same(replies[-1], right):
                continue
        except Exception as error:
            replies.append(error)
        connection.ahead.extend(replies)
        # Making a game up takes longer than playing it, so that is not done again.
        return play(trial.script, connection) if case.script else case.run(connection, declared)
    untouched.add(case.id)
    connection.games_begun += sum(request["cmd"] == "new" for request, _ in exchanges)
    return evolve(trial)


def results_for(mistake, required_only=False, ids=(), untouched=None):
    """What `rainforest test` finds in an engine with this mistake, in all or some of its cases.

    The set `untouched` gains the cases that the mistake leaves alone. Those in it are not played.
    """
    every = cases_of(mistake.game)
    # Every game counts if one can affect the next.
    if untouched is None or mistake.code.inherit is not Game.inherit:
        untouched = set()
    run = partial(_run, required_only, untouched)
    # Rehearsing pays only over many runs. A case that restarts the engine cannot be played ahead.
    cases = [every[id] for id in ids] or [
        case if ".restart." in case.id else evolve(case, run=partial(run, case))
        for case in every.values()
    ]
    engine = Planted(partial(Engine, mistake, required_only=required_only))
    return run_suite(engine, cases, Summary("test", "case"))
