"""Adds, updates and removes sources, keeping the map that people know."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from topicarta.arrays import Floats, Integers, Mask
from topicarta.artm import Model
from topicarta.artm.growing import Grower
from topicarta.artm.strategies import train
from topicarta.corpus import Fields, Source
from topicarta.errors import InputError, NotFoundError
from topicarta.index import disk
from topicarta.index.assembling import assemble
from topicarta.index.changes import Changes, compare
from topicarta.index.generation import Generation
from topicarta.index.intake import NEW, Intake
from topicarta.index.names import given_names
from topicarta.index.settings import Settings
from topicarta.index.snapshot import current_generation
from topicarta.index.writing import computing, read_all, summarize
from topicarta.stores import DataSource
from topicarta.topics import plan_levels
from topicarta.topics.sizing import SMALLEST_TOPIC

# This many documents, or this share of all, may come, change or go before the model is retrained.
_FEW, _FEW_SHARE = 5, 0.02
_REMNANT = 0.05
"""A topic that is left with less than this share of its documents is dissolved."""
_MAPS_REMEMBERED = 20


def update(
    store: DataSource,
    sources: Sequence[Source],
    removed: Sequence[str],
    fields: Fields | None,
    options: Mapping[str, Any],
) -> Changes:
    """Publish a generation with `sources` and without the `removed`, if that differs at all."""
    current_generation(store)  # Reports a missing index before the lock makes a folder for it.
    with store.writing() as draft:
        name = current_generation(store)
        last = disk.load(store.files(name))
        _check_removal(last, removed)
        settings = Settings.of(options, last.lineage.settings)
        known = {source: x for source, x in last.lineage.fields.items() if source not in removed}
        read_with = {s.name: fields or known.get(s.name, Fields()) for s in sources}
        read = read_all(sources, read_with, settings)
        intake = Intake.after(last, name, store, read, {*removed, *read_with})
        deleted = len(last.collection) - int(np.count_nonzero(intake.before != NEW))
        lineage = replace(last.lineage, settings=settings.stored(), fields=known | read_with)
        is_resettled = lineage.settings != last.lineage.settings
        if not (is_resettled or deleted or intake.changed or intake.counted.any()):
            draft.cancel()
            return Changes(unchanged=len(read))

        with computing(intake, draft, name):
            untrained = intake.counted | last.untrained[intake.before]
            lineage = replace(lineage, deleted=lineage.deleted + deleted)
            is_few = untrained.sum() + lineage.deleted <= max(_FEW, _FEW_SHARE * len(untrained))
            trained, retrained = _train(
                last, intake, untrained, settings,
                afresh=options.get("strategy") == "concat",
                may_only_place=is_few and not (removed or is_resettled),
            )  # fmt: skip
            if retrained:
                lineage, untrained = replace(lineage, deleted=0), np.zeros_like(untrained)
            generation, forebears = assemble(
                intake, trained, lineage, untrained, last, keep_looks=True
            )
            disk.save(_remembering(generation, last), draft.folder)
    summarize(generation.placement)
    added = int(np.count_nonzero(intake.before == NEW))
    counts = Changes(
        added=added,
        changed=intake.changed,
        deleted=deleted,
        unchanged=len(read) - added - intake.changed,
        retrained=retrained,
    )
    placements = (last.placement, generation.placement)
    return compare(counts, *placements, intake.before == NEW, forebears, given_names(store))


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
) -> tuple[tuple[Model, list[Floats]], bool]:  # fmt: skip
    """The model with its memberships, and whether it had to be trained."""
    collection = intake.collection
    levels = plan_levels(len(collection), settings.topics)
    survivors = _surviving_topics(last, intake.before[intake.before != NEW])
    is_rewritten = 2 * np.count_nonzero(~untrained) <= np.count_nonzero(intake.before != NEW)
    if afresh or is_rewritten or not all(map(len, survivors)):
        return train(collection, levels, settings), True
    model = last.model.select(survivors).translate(last.collection, collection)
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


def _remembering(generation: Generation, last: Generation) -> Generation:
    """Note the last map, if it is the first or had other topics than the one noted before it."""
    earlier, regions = last.lineage.earlier, last.placement.regions
    if not earlier or {r.path for r in earlier[-1]} != {r.path for r in regions}:
        first, *later = (*earlier, regions)
        earlier = (first, *later[1 - _MAPS_REMEMBERED :])
    return replace(generation, lineage=replace(generation.lineage, earlier=earlier))
