import numpy as np

from topicarta.artm import Features, Layer, Model
from topicarta.artm.edges import normalized_psi


def linked(psi, paths):
    """Link two parents to the children of `psi`, for documents that lie wholly on `paths`."""
    psi, paths = np.array(psi), np.array(paths)
    terms, nothing = np.arange(2), np.zeros((2, 1))
    top = Layer(np.eye(2), nothing, np.full((2, 1), 0.5), np.arange(2))
    below = Layer(np.full((2, len(psi)), 0.5), nothing, psi, np.arange(len(psi)))
    model = Model(Features({"words": terms}, {"words": 1}, np.ones(2), "tfidf"), (top, below))
    return model.link([np.eye(2)[paths[:, 0]], np.eye(len(psi))[paths[:, 1]]])


def test_a_subtopic_that_two_topics_share_has_both_as_parents():
    paths = [[0, 0], [0, 1], [1, 1], [1, 2]]
    _, hierarchy = linked([[0.7, 0], [0.3, 0.2], [0, 0.8]], paths)
    assert hierarchy.levels[1].edges.tolist() == [[True, True, False], [False, True, True]]
    assert hierarchy.paths.tolist() == paths


def test_an_edge_needs_both_psi_and_documents():
    paths = [[0, 0]] * 20 + [[1, 0]] + [[1, 1]] * 20 + [[0, 1]] * 10
    _, hierarchy = linked([[1, 0.3], [0, 0.6], [0, 0.1]], [*paths, [1, 2]])
    assert hierarchy.levels[1].edges.tolist() == [[True, False, False], [False, True, True]]


def test_a_topic_without_documents_is_dropped_from_model_and_hierarchy():
    model, hierarchy = linked([[0.9, 0], [0.1, 0], [0, 1]], [[0, 0], [1, 2]])
    assert hierarchy.paths.tolist() == [[0, 0], [1, 1]]
    np.testing.assert_allclose(model.layers[1].psi, np.eye(2))


def test_psi_is_normalised_within_each_parent():
    psi = np.array([[0.6, 0.2], [0.3, 0.2], [0.1, 0.6]])
    np.testing.assert_allclose(normalized_psi(psi), [[1, 0], [0.4, 0], [0, 1]])
