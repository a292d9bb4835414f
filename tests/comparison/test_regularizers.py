"""Our engine beside BigARTM's own models and regularizers, from the same Φ.

Nothing of the BigARTM engine is used. Run with -s to see the distances.
"""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from tests.support.artm import norm, random_problem
from topicarta.artm import State, em
from topicarta.artm.bigartm.library import write_batches
from topicarta.artm.problem import Problem
from topicarta.artm.regularizers import (
    Cohere,
    Decorrelate,
    SelectTopics,
    SmoothPhi,
    SmoothTheta,
    SparseHierarchy,
)

PASSES, TOKENS = 5, 200
WORDS = {"@words": slice(0, TOKENS)}
WORDS_AND_TAGS = {"@words": slice(0, 170), "@tags": slice(170, TOKENS)}


class Peer:
    """One random collection, as each side needs it."""

    def __init__(self, artm, folder, seed, classes=WORDS):
        self.artm, self.folder, self.seed, self.classes = artm, folder, seed, classes
        self.n_dw = random_problem(seed, 120, TOKENS)[0]
        write_batches(self.n_dw, range(120), classes, folder / "batches", 50)
        self.batches = artm.BatchVectorizer(data_path=str(folder / "batches"))
        self.dictionary = artm.Dictionary(data_path=str(folder / "batches"))

    def start(self, model):
        """Give the library's model a random Φ, and return our problem with the same."""
        phi = random_problem(self.seed, 120, TOKENS, model.num_topics)[1]
        phi = np.vstack([norm(phi[rows], 0) for rows in self.classes.values()])
        info, self.attached = model.master.attach_model("pwt")
        self.attached[:] = phi[list(map(int, info.token))]
        return Problem(self.n_dw, phi, PASSES, self.classes, tokens=list(map(str, range(TOKENS))))

    def model(self, topics=6, **options):
        return self.artm.ARTM(num_topics=topics, dictionary=self.dictionary, seed=1, **options)

    def fit(self, model, passes=PASSES):
        model.fit_offline(self.batches, passes)
        return matrix(model, "pwt")

    def cooccurrences(self):
        pairs = State(
            (), self.n_dw.copy, self.n_dw.sum(axis=0), None, None, None
        ).cooccurrence.tocoo()
        vocabulary, weights = self.folder / "vocab.txt", self.folder / "cooc.txt"
        vocabulary.write_text("".join(f"{token} @words\n" for token in range(TOKENS)))
        lines = zip(pairs.row, pairs.col, pairs.data, strict=True)
        weights.write_text("".join(f"|@words {w} {v}:{c:.9f}\n" for w, v, c in lines))
        self.pairs = self.artm.Dictionary()  # A regularizer does not keep it alive.
        self.pairs.gather(str(self.folder / "batches"), str(weights), str(vocabulary))
        return self.pairs


def matrix(model, name):
    values, tokens, _ = model.get_phi_dense(model_name=name)
    return values[np.argsort([int(token) for _, token in tokens])]


def distance(ours, theirs):
    """The greatest L1 distance between two columns."""
    return np.abs(ours - theirs).sum(axis=0).max()


def assert_alike(ours, theirs):
    print(f" L1 {distance(ours, theirs):.1e}")  # noqa: T201
    assert distance(ours, theirs) < 1e-3


@pytest.fixture(params=range(2))
def peer(artm, tmp_path, request):
    return Peer(artm, tmp_path, request.param)


