"""What a game's rulebook leaves open."""

from rainforest._core.kit import Kit
from rainforest._core.rulings import clause_of
from rainforest._pages.code import clauses_in, title_and_text
from rainforest._pages.markup import blocks, box, bullets, clause_url
from rainforest_spec.clause import Ruling, Status


def _switchable(kit: Kit, ruling: Ruling) -> str:
    readings = (
        f"`{name}`{' (**our choice**)' * (name == ruling.default)}: {meaning}"
        for name, meaning in ruling.readings.items()
    )
    return blocks(
        f"### {ruling.question} {{#{ruling.name}}}",
        f"The ruling `{ruling.name}`, in [[{clause_of(ruling.name).id}]], has these readings:",
        bullets(readings),
        f"**Our reason.** {ruling.reason}",
    )


def _fixed(kit: Kit) -> str:
    return blocks(
        *(
            box(
                'class="clause"',
                f"**{clause.rule}**",
                clause.text.partition("\n\n")[2],
                f"[In the rules: {title_and_text(topic)[0]}]({clause_url(clause.id)})",
            )
            for topic in kit.topics
            for clause in clauses_in(topic)
            if clause.status is Status.RULING and not clause.ruling
        )
    )


def rulings(kit: Kit) -> str:
    """The rulings that can be switched, and then those that cannot."""
    return blocks(
        "## Rulings that you can switch",
        *(_switchable(kit, ruling) for ruling in kit.rulings.values()),
        "## Fixed rulings",
        "The rulebook does not settle these either. The engine has one reading of each.",
        _fixed(kit),
    )
