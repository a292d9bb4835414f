import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import mutual_info_score

from tests.support.trees import all_states, dense_pass, random_tree, rows, sample
from topicarta.hlta.bitsets import Columns
from topicarta.hlta.inference import expectations, posteriors
from topicarta.hlta.words import oriented, topic_words, word_distributions

seeds = st.integers(0, 10_000)
small_trees = st.builds(
    random_tree, seeds, st.sampled_from([(1, 1), (4, 1), (6, 4), (6, 3, 2), (5, 3, 2, 1)])
)


@given(small_trees, seeds)
def test_inference_equals_the_sum_over_all_states(tree, seed):
    words, nodes = tree.sizes[0], np.arange(len(tree.parents))
    documents = np.random.default_rng(seed).random((5, words)) < np.linspace(0, 1, 5)[:, None]
    states, above, p = all_states(tree)
    joint = (states[:, :words] == documents[:, None]).all(axis=2) * p
    beliefs = joint / joint.sum(axis=1, keepdims=True)
    expected = np.zeros_like(tree.tables)
    np.add.at(expected, (nodes, above, states), beliefs.sum(axis=0)[:, None])

    counts, likelihood = expectations(tree, rows(documents))
    assert_allclose(counts, expected, atol=1e-9)
    assert likelihood == pytest.approx(np.log(joint.sum(axis=1)).sum())
    found = posteriors(tree, rows(documents), nodes[words:])
    assert_allclose(found, (beliefs @ states)[:, words:], atol=1e-6)
    assert_allclose(tree.marginals, p @ states)


def test_sparse_passes_equal_dense_ones_where_probabilities_would_underflow():
    tree = random_tree(1, (2000, 400, 60, 9))
    densities = np.linspace(0, 1, 120)[:, None] ** 3
    x = rows(np.random.default_rng(0).random((120, 2000)) < densities)
    counts, likelihood = expectations(tree, x)
    expected_counts, expected_likelihood = dense_pass(tree, x)
    assert_allclose(counts, expected_counts, atol=1e-7)
    assert likelihood == pytest.approx(expected_likelihood)
    assert likelihood / 120 < np.log(np.finfo(float).tiny)


@given(small_trees)
def test_orienting_makes_top_words_likelier_in_the_topic_and_changes_no_likelihood(tree):
    x, turned = sample(tree, 20), oriented(tree)
    assert expectations(turned, x)[1] == pytest.approx(expectations(tree, x)[1])
    states, _, p = all_states(turned)
    for latent, words in topic_words(turned).items():
        information, lifts = _relations(states, p, latent)
        assert lifts[sorted(words, key=lambda word: -information[word])[:3]].sum() >= 0


@given(small_trees)
def test_own_words_lead_by_mutual_information_and_rarer_ones_go_last(tree):
    states, _, p = all_states(tree)
    everything = tree.level(0)
    for latent, words in topic_words(tree).items():
        information, lifts = _relations(states, p, latent)
        assert words.tolist() == sorted(words, key=lambda w: (lifts[w] < 0, -information[w]))
        likelier = sorted(everything[lifts[everything] > 0], key=lambda w: -information[w])
        expected = sorted(likelier, key=lambda word: word not in words)
        [phi] = word_distributions(tree, np.array([latent]), everything).T
        assert phi.sum() == pytest.approx(1)
        assert np.all(np.diff(phi[expected]) <= 0)
        assert np.all(phi[lifts[everything] < 0] <= phi[expected].min(initial=1))


def _relations(states, p, latent):
    """Each node's MI with the latent, and how much likelier the latent's state 1 makes it."""
    joint = np.einsum("s,sj,snk->njk", p, np.eye(2)[states[:, latent]], np.eye(2)[states])
    apart = joint.sum(axis=2, keepdims=True) * joint.sum(axis=1, keepdims=True)
    given_state = joint[:, :, 1] / joint.sum(axis=2)
    information = (joint * np.log(joint.clip(1e-300) / apart)).sum(axis=(1, 2))
    return information, given_state[:, 1] - given_state[:, 0]


@given(seeds, st.sampled_from([1, 63, 64, 65, 200]))
def test_bitsets_count_as_the_plain_matrix_does(seed, count):
    rng = np.random.default_rng(seed)
    dense = (rng.random((count, 5)) < [0, 0.1, 0.3, 0.6, 1]).astype(int)
    columns = Columns.of(rows(dense))
    pairs = np.tril_indices(5, -1)
    expected = [mutual_info_score(dense[:, a], dense[:, b]) for a, b in np.transpose(pairs)]
    attract = count * dense.T @ dense > np.outer(dense.sum(axis=0), dense.sum(axis=0))
    assert_allclose(columns.attractions()[pairs], attract[pairs] * expected, atol=1e-6)
    patterns = np.bincount(dense[:, [3, 1, 2]] @ [1, 2, 4], minlength=8)
    assert_allclose(columns.pattern_counts([3, 1, 2]), patterns)

    shared, (old, new) = rng.random((2, 2, 2)), rng.random((2, 2, 2, 2))
    a, b, w, x = dense[:, [0, 2, 1, 3]].T
    before, after = ((shared[0][:, a] * shared[1][:, b] * m[:, w, x]).sum(0) for m in (old, new))
    gain = columns.likelihood_gain([0, 2, 1, 3], shared, old, new)
    assert gain == pytest.approx(np.log(after / before).sum())
