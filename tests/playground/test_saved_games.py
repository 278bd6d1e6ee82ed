"""The browser keeps every game that somebody has played."""

import json

import pytest
from playwright.sync_api import expect

from rainforest import costa_rica, tropico
from rainforest._vectors import directed_vectors
from tests.playground.client import released
from tests.playground.tab import PLAY_OUT, THREE_PEOPLE

pytestmark = pytest.mark.browser

STORE = "rainforest-playground"
MODULES = {"costa-rica": costa_rica, "tropico": tropico}
ALONE = [("Ana", ""), ("", "sharp")]

# Fills the storage that all tabs share, down to its last character.
FILL_STORAGE = """() => {
  let filler = "";
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}"""

# Starts a game with the form as it stands, without the waits that follow a real press.
START = """async (deal) => {
  const form = document.querySelector("#pg-play .pg-form form");
  form.querySelector("[type=number]").value = deal;
  await form.onsubmit(new Event("submit"));
}"""


@pytest.fixture
def tab(blank):
    """The playground on a first visit."""
    return blank.open()


def all_games(tab):
    """Return every game that the browser has, as the records that "Save all games" writes."""
    text = tab.download(tab.page.locator(".pg-earlier").get_by_text("Save all games"))
    return [json.loads(line) for line in text.splitlines()]


def leave_for_a_new_deal(tab):
    tab.start("Costa Rica", deal=9)
    tab.press("New game")


def test_thirty_games_outlast_every_example_and_a_reload(tab):
    tab.page.evaluate('key => (localStorage[key] = \'{"pace": "0"}\')', f"{STORE}/form/settings")
    tab.reload()
    played = []
    for title, seats, count in [
        ("Costa Rica", [("Ana", ""), ("", "hasty")], 2),
        ("Tropico", ALONE, 28),
    ]:
        tab.fill_in(title, seats)
        for deal in range(count):
            tab.page.evaluate(START, deal)
            tab.page.evaluate(PLAY_OUT)
            played.append(tab.page.evaluate("lastState.game.record"))

    examples = [vector for vector in directed_vectors() if ".example." in vector.id]
    assert len(examples) > 6
    for example in examples:
        tab.page.goto(f"{tab.site_url}playground.html?example={example.id}&scene=0")
        tab.page.wait_for_selector(".pg-game[data-over=false][aria-busy=false]")

    tab.reload().press("New game")
    expect(tab.earlier).to_have_count(30)
    kept = all_games(tab)[::-1]
    assert [(r["setup"], r["steps"]) for r in kept] == [(r["setup"], r["steps"]) for r in played]
    assert [r["x_bots"] for r in kept] == [["", "hasty"]] * 2 + [["", "sharp"]] * 28
    assert all(MODULES[record["game"]].from_record(record).is_over for record in kept)
    tab.tap(tab.earlier.last.get_by_text("Look at it"))
    assert tab.saved() == kept[0]


def test_an_untouched_deal_survives_a_reload_but_is_not_kept(tab):
    tab.start("Costa Rica", [("", "hasty"), ("Ana", "")])
    record = tab.saved()
    assert record["steps"], "the bot has moved, and the person has not"
    assert tab.reload().saved() == record
    later = tab.next_visit()
    expect(later.button("Start")).to_be_visible()
    expect(later.earlier).to_have_count(0)


def test_both_save_buttons_keep_the_bots_and_the_stage_of_play(tab):
    tab.start("Tropico", [("Ana", ""), ("Bo", ""), ("", "muddled")])
    tab.press("Cover them and go on")
    tab.answer("Ana")
    tab.answer("Bo", pick=1)
    record, picture = tab.saved(), tab.picture.inner_html()
    leave_for_a_new_deal(tab)
    text = tab.download(tab.button("Save"))
    assert json.loads(text) == record

    tab.press("Discard", "Discard it")
    tab.choose_file("Open a saved game", text)
    expect(tab.prompt).to_have_text("Put the screen where all can see it.")
    assert (tab.saved(), tab.picture.inner_html()) == (record, picture)
    assert record["x_bots"] == ["", "", "muddled"]


def test_a_finished_game_goes_only_when_the_user_confirms(tab):
    tab.start("Tropico", ALONE)
    tab.play_out()
    finished = tab.saved()
    tab.press("Undo")
    leave_for_a_new_deal(tab)
    expect(tab.earlier).to_contain_text(["Unfinished", "Finished"])
    assert all_games(tab)[1] == finished
    for answer, left in [("Keep it", 2), ("Discard it", 1)]:
        tab.tap(tab.earlier.last.get_by_text("Discard"))
        tab.press(answer)
        expect(tab.earlier).to_have_count(left)


