"""Collections of several parts, built here and on a cluster."""

import numpy as np
import pytest

from tests.support.library import make_library, write_jsonl
from topicarta import arrays, scratch
from topicarta.artm import em
from topicarta.artm.regularizers import Regularizer
from topicarta.corpus import Source, read_source, spool
from topicarta.corpus.collection import Collection
from topicarta.errors import StoreError
from topicarta.index import Index

RECORDS = make_library()
RUSSIAN = [{"text": f"Учёные нашли {number} далёких звёзд и планет."} for number in range(40)]


@pytest.fixture(autouse=True)
def _small_parts(monkeypatch):
    monkeypatch.setattr(spool, "PART_SIZE", 30_000)
    monkeypatch.setattr(em, "PARTITION_SIZE", 1000)
    monkeypatch.setattr(arrays, "BLOCK_SIZE", 2000)
    monkeypatch.setattr(scratch, "HELD_BYTES", 1000)


def build(path, **settings):
    return Index.build({"library": RECORDS, "news": RUSSIAN}, path, topics=(5, 13), **settings)


def assert_same_map(index, other):
    assert index.topics() == other.topics()
    assert [each.path for each in index.documents()] == [each.path for each in other.documents()]
    for level in (0, 1):
        ours, theirs = (each.matrices(level).phi["words"] for each in (index, other))
        np.testing.assert_allclose(ours, theirs, atol=1e-6)


def test_without_phrases_parts_give_the_map_of_the_whole(tmp_path, monkeypatch):
    settings = {"topics": (4, 12), "collocations": "none"}
    with Index.build([RECORDS], tmp_path / "parts", **settings) as in_parts:
        monkeypatch.undo()
        with Index.build([RECORDS], tmp_path / "whole", **settings) as whole:
            assert_same_map(in_parts, whole)
            for query in ("jury", '"dough oven"', "tag:jazz", "author:music swing"):
                assert in_parts.search(query) == whole.search(query)


def test_a_phrase_is_one_in_every_part(tmp_path):
    records = [
        record | {"text": record["text"] + " A black hole." * 3} if n % 8 == 0 else record
        for n, record in enumerate(RECORDS)
    ]
    with Index.build([records], tmp_path, topics=4) as index:
        words = index._snapshot.generation.collection.words
    assert words.document_frequencies[words.vocabulary.ids["black hole"]] == len(RECORDS) // 8


def test_the_last_row_still_decides_how_a_column_is_read():
    first = {"id": "1.0", "text": "Owls", "date": "01/02/2024", "tags": "a|b"}
    last = {"id": "x", "text": "Larks", "date": "25/02/2024", "tags": ["c"]}
    document = read_source(Source("notes", [first, *RECORDS, last])).documents[0]
    assert (document.id, document.date, document.tags) == ("1.0", "2024-02-01", ("a|b",))


def test_a_modality_may_first_appear_in_a_later_part(tmp_path):
    records = [*RECORDS[:-20], *(record | {"places": ["Oslo"]} for record in RECORDS[-20:])]
    with Index.build([records], tmp_path, topics=4, modalities={"places": 0.1}) as index:
        places = index._snapshot.generation.side_modalities["places"].matrix
    assert places.sum(axis=1).tolist() == [0] * (len(RECORDS) - 20) + [1] * 20


def test_an_update_finds_its_changes_in_any_part(tmp_path):
    file = write_jsonl(tmp_path / "library.jsonl", RECORDS)
    with Index.build([file], tmp_path / "index", topics=(4, 12)) as index:
        changed = RECORDS[300] | {"text": "A zeppelin over the jury."}
        write_jsonl(file, [*RECORDS[1:300], changed, *RECORDS[301:], {"text": "An airship."}])
        changes = index.add([file])
        assert (changes.added, changes.changed, changes.deleted) == (1, 1, 1)
        assert [hit.id for hit in index.search("zeppelin").hits] == [changed["id"]]


def test_a_source_is_removed_from_parts_as_from_the_whole(tmp_path, monkeypatch):
    sources = {"first": RECORDS[:90], "rest": RECORDS[90:]}

    def without_the_first(path):
        index = Index.build(sources, path, topics=(4, 12), collocations="none", strategy="concat")
        index.remove("first")
        return index

    with without_the_first(tmp_path / "parts") as in_parts:
        monkeypatch.undo()
        with without_the_first(tmp_path / "whole") as whole:
            assert_same_map(in_parts, whole)
            assert in_parts.search('"dough oven"') == whole.search('"dough oven"')


def test_a_lack_of_temporary_space_is_not_blamed_on_the_file(tmp_path, monkeypatch, library_file):
    monkeypatch.setenv("TMPDIR", str(tmp_path / "gone"))
    with pytest.raises(StoreError, match="TMPDIR"):
        Index.build([library_file], tmp_path / "index")


def test_a_cluster_gives_the_local_map(tmp_path, dask):
    with build(tmp_path / "a") as local, build(tmp_path / "b", scheduler=dask.address) as remote:
        assert_same_map(remote, local)
        assert "scheduler" not in remote._snapshot.generation.lineage.settings


def test_a_worker_killed_during_analysis_changes_nothing(tmp_path, dask, monkeypatch):
    joined = Collection.joined

    def with_a_death(parts):
        yield next(parts)
        dask.kill_worker()
        yield from parts

    with build(tmp_path / "a") as local:
        monkeypatch.setattr(Collection, "joined", lambda parts: joined(with_a_death(parts)))
        with build(tmp_path / "b", scheduler=dask.address) as remote:
            assert len(dask.workers) == 1
            assert_same_map(remote, local)


def test_a_worker_killed_during_training_changes_nothing(tmp_path, dask):
    holders = []

    class Killing(Regularizer):
        def phi_term(self, state):
            holders.append(sum(map(bool, dask.client.has_what().values())))
            if len(holders) == 2:
                dask.kill_worker()
            return 0 * state.n_wt

    options = {"scheduler": dask.address, "regularizers": [Killing(strength=0.1)]}
    with (
        build(tmp_path / "a", regularizers=[]) as local,
        build(tmp_path / "b", **options) as remote,
    ):
        assert holders[:3] == [2, 2, 1]
        assert_same_map(remote, local)


def test_the_commands_take_a_scheduler(tmp_path, dask, topicarta, library_file):
    options = ("--index", tmp_path / "index", "--scheduler", dask.address)
    topicarta("build", library_file, *options)
    topicarta("add", write_jsonl(tmp_path / "news.jsonl", RUSSIAN), *options)
    topicarta("remove", "news", *options)
    with Index.open(tmp_path / "index") as index:
        assert [source.name for source in index.overview().sources] == ["library"]
