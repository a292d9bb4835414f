from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from tests.support.trees import planted_tree, random_tree, rows, sample
from topicarta.hlta import TreeRecipe
from topicarta.hlta.em import batch_steps
from topicarta.hlta.inference import expectations
from topicarta.hlta.learning import learn
from topicarta.hlta.tree import NO_PARENT
from topicarta.hlta.words import topic_words


def word_sets(tree):
    return {latent: frozenset(words.tolist()) for latent, words in topic_words(tree).items()}


def links(tree):
    sets = word_sets(tree)
    return {frozenset((sets[n], sets[tree.parents[n]])) for n in sets if tree.parents[n] >= 0}


@pytest.mark.parametrize(
    "settings",
    [{}, {"em": "batch"}, {"bridging": "all"}, {"linkage": "single"}, {"correlation_test": True}],
    ids=str,
)
def test_a_planted_tree_is_recovered(settings):
    planted = planted_tree()
    tree = learn(sample(planted, 6000), TreeRecipe(top_size=4, **settings), seed=0)
    assert links(tree) == links(planted)
    assert_allclose(tree.tables[:36], planted.tables[:36], atol=0.06)
    unseen = sample(planted, 2000, seed=1)
    assert expectations(tree, unseen)[1] == pytest.approx(expectations(planted, unseen)[1], 0.005)


@given(st.integers(0, 10_000), st.integers(1, 60))
def test_batch_em_never_lowers_its_objective(seed, count):
    x = sample(random_tree(seed, (12, 5, 3)), count)
    steps = islice(batch_steps(random_tree(seed + 1, (12, 4, 2)), x), 15)
    gains = np.diff([objective for _, objective in steps])
    assert gains[0] > 0
    assert gains.min() > -1e-9


def test_the_seed_decides_the_tree():
    x = sample(planted_tree(), 1500)
    first, again, other = (learn(x, TreeRecipe(sample_size=800), seed) for seed in (3, 3, 4))
    assert_array_equal(first.parents, again.parents)
    assert_array_equal(first.tables, again.tables)
    assert not np.array_equal(first.tables, other.tables)


def test_stepwise_em_remembers_a_topic_that_its_minibatch_lacks():
    dense = np.zeros((2000, 3))
    dense[:20] = 1
    tree = learn(rows(dense), TreeRecipe(minibatch=2, updates=1), seed=0)
    assert tree.tables[:3, 1, 1].min() > 0.8


@given(
    st.integers(0, 10_000),
    st.tuples(st.integers(1, 12), st.integers(1, 25)),
    st.sampled_from([0, 0.1, 0.5, 1]),
    st.builds(
        TreeRecipe,
        top_size=st.integers(1, 3),
        island_size=st.just(4),
        starts=st.sampled_from([1, 2, 200]),
        minibatch=st.sampled_from([3, 1000]),
        bridging=st.sampled_from(["top", "all"]),
        correlation_test=st.booleans(),
    ),
)
def test_any_small_matrix_gives_a_whole_tree(seed, shape, density, recipe):
    x = rows(np.random.default_rng(seed).random(shape) < density)
    tree = learn(x, recipe, seed)
    assert np.count_nonzero(tree.parents == NO_PARENT) == 1
    assert sum(map(len, tree.generations)) == tree.sizes.sum()
    assert tree.sizes[-1] <= recipe.top_size
    child_counts = [len(tree.children(latent)) for latent in np.flatnonzero(tree.heights)]
    assert min(2, shape[1]) <= min(child_counts) <= max(child_counts) <= recipe.island_size + 2
    assert np.all((tree.tables > 0) & (tree.tables < 1))
    assert_allclose(tree.tables.sum(axis=2), 1)