def test_a_full_storage_deletes_nothing_and_all_games_go_to_a_file_and_back(tab):
    tab.start("Tropico", ALONE)
    tab.play_out()
    finished = tab.saved()
    tab.page.evaluate(FILL_STORAGE)
    tab.start("Costa Rica")
    tab.flip()
    expect(tab.game.get_by_text("storage is full or off")).to_be_in_viewport()
    unstored = tab.saved()
    leave_for_a_new_deal(tab)
    tab.reload().press("New game")
    expect(tab.earlier).to_contain_text(["Kept in this tab only", "Finished"])
    text = tab.download(tab.page.locator(".pg-form .pg-unstored button"))
    assert list(map(json.loads, text.splitlines())) == [unstored, finished]

    later = tab.next_visit()
    later.page.evaluate("localStorage.removeItem('filler')")
    later.press("New game")
    later.choose_file("Open a saved game", text, "rainforest-games.jsonl")
    expect(
        later.page.get_by_text('"Earlier games": 1. Already in this browser: 1.')
    ).to_be_visible()
    assert all_games(later) == [unstored, finished]


def test_a_game_that_outgrows_the_storage_is_stored_once_there_is_room(tab):
    tab.start("Costa Rica")
    tab.flip()
    tab.page.evaluate(FILL_STORAGE)
    tab.press("Pass")
    expect(tab.game.get_by_text("Closing this tab loses 1 game.")).to_be_visible()
    tab.page.evaluate("localStorage.removeItem('filler')")
    tab.press("Pass")
    expect(tab.game.get_by_text("storage is full or off")).to_be_hidden()
    expect(tab.next_visit().prompt).to_contain_text("Cy: take ")


def test_all_that_the_release_stored_opens_whole(tab):
    storages = json.loads(released("browser", "storage"))
    tab.page.evaluate(
        "(all) => Object.keys(all).forEach((name) => Object.assign(window[name], all[name]))",
        storages,
    )
    entries = [
        json.loads(text) for key, text in storages["localStorage"].items() if "/game/" in key
    ]
    games = [each["game"] for each in sorted(entries, key=lambda e: -e["at"]) if each["played"]]
    expect(tab.reload().prompt).to_have_text("Put the screen where all can see it.")
    for game in games:
        if game is not games[0]:
            tab.press("New game")
            moves = f", {len(game['record']['steps'])} moves,"
            card = tab.earlier.filter(has_text=moves).filter(
                has_text=game["record"]["setup"]["players"][0]
            )
            tab.tap(card.get_by_role("button").first)
        saved = tab.saved()
        assert saved.pop("x_playground") == {"seed": game["seed"], "memory": game["memory"]}
        assert saved.pop("x_bots") == game["bots"]
        assert saved == game["record"]
    assert len(games) == 3

    ((key, untouched),) = (
        (key.removeprefix(STORE), json.loads(text))
        for key, text in storages["localStorage"].items()
        if '"played":false' in text
    )
    own = [f"{STORE}/own-game", json.dumps({"key": key})]
    tab.page.evaluate("(own) => sessionStorage.setItem(...own)", own)
    assert tab.reload().saved()["setup"] == untouched["game"]["record"]["setup"]


def test_the_game_the_names_and_the_settings_outlive_the_tab(tab):
    tab.start("Costa Rica", ticked=["discard"])
    tab.flip()
    tab.page.get_by_label("Bots' pace").select_option("Slow")
    tab.tap(tab.page.get_by_label("Show coordinates"))
    record, picture = tab.saved(), tab.picture.inner_html()

    later = tab.next_visit()
    expect(later.prompt).to_contain_text("Ana: take ")
    assert (later.saved(), later.picture.inner_html()) == (record, picture)
    expect(later.page.get_by_label("Bots' pace")).to_have_value("1400")
    later.press("Undo")
    expect(later.prompt).to_have_text("Ana: flip a marked tile.")
    later.press("New game")
    expect(later.page.get_by_role("textbox", name="Name for Yellow")).to_have_value("Cy")
    expect(later.page.locator("#pg-play [value=discard]")).to_be_checked()


def test_a_return_to_tropico_shows_no_sealed_answer_and_no_covered_card(tab):
    tab.start("Tropico")
    tab.press("Cover them and go on")
    tab.answer("Ana")
    tab.press("I am Bo")
    tab.tap(tab.answers.first)

    later = tab.next_visit()
    expect(later.prompt).to_contain_text("Pass the screen to Bo.")
    expect(later.picture).not_to_contain_text("opening cards")
    later.press("Undo")
    expect(later.prompt).to_contain_text("Pass the screen to Ana.")
    later.press("I am Ana")
    expect(later.game.locator("[aria-pressed=false]")).to_have_count(4)


