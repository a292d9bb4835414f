"""Counts a set of documents by source, tag, author and date."""

import numpy as np

from topicarta.arrays import Integers, Mask, row_counts, top
from topicarta.corpus.counts import Counts
from topicarta.index.answering.finding import Finder
from topicarta.index.answers import Breakdown, Period, SourceTally, Tally
from topicarta.index.placement import Placement
from topicarta.text import fold

_MOST_VALUES = 20
_MOST_SOURCES = 200
_SOURCES_WITH_REGIONS = 8


def break_down(
    chosen: Mask, shown: Mask, containing: str, finder: Finder, placement: Placement
) -> Breakdown:
    """A period's total is of all the documents that are `shown`."""
    facets, timeline, rows = finder.facets, finder.timeline, np.flatnonzero(chosen)
    sizes, sources = facets.source_sizes(rows), []
    for rank, (source, count) in enumerate(_highest(sizes, _MOST_SOURCES)):
        has_regions = rank < _SOURCES_WITH_REGIONS
        regions = placement.count(chosen & facets.in_sources([source]))[1] if has_regions else ()
        sources.append(SourceTally(facets.sources.spelling(source), count, regions))

    def tallies(counts: Counts) -> tuple[Tally, ...]:
        found = _commonest(counts, rows, containing, _MOST_VALUES)
        return tuple(Tally(counts.vocabulary.spelling(value), count) for value, count in found)

    periods = map(Period, timeline.periods, timeline.count(chosen), timeline.count(shown))
    return Breakdown(
        total=len(rows),
        sources=tuple(sources),
        tags=tallies(facets.tags),
        authors=tallies(facets.authors),
        timeline=tuple(periods),
    )


def _commonest(counts: Counts, rows: Integers, containing: str, most: int) -> list[tuple[int, int]]:
    is_all = len(rows) == counts.matrix.shape[0]
    uses = counts.document_frequencies if is_all else row_counts(counts.matrix[rows])
    if part := fold(containing):
        forms, owners = counts.vocabulary.folded_forms
        fitting = [owner for form, owner in zip(forms, owners, strict=False) if part in form]
        uses = uses * (np.bincount(np.array(fitting, np.intp), minlength=len(uses)) > 0)
    return _highest(uses, most)


def _highest(uses: Integers, most: int) -> list[tuple[int, int]]:
    return [(value, int(uses[value])) for value in top(uses.astype(np.float32), most).tolist()]
