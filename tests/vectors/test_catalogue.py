"""What the runner and the site rely on in the list of vectors."""

import re

import pytest

from rainforest._engine.rulings import clause_of
from rainforest._games import GAMES
from rainforest._vectors import all_vectors, directed_vectors
from rainforest_spec.clause import CLAUSES
from rainforest_spec.tropico.cards import stand_in_answer_card

BY_ID = {vector.id: vector for vector in all_vectors()}
READINGS = [
    (plugin.rules.name, ruling.name, reading)
    for plugin in GAMES.values()
    for ruling in plugin.rules.rulings.values()
    for reading in ruling.readings
]


def test_ids_are_unique_and_safe_as_file_names():
    assert len(BY_ID) == len(all_vectors())
    assert not BY_ID.keys() & CLAUSES.keys()
    for vector in all_vectors():
        assert re.fullmatch(rf"{vector.game}(\.[a-z0-9_-]+){{2,3}}", vector.id)


def test_titles_tell_the_vectors_of_a_game_apart():
    titles = [(vector.game, vector.title) for vector in all_vectors()]
    assert [title for title in titles if titles.count(title) > 1] == []


def test_a_vector_requires_only_what_its_game_has():
    for vector in all_vectors():
        plugin = GAMES[vector.game]
        for name, value in vector.requires.items():
            assert (
                value is True
                if name in plugin.rules.variants
                else value in plugin.rules.rulings[name].readings
            )


def test_a_directed_vector_has_a_point_and_a_written_expectation():
    for vector in directed_vectors():
        script = vector.script({})
        steps = script.get("steps", [])
        assert (vector.point is None) == (not steps), vector.id
        later = [{"expect", "refused"} & step.keys() for step in steps[vector.point :]]
        assert any(later) if steps else {"start", "refused"} & script.keys(), vector.id


@pytest.mark.parametrize(("game", "ruling", "reading"), READINGS)
def test_an_engine_with_one_reading_of_each_ruling_skips_few(game, ruling, reading):
    plays = {name: each.default for name, each in GAMES[game].rules.rulings.items()}
    plays |= {ruling: reading, "two_colors": True}
    own = [vector for vector in all_vectors() if vector.game == game]
    skipped = [vector for vector in own if not vector.requires.items() <= plays.items()]
    assert len(skipped) / len(own) < 0.15


@pytest.mark.parametrize(("game", "ruling", "reading"), READINGS)
def test_each_reading_has_a_game_on_which_it_parts_from_the_others(game, ruling, reading):
    vector = BY_ID[f"{game}.ruling.{ruling}.{reading}"]
    assert vector.requires[ruling] == reading
    assert vector.clauses[0] == clause_of(ruling).id
    ours = vector.record({})
    for other in GAMES[game].rules.rulings[ruling].readings.keys() - {reading}:
        theirs = BY_ID[f"{game}.ruling.{ruling}.{other}"].record({})
        assert theirs["setup"] | {"rulings": None} == ours["setup"] | {"rulings": None}
        assert theirs["steps"][: vector.point] == ours["steps"][: vector.point] or (
            ruling == "score_cap"  # The running score parts before the game ends.
        )
        assert theirs["steps"][vector.point]["expect"] != ours["steps"][vector.point]["expect"]


@pytest.mark.parametrize("plugin", GAMES.values(), ids=GAMES)
def test_every_player_count_is_played_both_ways_and_every_bot_plays(plugin):
    for vectors in (directed_vectors(), [v for v in all_vectors() if v.bots]):
        own = [v for v in vectors if v.game == plugin.rules.name and not v.refused]
        assert {vector.players for vector in own} == set(plugin.rules.player_counts)
    assert {bot for vector in own for bot in vector.bots} == set(plugin.rules.bots)


def test_the_only_refused_setups_are_those_that_the_protocol_sends():
    assert {vector.clauses[0] for vector in all_vectors() if vector.refused} == {
        "costa-rica.setup.players",
        "costa-rica.two-colors.players",
        "tropico.setup.players",
    }


def test_refused_actions_are_well_formed_and_never_a_second_answer():
    for vector in directed_vectors():
        played = vector.compiled({})
        colors = vector.players * (2 if vector.requires.get("two_colors") else 1)
        for game, step in zip(played.games, played.steps, strict=False):
            assert step.action.player in range(game.players), vector.id
            assert getattr(step.action, "group", 0) in range(6), vector.id
            assert getattr(step.action, "color", 0) in range(colors), vector.id
            assert step.refused_by != "tropico.answer.once", vector.id


def test_tropico_vectors_keep_to_the_stand_in_words():
    words = stand_in_answer_card()
    for vector in all_vectors():
        if vector.game == "tropico":
            setup = vector.compiled({}).setup
            for name in ("animals", "colors", "ranges"):
                assert setup[name] == list(getattr(words, name)), vector.id
            assert not any("answers" in card["question"] for card in setup["deck"]), vector.id


def test_the_whole_suite_stays_short():
    assert sum(len(vector.compiled({}).steps) for vector in all_vectors()) < 14_000
