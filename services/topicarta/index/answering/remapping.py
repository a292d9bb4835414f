"""Draws a fresh map of some of a generation's documents, in memory, from their stored counts."""

import numpy as np
from threadpoolctl import threadpool_limits

from topicarta.arrays import Integers
from topicarta.artm.founding import found
from topicarta.errors import InputError, TooLargeError
from topicarta.index.assembling import assemble
from topicarta.index.generation import Generation, Lineage
from topicarta.index.intake import Intake
from topicarta.index.settings import Settings
from topicarta.topics import plan_levels

MOST_REMAPPED = 20_000


def remap(whole: Generation, rows: Integers) -> Generation:
    """`rows` ascend. It is always ARTM's defaults that draw it, as they are the quickest."""
    if not len(rows):
        raise InputError("there are no documents to map")
    if len(rows) > MOST_REMAPPED:
        raise TooLargeError(
            f"a fresh map takes at most {MOST_REMAPPED:,} documents, and these are "
            f"{len(rows):,}; narrow them down first"
        )
    intake = Intake.counted_already(whole.catalog.take(rows), whole.part(rows))
    settings = Settings(stop_words=tuple(whole.lineage.settings["stop_words"]))
    with threadpool_limits(1):
        trained = found(intake.collection, plan_levels(len(rows), None), settings)
        lineage = Lineage(settings=settings.stored(), origins={})
        return assemble(intake, trained, lineage, np.zeros(len(rows), np.bool_))[0]
