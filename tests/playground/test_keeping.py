"""No game is lost, in a browser."""

import json

import pytest
from playwright.sync_api import expect

from rainforest import costa_rica
from tests.playground.page import released
from tests.playground.screen import THREE_PEOPLE

STORE = "rainforest-playground"


@pytest.fixture
def screen(blank):
    """The playground on a first visit."""
    return blank.open()


def test_the_game_the_names_and_the_settings_outlive_the_tab(screen):
    screen.start("Costa Rica", ticked=["discard"])
    screen.flip()
    screen.page.get_by_label("Bots' pace").select_option("Slow")
    screen.tap(screen.page.get_by_label("Show coordinates"))
    record, picture = screen.saved(), screen.picture.inner_html()

    later = screen.next_visit()
    expect(later.prompt).to_contain_text("Ana: take ")
    assert (later.saved(), later.picture.inner_html()) == (record, picture)
    expect(later.page.get_by_label("Bots' pace")).to_have_value("1400")
    later.press("Undo")
    expect(later.prompt).to_have_text("Ana: flip a marked tile.")
    later.press("New game")
    expect(later.page.get_by_role("textbox", name="Name for Yellow")).to_have_value("Cy")
    expect(later.page.locator("#pg-play [value=discard]")).to_be_checked()


def test_a_return_to_tropico_shows_no_sealed_answer_and_no_covered_card(screen):
    screen.start("Tropico")
    screen.press("Cover them and go on")
    screen.answer("Ana")
    screen.press("I am Bo")
    screen.tap(screen.answers.first)

    later = screen.next_visit()
    expect(later.prompt).to_contain_text("Pass the screen to Bo.")
    expect(later.picture).not_to_contain_text("opening cards")
    later.press("Undo")
    expect(later.prompt).to_contain_text("Pass the screen to Ana.")
    later.press("I am Ana")
    expect(later.table.locator("[aria-pressed=false]")).to_have_count(4)


def test_two_tabs_play_one_game(screen):
    screen.start("Costa Rica")
    screen.flip()
    other = screen.other_tab()
    other.press("Pass")
    expect(screen.prompt).to_contain_text("Bo: take ")
    screen.press("Pass")
    expect(other.prompt).to_contain_text("Cy: take ")


def test_a_new_game_asks_first_and_the_old_one_can_be_gone_back_to(screen):
    screen.start("Costa Rica")
    screen.flip()
    record = screen.saved()
    screen.fill_in("Tropico", THREE_PEOPLE)
    screen.press("Start")
    expect(screen.page.get_by_role("dialog")).to_contain_text("Costa Rica: Ana, Bo, Cy")
    screen.press("Keep playing")
    assert screen.saved() == record
    screen.press("New game", "Start", "Leave it")
    expect(screen.picture).to_contain_text("The opening cards")
    screen.press("New game", "Go on with it")
    assert screen.saved() == record


@pytest.mark.parametrize("game", ["costa-rica", "tropico"])
def test_the_game_in_a_tab_of_the_release_is_taken_over(screen, game):
    kept = released(game, "storage")
    screen.page.evaluate("([key, kept]) => sessionStorage.setItem(key, kept)", [STORE, kept])
    later = screen.reload().next_visit()
    record = later.saved()
    assert record.pop("x_bots") == json.loads(kept)["bots"]
    assert record == json.loads(kept)["record"]


def test_a_position_is_opened_from_a_file_and_counts_as_unfinished(screen):
    game = costa_rica.new_game(3, seed=1)
    position = game.apply(game.legal_actions()[0]).to_position()
    screen.choose_file("Open a saved game", json.dumps(position))
    expect(screen.prompt).to_contain_text("Red: take ")
    screen.press("New game", "Start", "Keep playing", "Pass")
    expect(screen.prompt).to_contain_text("Blue: take ")
    assert screen.saved()["position"] == position["position"]


def test_a_damaged_game_is_told_of_and_can_still_be_saved(screen):
    screen.page.evaluate("key => localStorage.setItem(key, '{\"ga')", f"{STORE}/game/1")
    screen.reload()
    expect(screen.page.get_by_role("alert")).to_contain_text("The last game cannot be opened")
    screen.start("Costa Rica")
    screen.press("New game")
    card = screen.page.get_by_role("group", name="A damaged game")
    expect(card.get_by_role("button")).to_have_text(["Save", "Discard"])


def test_a_browser_that_keeps_nothing_is_warned_of(blank):
    blank.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    screen = blank.open()
    screen.start("Costa Rica")
    screen.flip()
    expect(screen.page.get_by_text("This browser cannot keep the game")).to_be_in_viewport()
    screen.press("New game", "Start")
    expect(screen.page.get_by_role("dialog")).to_contain_text("it will be lost")


@pytest.mark.parametrize("game", ["costa-rica", "tropico"])
def test_every_worked_example_offers_to_play_on(blank, game):
    blank.page.goto(f"{blank.site_url}{game}/examples.html")
    examples = blank.page.locator("[data-game]:not(details *)")
    assert examples.count() > 3
    expect(examples.get_by_role("button", name="Play on from here")).to_have_count(examples.count())


def test_a_reader_tries_the_other_choice_in_an_example(screen):
    screen.start("Tropico")
    screen.press("Cover them and go on")
    screen.answer("Ana")
    screen.page.goto(f"{screen.site_url}costa-rica/examples.html")
    example = screen.page.locator(".stepper").first
    example.get_by_role("button", name="Next").tap()
    told = example.locator(".stepper-story p").nth(1).inner_text().removesuffix(" rule")
    example.get_by_role("button", name="Play on from here").tap()
    screen.started().press("Leave it")
    expect(screen.newest).to_contain_text(told)
    screen.press("Take")
    assert [move["type"] for move in screen.reload().moves()] == ["reveal", "take"]
