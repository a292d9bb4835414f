"""Adds, updates and removes sources, keeping the map that people know."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from topicarta.arrays import Integers, Mask
from topicarta.artm.growing import Grower
from topicarta.corpus import Document, Fields, Source
from topicarta.errors import InputError, NotFoundError
from topicarta.index import disk
from topicarta.index.assembling import assemble
from topicarta.index.changes import Changes, compare
from topicarta.index.generation import Generation, Origin
from topicarta.index.intake import NEW, Intake
from topicarta.index.names import given_names
from topicarta.index.settings import Settings
from topicarta.index.training import Trained, kind_of, train
from topicarta.index.writing import check_means, computing, read_all, revising, summarize
from topicarta.stores import DataSource
from topicarta.topics import plan_levels
from topicarta.topics.sizing import SMALLEST_TOPIC

logger = logging.getLogger(__name__)

# This many documents, or this share of all, may come, change or go before the model is retrained.
_FEW, _FEW_SHARE = 5, 0.02
_REMNANT = 0.05
"""A topic that is left with less than this share of its documents is dissolved."""
_FIXED_BY_BUILD = ("collocations", "collocation_rounds", "language")


def update(
    store: DataSource,
    sources: Sequence[Source],
    removed: Sequence[str],
    fields: Fields | None,
    options: Mapping[str, Any],
) -> Changes:
    """Publish a generation with `sources` and without the `removed`, if that differs at all."""
    with revising(store) as (draft, name, last):
        _check_removal(last, removed)
        settings = Settings.of(options, last.lineage.settings)
        _check_settings(last, settings)
        origins = _origins(last, sources, fields)
        read = read_all(sources, origins, settings, partial(_missing, store, name, last))
        intake = Intake.after(last, name, store, read, {*removed, *origins}, settings.scheduler)
        _check_namesakes(last, origins, intake)
        counts = _count_changes(last, intake)
        is_resettled = settings.stored() != last.lineage.settings
        if not (is_resettled or counts.added or counts.changed or counts.deleted):
            draft.cancel()
            return counts

        untrained = intake.counted | last.untrained[intake.before]
        deleted = last.lineage.deleted + counts.deleted
        is_few = int(untrained.sum()) + deleted <= max(_FEW, _FEW_SHARE * len(untrained))
        with computing(intake, draft, name):
            trained, retrained = _train(
                last, intake, untrained, settings,
                afresh=options.get("strategy") == "concat" or _needs_new_model(last, settings),
                may_only_place=is_few and not (removed or is_resettled),
            )  # fmt: skip
            known = {key: x for key, x in last.lineage.origins.items() if key not in removed}
            lineage = replace(
                last.lineage,
                settings=settings.stored(),
                origins=known | origins,
                deleted=0 if retrained else deleted,
            )
            generation, forebears = assemble(
                intake, trained, lineage, untrained & (not retrained), last, keep_looks=True
            )
            disk.save(generation, draft.folder)
    summarize(generation.placement)
    counts, placements = (
        replace(counts, retrained=retrained),
        (last.placement, generation.placement),
    )
    return compare(counts, *placements, intake.before == NEW, forebears, given_names(store))


def _missing(
    store: DataSource, name: str, last: Generation, source: str, keys: Sequence[str]
) -> list[Document]:
    """The source's stored documents that have none of these keys."""
    is_missing = np.isin(last.catalog.keys, np.array(keys, np.bytes_), invert=True)
    rows = np.flatnonzero(is_missing & (last.collection.sources == source))
    return store.documents(name, rows.tolist())


def _check_settings(last: Generation, settings: Settings) -> None:
    check_means(settings)
    for name in _FIXED_BY_BUILD:
        if getattr(settings, name) != last.lineage.settings[name]:
            raise InputError(f"{name} is fixed when an index is built; build it again to change it")


def _needs_new_model(last: Generation, settings: Settings) -> bool:
    """Other settings take effect on a model that cannot grow, or in place of one, only afresh."""
    can_grow = last.model.grows and kind_of(settings).grows
    return not can_grow and settings.stored() != last.lineage.settings


def _origins(
    last: Generation, sources: Sequence[Source], fields: Fields | None
) -> dict[str, Origin]:
    """A known source is read as it was before, unless fields are given."""
    known = {name: origin.fields for name, origin in last.lineage.origins.items()}
    return {s.name: Origin.of(s, fields or known.get(s.name, Fields())) for s in sources}


def _count_changes(last: Generation, intake: Intake) -> Changes:
    added = int(np.count_nonzero(intake.before == NEW))
    return Changes(
        added=added,
        changed=intake.changed,
        deleted=len(last.collection) + added - len(intake.collection),
        unchanged=len(intake.read) - added - intake.changed,
    )


def _check_namesakes(last: Generation, origins: Mapping[str, Origin], intake: Intake) -> None:
    """2024/news.csv must not silently take the place of 2023/news.csv."""
    familiar = set(intake.collection.sources[~intake.counted])
    for name, origin in origins.items():
        if last.lineage.origins.get(name, origin).place != origin.place and name not in familiar:
            raise InputError(
                f'the index has a source "{name}" from another path, with no document in common. '
                "Name this one differently, as in name=path, or remove the other first"
            )


def _check_removal(last: Generation, removed: Sequence[str]) -> None:
    names = [source.name for source in last.sources]
    if unknown := [name for name in removed if name not in names]:
        raise NotFoundError(
            f'the index has no source "{unknown[0]}"; it has {", ".join(names[:20])}'
        )
    if set(names) <= set(removed):
        raise InputError("that would leave the index empty; delete it instead")


def _train(
    last: Generation, intake: Intake, untrained: Mask, settings: Settings,
    *, afresh: bool, may_only_place: bool,
) -> tuple[Trained, bool]:  # fmt: skip
    """The model with its memberships, and whether it had to be trained."""
    collection = intake.collection
    levels = plan_levels(len(collection), settings.topics)
    survivors = _surviving_topics(last, intake.before[intake.before != NEW])
    is_rewritten = 2 * np.count_nonzero(~intake.counted) <= np.count_nonzero(intake.before != NEW)
    if not last.model.grows:  # It would not forget the documents that have gone.
        is_rewritten = 2 * np.count_nonzero(~untrained) <= np.count_nonzero(~last.untrained)
    if afresh or is_rewritten or not all(map(len, survivors)):
        return train(collection, levels, settings), True
    model = last.model.select(survivors).translate(last.collection, collection)
    if not model.grows:  # Documents only take their places in it.
        if untrained.mean() > 0.5:
            logger.warning("Most documents are newer than the tree; build again to learn theirs.")
        return (model, model.infer(collection.matrices)), False
    grower = Grower(collection, model, untrained, settings)
    if may_only_place and not grower.sees_new_subjects():
        return (model, grower.memberships), False
    return grower.grow(deeper=levels[len(model.layers) :]), True


def _surviving_topics(last: Generation, rows: Integers) -> list[Integers]:
    survivors: list[Integers] = []
    for depth, topics in enumerate(last.placement.levels):
        before = np.array([topic.size for topic in topics])
        after = np.bincount(last.placement.labels(depth)[rows] + 1, minlength=len(topics) + 1)[1:]
        least = np.maximum(_REMNANT * before, np.minimum(before, SMALLEST_TOPIC))
        survivors.append(np.flatnonzero(after >= least))
    return survivors
