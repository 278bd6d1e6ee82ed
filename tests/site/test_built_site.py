"""The files of the built site."""

import json
import re
from html import unescape
from pathlib import Path
from random import Random
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

import pytest

from rainforest import tropico
from rainforest._games import GAMES
from rainforest._vectors import all_vectors, directed_vectors
from rainforest_site.pages.examples import vector_named
from rainforest_site.pages.schemas import assembled
from rainforest_spec.clause import CLAUSES
from tests.support.browser import built_site  # noqa: F401

# ruff: noqa: F811 (a fixture is named again by each test that uses it)

pytestmark = pytest.mark.browser


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]+>", "", html)).split())


def test_every_clause_stands_under_its_id_with_its_rule_status_and_code(built_site):
    pages = "".join(path.read_text("utf-8") for path in built_site.glob("*/rules.html"))
    boxes = {
        re.search('id="(.+?)"', box)[1]: box
        for box in pages.split('class="clause"')
        if box.startswith(">\n<h4")
    }
    assert boxes.keys() == CLAUSES.keys()
    for id, clause in CLAUSES.items():
        words = text_of(boxes[id])
        assert clause.rule in words
        for note in filter(lambda note: note.status, clause.notes):
            assert f"{note.status.value} {' '.join(note.text.split())}" in words
        assert re.search(f"{clause.status.value} [^:]+: {clause.section.split(': ')[-1]}", words)
        assert f"def {clause.function.__name__}(" in words


@pytest.mark.parametrize(
    "name", ["index.html", "costa-rica/rules.html", "tropico/how-to-play.html"]
)
def test_the_first_thing_said_is_that_it_is_unofficial(built_site, name):
    after_title = text_of((built_site / name).read_text("utf-8").split("</h1>")[1])
    assert after_title.startswith("Unofficial.")
    assert "stand-ins" in after_title[:120]


def test_every_address_in_raw_html_too_is_relative_and_leads_to_a_file(built_site):
    for page in set(built_site.rglob("*.html")) - {built_site / "404.html"}:
        html = page.read_text("utf-8")
        for tag, address in re.findall(r'<(\w+) (?:[^>]* )?(?:href|src)="([^"]+)"', html):
            url = urlsplit(unescape(address))
            if url.scheme:
                assert tag == "a", f"{page.name} loads {address}"
            elif url.path:
                assert (page.parent / unquote(url.path)).exists(), f"{page.name}: {address}"


def test_every_directed_vector_can_be_stepped_through(built_site):
    pages = "".join(path.read_text("utf-8") for path in built_site.glob("*/examples.html"))
    ids = sorted(vector.id for vector in directed_vectors())
    assert sorted(re.findall('data-game="(.+?)"', pages)) == ids
    assert sorted(path.stem for path in (built_site / "assets/games").iterdir()) == ids