PAIRS = {
    "smooth_phi": (SmoothPhi(tau=0.5), lambda p: p.artm.SmoothSparsePhiRegularizer(tau=0.5)),
    "sparse_phi": (SmoothPhi(tau=-2), lambda p: p.artm.SmoothSparsePhiRegularizer(tau=-2)),
    "by_frequency": (
        SmoothPhi(tau=-300, by="frequency"),
        lambda p: p.artm.SmoothSparsePhiRegularizer(tau=-300, dictionary=p.dictionary),
    ),
    "smooth_theta": (SmoothTheta(tau=2), lambda p: p.artm.SmoothSparseThetaRegularizer(tau=2)),
    "sparse_theta": (SmoothTheta(tau=-1), lambda p: p.artm.SmoothSparseThetaRegularizer(tau=-1)),
    "decorrelate": (Decorrelate(tau=3e3), lambda p: p.artm.DecorrelatorPhiRegularizer(tau=3e3)),
    "some_topics": (
        Decorrelate(tau=2e4, topics=(1, 4)),
        lambda p: p.artm.DecorrelatorPhiRegularizer(tau=2e4, topic_names=["topic_1", "topic_4"]),
    ),
    "select_topics": (
        SelectTopics(tau=0.2),
        lambda p: p.artm.TopicSelectionThetaRegularizer(tau=0.2),
    ),
    "cohere": (
        Cohere(tau=0.05),
        lambda p: p.artm.ImproveCoherencePhiRegularizer(tau=0.05, dictionary=p.cooccurrences()),
    ),
}


def test_plsa_matches(peer):
    model = peer.model()
    assert_alike(em.fit(peer.start(model)).phi, peer.fit(model))


@pytest.mark.parametrize("name", PAIRS)
def test_regularizer_matches(peer, name):
    ours, theirs = PAIRS[name]
    model = peer.model(regularizers=[theirs(peer)])
    problem = peer.start(model)
    phi = em.fit(replace(problem, regularizers=[ours])).phi
    assert distance(phi, em.fit(problem).phi) > 0.02
    assert_alike(phi, peer.fit(model))


def test_weighted_modalities_match(artm, tmp_path):
    peer = Peer(artm, tmp_path, 0, WORDS_AND_TAGS)
    sparsing = artm.SmoothSparsePhiRegularizer(tau=-3, class_ids=["@tags"])
    model = peer.model(class_ids={"@words": 1, "@tags": 5}, regularizers=[sparsing])
    problem = replace(
        peer.start(model),
        n_dw=sparse.csr_array(peer.n_dw * np.repeat(np.float32([1, 5]), [170, 30])),
        regularizers=[SmoothPhi(tau=-3, modalities=("@tags",))],
    )
    assert_alike(em.fit(problem).phi, peer.fit(model))


def child_problem(peer, parent, child, weight):
    parents = sparse.csr_array(matrix(parent, "nwt").T * weight)
    return replace(peer.start(child), parents=parents)


def two_levels(peer, weight):
    hierarchy = peer.artm.hARTM(dictionary=peer.dictionary, seed=1, tmp_files_path=str(peer.folder))
    peer.fit(hierarchy.add_level(3))
    hierarchy.add_level(8, parent_level_weight=weight)
    return hierarchy


def test_child_level_of_hartm_matches(peer):
    hierarchy = two_levels(peer, 0.5)
    problem = child_problem(peer, *hierarchy, 0.5)
    phi = em.fit(problem).phi
    assert distance(phi, em.fit(replace(problem, parents=None)).phi) > 0.02
    assert_alike(phi, peer.fit(hierarchy[1]))
    assert_alike(em.infer(problem.parents, phi).T, hierarchy[1].get_psi().to_numpy())


def test_child_of_a_parent_model_matches(peer):
    parent = peer.model(3)
    peer.fit(parent)
    child = peer.model(8, parent_model=parent, parent_model_weight=0.5)
    assert_alike(em.fit(child_problem(peer, parent, child, 0.5)).phi, peer.fit(child))


class WithoutThePrior(SparseHierarchy):
    """BigARTM 0.10.1 leaves out the formula's 1/A."""

    def psi_term(self, n_at):
        return super().psi_term(n_at) + 1 / len(n_at)


def test_hierarchy_sparsing_matches_but_for_the_prior(peer):
    hierarchy = two_levels(peer, 1)
    problem = child_problem(peer, *hierarchy, 1)
    # By default BigARTM takes parents to be equally likely, while we go by their sizes.
    sizes = problem.parents.sum(axis=1).tolist()
    sparsing = peer.artm.HierarchySparsingThetaRegularizer(tau=300, parent_topic_proportion=sizes)
    hierarchy[1].regularizers.add(sparsing)
    phi = em.fit(replace(problem, regularizers=[WithoutThePrior(tau=300)])).phi
    assert distance(phi, em.fit(problem).phi) > 0.02
    assert_alike(phi, peer.fit(hierarchy[1]))
