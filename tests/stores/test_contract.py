"""What holds for every store."""

import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from topicarta.corpus import STORE_FOLDER
from topicarta.errors import NotFoundError, StoreError
from topicarta.stores import open_store

STALLED_WRITER = """
import sys
from topicarta.corpus import Document
from topicarta.stores import lease, open_store

lease.LEASE_SECONDS = 1
with open_store(*sys.argv[1:]) as store, store.writing() as draft:
    (draft.folder / "half.bin").write_bytes(b"half")
    draft.save_documents([Document(key="", source="", id="", title="", text="half")])
    print(flush=True)
    sys.stdin.read()
"""


@contextmanager
def stalled_writer(folder, url):
    """Another process in the middle of a write. It is killed at the end."""
    command = [sys.executable, "-c", STALLED_WRITER, folder, url or ""]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        try:
            assert writer.stdout.readline()
            yield
        finally:
            writer.kill()


def texts(store, generation=None):
    return [document.text for document in store.iter_documents(generation or store.current())]


def fail_to_write(store, documents):
    with suppress(KeyboardInterrupt), store.writing() as draft:
        (draft.folder / "half.bin").write_bytes(b"half")
        draft.save_documents(documents("xy"))
        raise KeyboardInterrupt


def test_opening_creates_nothing(store, tmp_path):
    assert store.current() is None
    assert list(tmp_path.iterdir()) == []


def test_another_reader_gets_what_was_published(store, folder, url, publish, documents):
    with open_store(folder, url) as reader:
        assert reader.current() is None
        generation = publish(store, "abca")
        assert reader.current() == generation
        assert (reader.files(generation) / "model.bin").read_bytes() == b"model"
        assert reader.documents(generation, [2, 0, 3, 2]) == documents("caac")
        assert reader.documents(generation, []) == []


def test_many_documents_stream_in_row_order(store, publish):
    many = [str(number) for number in range(9000)]
    publish(store, many)
    assert texts(store) == many


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(), max_size=5))
def test_any_texts_come_back_unchanged(store, publish, written):
    publish(store, written)
    assert texts(store) == written


def test_a_draft_starts_empty_and_is_unseen_until_the_block_ends(store, publish, documents):
    first = publish(store, "ab")
    with store.writing() as draft, ThreadPoolExecutor() as pool:
        assert list(draft.folder.iterdir()) == []
        pool.submit(draft.save_documents, documents("cd")).result()
        assert (store.current(), texts(store)) == (first, ["a", "b"])
    assert (store.current(), texts(store)) == (draft.generation, ["c", "d"])


def test_two_generations_are_kept_and_share_their_documents(store, publish):
    first, second, third = (publish(store, written) for written in ("ab", "bc", "cd"))
    assert (texts(store, second), texts(store, third)) == (["b", "c"], ["c", "d"])
    with pytest.raises(NotFoundError):
        store.files(first)
    with store.writing():
        assert len(store._digests()) == 3


def test_a_failed_write_leaves_the_store_as_it_was(store, folder, publish, documents):
    generation = publish(store, "ab")
    fail_to_write(store, documents)
    assert (store.current(), texts(store)) == (generation, ["a", "b"])
    assert list(folder.rglob("half.bin")) == []


def test_a_failed_first_write_leaves_no_litter(store, tmp_path, publish, documents):
    fail_to_write(store, documents)
    assert list(tmp_path.iterdir()) == []
    publish(store, "a")
    assert texts(store) == ["a"]


def test_a_save_that_failed_unnoticed_is_not_published(store):
    with (
        pytest.raises(StoreError, match="not all saved"),
        store.writing() as draft,
        ThreadPoolExecutor() as pool,
    ):
        pool.submit(draft.save_documents, [object()])
    assert store.current() is None


def test_a_writer_shuts_out_writers_but_not_readers(store, folder, url, publish):
    publish(store, "ab")
    with stalled_writer(folder, url):
        with pytest.raises(StoreError, match="another build is writing"):
            publish(store, "cd")
        assert texts(store) == ["a", "b"]
        assert len(list(folder.rglob("half.bin"))) == 1


def test_a_killed_writer_harms_nothing_and_the_next_cleans_up(store, folder, url, publish):
    publish(store, "ab")
    with stalled_writer(folder, url):
        pass
    assert texts(store) == ["a", "b"]
    for _ in range(200):
        with suppress(StoreError), store.writing():
            assert len(store._digests()) == 2
            break
        time.sleep(0.05)
    assert list(folder.rglob("half.bin")) == []


def test_peoples_files_are_never_touched(store, folder, publish, documents):
    own = [folder / "documents.sqlite", folder / STORE_FOLDER / "backup" / "notes.txt"]
    for path in own:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    fail_to_write(store, documents)
    for written in "abc":
        publish(store, written)
    assert [path.read_text() for path in own] == ["mine", "mine"]


def test_threads_read_whole_generations_while_one_is_published(store, publish):
    expected = {publish(store, "aaa"): ["a"] * 3}

    def look(_):
        generation = store.current()
        return generation, texts(store, generation)

    with ThreadPoolExecutor(4) as pool:
        seen = pool.map(look, range(200))
        expected[publish(store, "bbb")] = ["b"] * 3
        assert all(found == expected[generation] for generation, found in seen)


def test_building_again_replaces_a_generation_whose_files_were_lost(store, publish):
    shutil.rmtree(store.files(publish(store, "ab")))
    publish(store, "bc")
    assert texts(store) == ["b", "c"]


@pytest.mark.parametrize("generation", ["", "..", ".*", "20200101-000000-00000000"])
def test_only_a_real_generation_leads_to_files(store, publish, generation):
    publish(store, "a")
    with pytest.raises(NotFoundError):
        store.files(generation)


@pytest.mark.parametrize("row", [-1, 2])
def test_a_row_outside_the_generation_is_not_found(store, publish, row):
    with pytest.raises(NotFoundError):
        store.documents(publish(store, "ab"), [row])


def test_a_folder_that_cannot_be_made_gives_a_store_error(store, folder, publish):
    folder.parent.write_text("a file is in the way")
    with pytest.raises(StoreError, match="cannot use"):
        publish(store, "a")
