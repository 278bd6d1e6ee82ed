"""The parts from which pages are made."""

import json
from pathlib import Path

import pytest
from markdown import markdown

from rainforest._games import GAMES, RECORD_PLUGINS
from rainforest._records.judge import judge
from rainforest._records.log import Options
from rainforest._records.record import read_record
from rainforest_site.pages import Pages
from rainforest_site.pages.code import code_of, used_by
from rainforest_site.pages.examples import judged, vector_named
from rainforest_site.pages.frequency import partings, parts_from
from rainforest_site.pages.game_pages import Sample
from rainforest_site.pages.transcript import abridged, exchange
from rainforest_spec.clause import CLAUSES
from tests.machines.site_hook import read_invariants


def html(text):
    return markdown(text, extensions=[Pages(), "def_list", "attr_list", "fenced_code"])


def test_a_clause_id_in_double_brackets_is_a_link_except_in_code():
    assert 'href="/tropico/rules.md#tropico.end.tie"' in html("See [[tropico.end.tie]].")
    assert "href" not in html("`[[tropico.end.tie]]` and [[0, 1]]")


@pytest.mark.parametrize("text", ["[[tropico.end.draw]]", "{{ rules chess }}"])
def test_an_unknown_clause_or_directive_stops_the_build(text):
    with pytest.raises(ValueError, match=r"does not exist|no directive"):
        html(text)


def test_a_clause_is_shown_without_its_prose_and_with_the_constants_that_it_needs():
    code = code_of("costa-rica.setup.corners").text
    assert code.startswith("def starting_space(")
    assert "\nDIRECTIONS = ((1, 0)," in code
    assert '"""' not in code


def test_the_code_of_every_clause_is_python():
    for id in CLAUSES:
        assert compile(code_of(id).text, id, "exec")


def test_uses_are_followed_through_helpers_that_are_not_clauses():
    assert "tropico.question.count" in code_of("tropico.turn.check").uses
    assert "costa-rica.claim.ends-round" in used_by("costa-rica.threats.discard")


def test_invariants_are_read_without_being_run(tmp_path):
    source = (
        '1 / 0\ndef helper(): ...\n@guards("tropico.end.tie")\ndef a_b():\n    """It\n    holds."""'
    )
    (tmp_path / "x_invariants.py").write_text(source)
    (found,) = read_invariants(tmp_path)
    assert found.clauses == ("tropico.end.tie",)
    assert found.link == "[It holds.](/implementers/invariants.md#tropico-a-b)"


@pytest.mark.parametrize("source", ["", '@guards("tropico.end.tie")\ndef silent(): ...'])
def test_missing_or_wordless_invariants_stop_the_build(tmp_path, source):
    Path(tmp_path, "x_invariants.py").write_text(source)
    with pytest.raises(ValueError, match=r"no invariants|does not say"):
        read_invariants(tmp_path)


@pytest.mark.parametrize(
    ("plugin", "ruling"),
    [(plugin, ruling) for plugin in GAMES.values() for ruling in plugin.rules.rulings.values()],
    ids=lambda value: value.name,
)
def test_the_game_shown_for_a_ruling_counts_as_changed_by_each_other_reading(plugin, ruling):
    vector = vector_named(f"{plugin.rules.name}.ruling.{ruling.name}.{ruling.default}")
    moves = [(move.action, move.game) for move in judged(vector).log.moves]
    unplayed = read_record(vector.script({}) | {"steps": []}, RECORD_PLUGINS)
    for reading in ruling.readings:
        start = judge(unplayed, Options(overrides={ruling.name: reading})).log.start
        assert parts_from(moves, start) == (reading != ruling.default)


def test_a_ruling_that_cannot_matter_changes_no_game():
    """With two players a play-off leaves nobody out, however often there is one."""
    counts = partings("tropico", Sample("rival", players=2, size=20))
    assert counts.get(("tie_play_on", "tied_only"), 0) == 0
    assert 0 < counts["position_from", "top"] <= 20


@pytest.mark.parametrize("plugin", GAMES.values(), ids=GAMES)
def test_a_transcript_has_the_replies_that_its_sentences_promise(plugin):
    _, new, legal, illegal, again, view = [reply for _, _, reply in exchange(plugin)]
    assert [each["ok"] for each in (new, legal, illegal, again, view)] == [1, 1, 0, 1, 1]
    assert illegal["state"] == legal["state"] != new["state"]


def test_only_long_lists_are_abridged():
    short = {"at": [4, 0], "over": False}
    assert json.loads(abridged(short)) == short
    assert abridged({"draw": list(range(5, 40))}) == '{"draw": [5, … 34 more]}'


def test_the_command_reference_has_nested_commands_and_their_options():
    page = html("{{ commands }}")
    assert '<h2 id="components-export">rainforest components export</h2>' in page
    assert "<dt><code>--ruling NAME=READING</code></dt>" in page
