from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta.maps import hellinger_distances, spectrum, spectrum_order


def random_distances(seed, count):
    return hellinger_distances(np.random.default_rng(seed).dirichlet(np.ones(5), count).T)


def length(order, distances):
    return distances[order[:-1], order[1:]].sum()


@given(st.integers(0, 1000), st.integers(0, 6))
def test_few_topics_get_the_shortest_path(seed, count):
    distances = random_distances(seed, count)
    order = spectrum_order(distances)
    assert sorted(order) == list(range(count))
    shortest = min(length(list(other), distances) for other in permutations(range(count)))
    assert length(order, distances) == pytest.approx(shortest)


@pytest.mark.parametrize("seed", range(5))
def test_local_search_comes_close_to_the_shortest_path(seed, monkeypatch):
    distances = random_distances(seed, 12)
    shortest = length(spectrum_order(distances), distances)
    monkeypatch.setattr(spectrum, "LARGEST_EXACT", 3)
    assert length(spectrum_order(distances), distances) <= 1.03 * shortest


def test_many_topics_on_a_line_are_put_back_in_order():
    places = np.random.default_rng(0).permutation(80)
    order = spectrum_order(np.abs(np.subtract.outer(places, places)).astype(float))
    assert set(np.abs(np.diff(places[order]))) == {1}


def test_hellinger_distance_runs_from_identical_to_disjoint():
    distances = hellinger_distances(np.array([[1, 0, 0.5], [0, 1, 0.5]]))
    np.testing.assert_allclose(distances[0], [0, 1, np.sqrt(1 - np.sqrt(0.5))], atol=1e-7)
