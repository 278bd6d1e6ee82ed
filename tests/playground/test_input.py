"""One press makes one move, in a browser."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
GUARD_PRESSES = True


@pytest.mark.parametrize(("device", "gap"), [("touch", 70), ("mouse", 200), ("key", 130)])
def test_a_double_pass_does_not_pass_for_the_next_person(tab, device, gap):
    tab.start("Costa Rica")
    tab.flip()
    tab.button("Pass").focus()
    tab.press_twice(tab.button("Pass"), gap, device)
    expect(tab.prompt).to_contain_text("Bo: take ")
    tab.button("Undo").focus()
    tab.press_twice(tab.button("Undo"), gap, device)
    expect(tab.prompt).to_contain_text("Ana: take ")


@pytest.mark.parametrize(("device", "gap"), [("touch", 200), ("mouse", 70)])
def test_a_double_press_moves_tropico_on_by_one_stage(tab, device, gap):
    def twice(name):
        tab.press_twice(tab.button(name), gap, device)

    tab.start("Tropico", [("Ana", ""), ("Bo", "")])
    twice("Cover them and go on")
    given = []
    for pick, name in enumerate(["Ana", "Bo"]):
        expect(tab.prompt).to_contain_text(f"Pass the screen to {name}.")
        twice(f"I am {name}")
        expect(tab.answers.first).to_be_visible()
        expect(tab.game.locator("[aria-pressed=true]")).to_have_count(0)
        given.append(tab.answers.nth(pick).inner_text())
        tab.press_twice(tab.answers.nth(pick), gap, device)
        twice("Seal my answer")
    expect(tab.prompt).to_have_text("Put the screen where all can see it.")
    expect(tab.picture).not_to_contain_text("is checked")
    twice("Turn the answers over")
    expect(tab.picture).to_contain_text("The Animals pile is checked")
    assert [move["answer"] for move in tab.moves()] == given


def test_alone_a_double_click_gives_no_answer_and_skips_no_check(blank):
    blank.page.set_viewport_size({"width": 1280, "height": 800})  # where the buttons stay put
    tab = blank.open()
    tab.start("Tropico", [("Ana", ""), ("", "sharp")])
    tab.press_twice(tab.button("Cover them and go on"), 200, "mouse")
    expect(tab.prompt).to_contain_text("Ana: What colour is card 4")
    tab.press_twice(tab.button("red"), 200, "mouse")
    expect(tab.picture).to_contain_text("The Animals pile is checked")
    assert [move["player"] for move in tab.moves()] == [1, 0]


def test_the_pointer_rests_on_the_same_spot_whatever_was_answered(tab):
    tab.start("Tropico")
    tab.press("Cover them and go on", "I am Ana")
    spots = []
    for answer in tab.answers.all():
        tab.tap(answer)
        spots.append(tab.button("Seal my answer").bounding_box())
    assert spots == [spots[0]] * 4
    assert all(box.bounding_box()["y"] < spots[0]["y"] - 40 for box in tab.answers.all())


def test_undo_goes_back_past_the_replies_of_the_bots(tab):
    tab.start("Costa Rica", [("Ana", ""), ("", "careful"), ("", "hasty")])
    tab.page.get_by_label("Bots' pace").select_option("At once")
    tab.flip()
    offer = tab.prompt.inner_text()
    tab.press("Take")
    assert {move["player"] for move in tab.moves()} > {0}
    tab.press("Undo")
    expect(tab.prompt).to_have_text(offer)
    assert len(tab.moves()) == 1


def test_the_board_is_played_by_keyboard(tab):
    tab.start("Costa Rica")
    keyboard, focused = tab.page.keyboard, tab.page.locator(":focus")
    expect(focused).to_have_attribute("data-cell", "0,-4")
    for key, cell in [("Tab", "4,-4"), ("ArrowDown", "4,-3"), ("ArrowUp", "4,-4")]:
        keyboard.press(key)
        expect(focused).to_have_attribute("data-cell", cell)
    keyboard.press("Enter")
    expect(focused).to_have_text("Take")
    tab.settle()
    keyboard.press("Enter")
    expect(tab.prompt).to_have_text("Bo: flip a marked tile.")


def test_an_illegal_press_links_to_its_clause(tab, built_site):
    tab.start("Costa Rica")
    tab.tap(tab.picture.locator('[data-cell="0,0"]'))
    note = tab.page.locator(".pg-controls .pg-problem")
    expect(note).to_contain_text("does not touch")
    expect(note).to_be_in_viewport(ratio=1)
    target, clause = note.get_by_role("link").get_attribute("href").split("#")
    assert clause == "costa-rica.explore.first-tile"
    assert f'id="{clause}"' in (built_site / target).read_text()
    tab.press("Pass")
    expect(note).to_contain_text("Ana has to flip a tile")
    assert tab.moves() == []
