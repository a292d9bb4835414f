import logging
from dataclasses import replace

import pytest

from tests.support.library import make_library
from topicarta import quality
from topicarta.errors import InputError
from topicarta.index import Index
from topicarta.index.evaluation.reference import Reference
from topicarta.index.evaluation.texts import Texts

LIBRARY = make_library(10)


@pytest.fixture
def index(tmp_path):
    with Index.build([LIBRARY], tmp_path / "index", topics=(4, 12)) as index:
        yield index


def test_every_measure_prefers_the_planted_edges(index):
    evaluation = index.evaluate()
    top, below = evaluation.levels
    assert (len(top.topics), top.pairs, len(below.pairs), len(below.edges)) == (4, [], 48, 12)
    for name in below.edges[0].scores:
        others = [pair.scores[name] for pair in below.pairs if not pair.is_edge]
        assert min(edge.scores[name] for edge in below.edges) > max(others)
    assert below.scores["average_precision"] == 1
    assert below.scores["npmi"] > 0.5
    assert evaluation.vectors.covered == evaluation.cooccurrence.covered == evaluation.vectors.total
    assert (evaluation.held_out, below.scores["perplexity"], evaluation.judgement) == (None,) * 3


def test_vectors_are_kept_until_the_documents_change(place, caplog):
    caplog.set_level(logging.INFO, "topicarta")
    with Index.build({"a": LIBRARY}, topics=4, **place) as index, Index.open(**place) as again:
        first = index.evaluate()
        assert again.evaluate() == first
        assert caplog.text.count("Training word vectors") == 1
        [kept] = place["path"].rglob("vectors*")
        kept.write_bytes(kept.read_bytes()[:99])
        assert index.evaluate() == first
        index.add({"b": make_library(1, seed=1)})
        index.evaluate()
    assert caplog.text.count("Training word vectors") == 3


def test_coverage_tells_how_much_a_reference_and_a_file_know(index, tmp_path):
    first, second, *_ = index.topics()[0].words
    (tmp_path / "few.vec").write_text(f"2 2\n{first}_NOUN 1 0\n{second}_NOUN 0 1\n")
    evaluation = index.evaluate(vectors=tmp_path / "few.vec", reference={"sky": LIBRARY[:30]})
    assert (evaluation.vectors.source, evaluation.vectors.covered) == ("few.vec", 2)
    assert evaluation.cooccurrence.source == "sky"
    assert 0 < evaluation.cooccurrence.covered < evaluation.cooccurrence.total / 3
    assert [t.scores["embedding_coherence"] for t in evaluation.levels[0].topics] == [
        1,
        *[None] * 3,
    ]


def test_a_phrase_occurs_where_all_its_words_do(index, tmp_path):
    texts = Texts.read([[{"text": t} for t in ("neuron networks learn", "network", "learn")]])
    topic = replace(index.topics()[0], words=("network of neurons", "learn", "neuron soup"))
    corpus = Reference([topic], texts, None, tmp_path / "kept.npz").corpus
    assert "neuron soup" not in corpus
    assert corpus.meetings(topic.words[:2], topic.words[:2]).tolist() == [[1, 1], [1, 2]]
    assert quality.coherence(topic.words, corpus, smoothing=0) == 0


def test_held_out_texts_exclude_those_that_the_index_has(index):
    evaluation = index.evaluate(held_out=[LIBRARY + make_library(2, seed=1)])
    top, below = (level.scores["perplexity"] for level in evaluation.levels)
    assert evaluation.held_out.documents == 24
    assert below < top < evaluation.held_out.baseline
    with pytest.raises(InputError, match="none is held out"):
        index.evaluate(held_out=[LIBRARY])


def test_a_twin_never_sees_the_words_of_the_documents_held_out(tmp_path):
    # Each text has a word of its own, in three copies, so that the index's model knows it.
    texts = [f"{record['text']} {f'own{n} ' * 40}" for n, record in enumerate(LIBRARY)] * 3
    with Index.build([texts], tmp_path, topics=4) as index:
        assert "own7" in index.matrices().tokens["words"]
        evaluation = index.evaluate(refit=True)
        assert not index.refresh()
    assert evaluation.held_out.known_share < 0.6
    assert evaluation.levels[0].scores["perplexity"] < evaluation.held_out.baseline


def test_measures_of_phi_and_psi_do_not_apply_to_a_model_without_them(tmp_path):
    with Index.build([LIBRARY], tmp_path, model="hlta", tree={"top_size": 2}) as index:
        below, pruning = index.evaluate(refit=True).levels[1], index.prune()
    absent = {name for name, score in below.scores.items() if score is None}
    assert absent == {
        "perplexity",
        "hellinger_sim",
        "kl_sim",
        "average_precision",
        "ndcg",
        "inverse_dp",
    }
    assert (below.curves, pruning.cut) == ({}, ())


def test_votes_give_agreement_and_an_auc_for_each_measure(index):
    child, other = index.topics()[4], index.topics()[-1]
    [parent], [stranger] = child.parents, other.parents
    for assessor, answers in {"a": ("parent", "parent"), "b": ("reversed", "unrelated")}.items():
        index.vote(parent, child.id, assessor, answers[0])
        index.vote(stranger, other.id, assessor, answers[1])
        index.vote(stranger, child.id, assessor, "unrelated")
    index.vote(parent, child.id, "c", "skip")
    judged = index.evaluate().judgement
    assert (judged.votes, judged.assessors, judged.agreement) == (6, 2, pytest.approx(2 / 3))
    assert (judged.related, judged.unrelated) == ([(parent, child.id)], [(stranger, child.id)])
    assert set(judged.auc.values()) == {1}


def test_indexes_are_compared_on_all_their_documents_once(index, tmp_path):
    with Index.build([LIBRARY[:60]], tmp_path / "half", topics=2) as half:
        pooled, whole = half.compare(index)
    assert pooled.cooccurrence.source == "the collections together"
    assert whole.levels == index.evaluate().levels


def test_bags_of_words_get_vectors_too(tmp_path):
    lines = (f"d{n} |text {r['text'].lower().replace('.', '')}" for n, r in enumerate(LIBRARY))
    (tmp_path / "bags.vw").write_text("\n".join(lines))
    with Index.build([tmp_path / "bags.vw"], tmp_path / "index", topics=4) as index:
        vectors = index.evaluate().vectors
    assert vectors.covered == vectors.total
