"""Each formula on a case that is small enough to work out on paper."""

from math import isnan, log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013
from scipy import sparse
from sklearn.metrics import roc_auc_score

from topicarta import quality
from topicarta.errors import InputError

# d(a) = 3, d(b) = d(c) = 2; d(a, b) = 2, d(a, c) = 1, d(b, c) = 0.
CORPUS = quality.Cooccurrence.of(["aab", "ab", "ac", "c"])
VECTORS = {"a": [2, 0], "b": [3, 4], "c": [0, 1]}


def test_coherence_conditions_on_the_higher_ranked_word():
    assert quality.coherence("abc", CORPUS) == approx((log(3 / 3) + log(2 / 3) + log(1 / 2)) / 3)
    assert quality.coherence("ba", CORPUS) == approx(log(3 / 2))


def test_tfidf_coherence_uses_augmented_frequencies_both_ways_round():
    a, b = log(4 / 3), log(2)
    both = 1.5 * a * 1 * b + 1.5 * a * 1.5 * b + 1
    expected = (log(both / (4.5 * a)) + log(both / (2.5 * b))) / 2
    assert quality.tfidf_coherence("ab", CORPUS) == approx(expected)


def test_pointwise_measures():
    assert quality.pmi("ab", CORPUS) == approx(log(4 / 3))
    assert quality.npmi("ab", CORPUS) == approx(log(4 / 3) / log(2))
    assert quality.lcp("ab", CORPUS) == approx(log(2 / 3))


def test_words_that_never_meet_or_never_part_stay_finite():
    assert quality.pmi("bc", CORPUS) == approx(log(4e-12))
    assert quality.npmi("bc", CORPUS) == approx(-log(4e-12) / log(1e-12))
    everywhere = quality.Cooccurrence.of(["ab", "ab"])
    assert quality.npmi("ab", everywhere) == 1
    assert isnan(quality.tfidf_coherence("ab", everywhere))


@pytest.mark.parametrize("name", ["coherence", "tfidf_coherence", "pmi", "npmi", "lcp"])
def test_unknown_words_are_left_out(name):
    measure = getattr(quality, name)
    assert measure("azb", CORPUS) == measure("ab", CORPUS)
    assert isnan(measure("az", CORPUS))
    assert isnan(measure("z", CORPUS))


def test_naming_the_words_ahead_changes_no_score():
    narrow = quality.Cooccurrence.of(["aabc", "ab", "ac", "c"], "bcz")
    whole = quality.Cooccurrence.of(["aabc", "ab", "ac", "c"])
    for measure in (quality.npmi, quality.tfidf_coherence):
        assert measure("bcz", narrow) == measure("bc", whole)


def test_counts_may_be_a_matrix():
    corpus = quality.Cooccurrence(np.array([[2, 1, 0], [1, 1, 0], [1, 0, 0], [0, 0, 0]]), "abc")
    assert quality.npmi("abc", corpus) == quality.npmi("ab", CORPUS)
    with pytest.raises(InputError, match="3 columns for 2 words"):
        quality.Cooccurrence(np.eye(3), "ab")


def test_embedding_coherence_is_a_cosine_distance():
    assert quality.embedding_coherence("abcz", VECTORS) == approx((0.4 + 1 + 0.2) / 3)


def test_diversity_is_the_share_of_distinct_words():
    assert quality.diversity(["ab", "bc"]) == 3 / 4


def test_edge_measures_skip_a_word_paired_with_itself():
    similarity = quality.embed_sim(["ab", "z"], ["bc", "a", "z"], VECTORS)
    np.testing.assert_allclose(similarity, [[(0.6 + 0 + 0.8) / 3, 0.6, np.nan], [np.nan] * 3])
    [[cooc]] = quality.cooc_sim(["ab"], ["bc"], CORPUS)
    assert cooc == approx((log(3 / 2) + log(2 / 2) + log(1 / 2)) / 3)
    assert np.isnan(quality.cooc_sim(["z"], ["z"], CORPUS)).all()


