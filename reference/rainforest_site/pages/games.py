"""Each game's own part of the pages."""

from rainforest_site.pages.costa_rica import CostaRicaSite
from rainforest_site.pages.game_pages import Site
from rainforest_site.pages.tropico import TropicoSite

SITES: dict[str, Site] = {"costa-rica": CostaRicaSite(), "tropico": TropicoSite()}