def test_two_tabs_play_one_game(tab):
    tab.start("Costa Rica")
    tab.flip()
    other = tab.other_tab()
    other.press("Pass")
    expect(tab.prompt).to_contain_text("Bo: take ")
    tab.press("Pass")
    expect(other.prompt).to_contain_text("Cy: take ")


def test_two_tabs_that_move_differently_keep_both_games(tab):
    tab.start("Costa Rica")
    tab.flip()
    other = tab.other_tab()
    # The first tab's move is under way when the second tab's move is stored.
    tab.page.evaluate(
        "() => { window.held = new Promise((resolve) => (window.release = resolve)); }"
    )
    tab.settle()
    tab.button("Take").tap()
    other.press("Pass")
    tab.page.evaluate("release()")
    tab.press("New game")
    assert [game["steps"][-1]["action"]["type"] for game in all_games(tab)] == ["take", "pass"]


def test_a_new_game_asks_first_and_the_old_one_can_be_gone_back_to(tab):
    tab.start("Costa Rica")
    tab.flip()
    record = tab.saved()
    tab.fill_in("Tropico", THREE_PEOPLE)
    tab.press("Start")
    expect(tab.page.get_by_role("dialog")).to_contain_text("Costa Rica: Ana, Bo, Cy")
    tab.press("Keep playing")
    assert tab.saved() == record
    tab.press("New game", "Start", "Leave it")
    expect(tab.picture).to_contain_text("The opening cards")
    tab.press("New game", "Go on with it")
    assert tab.saved() == record


@pytest.mark.parametrize("game", ["costa-rica", "tropico"])
def test_the_game_in_a_tab_of_the_release_is_taken_over(tab, game):
    kept = released(game, "storage")
    tab.page.evaluate("([key, kept]) => sessionStorage.setItem(key, kept)", [STORE, kept])
    later = tab.reload().next_visit()
    record = later.saved()
    del record["x_playground"]
    assert record.pop("x_bots") == json.loads(kept)["bots"]
    assert record == json.loads(kept)["record"]


def test_a_position_is_opened_from_a_file_and_counts_as_unfinished(tab):
    game = costa_rica.new_game(3, seed=1)
    position = game.apply(game.legal_actions()[0]).to_position()
    tab.choose_file("Open a saved game", json.dumps(position))
    expect(tab.prompt).to_contain_text("Red: take ")
    tab.press("New game", "Start", "Keep playing", "Pass")
    expect(tab.prompt).to_contain_text("Blue: take ")
    assert tab.saved()["position"] == position["position"]


def test_games_that_do_not_open_are_reported_and_can_still_be_saved(tab):
    illegal = json.loads(released("tropico", "storage"))
    illegal["record"]["steps"][0]["action"]["answer"] = "purple"
    tab.page.evaluate(
        """([key, illegal]) => {
          localStorage[`${key}/game/1`] = '{"ga';
          sessionStorage[key] = JSON.stringify(illegal);
        }""",
        [STORE, illegal],
    )
    tab.reload()
    expect(tab.page.get_by_role("alert")).to_contain_text("The last game cannot be opened")
    tab.start("Costa Rica")
    tab.flip()
    later = tab.next_visit()
    later.press("New game")
    unplayable, damaged = map(later.download, later.button("Save").all())
    assert json.loads(unplayable)["steps"] == illegal["record"]["steps"]
    assert damaged == '{"ga\n'


def test_a_browser_with_storage_switched_off_keeps_games_in_the_tab_and_warns(blank):
    blank.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get() { throw new Error("denied"); } });
    }""")
    tab = blank.open()
    tab.start("Costa Rica")
    tab.flip()
    expect(tab.game.get_by_text("storage is full or off")).to_be_in_viewport()
    leave_for_a_new_deal(tab)
    tab.press("Go on with it")
    expect(tab.prompt).to_contain_text("Ana: take ")
    with tab.page.expect_event("dialog") as asked:
        tab.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()
    assert set(tab.page.faults) <= {"denied"}  # The theme does not expect a blocked storage.
    tab.page.faults.clear()


def test_a_reader_tries_the_other_choice_in_an_example(tab):
    tab.start("Tropico")
    tab.press("Cover them and go on")
    tab.answer("Ana")
    tab.page.goto(f"{tab.site_url}costa-rica/examples.html")
    examples = tab.page.locator("[data-game]:not(details *)")
    assert examples.count() > 3
    expect(examples.locator(".stepper-play:visible")).to_have_count(examples.count())
    example = tab.page.locator(".stepper").first
    example.get_by_text("Next").tap()
    caption = example.locator(".stepper-caption p").nth(1).inner_text().removesuffix(" rule")
    example.get_by_text("Play on from here").tap()
    tab.started().press("Leave it")
    expect(tab.newest).to_contain_text(caption)
    tab.press("Take")
    assert [move["type"] for move in tab.reload().moves()] == ["reveal", "take"]
