import json
import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.library import make_library
from topicarta.errors import InputError, NotFoundError, StoreError
from topicarta.index import Index


def test_the_same_seed_gives_the_same_map_on_either_store(library, library_file, place):
    with Index.build(library_file, topics=(4, 12), **place) as index:
        assert index.topics() == library.topics()
        assert list(index.documents()) == list(library.documents())
        assert index.search("moon") == library.search("moon")


def test_a_failed_build_leaves_the_index_whole(place):
    with Index.build({"notes": make_library(5)}, **place) as index:
        before = (index.generation, list(index.documents()))
    with pytest.raises(InputError, match="no words"):
        Index.build({"notes": ["the and of", "1 2 3"]}, **place)
    with Index.open(**place) as index:
        assert (index.generation, list(index.documents())) == before


def test_an_open_index_switches_only_when_refreshed(place):
    with Index.build({"notes": make_library(3)}, **place) as index:
        Index.build({"notes": make_library(4)}, **place).close()
        assert len(list(index.documents())) == 36
        assert index.refresh()
        assert len(list(index.documents())) == 48
        assert not index.refresh()


def test_a_missing_index_is_named(place):
    with pytest.raises(NotFoundError, match="there is no index"):
        Index.open(**place)


@pytest.mark.parametrize("count", [1, 2, 30])
def test_a_tiny_collection_gets_a_smaller_map_and_a_notice(count, tmp_path, caplog):
    with Index.build([make_library()[::12][:count]], tmp_path, topics=(20, 60)) as index:
        assert sum(topic.size for topic in index.topics() if topic.level == 0) == count
        assert all(topic.polygon for topic in index.map().topics)
    assert "of 20 + 60 topics have documents" in caplog.text


def test_every_short_text_of_a_tiny_collection_is_placed(tmp_path):
    texts = ["Owls hunt mice", "Owls sleep in barns", "A disk for owls", "Cats hunt", "Dogs bark"]
    with Index.build({"notes": texts}, tmp_path) as index:
        assert index.overview().unplaced == 0


def test_a_document_without_usable_words_is_unplaced_but_kept(tmp_path):
    records = [*make_library(5), {"id": "odd", "text": "To be or not to be"}]
    with Index.build([records], tmp_path) as index:
        [odd] = index.topic_documents(0).documents
        assert (odd.id, odd.path, odd.topics) == ("odd", (), ())
        assert index.search("be or not").hits[0].key == odd.key
        assert index.document(odd.key).similar == ()
        assert index.overview().unplaced == 1


def test_copies_never_fill_the_similar_list(tmp_path):
    records = make_library(10)
    records += [{**records[0], "id": f"copy-{number}"} for number in range(6)]
    with Index.build([records], tmp_path) as index:
        documents = list(index.documents())
        texts = {document.key: document.text for document in documents}
        for document in (documents[0], documents[1], documents[-1]):
            similar = [texts[other.key] for other in index.document(document.key).similar]
            assert len({document.text, *similar}) == 6


def test_a_document_analysed_alone_gets_its_own_topics_and_key_words(tmp_path):
    texts = [record["text"] for record in make_library(10)]
    with Index.build({"notes": texts}, tmp_path, topics=(4, 12)) as index:
        for document in list(index.documents())[::9]:
            analysis = index.analyze(document.text)
            assert (analysis.path, analysis.topics) == (document.path, document.topics)
            assert len(analysis.suggested_tags) == 5
            assert all(tag.lower() in document.text.lower() for tag in analysis.suggested_tags)


WORDS = ["moon", "star", "bread", "oven", "the", "42", "сеть", "東京", "jazz", "tax"]


@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1).map(" ".join), max_size=40),
    st.sampled_from([None, (1,), (2, 5), (2, 4, 9)]),
)
def test_any_small_collection_gives_a_consistent_map(texts, topics):
    texts = ["moon", *texts]
    with (
        tempfile.TemporaryDirectory() as path,
        Index.build({"a": texts}, path, topics=topics) as index,
    ):
        overview = index.overview()
        for level in range(len(overview.topic_counts)):
            sizes = [topic.size for topic in index.topics() if topic.level == level]
            assert min(sizes) > 0
            assert sum(sizes) + overview.unplaced == len(texts)
        assert all(topic.name for topic in index.topics())
        assert index.search("moon").total


@pytest.mark.parametrize("topics", [(), (0,), (60, 20), (5000,)])
def test_impossible_topic_counts_are_refused(topics, tmp_path):
    with pytest.raises(InputError, match="each level"):
        Index.build([make_library(1)], tmp_path, topics=topics)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("manifest.json", json.dumps({"format": 99}), "format 99"), ("paths.npy", "x", "damaged")],
)
def test_an_unreadable_index_is_refused(name, content, message, tmp_path):
    Index.build([make_library(1)], tmp_path).close()
    next(tmp_path.rglob(name)).write_text(content)
    with pytest.raises(StoreError, match=message):
        Index.open(tmp_path)


def test_a_subject_that_the_first_source_had_no_room_for_gets_its_topic_later(tmp_path):
    sources = {"books": [], "papers": []}
    for record in make_library():
        subject, _, number = record["id"].split("/")
        is_book = int(number) < {"music": 30, "astronomy": 24}.get(subject, 6)
        sources["books" if is_book else "papers"].append(record)
    with Index.build(sources, tmp_path, topics=(4, 12)) as index:
        assert [topic.size for topic in index.topics() if topic.level == 0] == [90] * 4


def test_sources_of_one_kind_are_mapped_together(tmp_path):
    sources = {str(seed): make_library(10, seed) for seed in range(3)}
    maps = []
    for strategy in ("heterogeneous", "concat"):
        with Index.build(sources, tmp_path / strategy, strategy=strategy) as index:
            maps.append(index.topics())
    assert maps[0] == maps[1]
