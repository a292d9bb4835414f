from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta.topics import UNPLACED, best_paths, plan_levels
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
