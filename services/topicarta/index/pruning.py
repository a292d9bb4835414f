"""Takes a map's weakest edges off, and puts them back, without retraining."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from topicarta.arrays import Integers
from topicarta.errors import InputError
from topicarta.index import disk
from topicarta.index.answering.shelf import Shelf
from topicarta.index.assembling import assemble
from topicarta.index.evaluation.evaluating import Subject, reference_for
from topicarta.index.evaluation.links import Links
from topicarta.index.evaluation.records import EDGE_MEASURES
from topicarta.index.evaluation.reference import Reference, VectorFile
from topicarta.index.generation import Edge, Generation
from topicarta.index.intake import Intake
from topicarta.index.placement import NO_TOPIC, Placement
from topicarta.index.snapshot import Snapshot
from topicarta.index.writing import computing, revising
from topicarta.quality import best_edges
from topicarta.stores import DataSource, Draft


@dataclass(frozen=True, kw_only=True)
class Pruning:
    """What pruning, or undoing it, did. An edge is the ids of a parent and its child."""

    edges: int
    """How many the map now has."""
    cut: tuple[Edge, ...] = ()
    restored: tuple[Edge, ...] = ()
    moved: int = 0
    """Documents whose path changed."""


def prune(
    store: DataSource, measure: str, keep: float | None, vectors: VectorFile, corpus: object
) -> Pruning:
    """The choice is among all the model's edges, so pruning again does not cut deeper."""
    if measure not in EDGE_MEASURES:
        raise InputError(f"the measure is one of {', '.join(EDGE_MEASURES)}; not {measure!r:.40}")
    if keep is not None and not 0 <= keep <= 1:
        raise InputError("keep is a share of the spare edges, from 0 to 1")
    with revising(store) as (draft, name, last):
        reference = reference_for(
            [Subject(store, Snapshot(Shelf(store, name, last), {}))], vectors, corpus
        )
        levels = (
            _weakest(each, last.lineage.cuts, measure, keep, reference) for each in Links.of(last)
        )
        return _publish(store, draft, name, last, tuple(edge for cuts in levels for edge in cuts))


def undo(store: DataSource) -> Pruning:
    with revising(store) as (draft, name, last):
        return _publish(store, draft, name, last, ())


def _weakest(
    links: Links, earlier: tuple[Edge, ...], measure: str, keep: float | None, reference: Reference
) -> Iterator[Edge]:
    ids = [[(parent.id, child.id) for child in links.children] for parent in links.parents]
    was_cut = set(earlier)
    edges = links.edges | np.array([[edge in was_cut for edge in row] for row in ids])
    if edges.sum(axis=0).max() == 1:
        return  # A tree has no edge to spare, and needs no vectors trained to find that out.
    if links.strengths is None:
        raise InputError(
            "pruning compares a measure with Ψ, which this kind of model does not have"
        )
    scores = links.scores(measure, reference)
    if np.isnan(scores[edges]).all():
        raise InputError(f"{measure} scores no edge; try another measure, reference or vectors")
    for parent, child in np.argwhere(edges & ~best_edges(edges, links.strengths, scores, keep)):
        yield ids[parent][child]


def _publish(
    store: DataSource, draft: Draft, name: str, last: Generation, cuts: tuple[Edge, ...]
) -> Pruning:
    now = last
    if set(cuts) != set(last.lineage.cuts):
        rows = range(len(last.collection))
        intake = replace(Intake.counted_already(last.catalog, last.collection), kept=rows)
        with computing(intake, draft, name):
            trained = (last.model, last.model.infer(intake.collection.matrices))
            lineage = replace(last.lineage, cuts=cuts)
            now, _ = assemble(intake, trained, lineage, last.untrained, last, keep_looks=True)
            now = _with_original(now, last.unpruned if last.lineage.cuts else last.placement)
            disk.save(now, draft.folder)
    if set(now.lineage.cuts) == set(last.lineage.cuts):
        draft.cancel()
        now = last
    before, after = _edges(last.placement), _edges(now.placement)
    return Pruning(
        edges=len(after),
        cut=tuple(sorted(before - after)),
        restored=tuple(sorted(after - before)),
        moved=int(np.any(_path_ids(last.placement) != _path_ids(now.placement), axis=1).sum()),
    )


def _with_original(now: Generation, original: Placement | None) -> Generation:
    """Keep the unpruned map aside while there are cuts, and bring it back when there are none.

    Working it out again would round differently, and would draw it from a longer history.
    """
    if now.lineage.cuts or original is None:
        return replace(now, unpruned=original)
    places = {t.id: place for level in now.placement.levels for place, t in enumerate(level)}
    if places.keys() != {topic.id for topic in original.topics}:
        return now
    model = now.model.select([np.array([places[t.id] for t in lv]) for lv in original.levels])
    earlier = now.lineage.earlier
    if original.regions in earlier:
        earlier = earlier[: earlier.index(original.regions)]
    lineage = replace(now.lineage, earlier=earlier)
    return replace(now, model=model, placement=original, lineage=lineage)


def _edges(placement: Placement) -> set[Edge]:
    return {(parent, topic.id) for topic in placement.topics for parent in topic.parents}


def _path_ids(placement: Placement) -> Integers:
    ids: Integers = np.array([*(topic.id for topic in placement.topics), NO_TOPIC])
    return ids[placement.paths]
