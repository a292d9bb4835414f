"""What every kind of model gives an index."""

import json
from itertools import pairwise

import msgspec
import pytest

from tests.support.library import make_library
from topicarta.errors import InputError
from topicarta.index import Index

KINDS = {"artm": {"topics": (4, 12)}, "lda": {"topics": (4, 12)}, "hlta": {"tree": {"top_size": 4}}}
TEXT = "The probe entered the orbit of a planet, and saw its ring, a moon, a crater and a volcano."


@pytest.fixture(params=KINDS)
def index(request, tmp_path):
    settings = {"model": request.param, **KINDS[request.param]}
    with Index.build({"library": make_library()}, tmp_path, **settings) as built:
        yield built


def subjects(documents):
    return {document.id.split("/")[0] for document in documents}


def test_paths_follow_edges_and_recover_the_subjects(index):
    topics = {topic.id: topic for topic in index.topics()}
    for document in index.documents():
        assert all(a in topics[t].parents for a, t in pairwise(document.path))
        assert set(document.path) <= {each.id for each in document.topics}
        assert all(0 < each.weight <= 1 for each in document.topics)
    for topic in topics.values():
        own = list(index.documents(within=[topic.id]))
        assert (len(own), len(subjects(own))) == (topic.size, 1)
        assert len(topic.words) >= 10
    assert all(len(topic.polygon) >= 3 for topic in index.map().topics)


def test_a_document_uploaded_again_gets_its_own_path(index):
    for document in list(index.documents())[::30]:
        text = f"{document.title}\n\n{document.title}\n\n{document.text}"
        assert index.analyze(text).path[0] == document.path[0]
    analysis = index.analyze(TEXT)
    assert "planets" in analysis.suggested_tags
    assert all("planets" in each.tags for each in analysis.similar)
    assert index.analyze("zebra").path == ()


def test_adding_and_removing_keep_the_topics(index):
    before = [(topic.id, topic.name) for topic in index.topics()]
    index.add({"note": [TEXT]})
    [added] = index.documents("source:note")
    assert added.path == index.analyze(TEXT).path
    index.remove("note")
    assert [(topic.id, topic.name) for topic in index.topics()] == before


def test_it_can_be_evaluated_and_mapped_afresh(index):
    levels = json.loads(msgspec.json.encode(index.evaluate()))["levels"]
    assert levels[0]["scores"]["npmi"] > 0.3
    assert subjects(index.remap("tag:music").documents()) == {"music"}


def test_a_tree_takes_a_larger_source_in_without_changing(tmp_path):
    with Index.build({"first": make_library(20)}, tmp_path, model="hlta") as index:
        paths = [document.path for document in index.documents()]
        for seed in (1, 2):
            assert not index.add({f"more {seed}": make_library(30, seed)}).retrained
        assert [document.path for document in index.documents()][: len(paths)] == paths
        assert index.matrices().psi is None
        assert index.prune().cut == ()


def test_a_tree_refuses_the_settings_of_artm(tmp_path):
    with pytest.raises(InputError, match="seed_words is a setting of ARTM"):
        Index.build([make_library(3)], tmp_path, model="hlta", seed_words=[["moon"]])


def test_a_tree_whose_documents_have_gone_is_learned_afresh(tmp_path, caplog):
    library = make_library(20)
    with Index.build({"first": library[:60]}, tmp_path, model="hlta") as index:
        index.add({"second": library[60:]})
        assert "build again" in caplog.text
        assert index.remove("first").retrained
        assert index.overview().unplaced == 0
