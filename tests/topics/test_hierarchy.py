from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta.topics import UNPLACED, Hierarchy, Level, best_paths, plan_levels
from topicarta.topics.sizing import share_out


@given(st.integers(0, 1000), st.lists(st.integers(1, 4), min_size=1, max_size=3))
def test_paths_are_the_best_chains_of_edges(seed, counts):
    rng = np.random.default_rng(seed)
    memberships = [rng.random((6, count)) for count in counts]
    edges = [rng.random(shape) < 0.3 for shape in pairwise([1, *counts])]
    for links in edges:
        links[rng.integers(len(links), size=links.shape[1]), np.arange(links.shape[1])] = True
    chains = [
        chain
        for chain in product(*map(range, counts))
        if all(links[edge] for links, edge in zip(edges, pairwise((0, *chain)), strict=True))
    ]
    for row, path in enumerate(best_paths(memberships, edges)):
        totals = {c: sum(m[row, t] for m, t in zip(memberships, c, strict=True)) for c in chains}
        assert tuple(path) == max(totals, key=totals.get)


def test_a_document_without_memberships_is_unplaced():
    paths = best_paths([np.zeros((1, 2))], [np.ones((1, 2), bool)])
    assert paths.tolist() == [[UNPLACED]]


@pytest.mark.parametrize(
    ("documents", "wanted", "planned"),
    [(1, None, [1]), (30, None, [5]), (30, [20, 60], [10]), (20_000, None, [20, 86])],
)
def test_levels_follow_the_collection(documents, wanted, planned):
    assert plan_levels(documents, wanted) == planned


def test_larger_parents_get_more_children_and_none_gets_just_one():
    assert share_out(12, np.array([900, 300, 20])).tolist() == [8, 2, 2]


@given(st.integers(0, 1000), st.lists(st.integers(1, 4), min_size=2, max_size=3))
def test_cutting_edges_empties_no_topic_and_moves_only_their_documents(seed, counts):
    rng = np.random.default_rng(seed)
    shapes = list(pairwise([1, *counts]))
    levels = [Level(np.ones((1, t)), np.ones((a, t), bool), rng.random((9, t))) for a, t in shapes]
    whole = Hierarchy.routed(np.arange(1), levels)
    pruned = whole.without_edges([(rng.random(s) < 0.6) & bool(n) for n, s in enumerate(shapes)])
    for before, after in zip(whole.paths.T, pruned.paths.T, strict=True):
        assert set(before) <= set(after)
        assert UNPLACED not in after

    def is_open(path):
        steps = zip(pruned.levels, pairwise((0, *path)), strict=True)
        return all(level.edges[edge] for level, edge in steps)

    for before, after in zip(whole.paths.tolist(), pruned.paths.tolist(), strict=True):
        assert is_open(after)
        assert (before == after) == is_open(before)
