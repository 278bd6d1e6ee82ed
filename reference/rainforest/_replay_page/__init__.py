"""A judged record as a page that steps through it. The site's worked examples use it too."""

from rainforest._replay_page.data import Lesson, stepper_data
from rainforest._replay_page.page import STEPPER_FILES, replay_html, script_json

__all__ = ["STEPPER_FILES", "Lesson", "replay_html", "script_json", "stepper_data"]
