"""Additively regularized topic models, flat and hierarchical.

Training is in `topicarta.artm.training`, which loads the compiled kernels.
"""

from topicarta.artm.features import Features
from topicarta.artm.model import Layer, Model

__all__ = ["Features", "Layer", "Model"]
