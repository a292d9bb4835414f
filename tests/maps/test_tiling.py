from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull

from topicarta.maps import area, plumpness, rectangle, retile, tile, tile_ranked

SHEET = rectangle(1.6, 1)
TRIANGLE = np.array([[0, 0], [1, 0.2], [0.3, 0.9]])

weight_lists = st.lists(st.integers(0, 10**5), min_size=1, max_size=25)
boundaries = st.sampled_from([SHEET, TRIANGLE, rectangle(10, 1), TRIANGLE * 1e-3 + 1])


def topic_sizes(count, seed=0):
    return np.random.default_rng(seed).lognormal(5, 0.6, count).tolist()


def depth_inside(polygon, points):
    """How far each point lies inside a convex polygon; negative outside it."""
    planes = ConvexHull(polygon).equations
    return -(points @ planes[:, :2].T + planes[:, 2]).max(axis=1)


def assert_tiles_by_weight(tiling, weights):
    whole = area(tiling.boundary)
    areas = np.array([area(polygon) for polygon in tiling.polygons])
    wanted = np.array(weights) if any(weights) else np.ones(len(weights))
    assert areas / whole == pytest.approx(wanted / wanted.sum(), rel=0.001, abs=2e-7)
    assert areas.min() > 0
    assert areas.sum() == pytest.approx(whole)
    corners = np.concatenate(tiling.polygons)
    assert depth_inside(tiling.boundary, corners).min() > -1e-9
    for polygon in tiling.polygons:
        assert depth_inside(polygon, corners).max() < 1e-9


@given(boundaries, weight_lists)
def test_cells_fill_the_boundary_in_proportion_to_any_weights(boundary, weights):
    assert_tiles_by_weight(tile(boundary, weights), weights)


@given(boundaries, weight_lists, st.randoms(use_true_random=False))
def test_a_tiling_can_take_another_boundary_and_other_weights(boundary, weights, random):
    shuffled = random.sample(weights, len(weights))
    assert_tiles_by_weight(retile(tile(SHEET, weights), boundary, shuffled), shuffled)


@pytest.mark.parametrize(
    "weights",
    [[7], [0], [0] * 5, [1] * 16, [10**6, 1, 1, 1], [1e308, 1e307], topic_sizes(200)],
    ids=["one", "one zero", "zeros", "equal", "one giant", "huge", "two hundred"],
)
def test_awkward_weights_give_a_valid_tiling(weights):
    assert_tiles_by_weight(tile(SHEET, weights), weights)


def test_polygons_are_the_cells_of_the_sites_and_powers():
    tiling = tile(SHEET, topic_sizes(20))
    points = np.random.default_rng(0).random((2000, 2)) * (1.6, 1)
    costs = ((points[:, None] - tiling.sites) ** 2).sum(axis=2) - tiling.powers
    depths = np.column_stack([depth_inside(polygon, points) for polygon in tiling.polygons])
    assert (costs.argmin(axis=1) == depths.argmax(axis=1)).all()


def test_neighbours_are_the_cells_that_share_an_edge():
    tiling = tile(SHEET, topic_sizes(20))
    for i, j in combinations(range(20), 2):
        shared = (depth_inside(tiling.polygons[i], tiling.polygons[j]) > -1e-9).sum()
        assert (shared >= 2) == (j in tiling.neighbours[i])


@pytest.mark.parametrize("count", [3, 8, 20, 40])
@pytest.mark.parametrize("seed", range(3))
def test_cells_are_plump_and_follow_their_order(count, seed):
    tiling = tile(SHEET, topic_sizes(count, seed))
    assert min(map(plumpness, tiling.polygons)) > 0.45
    assert np.mean([plumpness(polygon) for polygon in tiling.polygons]) > 0.7
    assert tiling.breaks <= count // 20


@pytest.mark.parametrize("count", [4, 7, 11])
def test_ranked_cells_run_from_top_left_to_bottom_right(count):
    tiling = tile_ranked(SHEET, [1] * count)
    assert_tiles_by_weight(tiling, [1] * count)
    assert (tiling.sites[0] < (0.8, 0.5)).all()
    assert (tiling.sites[-1] > (0.8, 0.5)).all()


def test_the_same_weights_give_the_same_cells():
    first, second = (tile(SHEET, topic_sizes(20)) for _ in range(2))
    assert all(map(np.array_equal, first.polygons, second.polygons))
