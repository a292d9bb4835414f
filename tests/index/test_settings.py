import numpy as np
import pytest

from tests.support.library import make_library
from topicarta.artm import Regularizer
from topicarta.errors import InputError
from topicarta.index import Index
from topicarta.index.settings import Settings

CONFIG = """
topics = [4, 12]
passes = 3
stop_words = ["Telescopes"]

[modalities]
tags = 0
author = 0.5

[[regularizers]]
kind = "smooth_phi"
strength = [0, 0.4]
levels = [1]
"""


class Forbid(Regularizer):
    word: str

    def phi_term(self, state):
        return -state.n_wt * (np.array(state.tokens) == self.word)[:, None]


@pytest.fixture
def build(tmp_path):
    indexes = []

    def build(records=None, **settings):
        path = tmp_path / f"index-{len(indexes)}"
        indexes.append(Index.build({"notes": records or make_library(10)}, path, **settings))
        return indexes[-1]

    yield build
    for index in indexes:
        index.close()


def test_a_file_sets_what_options_do_not_override(build, tmp_path):
    (tmp_path / "map.toml").write_text(CONFIG, encoding="utf-8-sig")
    index = build(config=tmp_path / "map.toml", passes=4)
    top, below = index.matrices(0), index.matrices(1)
    assert list(top.phi) == ["words", "author"]
    assert "The music desk" in top.tokens["author"]
    assert "telescope" not in top.tokens["words"]
    assert index.search("telescope").total
    assert len(below.passes) == 4
    assert [each.phi_sparsity > 0 for each in below.passes] == [True, False, False, False]
    assert top.passes[-1].phi_sparsity > 0


def test_matrices_are_distributions_in_the_order_of_topics_and_documents(library):
    below = library.matrices(1)
    for weights, axis in [
        *((phi, 0) for phi in below.phi.values()),
        (below.theta, 1),
        (below.psi, 0),
    ]:
        np.testing.assert_allclose(weights.sum(axis), 1, atol=1e-4)
    assert (below.theta.shape, below.psi.shape) == ((360, 12), (12, 4))
    leaves = [below.topic_ids[topic] for topic in below.theta.argmax(axis=1)]
    assert leaves == [document.path[1] for document in library.documents()]
    best = [below.tokens["words"][row] for row in below.phi["words"].argmax(axis=0)]
    assert best == [topic.words[0].lower() for topic in library.topics()[4:]]


@pytest.mark.parametrize(("model", "has_zeros"), [("plsa", True), ("lda", False)])
def test_presets_train_on_counts_without_a_background(build, model, has_zeros):
    matrices = build(model=model, topics=4).matrices()
    assert (matrices.phi["words"] == 0).any() == has_zeros
    assert matrices.passes[-1].perplexity < matrices.passes[0].perplexity


def test_a_random_start_follows_the_seed(build):
    first, again, other = (build(start="random", topics=4, seed=n).matrices() for n in (1, 1, 2))
    assert np.array_equal(first.theta, again.theta)
    assert not np.array_equal(first.theta, other.theta)


def test_seed_words_get_a_topic_of_their_own(build, caplog):
    index = build(make_library(), topics=5, seed_words=[["Juries", "verdict", "quokka"]])
    [topic] = [topic for topic in index.topics() if "jury" in topic.words]
    documents = index.topic_documents(topic.id, limit=100).documents
    assert {document.id.split("/")[1] for document in documents} == {"courts"}
    assert "quokka" in caplog.text


def test_ones_own_regularizer_is_applied_and_asked_for_again(build):
    index = build(topics=4, regularizers=[Forbid(word="sky", tau=1)])
    matrices = index.matrices()
    assert not matrices.phi["words"][matrices.tokens["words"].index("sky")].any()
    with pytest.raises(InputError, match="your own regularizer, forbid"):
        index.add({"more": make_library(1)})
    assert index.add({"more": make_library(1)}, regularizers=[]).retrained


def test_a_topic_that_regularization_empties_is_dropped_with_a_notice(build, caplog):
    index = build(topics=4, regularizers=[{"kind": "smooth_phi", "tau": -1e9, "topics": [0]}])
    assert len(index.topics()) == 3
    assert "Only 3 of 4 topics" in caplog.text
    with pytest.raises(InputError, match="weaken the regularizers"):
        build(topics=4, regularizers=[{"kind": "smooth_phi", "tau": -1e9}])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"pases": 3}, 'unknown key "pases"; did you mean "passes"'),
        ({"growth": {"balanse": True}}, 'growth: unknown key "balanse"'),
        ({"passes": "many"}, "passes: Expected `int`"),
        ({"topics": "2,4"}, "topics: Expected `array"),
        ({"regularizers": [{"kind": "decorelate"}]}, 'did you mean "decorrelate"'),
        ({"regularizers": [{"kind": "cohere", "strenght": 1}]}, r"regularizers\[0\]: unknown key"),
        ({"regularizers": {"kind": "cohere"}}, r"write \[\[regularizers\]\]"),
        ({"modalities": {"auther": 1}}, 'no document has the modality "auther"'),
        ({"seed_words": [["quokka"]]}, "seed words quokka"),
        ({"config": "absent.toml"}, "absent.toml: No such file"),
    ],
)
def test_a_mistake_is_named(build, settings, message):
    with pytest.raises(InputError, match=message):
        build(**settings)


def test_settings_survive_being_stored():
    settings = Settings.of({"model": "lda", "topics": np.array([2, 5]), "growth": {"batch": 0.1}})
    assert Settings.of({}, settings.stored()) == settings
