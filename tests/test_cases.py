"""Inputs that have broken similar tools, followed through the whole product."""

import json
from urllib.parse import quote

import numpy as np
import pytest

from tests.support.library import make_library, write_jsonl
from tests.support.server import fetch
from topicarta.corpus import as_sources, read_source
from topicarta.index import Index

ODD_TAGS = ["two words", "a:b", "c|d", "e:2"]


def test_a_document_of_stop_words_is_searchable_exported_and_in_no_topic(topicarta, tmp_path):
    records = [*make_library(3), {"id": "idle", "text": "Of the"}, {"id": "brief", "text": "Jazz"}]
    index = ("--index", tmp_path / "index")
    topicarta("build", write_jsonl(tmp_path / "notes.jsonl", records), *index)
    lines = topicarta("export", "documents", *index).stdout.splitlines()
    paths = {record["id"]: record["path"] for record in map(json.loads, lines)}
    assert len(paths) == len(records)
    assert paths["idle"] == [] != paths["brief"]
    found = json.loads(topicarta("search", "of the", "--limit", 100, "--json", *index).stdout)
    assert "idle" in [hit["id"] for hit in found["hits"]]


def test_empty_null_and_nan_texts_are_counted_and_located(topicarta, tmp_path):
    records = [{"text": ""}, {"text": None}, {"text": float("nan")}, *make_library(2)]
    source = write_jsonl(tmp_path / "notes.jsonl", records)
    summary = topicarta("build", source, "--index", tmp_path / "index").stderr
    assert "Read 24 documents" in summary
    assert "skipped 3" in summary
    assert all(f"notes.jsonl, line {number}: no text" in summary for number in (1, 2, 3))


def test_one_bad_record_among_thousands_is_located(tmp_path):
    lines = [json.dumps({"text": f"Note {number}"}) for number in range(13_000)]
    lines[9_000] = lines[9_000][:-3]
    (source := tmp_path / "notes.jsonl").write_text("\n".join(lines))
    reading = read_source(as_sources(source)[0])
    assert len(reading.documents) == 12_999
    assert [skip.location for skip in reading.skipped] == ["notes.jsonl, line 9001"]


def test_no_topic_shows_a_word_of_zero_probability(tmp_path):
    sparse = [{"kind": "smooth_phi", "tau": -45}]
    settings = {"topics": 4, "regularizers": sparse, "collocations": "none", "model": "plsa"}
    with Index.build([make_library(5)], tmp_path, **settings) as index:
        matrices, topics = index.matrices(), {topic.id: topic for topic in index.topics()}
    phi, tokens = matrices.phi["words"], np.array(matrices.tokens["words"])
    assert np.count_nonzero(phi, axis=0).min() < 10
    for column, topic_id in enumerate(matrices.topic_ids):
        assert set(topics[topic_id].words) <= set(tokens[phi[:, column] > 0])


def test_topics_are_the_same_after_loading_alone_or_in_a_batch_and_twice(tmp_path):
    texts = [record["text"] for record in make_library(4)]
    with Index.build({"notes": texts}, tmp_path, topics=(4, 12)) as built:
        topics, batch = built.topics(), list(built.documents())
    with Index.open(tmp_path) as loaded:
        assert loaded.topics() == topics
        for document in batch[::7]:
            assert loaded.analyze(document.text) == loaded.analyze(document.text)
            assert loaded.analyze(document.text).topics == document.topics


@pytest.mark.parametrize("engine", ["native", "bigartm"])
def test_odd_tags_stay_whole_in_lists_and_strings(request, tmp_path, engine):
    if engine == "bigartm":
        request.getfixturevalue("artm")
    records = [
        record | {"tags": [] if number >= 20 else ODD_TAGS if number % 2 else "; ".join(ODD_TAGS)}
        for number, record in enumerate(make_library(5))
    ]
    with Index.build([records], tmp_path, topics=4, engine=engine) as index:
        assert {document.tags for document in index.documents()} == {tuple(ODD_TAGS), ()}
        matrices = index.matrices()
    assert sorted(matrices.tokens["tags"]) == sorted(ODD_TAGS)
    assert matrices.phi["tags"].sum(axis=1).all()


def test_a_topic_has_one_id_everywhere(topicarta, library, library_path, server_url):
    expected = {topic.id: topic.name for topic in library.topics()}
    exported = topicarta("export", "topics", "--index", library_path).stdout.splitlines()
    for topics in (fetch(f"{server_url}/api/map").json["topics"], map(json.loads, exported)):
        assert {topic["id"]: topic["name"] for topic in topics} == expected
    for line in topicarta("topics", "--index", library_path).stdout.splitlines():
        assert expected[int(line.split()[0])] in line


@pytest.mark.parametrize(
    "query", ["zzyzx", "of the", '"', 'moon "', "-", "tag:", "AND (", "*", "\\"]
)
def test_any_query_gets_a_calm_answer(library, server_url, query):
    answer = fetch(f"{server_url}/api/search?q={quote(query)}").json
    assert answer["total"] == library.search(query).total
