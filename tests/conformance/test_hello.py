"""A slip in `hello` never switches a check off in silence."""

import pytest

from rainforest.conformance import check_engine
from tests.conformance.support import rewriting, text_of

CASES = ["tropico.setup.2-players", "costa-rica.setup.2-players"]
BOTH = {"costa-rica": {}, "tropico": {}}


def saying(games, **top):
    hello = {"protocol": 1, "games": games, **top}
    return rewriting(lambda reply, request: hello if request["cmd"] == "hello" else reply)()


def test_a_name_is_understood_in_any_case_and_with_any_separators():
    games = {
        "Costa_Rica": {"twoColors": True, "VIEWS": True, "Rulings": {"dead-end": ["discard"]}},
        "Tropico": {"any deck": True, "Memory": True, "Views": True},
    }
    report = check_engine(saying(games), run=[*CASES, "*.ruling.dead_end.discard*"])
    assert {case.status for case in report.cases} == {"pass"}
    assert "declare" not in str(report)


@pytest.mark.parametrize(
    ("games", "top", "meant"),
    [
        (
            {"tropico": {"view": True}},
            {},
            'games.tropico: unknown name "view"; did you mean "views"?',
        ),
        ({"tropico": {"veiws": True, "views": False}}, {}, '"views"?'),
        ({"tropico": {"hasViews": True}}, {}, '"views"?'),
        ({"tropico": {"memroy": True}}, {}, '"memory"?'),
        ({"tropico": {"features": ["any_deck"]}}, {}, '"any_deck"?'),
        ({"costa-rica": {"two_colours": True}}, {}, '"two_colors"?'),
        ({"costa-rica": {"ruling": {"dead_end": ["discard"]}}}, {}, '"rulings"?'),
        ({"costa-rica": {"rulings": {"dead_ends": ["discard"]}}}, {}, '"dead_end"?'),
        ({"costa-rica": {"dead_end": ["discard"]}}, {}, '"dead_end" in games.costa-rica.rulings?'),
        ({"costa-rica": {"rulings": {"views": True}}}, {}, '"views" in games.costa-rica?'),
        ({"tropico": {}, "costa-rico": {}}, {}, '"costa-rica"?'),
        ({"tropic": {}, "costa-rica": {}}, {}, '"tropico"?'),
        ({"tropico": {}, "views": True}, {}, '"views" in games.tropico?'),
        ({"tropico": {}}, {"views": True}, '"views" in games.tropico?'),
        ({"tropico": {}}, {"costa-rica": {}}, '"costa-rica" in games?'),
        ({"tropico": {}}, {"capabilities": {"views": True}}, '"views" in games.tropico?'),
        ({"tropico": {"rulings": {"as_many": ["equal"]}, "Rulings": {}}}, {}, "is given twice"),
    ],
)
def test_a_near_miss_is_an_error_that_names_the_right_spelling(games, top, meant):
    text = text_of(saying(games, **top), *CASES)
    assert text.startswith("ERROR hello")
    assert meant in text


@pytest.mark.parametrize(
    ("games", "top", "ignored"),
    [
        (BOTH, {"version": "1.2", "commands": ["new", "act"]}, "version and commands"),
        ({**BOTH, "chess": {}}, {}, "chess"),
        ({"tropico": {"two_colors": True, "memory_mb": 512}}, {}, "two_colors and memory_mb"),
        ({"tropico": {"views": True, "view_version": 2}}, {}, "view_version"),
        ({"tropico": {"x_view": True, "view": False}}, {"x_views": True}, None),
    ],
)
def test_other_names_are_ignored_and_listed(games, top, ignored):
    text = text_of(saying(games, **top), *CASES)
    assert "passed, 0 failed" in text
    assert (f"were ignored: {ignored}." in text) if ignored else ("ignored" not in text)
