"""The engines that can fit a flat model."""

from topicarta.artm import em
from topicarta.artm.bigartm import engine, library
from topicarta.artm.problem import Engine


def engine_named(name: str) -> Engine:
    """Fails at once if the engine cannot run here."""
    if name == "native":
        return em.fit
    library.load(", or use --engine native")
    return engine.fit
