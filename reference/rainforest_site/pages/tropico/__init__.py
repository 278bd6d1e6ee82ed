"""Tropico on the site."""

import re
from types import MappingProxyType

from rainforest_site.pages.game_pages import Sample, Site
from rainforest_site.pages.tropico import drawn
from rainforest_site.pages.tropico.chart import BOXES, JUMPS
from rainforest_spec.tropico import SECTIONS
from rainforest_spec.tropico.state import Question


class TropicoSite(Site):
    sections = SECTIONS
    first_look = "tropico.example.check"
    chart = BOXES, JUMPS
    samples = (Sample("forgetful", 4, 200), Sample("forgetful", 8, 200), Sample("sharp", 4, 200))
    directives = MappingProxyType({"cover tropico": drawn.cover})
    guide_pictures = staticmethod(drawn.guide_pictures)
    figures = staticmethod(drawn.figures)

    def reworded(self, title: str) -> str:
        def asked(words: re.Match[str]) -> str:
            return str(Question("as_many", words[1], words[2]))

        return re.sub(r"^As many (\w+)(?<!s) as (\w+)\?", asked, title)
