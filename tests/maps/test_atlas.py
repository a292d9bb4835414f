import math
from itertools import combinations

import numpy as np
import pytest

from topicarta.errors import InputError, NotFoundError, TooLargeError
from topicarta.index.answers import Overview, Region, Topic
from topicarta.index.atlas import Atlas, Emphasis, LayoutRequest
from topicarta.maps import Treemap, area, rectangle

# Subtopic 4 has two parents, and the map is three levels deep.
COUNTS = {
    (1,): 60, (1, 3): 50, (1, 3, 6): 20, (1, 3, 7): 30, (1, 4): 10, (1, 4, 8): 10,
    (2,): 40, (2, 4): 25, (2, 4, 8): 25, (2, 5): 15, (2, 5, 9): 15,
}  # fmt: skip


def make_atlas(counts, *earlier):
    levels = {path[-1]: len(path) - 1 for path in counts}
    topics = [
        Topic(id=i, level=level, name="", parents=(), size=0, words=(), tags=(), position=0)
        for i, level in levels.items()
    ]
    overview = Overview(generation="g", size=100, unplaced=0, sources=(), topic_counts=())
    now, *before = ([Region(*item) for item in each.items()] for each in (counts, *earlier))
    return Atlas(overview, topics, now, before)


def areas(regions):
    return {region.path: area(np.array(region.polygon)) for region in regions}


def test_areas_follow_counts_on_every_level():
    drawn = areas(make_atlas(COUNTS).map(2).regions)
    assert drawn == pytest.approx({path: count / 50 for path, count in COUNTS.items()}, rel=0.001)


def test_a_topic_with_two_parents_has_the_polygon_of_its_larger_region():
    drawn = make_atlas(COUNTS).map()
    topic = next(topic for topic in drawn.topics if topic.id == 4)
    assert topic.polygon == next(r.polygon for r in drawn.regions if r.path == (2, 4))


def test_the_five_strongest_regions_grow_and_the_rest_shrink():
    atlas = make_atlas({(i,): 10 + i for i in range(1, 21)})
    emphasis = tuple(Emphasis((i,), 30 - i) for i in range(1, 20, 2))
    regions = atlas.layout(LayoutRequest(emphasis=emphasis)).regions
    before, after = areas(atlas.map().regions), areas(regions)
    grown = [region.path for region in regions if region.grown]
    assert grown == [(1,), (3,), (5,), (7,), (9,)]
    assert [path for path in before if after[path] > before[path]] == grown


def test_subtopics_fill_their_parent_after_it_has_grown():
    drawn = areas(make_atlas(COUNTS).layout(LayoutRequest(emphasis=(Emphasis((2,), 1),))).regions)
    assert drawn[2,] > drawn[1,]
    assert drawn[2, 4, 8] + drawn[2, 5, 9] == pytest.approx(drawn[2,])
    assert drawn[1, 3] / drawn[1, 4] == pytest.approx(5, rel=0.001)


def test_growing_regions_keep_most_neighbours():
    before = Treemap.draw(rectangle(1.6, 1), {(i,): 10 + i * 7 % 20 for i in range(20)})
    after = before.emphasize({(3,): 9, (4,): 4, (15,): 3})
    pairs = list(zip(before.tilings[()].neighbours, after.tilings[()].neighbours, strict=True))
    assert sum(len(old & new) for old, new in pairs) >= 0.75 * sum(len(old) for old, _ in pairs)


def test_unchanged_regions_are_drawn_exactly_as_before():
    assert make_atlas(COUNTS, COUNTS, COUNTS).map() == make_atlas(COUNTS).map()


@pytest.mark.parametrize("aspect", [0.4, 1.6, 3.2])
def test_a_grown_map_keeps_its_arrangement_on_every_level(aspect):
    def counts(topics, subtopics):
        leaves = {(t, s): 5 + t * s % 13 for t in topics for s in subtopics}
        return {(t,): sum(leaves[t, s] for s in subtopics) for t in topics} | leaves

    first = counts(range(1, 9), range(20, 26))
    second = counts([1, 2, 3, 10, 11, 12, 4, 5, 6, 7, 8], [20, 21, 30, 22, 23, 24, 25])
    third = counts([13, 1, 2, 3, 10, 11, 12, 4, 6, 7, 8], [20, 21, 30, 22, 24, 25])
    maps = make_atlas(first).map(aspect), make_atlas(third, first, second).map(aspect)
    before, after = ({r.path: np.array(r.site) for r in drawn.regions} for drawn in maps)
    for depth in (1, 2):
        kept = [path for path in before if path in after and len(path) == depth]
        pairs = [(a, b) for a, b in combinations(kept, 2) if a[:-1] == b[:-1]]
        orders = [(before[a] - before[b]) * (after[a] - after[b]) > 0 for a, b in pairs]
        assert np.mean(orders) > 0.8
    unit = aspect / sum(count for path, count in third.items() if len(path) == 1)
    assert areas(maps[1].regions) == pytest.approx({p: n * unit for p, n in third.items()}, 0.001)


def test_document_cells_fill_a_region():
    atlas = make_atlas(COUNTS)
    region = atlas.map().regions[-1]
    layout = atlas.layout(LayoutRequest(outline=region.polygon, documents=(2, 1, 1)))
    whole = areas([region])[region.path]
    shares = [area(np.array(cell.polygon)) / whole for cell in layout.documents]
    assert shares == pytest.approx([0.5, 0.25, 0.25], rel=0.001)


@pytest.mark.parametrize(
    ("fields", "error", "cause"),
    [
        ({"aspect": 0, "documents": (1,)}, InputError, "aspect"),
        ({"aspect": math.nan, "emphasis": (Emphasis((1,), 1),)}, InputError, "aspect"),
        ({"documents": (1, -1)}, InputError, "weights"),
        ({"emphasis": (Emphasis((1,), math.inf),)}, InputError, "weights"),
        ({"documents": (1,) * 51}, TooLargeError, "at most 50"),
        ({"documents": (1,), "outline": ((0, 0), (1, 1))}, InputError, "convex"),
        ({"documents": (1,), "outline": ((0, 0), (2, 0), (1, 0.1), (1, 1))}, InputError, "convex"),
        ({"documents": (1,), "outline": ((0, 0), (1e300, 0), (0, 1))}, InputError, "on the map"),
        ({"emphasis": (Emphasis((99,), 1),)}, NotFoundError, "no region"),
    ],
)
def test_a_bad_request_is_told_its_cause(fields, error, cause):
    with pytest.raises(error, match=cause):
        make_atlas(COUNTS).layout(LayoutRequest(**fields))