def test_similarities_of_distributions():
    half, sure = np.array([[0.5], [0.5]]), np.array([[1.0], [0.0]])
    hellinger = quality.hellinger_sim(sure, np.hstack([sure, half, sure[::-1]]))
    np.testing.assert_allclose(hellinger, [[1, 1 - sqrt(1 - sqrt(0.5)), 0]])
    assert quality.kl_sim(sure, half, smoothing=0).item() == approx(-log(2))
    assert quality.kl_sim(half, sure, smoothing=0.2).item() == approx(log(1.8 * 0.2) / 2)


def test_curves_for_a_ranking_with_one_swap():
    strengths, scores = [1, 0.6, 0.3, 0.2, 0], [3, 1, 2, np.nan, 0]
    averages = quality.average_quality(strengths, scores, [0, 0.3, 0.9, 1])
    np.testing.assert_allclose(averages, [2, 2, 3, np.nan])
    assert quality.average_precision(strengths, scores, 3).tolist() == [1, 1 / 2, 1]
    second = 1 / np.log2(3)
    ndcg = [1, (3 + second) / (3 + 2 * second), (4 + second) / (3.5 + 2 * second)]
    np.testing.assert_allclose(quality.ndcg(strengths, scores, 3), ndcg)
    assert quality.inverse_dp(strengths, scores, 9).tolist() == [2, 3, 5 / 2, 8 / 2]
    assert quality.inverse_dp([1, 1, 1], [3, 2, 1], 3).tolist() == [2, 2, 2]


def test_a_psi_that_was_not_transposed_is_refused():
    with pytest.raises(InputError, match="transpose"):
        quality.ndcg(np.ones((3, 2)), np.ones((2, 3)), 5)


def test_spare_edges_are_kept_while_psi_and_the_measure_agree():
    scores = np.array([[9, 9, 9, 9, 9, 0], [4, 3, 2, 1, np.nan, 9]])
    strengths = np.array([[1, 1, 1, 1, 1, 0], [0.3, 0.2, 0.1, 0.9, 0, 1]])
    edges = strengths + np.isnan(scores) > 0
    assert quality.best_edges(edges, strengths, scores)[1].tolist() == [1, 1, 1, 0, 1, 1]
    assert quality.best_edges(edges, strengths, scores, 0.25)[1].tolist() == [1, 0, 0, 0, 1, 1]


@given(st.integers(0, 1000), st.sampled_from([None, 0, 0.5]))
def test_every_child_and_every_parent_keeps_an_edge(seed, keep):
    chances, strengths, scores = np.random.default_rng(seed).random((3, 4, 7))
    edges = chances < 0.5
    kept = quality.best_edges(edges, strengths, scores, keep)
    assert not (kept & ~edges).any()
    assert all((kept.any(axis) == edges.any(axis)).all() for axis in (0, 1))


def test_perplexity_is_the_number_of_words_that_a_document_may_use():
    counts = sparse.csr_array([[50, 50, 0, 0], [0, 0, 50, 50]])
    phi = np.array([[1, 0], [1, 0], [0, 1], [0, 1]])
    assert quality.perplexity(counts, phi, smoothing=0) == approx(2)
    assert quality.perplexity(counts, np.ones((4, 1))) == approx(4)
    assert isnan(quality.perplexity(0 * counts, phi))


def test_perplexity_scores_other_words_than_those_that_it_fitted():
    # Fitting and scoring a document's only word would give 1.
    assert quality.perplexity(sparse.eye_array(20), np.eye(20)) == approx(20)


def test_agreement_between_people():
    verdicts = [[True, True], [False, False], [True, False], [True]]
    assert quality.pairwise_agreement(verdicts) == approx(2 / 3)
    assert quality.krippendorff_alpha(verdicts) == approx(1 - (1 / 3) / (18 / 30))
    assert isnan(quality.krippendorff_alpha([[True, True]]))
    assert isnan(quality.pairwise_agreement([[True]]))


@given(st.integers(0, 1000))
def test_roc_auc_agrees_with_scikit_learn_on_ties(seed):
    scores, is_good = np.random.default_rng(seed).integers(4, size=12), np.arange(12) < 5
    assert quality.roc_auc(scores, is_good) == approx(roc_auc_score(is_good, scores))
