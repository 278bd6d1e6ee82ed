"""Costa Rica on the site."""

from types import MappingProxyType

from rainforest_site.pages.costa_rica import drawn
from rainforest_site.pages.costa_rica.chart import BOXES, JUMPS
from rainforest_site.pages.costa_rica.guide_pictures import guide_pictures
from rainforest_site.pages.game_pages import Sample, Site
from rainforest_spec.costa_rica import SECTIONS

_VARIANT = ("two_colors", "two colours each")


class CostaRicaSite(Site):
    sections = SECTIONS
    first_look = "costa-rica.example.claim"
    chart = BOXES, JUMPS
    samples = (
        Sample("careful", 4, 100),
        Sample("dead-ender", 4, 100),
        Sample("careful", 2, 100, *_VARIANT),
        Sample("hasty", 2, 200, *_VARIANT),
    )
    directives = MappingProxyType(
        {"cover costa-rica": drawn.cover, "coordinates": drawn.coordinates}
    )
    guide_pictures = staticmethod(guide_pictures)
    figures = staticmethod(drawn.figures)
