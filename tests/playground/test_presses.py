"""One press makes one move, in a browser."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(("device", "gap"), [("touch", 70), ("mouse", 200), ("key", 130)])
def test_a_double_pass_does_not_pass_for_the_next_person(screen, device, gap):
    screen.start("Costa Rica")
    screen.flip()
    screen.button("Pass").focus()
    screen.press_twice(screen.button("Pass"), gap, device)
    expect(screen.prompt).to_contain_text("Bo: take ")
    screen.button("Undo").focus()
    screen.press_twice(screen.button("Undo"), gap, device)
    expect(screen.prompt).to_contain_text("Ana: take ")


@pytest.mark.parametrize(("device", "gap"), [("touch", 200), ("mouse", 70)])
def test_a_double_press_moves_tropico_on_by_one_stage(screen, device, gap):
    def twice(name):
        screen.press_twice(screen.button(name), gap, device)

    screen.start("Tropico", [("Ana", ""), ("Bo", "")])
    twice("Cover them and go on")
    given = []
    for pick, name in enumerate(["Ana", "Bo"]):
        expect(screen.prompt).to_contain_text(f"Pass the screen to {name}.")
        twice(f"I am {name}")
        expect(screen.answers.first).to_be_visible()
        expect(screen.table.locator("[aria-pressed=true]")).to_have_count(0)
        given.append(screen.answers.nth(pick).inner_text())
        screen.press_twice(screen.answers.nth(pick), gap, device)
        twice("Seal my answer")
    expect(screen.prompt).to_have_text("Put the screen where all can see it.")
    expect(screen.picture).not_to_contain_text("is checked")
    twice("Turn the answers over")
    expect(screen.picture).to_contain_text("The Animals pile is checked")
    assert [move["answer"] for move in screen.moves()] == given


def test_alone_a_double_click_gives_no_answer_and_skips_no_check(blank):
    blank.page.set_viewport_size({"width": 1280, "height": 800})  # where the buttons stay put
    screen = blank.open()
    screen.start("Tropico", [("Ana", ""), ("", "sharp")])
    screen.press_twice(screen.button("Cover them and go on"), 200, "mouse")
    expect(screen.prompt).to_contain_text("Ana: What colour is card 4")
    screen.press_twice(screen.button("red"), 200, "mouse")
    expect(screen.picture).to_contain_text("The Animals pile is checked")
    assert [move["player"] for move in screen.moves()] == [1, 0]


def test_the_pointer_rests_on_the_same_spot_whatever_was_answered(screen):
    screen.start("Tropico")
    screen.press("Cover them and go on", "I am Ana")
    spots = []
    for answer in screen.answers.all():
        screen.tap(answer)
        spots.append(screen.button("Seal my answer").bounding_box())
    assert spots == [spots[0]] * 4
    assert all(box.bounding_box()["y"] < spots[0]["y"] - 40 for box in screen.answers.all())


def test_undo_goes_back_past_the_replies_of_the_bots(screen):
    screen.start("Costa Rica", [("Ana", ""), ("", "careful"), ("", "hasty")])
    screen.page.get_by_label("Bots' pace").select_option("At once")
    screen.flip()
    offer = screen.prompt.inner_text()
    screen.press("Take")
    assert {move["player"] for move in screen.moves()} > {0}
    screen.press("Undo")
    expect(screen.prompt).to_have_text(offer)
    assert len(screen.moves()) == 1


def test_the_board_is_played_by_keyboard(screen):
    screen.start("Costa Rica")
    keyboard, focused = screen.page.keyboard, screen.page.locator(":focus")
    expect(focused).to_have_attribute("data-cell", "0,-4")
    for key, cell in [("Tab", "4,-4"), ("ArrowDown", "4,-3"), ("ArrowUp", "4,-4")]:
        keyboard.press(key)
        expect(focused).to_have_attribute("data-cell", cell)
    keyboard.press("Enter")
    expect(focused).to_have_text("Take")
    screen.settle()
    keyboard.press("Enter")
    expect(screen.prompt).to_have_text("Bo: flip a marked tile.")


def test_an_illegal_press_links_to_its_clause(screen, built_site):
    screen.start("Costa Rica")
    screen.tap(screen.picture.locator('[data-cell="0,0"]'))
    note = screen.page.locator(".pg-controls .pg-problem")
    expect(note).to_contain_text("does not touch")
    expect(note).to_be_in_viewport(ratio=1)
    target, clause = note.get_by_role("link").get_attribute("href").split("#")
    assert clause == "costa-rica.explore.first-tile"
    assert f'id="{clause}"' in (built_site / target).read_text()
    screen.press("Pass")
    expect(note).to_contain_text("Ana has to flip a tile")
    assert screen.moves() == []
