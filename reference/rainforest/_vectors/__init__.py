"""The test vectors, compiled from their sources in `rainforest_spec/vectors`."""

from rainforest._core.draft import VectorError
from rainforest._vectors.sources import all_vectors, bot_vectors, directed_vectors
from rainforest._vectors.vector import Vector

__all__ = ["Vector", "VectorError", "all_vectors", "bot_vectors", "directed_vectors"]
