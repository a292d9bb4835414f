"""Builds a map from nothing."""

import dataclasses
import logging
from collections.abc import Sequence

from topicarta.artm.adopting import adopt, continuation
from topicarta.corpus import Fields, Source
from topicarta.errors import DamagedError, InputError, NotFoundError
from topicarta.index import disk
from topicarta.index.assembling import assemble
from topicarta.index.generation import Generation, Lineage, Origin
from topicarta.index.intake import Intake
from topicarta.index.names import given_names
from topicarta.index.settings import Settings
from topicarta.index.training import Trained, train
from topicarta.index.writing import check_means, computing, read_all, summarize
from topicarta.stores import DataSource
from topicarta.topics import plan_levels

logger = logging.getLogger(__name__)


def build(
    store: DataSource, sources: Sequence[Source], fields: Fields, settings: Settings, replace: bool
) -> None:
    """Publish a new generation, or else leave the store as it was."""
    check_means(settings)
    with store.writing() as draft:
        last = _replaceable(store, sources, replace)
        lineage = Lineage(
            settings=settings.stored(), origins={s.name: Origin.of(s, fields) for s in sources}
        )
        # Ids start again from 1, so that a build is reproducible, unless names hang on them.
        if named := given_names(store):
            next_id = max(max(named) + 1, last.lineage.next_id if last else 1)
            lineage = dataclasses.replace(lineage, next_id=next_id)
        intake = Intake.first(read_all(sources, lineage.origins, settings), settings)
        topic_counts = plan_levels(len(intake.read), settings.topics)
        with computing(intake, draft):
            trained: Trained
            if settings.trained:
                model, _ = trained = adopt(intake.collection, settings.trained, settings)
                kept = continuation(settings, model.features, intake.collection)
                lineage = dataclasses.replace(lineage, settings=lineage.settings | kept)
            else:
                trained = train(intake.collection, topic_counts, settings)
            generation, _ = assemble(
                intake, trained, lineage, ~intake.counted, last if named else None
            )
            disk.save(generation, draft.folder)
    counts = tuple(map(len, generation.placement.levels))
    if settings.model == "hlta":
        if settings.topics:
            logger.warning(
                "HLTA finds its own levels; it aimed for %d top topics.", settings.topics[0]
            )
    elif counts != (wanted := settings.topics or tuple(topic_counts)):
        built, asked = (" + ".join(map(str, each)) for each in (counts, wanted))
        logger.warning("Only %s of %s topics have documents; the rest are left out.", built, asked)
    summarize(generation.placement)


def _replaceable(store: DataSource, sources: Sequence[Source], replace: bool) -> Generation | None:
    """The current generation, provided that building over it loses no source unasked."""
    if (name := store.current()) is None:
        return None
    try:
        last = disk.load(store.files(name))
    except (DamagedError, NotFoundError):
        if replace:
            return None
        raise
    given = {source.name for source in sources}
    others = [source.name for source in last.sources if source.name not in given]
    if others and not replace:
        listed = ", ".join(others[:5]) + (", …" if len(others) > 5 else "")
        raise InputError(
            f"{store} also holds {listed}. Use add to keep that, --replace to drop it, "
            "or another --index"
        )
    return last
