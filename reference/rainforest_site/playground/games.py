"""The playground's class for each game."""

from typing import Any

from rainforest_site.playground.costa_rica import CostaRicaTable
from rainforest_site.playground.table import Table
from rainforest_site.playground.tropico import TropicoTable

TABLES: dict[str, type[Table[Any]]] = {"costa-rica": CostaRicaTable, "tropico": TropicoTable}
