"""Hierarchical latent tree analysis: a topic model that finds its own topics and levels.

Training is in `topicarta.hlta.training`, which loads the compiled kernels.
"""

from topicarta.hlta.model import TreeModel
from topicarta.hlta.recipe import TreeRecipe

__all__ = ["TreeModel", "TreeRecipe"]