def test_every_section_that_search_offers_is_on_its_page(built_site):
    script = (built_site / "assets/search/index.js").read_text("utf-8")
    sections = json.loads(script.partition("=")[2].rstrip(";\n"))["pages"]
    pages = {
        path.relative_to(built_site).as_posix(): path.read_text("utf-8")
        for path in built_site.rglob("*.html")
    }
    places = [section["address"].split("#") for section in sections]
    assert [(page, anchor) for page, anchor in places if f'id="{anchor}"' not in pages[page]] == []
    unsearched = pages.keys() - {page for page, _ in places}
    assert unsearched == {"404.html", "costa-rica/rules.html", "tropico/rules.html"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("page", ["how-to-play", "rules", "examples", "rulings"])
def test_a_players_page_has_no_numbering_and_no_name_of_a_setting(built_site, game, page):
    html = (built_site / game / f"{page}.html").read_text("utf-8")
    folded_notes = r'(?s)<details class="(about|aside)".*?</details>'
    article = re.search("(?s)<article.*</article>", html)[0]
    words = text_of(re.sub(folded_notes, "", article))
    assert re.findall(r"(?i)\b(?:players?|colour) \d.{9}|\[-?\d, -?\d\]|\w+_\w+", words) == []


def clauses_by_section(site, game):
    """A game's table of sections, as the page has it."""
    html = (site / "implementers/sections.html").read_text("utf-8")
    table = html.split(f'<h2 id="{game}"')[1].split("</table>")[0]
    rows = re.findall("<tr>\n<td>(.+?)</td>\n<td>(.*?)</td>", table)
    return {section: re.findall('href="[^"]+#(.+?)"', links) for section, links in rows}


@pytest.mark.parametrize("game", GAMES)
def test_each_section_lists_just_the_clauses_that_cite_it(built_site, game):
    citing = {}
    for id in sorted(id for id in CLAUSES if id.startswith(f"{game}.")):
        citing.setdefault(CLAUSES[id].section, []).append(id)
    listed = clauses_by_section(built_site, game)
    assert {section: sorted(ids) for section, ids in listed.items()} == citing


@pytest.mark.parametrize("game", GAMES)
def test_sections_come_in_the_order_of_play_as_in_the_rulebooks(built_site, game):
    """The sections that a game's first rounds and its end cite, in the order first cited."""
    played = GAMES[game].rules.new_game(2, seed=1)
    events, rng = list(played.events), Random(1)
    while not played.is_over:
        played = played.apply(rng.choice(played.legal_actions()))
        events += played.events
    met = list(dict.fromkeys(CLAUSES[event.clauses[0]].section for event in events))
    milestones = [*met[:3], met[-1]]
    listed = clauses_by_section(built_site, game)
    assert [section for section in listed if section in milestones] == milestones


def test_the_downloads_are_whole(built_site):
    with ZipFile(built_site / "downloads/vectors.zip") as archive:
        assert len(archive.namelist()) > len(all_vectors())
        assert "vectors/tropico.illegal-actions.look-alikes.json" in archive.namelist()
        record = json.loads(archive.read("vectors/tropico.example.play-off.json"))
    assert tropico.from_record(record).winners == (1,)
    for name in ("record", "request", "reply", "report"):
        download = built_site / f"downloads/schemas/{name}.schema.json"
        assert json.loads(download.read_bytes()) == assembled(name)


def test_the_wheel_is_the_one_that_the_tutorial_installs(built_site):
    (wheel,) = built_site.glob("downloads/*.whl")
    with ZipFile(wheel) as archive:
        wanted = {"rainforest/__main__.py", "rainforest_spec/vectors/tropico/check.toml"}
        assert wanted <= set(archive.namelist())
    tutorial = (built_site / "implementers/tutorial.html").read_text("utf-8")
    assert set(re.findall(r"rainforest_rules-[\w.-]+", tutorial)) == {wheel.name}
    assert f"downloads/{wheel.name}" in (built_site / "implementers/index.html").read_text("utf-8")


def test_the_api_reference_has_inherited_methods_and_the_fields_of_actions(built_site):
    html = (built_site / "reference/api.html").read_text("utf-8")
    for name in ("costa_rica.Game.legal_actions", "tropico.Game.apply", "tropico.new_game"):
        assert f'id="rainforest.{name}"' in html
    answer = text_of(html.partition('id="rainforest.tropico.Answer"')[2].partition("<h3")[0])
    assert re.search(r"player \(int\).*answer \(str\)", answer)


def test_the_addresses_of_the_first_release_still_lead_somewhere_useful(built_site):
    """Every page is still there, and so is every anchor that is not in the manual.

    A heading of the manual should keep its anchor too, or leave a `.moved` link. Without either, a
    reader still lands on the right page.
    """
    lines = Path(__file__).with_name("released_addresses.txt").read_text("utf-8").splitlines()
    addresses = [line.partition("#")[::2] for line in lines if not line.startswith("#")]
    pages = {page: (built_site / page).read_text("utf-8") for page in dict(addresses)}
    is_generated = re.compile(r"(costa-rica|tropico)/|reference/commands|sources").match
    lost = [
        f"{page}#{anchor}"
        for page, anchor in addresses
        if anchor and is_generated(page) and f'id="{anchor}"' not in pages[page]
    ]
    assert lost == []


@pytest.mark.parametrize("game", GAMES)
def test_just_the_examples_under_another_reading_say_so_before_their_game(built_site, game):
    for name in ("examples", "rulings", "rules"):
        html = (built_site / game / f"{name}.html").read_text("utf-8")
        *parts, _ = re.split('<div data-game="(.+?)">', html)
        for before, id in zip(parts[::2], parts[1::2], strict=True):
            top = text_of(re.split("<summary>|<h2", before)[-1])
            requires = vector_named(id).requires
            sentences = [
                ruling.readings[requires[name]]
                for name, ruling in GAMES[game].rules.rulings.items()
                if requires.get(name, ruling.default) != ruling.default
            ]
            assert ("does not follow the usual rules" in top) == bool(sentences), id
            assert all(sentence in top for sentence in sentences), id


def test_in_the_examples_nobody_has_a_number_and_only_a_refused_flip_has_coordinates(built_site):
    for path in built_site.glob("assets/games/*.js"):
        data = json.loads(path.read_text("utf-8").partition("=")[2].rstrip(";\n"))
        words = " ".join([*data["parts"], *(text for text, _ in data["sentences"])])
        assert not re.search(r"(?i)(player|colour) \d", words), path.name
        if not re.search(r"Refused: \w+ flips", words):
            assert not re.search(r"\[-?\d, ", words), path.name
