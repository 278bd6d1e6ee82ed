"""The tab that checks a log, in a browser."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from rainforest import tropico
from rainforest._engine.bots import play_out
from tests.playground.test_same_verdict import played_under
from tests.support.records import verdict

pytestmark = pytest.mark.browser


def a_game():
    *_, (_, game) = play_out(tropico.new_game(3, seed=1), [tropico.BOTS["random"]] * 3, Random(1))
    return game.to_record()


@pytest.mark.parametrize("declared", [{}, {"as_many": "equal"}])
def test_another_reading_is_named_as_check_names_it_and_can_be_tried(tab, declared):
    record = played_under("as_many", "at_least")
    record["setup"]["rulings"] = declared
    stepper, panel = tab.check_log(record), tab.page.locator("#pg-log")
    expect(stepper.locator(".stepper-label")).to_contain_text("differs from our ruling")
    expect(stepper.get_by_role("link").first).to_have_text("question.as-many")
    expect(panel.locator(".pg-hint")).to_have_text(verdict(record)["hints"])
    tab.press("Check it under that reading")
    expect(panel.locator(".pg-summary")).to_contain_text("follows the rules")
    tab.press("Check it as it stands")
    expect(stepper).to_have_attribute("data-kind", "failure")


def test_a_tampered_record_opens_on_its_fault_and_outlasts_a_look_at_the_rules(tab):
    tampered = a_game()
    tampered["steps"][7]["action"]["answer"] = "<img src=x>"
    panel = tab.go_to("Check a log")
    tab.choose_file("Choose a file", f"{json.dumps(a_game())}\n{json.dumps(tampered)}\n")
    expect(panel.locator(".pg-summary")).to_have_text("game.json: 1 conforming and 1 failing.")
    stepper = panel.locator(".stepper")
    expect(stepper).to_contain_text("<img src=x>")
    with tab.page.expect_popup() as popup:
        tab.tap(stepper.get_by_role("link").first)
    popup.value.wait_for_url("**/tropico/rules.html#tropico.question.answers")
    popup.value.close()
    expect(stepper).to_have_attribute("data-step", "7")

    tab.page.goto(f"{tab.site_url}index.html")
    tab.page.go_back()
    expect(stepper).to_have_attribute("data-kind", "failure")
    expect(stepper).to_have_attribute("data-step", "7")


def test_a_step_shows_its_answer_and_is_played_on_from(tab):
    record = a_game()
    stepper = tab.check_log(record)
    stepper.get_by_role("slider").fill("4")
    action = record["steps"][3]["action"]
    expect(stepper).to_contain_text(f'Player {action["player"]} answers "{action["answer"]}"')
    tab.press("Play on from here")
    expect(tab.prompt).to_contain_text("Pass the screen to Player ")
    assert tab.saved()["steps"] == record["steps"][:4]


def test_a_dropped_file_that_is_no_log_is_reported(tab):
    tab.go_to("Play")
    tab.page.evaluate("""() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['{"format": }'], "notes.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    expect(tab.page.locator("#pg-log .pg-problem")).to_be_visible()
    expect(tab.page.locator("#pg-log .pg-problem")).to_contain_text("line 1, column 12")
