"""The engines that can fit a flat model."""

from topicarta.artm import em
from topicarta.artm.problem import Engine
from topicarta.errors import UnavailableError


def engine_named(name: str) -> Engine:
    if name != "native":
        raise UnavailableError(f"the {name} engine is not available")
    return em.fit
