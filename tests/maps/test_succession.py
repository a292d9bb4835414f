import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.maps.test_tiling import SHEET, assert_tiles_by_weight, boundaries, weight_lists
from topicarta.maps import kept_bearings, kept_neighbours, plumpness, rectangle, succeed, tile

aspects = st.sampled_from([0.4, 1, 1.6, 3.2])
seeds = st.integers(0, 1000)


def sizes(rng, count, total):
    drawn = rng.lognormal(0, 0.6, count)
    return (drawn * total / drawn.sum()).tolist()


def grow(aspect, seed, count, total):
    """Twenty topics of 2,700 documents, and the same with a run of `count` new ones among them."""
    rng, sheet = np.random.default_rng(seed), rectangle(aspect, 1)
    old, at = sizes(rng, 20, 2700), rng.integers(21)
    origins = [*range(at), *[None] * count, *range(at, 20)]
    weights = [*old[:at], *sizes(rng, count, total), *old[at:]]
    earlier = tile(sheet, old)
    return old, earlier, origins, succeed(earlier, origins, sheet, weights)


@given(boundaries, boundaries, weight_lists, weight_lists, st.randoms(use_true_random=False))
def test_any_change_gives_a_true_tiling(first, second, old, new, random):
    origins = random.sample([*range(len(old)), *[None] * len(new)], len(new))
    assert_tiles_by_weight(succeed(tile(first, old), origins, second, new), new)


def test_a_lone_survivor_can_host_newcomers_on_both_sides():
    later = succeed(tile(SHEET, [5]), [None, 0, None], SHEET, [1, 5, 1])
    assert_tiles_by_weight(later, [1, 5, 1])


def test_a_long_run_of_specks_and_giants_gives_a_true_tiling():
    weights = [1, 1, 90_000, 0, 0, 60_000, *[1, 0] * 3, 14_000, *[1, 6] * 6]
    origins = [*[None] * 23, 0, None]
    assert_tiles_by_weight(succeed(tile(SHEET, [1]), origins, SHEET, weights), weights)


@given(aspects, seeds, st.sampled_from([(1, 150), (18, 365), (12, 2700), (18, 20_000)]))
def test_old_cells_keep_their_places_when_a_run_joins_them(aspect, seed, run):
    _, earlier, origins, later = grow(aspect, seed, *run)
    assert kept_bearings(earlier, origins, later) > 0.85
    assert kept_neighbours(earlier, origins, later) > 0.6
    assert np.mean([plumpness(polygon) for polygon in later.polygons]) > 0.7


@given(aspects, seeds)
def test_removing_what_was_added_restores_the_arrangement(aspect, seed):
    old, first, origins, grown = grow(aspect, seed, 18, 20_000)
    last = succeed(grown, [origins.index(i) for i in range(20)], first.boundary, old)
    assert kept_bearings(first, range(20), last) > 0.85


@given(seeds)
def test_a_few_documents_move_no_site(seed):
    rng = np.random.default_rng(seed)
    old = sizes(rng, 20, 2700)
    earlier = tile(SHEET, old)
    later = succeed(earlier, range(20), SHEET, old + rng.integers(3, size=20))
    assert later.sites == pytest.approx(earlier.sites)


@given(aspects, seeds)
def test_a_new_cell_touches_a_neighbour_in_the_order(aspect, seed):
    _, _, origins, later = grow(aspect, seed, 1, 150)
    new = origins.index(None)
    assert later.neighbours[new] & {new - 1, new + 1}


@pytest.mark.parametrize(("origins", "share"), [([0, 1], 1), ([1, 0], 0)])
def test_bearings_count_the_orders_that_hold(origins, share):
    tiling = tile(SHEET, [1, 2])
    assert kept_bearings(tiling, origins, tiling) == share
