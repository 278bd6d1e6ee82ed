"""Putting questions to the site's search box: `python -m tests.site.asking FOLDER [FILE]`.

It prints how many of the held-out questions find a right rule among the first three results.
"""

import json
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

HELD_OUT = Path(__file__).with_name("held_out_questions.json")


def results(page, question):
    """Type a question, and give the ids of the rules that are then shown."""
    page.get_by_role("searchbox").fill(question)
    is_answered = "asked => document.querySelector('.ask-results').dataset.question === asked"
    page.wait_for_function(is_answered, arg=question)
    return page.locator(".ask-rules a").evaluate_all("all => all.map(a => a.hash.slice(1))")


def misses(page, site_url, questions, from_home):
    """The questions that fail, asked from the home page or each from its game's rules."""
    missed = []
    for each in sorted(questions, key=lambda each: each["game"]):
        address = site_url + ("index.html" if from_home else f"{each['game']}/rules.html")
        if page.url != address:
            page.goto(address)
        if set(results(page, each["question"])[:3]).isdisjoint(each["clauses"]):
            missed.append(each["question"])
    return missed


def main(folder, file=HELD_OUT):
    questions = json.loads(Path(file).read_text("utf-8"))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for place, from_home in (("the game's page", False), ("the home page", True)):
            missed = misses(page, f"{Path(folder).resolve().as_uri()}/", questions, from_home)
            print(f"From {place}: {len(questions) - len(missed)} of {len(questions)}. Missed:")
            print(*(f"    {question}" for question in missed), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
