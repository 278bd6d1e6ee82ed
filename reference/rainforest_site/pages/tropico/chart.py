"""Who acts when."""

from rainforest_site.pages.game_pages import Box, Jump

BOXES = (
    Box(
        "Five animals are shown",
        "they open the Animals pile",
        ("tropico.setup.opening", "tropico.turn.start"),
    ),
    Box(
        "Everybody answers",
        "face down, in any order",
        ("tropico.answer.everyone", "tropico.answer.once", "tropico.end.tie-players"),
        acts=True,
        onward="the last answer",
    ),
    Box(
        "All the same?",
        "if so, the pile grows",
        ("tropico.answer.reveal", "tropico.agree.same-answer", "tropico.agree.pile-grows"),
        onward="no",
    ),
    Box(
        "The pile is checked",
        "cards are won, or one is buried",
        ("tropico.check.score", "tropico.check.prizes", "tropico.check.all-wrong"),
    ),
    Box(
        "Won, or out of cards?",
        "tested in that order",
        ("tropico.end.order", "tropico.end.tie", "tropico.turn.next-question"),
        onward="yes",
    ),
    Box(
        "The game is over",
        "scores and winners",
        ("tropico.end.five-cards", "tropico.end.empty-pile"),
        onward=None,
    ),
)
JUMPS = (Jump(3, 5, "yes", 1), Jump(5, 2, "no", -1))
