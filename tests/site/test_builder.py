"""The parts from which pages are made. These tests need no built site."""

import json
import logging
import re
from itertools import pairwise
from pathlib import Path

import pytest
from markdown import markdown
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from rainforest._engine.rulings import clauses_in, clauses_of
from rainforest._games import GAMES
from rainforest._scenarios.play import Playthrough
from rainforest._scenarios.scenario import Scenario
from rainforest_site.pages import Pages
from rainforest_site.pages.examples import positions
from rainforest_site.pages.extension import GAME_PAGES
from rainforest_site.pages.game import Sample
from rainforest_site.pages.guide import read_guide
from rainforest_site.pages.invariants import TOPICS, invariants_in
from rainforest_site.pages.rulings import diverges, games_changed
from rainforest_site.pages.source_code import code_of, used_by
from rainforest_site.pages.transcript import abridged, exchange
from rainforest_spec.clause import CLAUSES, Clause, Status
from tests.machines.site_hook import FOLDER

ROOT = Path(__file__).parents[2]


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
    (found,) = invariants_in(tmp_path / "x_invariants.py")
    assert found.clauses == ("tropico.end.tie",)
    assert found.link == "[It holds.](/implementers/invariants.md#tropico-a-b)"


def test_an_invariant_without_a_docstring_stops_the_build(tmp_path):
    Path(tmp_path, "x.py").write_text('@guards("tropico.end.tie")\ndef silent(): ...')
    with pytest.raises(ValueError, match="does not say"):
        list(invariants_in(tmp_path / "x.py"))


def test_the_page_has_every_topic_of_the_invariants():
    assert sorted(TOPICS) == sorted(path.stem for path in FOLDER.glob("*.py"))


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in GAMES for name in GAMES[game].rules.rulings]
)
def test_the_game_shown_for_a_ruling_counts_as_changed_by_each_other_reading(game, name):
    ruling = GAMES[game].rules.rulings[name]
    shown = {each: positions(f"{game}.ruling.{name}.{each}") for each in ruling.readings}
    legal_steps = [
        shown[ruling.default][0],
        *(b for a, b in pairwise(shown[ruling.default]) if a is not b),
    ]
    played = Playthrough(GAMES[game], Scenario(), legal_steps)
    for reading, (start, *_) in shown.items():
        assert diverges(played, start) == (reading != ruling.default)


def test_a_ruling_that_cannot_matter_changes_no_game():
    """With two players a play-off leaves nobody out, however often there is one."""
    counts = games_changed("tropico", Sample("rival", players=2, games=20))
    assert counts.get(("tie_play_on", "tied_only"), 0) == 0
    assert 0 < counts["position_from", "top"] <= 20


@pytest.mark.parametrize("pages", GAME_PAGES, ids=GAMES)
def test_a_transcript_has_the_replies_that_its_sentences_promise(pages):
    _, new, legal, illegal, again, view = [reply for _, _, reply in exchange(pages)]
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


@pytest.mark.parametrize(("game", "most_words"), [("costa-rica", 600), ("tropico", 350)])
def test_a_guide_is_short_and_covers_every_rule_or_marks_it_as_detail(game, most_words):
    guide = read_guide(game)
    steps = [step for steps in guide.parts.values() for step in steps]
    named = [*(id for step in steps for id in step.clauses), *guide.detail]
    assert sorted(named) == sorted(clause.id for clause in clauses_of(game))
    assert sum(len(step.text.split()) for step in steps) <= most_words


def test_a_note_of_ours_stands_outside_the_label_that_says_stated():
    page = markdown("{{ rules tropico }}", extensions=[Pages(), "attr_list", "md_in_html"])
    clause = page.partition('id="tropico.question.compare"')[2].partition("<h4")[0]
    labels_and_claim = re.findall(
        r'status-(\w+)">\w+</span> (?:Rulebook|When)|two counts of 0', clause
    )
    assert labels_and_claim == ["stated", "derived", ""]


@pytest.fixture
def build_small(tmp_path, caplog):
    """Build Tropico's rules and table of sections alone, with the real site's checks."""
    docs = tmp_path / "docs"
    (docs / "tropico").mkdir(parents=True)
    caplog.set_level(logging.WARNING)

    def build_small(index):
        topics = GAMES["tropico"].rules.topics
        anchors = (f"# Rule {{#{each.id}}}" for topic in topics for each in clauses_in(topic))
        (docs / "tropico/rules.md").write_text("\n\n".join(anchors))
        (docs / "index.md").write_text(index)
        small = {"nav": ["index.md", "tropico/rules.md"], "hooks": [], "plugins": []}
        folders = {"docs_dir": str(docs), "site_dir": str(tmp_path / "site")}
        build(load_config(str(ROOT / "mkdocs.yml"), **small, **folders))

    return build_small


def test_sound_links_build(build_small, tmp_path):
    build_small("{{ sections tropico }}\n\n[[tropico.end.tie]]")
    assert 'href="tropico/rules.html#tropico.end.tie"' in (tmp_path / "site/index.html").read_text()


@pytest.mark.parametrize("target", ["nowhere.md", "tropico/rules.md#nowhere", "/nowhere.md"])
def test_a_broken_link_or_anchor_fails_the_build(build_small, caplog, target):
    with pytest.raises(Abort):
        build_small(f"[link]({target})")
    assert "nowhere" in caplog.text


def test_a_clause_on_no_page_fails_the_build(build_small, caplog, monkeypatch):
    stray = Clause("tropico.stray", Status.STATED, "Setup", print, None, ())
    monkeypatch.setitem(CLAUSES, stray.id, stray)
    with pytest.raises(Abort):
        build_small("{{ sections tropico }}")
    assert "#tropico.stray" in caplog.text
