import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import normalized_mutual_info_score

from tests.support.library import make_library
from tests.support.texts import collection_of
from tests.support.trees import planted_tree
from topicarta.errors import InputError, TooLargeError
from topicarta.hlta import TreeModel, TreeRecipe
from topicarta.hlta.inference import posteriors
from topicarta.hlta.leaves import Leaves
from topicarta.hlta.training import MOST_TERMS, train
from topicarta.maps import hellinger_distances
from topicarta.topics import UNPLACED, name_topics

RECORDS = [{"id": r["id"], "text": r["text"]} for r in make_library(40)]
SUBJECTS = np.array([record["id"].split("/")[0] for record in RECORDS])


def linked(collection, **settings):
    terms = np.flatnonzero(collection.words.content)
    model, memberships = train(collection, terms, TreeRecipe(**settings), seed=0)
    return model.link(memberships)


@pytest.fixture(scope="module")
def collection():
    return collection_of([*RECORDS, "the of and"])


@pytest.fixture(scope="module")
def trained(collection):
    return linked(collection, top_size=4)


def test_the_map_finds_the_planted_subjects_and_themes(trained):
    top, *_, bottom = trained[1].paths[:-1].T
    themes = [record["id"].rsplit("/", 1)[0] for record in RECORDS]
    assert normalized_mutual_info_score(SUBJECTS, top) > 0.9
    assert normalized_mutual_info_score(themes, bottom) > 0.9


def test_paths_are_chains_and_every_topic_has_documents_and_one_parent(trained):
    _, hierarchy = trained
    for level, traffic in zip(hierarchy.levels, hierarchy.traffic(), strict=True):
        assert_array_equal(traffic > 0, level.edges)
        assert np.all(level.edges.sum(axis=0) == 1)


def test_memberships_are_posteriors_and_a_wordless_document_has_none(trained, collection):
    model, hierarchy = trained
    x = model.leaves.presence(collection.matrices)
    for topics, level in zip(model.topics, hierarchy.levels, strict=True):
        assert_array_equal(level.memberships[:-1], posteriors(model.tree, x, topics)[:-1])
        assert not level.memberships[-1].any()
    assert np.all(hierarchy.paths[-1] == UNPLACED)


def test_a_document_goes_to_the_topic_it_is_evidence_for_rather_than_a_common_one():
    tree = planted_tree()
    tree.tables[47] = [0.1, 0.9]
    model = TreeModel(Leaves(np.arange(36)), tree, (tree.top,))
    assert model.route([np.array([[0.8, 0.1, 0.95]], np.float32)]).tolist() == [[0]]


def test_siblings_are_nearer_than_strangers_and_show_ten_words(trained, collection):
    _, hierarchy = trained
    level = hierarchy.levels[1]
    distances, are_siblings = hellinger_distances(level.words), level.edges.T @ level.edges
    assert distances[are_siblings].max() < distances[~are_siblings].min()
    assert all(len(t.words) >= 10 for each in name_topics(hierarchy, collection) for t in each)


def test_topics_without_documents_leave_the_map_but_not_the_tree(trained, collection):
    model, hierarchy = trained
    rows = np.flatnonzero(hierarchy.paths[:, 0] == 1)
    smaller, part = model.link([level.memberships[rows] for level in hierarchy.levels])
    assert smaller.topics[0].tolist() == [model.topics[0][1]]
    assert_array_equal(
        smaller.topics[1][part.paths[:, 1]], model.topics[1][hierarchy.paths[rows, 1]]
    )
    assert_array_equal(
        smaller.infer(collection.matrices)[0], hierarchy.levels[0].memberships[:, [1]]
    )


def test_documents_keep_their_memberships_when_words_leave_the_vocabulary(trained, collection):
    model, hierarchy = trained
    rows = np.flatnonzero(SUBJECTS != "cooking")[::-1]
    rest = collection_of([RECORDS[row] for row in rows])
    moved = model.translate(collection, rest)
    memberships = moved.infer(rest.matrices)
    assert_allclose(memberships[1], hierarchy.levels[1].memberships[rows], atol=1e-6)
    _, part = moved.link(memberships)
    assert len(part.terms) == len(part.levels[0].words) < len(hierarchy.terms)
    assert len(name_topics(part, rest)[0]) == 3


def test_a_collection_that_shares_no_word_with_the_model_is_refused(trained, collection):
    other = collection_of(["zebra okapi"])
    model = trained[0].translate(collection, other)
    with pytest.raises(InputError, match="no document has any word"):
        model.link(model.infer(other.matrices))


def test_a_model_loads_from_memory_mapped_arrays(trained, collection, tmp_path):
    model, hierarchy = trained
    for name, array in model.to_arrays().items():
        np.save(tmp_path / name, array, allow_pickle=False)
    loaded = TreeModel.from_arrays({p.stem: np.load(p, mmap_mode="r") for p in tmp_path.iterdir()})
    assert_array_equal(loaded.link(loaded.infer(collection.matrices))[1].paths, hierarchy.paths)


def test_no_level_merely_repeats_the_one_above():
    _, hierarchy = linked(collection_of([r["text"] for r in make_library(10)]))
    assert all(level.edges.shape[1] >= 1.5 * len(level.edges) for level in hierarchy.levels)


def test_a_top_that_is_too_small_is_opened_up(collection):
    model, _ = linked(collection, top_size=12)
    assert len(model.tree.top) < 12 <= len(model.topics[0])


def test_levels_with_too_many_topics_are_left_off_the_map(collection):
    model, _ = linked(collection, top_size=4, finest_level=6)
    assert len(model.topics) == 1 < model.tree.height


@pytest.mark.parametrize(
    "texts",
    [["comet"], ["comet orbit"], ["comet", "oven", "the"], ["comet orbit moon"] * 5]
    + [RECORDS[:: len(RECORDS) // count] for count in (1, 2, 3, 5, 10)],
)
def test_tiny_collections_get_a_named_map(texts):
    collection = collection_of(texts)
    _, hierarchy = linked(collection)
    assert_array_equal(hierarchy.paths[:, 0] != UNPLACED, [text != "the" for text in texts])
    assert all(topic.name for level in name_topics(hierarchy, collection) for topic in level)


def test_no_words_and_too_many_words_are_refused():
    collection = collection_of(["the of and"])
    with pytest.raises(InputError, match="no words"):
        linked(collection)
    with pytest.raises(TooLargeError, match="at most"):
        train(collection, np.arange(MOST_TERMS + 1), TreeRecipe(), seed=0)
