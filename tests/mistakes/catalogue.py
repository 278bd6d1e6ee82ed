"""Every planted mistake that the suite and its diagnosis were tuned on."""

from tests.mistakes.mistake import Mistake, mistakes_in
from tests.mistakes.planted import (
    assorted,
    costa_rica_exploring,
    costa_rica_offers,
    costa_rica_rounds,
    costa_rica_scoring,
    costa_rica_setup,
    costa_rica_threats,
    costa_rica_two_colors,
    coursework,
    game_sites,
    leftovers,
    narrow,
    patches,
    phone_apps,
    ports,
    rare_meetings,
    servers,
    tropico_answering,
    tropico_ending,
    tropico_questions,
    tropico_resolving,
    tropico_setup,
    views,
)

MISTAKES: list[Mistake] = [
    mistake
    for topic in (
        costa_rica_setup,
        costa_rica_exploring,
        costa_rica_offers,
        costa_rica_threats,
        costa_rica_rounds,
        costa_rica_scoring,
        costa_rica_two_colors,
        tropico_setup,
        tropico_questions,
        tropico_answering,
        tropico_resolving,
        tropico_ending,
        leftovers,
        views,
        assorted,
        narrow,
        servers,
        ports,
        phone_apps,
        coursework,
        rare_meetings,
        patches,
        game_sites,
    )
    for mistake in mistakes_in(vars(topic))
]
