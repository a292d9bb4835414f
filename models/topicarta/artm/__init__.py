"""Additively regularized topic models, flat and hierarchical.

Training is in `topicarta.artm.strategies`, which loads the compiled kernels.
"""

from topicarta.artm.features import Features
from topicarta.artm.model import Layer, Model
from topicarta.artm.regularizers import Regularizer, ThetaTerm
from topicarta.artm.state import State

__all__ = ["Features", "Layer", "Model", "Regularizer", "State", "ThetaTerm"]
