"""Puts a generation together around a trained model."""

from collections import Counter
from dataclasses import replace
from itertools import count
from typing import TypeVar

from topicarta.arrays import Floats, Mask
from topicarta.corpus.collection import Collection
from topicarta.corpus.document import WORDS
from topicarta.index.answers import Region, SourceSize
from topicarta.index.charting import Chart
from topicarta.index.cuts import apply_cuts
from topicarta.index.generation import AnyModel, Generation, Lineage
from topicarta.index.intake import Intake
from topicarta.index.ordering import spectrum_orders
from topicarta.index.succession import Forebears, find_forebears
from topicarta.search import Postings
from topicarta.topics import Hierarchy
from topicarta.topics.model import TopicModel

_MAPS_REMEMBERED = 20

M = TypeVar("M", bound=TopicModel)


def assemble(
    intake: Intake,
    trained: tuple[AnyModel, list[Floats]],
    lineage: Lineage,
    untrained: Mask,
    last: Generation | None = None,
    *,
    keep_looks: bool = False,
) -> tuple[Generation, Forebears]:
    """Topics that are recognised in `last` keep their ids; with `keep_looks`, their order,
    colours and names too. The edges that `lineage` has cut stay off the map.

    The list of memberships in `trained` is emptied, to make room for the postings.
    """
    collection = intake.collection
    model, hierarchy = _linked(*trained, collection)
    nobody: Forebears = [{} for _ in hierarchy.levels]
    forebears = find_forebears(last, hierarchy, collection, intake.catalog) if last else nobody
    orders = spectrum_orders(hierarchy, forebears if keep_looks else nobody)
    forebears = [
        {place: known[topic] for place, topic in enumerate(order.tolist()) if topic in known}
        for order, known in zip(orders, forebears, strict=True)
    ]
    unused = count(lineage.next_id)
    ids = [
        [known[place].topic.id if place in known else next(unused) for place in range(len(order))]
        for order, known in zip(orders, forebears, strict=True)
    ]
    looks = forebears if keep_looks else nobody
    # Cutting comes after ordering, so that it moves no topic along the spectrum.
    hierarchy, cuts = apply_cuts(hierarchy.select(orders), lineage.cuts, ids, forebears)
    chart = Chart.of(hierarchy, collection, ids, looks)
    del hierarchy
    postings = Postings.of(collection)
    earlier = _earlier(last) if last and keep_looks else ()
    generation = Generation(
        lineage=replace(lineage, next_id=next(unused), earlier=earlier, cuts=cuts),
        sources=tuple(SourceSize(*item) for item in Counter(collection.sources).items()),
        catalog=intake.catalog,
        postings=postings,
        side_modalities={name: x for name, x in collection.modalities.items() if name != WORDS},
        model=model.select(orders),
        untrained=untrained,
        placement=chart.placement(postings),
    )
    return generation, forebears


def _linked(model: M, memberships: list[Floats], collection: Collection) -> tuple[M, Hierarchy]:
    """Dropping a topic sways the others' shares, so documents are then placed again.

    Otherwise the next change to the index would move them, for no reason that people could see.
    """
    while True:
        model, hierarchy = model.link(memberships)
        is_whole = [x.memberships.shape for x in hierarchy.levels] == [x.shape for x in memberships]
        memberships.clear()
        if is_whole:
            return model, hierarchy
        del hierarchy
        memberships = model.infer(collection.matrices)


def _earlier(last: Generation) -> tuple[tuple[Region, ...], ...]:
    """Note the last map, if it is the first or has other regions than the one noted before it."""
    earlier, regions = last.lineage.earlier, last.placement.regions
    if earlier and {region.path for region in earlier[-1]} == {region.path for region in regions}:
        return earlier
    first, *later = (*earlier, regions)
    return (first, *later[1 - _MAPS_REMEMBERED :])
