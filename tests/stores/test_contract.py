"""What holds for every store."""

import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from topicarta.corpus import STORE_FOLDER
from topicarta.errors import InputError, NotFoundError, StoreError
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

RACING_WRITER = """
import sys, time
from topicarta.corpus import Document
from topicarta.errors import StoreError
from topicarta.stores import open_store

folder, url, name = sys.argv[1:]
texts = [f"{name}{turn}" for turn in range(4)]
with open_store(folder, url) as store:
    while texts:
        try:
            with store.writing() as draft:
                if base := store.current():
                    draft.keep_documents(base, range(len(list(store.iter_documents(base)))))
                draft.save_documents([Document(key="", source="", id="", title="", text=texts[0])])
            del texts[0]
        except StoreError as error:
            assert "another build" in str(error), error
        time.sleep(0.005)
"""

EDITOR = """
import sys
from topicarta.stores import open_store

folder, url, name = sys.argv[1:]
with open_store(folder, url) as store:
    for turn in range(10):
        store.set_edit("vote", "shared", name)
        store.set_edit("name", f"{name}{turn}", name)
        assert f"{name}{turn}" in store.edits("name")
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
    store.set_edit("name", "1", None)
    assert (store.current(), store.edits("name")) == (None, {})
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


def test_kept_rows_mix_with_saved_ones_and_outlive_their_generation(store, publish, documents):
    first = publish(store, "abcd")
    with store.writing() as draft:
        draft.keep_documents(first, [3, 0])
        draft.save_documents(documents("x"))
        draft.keep_documents(first, [])
        draft.keep_documents(first, range(1, 2))
    publish(store, "z")
    assert texts(store, draft.generation) == list("daxb")


def test_rows_that_are_not_kept_cannot_be_carried_over(store, publish, tmp_path):
    first = publish(store, "a")
    folder = store.files(first)
    shutil.copytree(folder, tmp_path / "copy")
    last = [publish(store, written) for written in "bc"][-1]
    for generation, row in [(first, 0), (last, 1)]:
        with pytest.raises(NotFoundError), store.writing() as draft:
            draft.keep_documents(generation, [row])
    with store.writing() as draft:
        shutil.copytree(tmp_path / "copy", folder)
        with pytest.raises(NotFoundError, match="are gone"):
            draft.keep_documents(first, [0])
        draft.cancel()
    assert store.current() == last


def test_a_cancelled_draft_leaves_no_trace(store, folder, publish, documents):
    first, second = publish(store, "a"), publish(store, "b")
    with store.writing() as draft:
        draft.save_documents(documents("x"))
        draft.cancel()
    assert (store.current(), texts(store, first), texts(store)) == (second, ["a"], ["b"])
    assert list(folder.rglob(draft.generation)) == []
    with store.writing():
        assert len(store._digests()) == 2


def test_a_cancelled_first_draft_leaves_no_litter(store, tmp_path):
    with store.writing() as draft:
        draft.cancel()
    assert (store.current(), list(tmp_path.iterdir())) == (None, [])


def test_racing_writers_lose_nothing_and_leave_two_generations(store, folder, url):
    command = [sys.executable, "-c", RACING_WRITER, folder, url or ""]
    writers = [subprocess.Popen([*command, name]) for name in "abc"]
    assert [writer.wait(120) for writer in writers] == [0, 0, 0]
    assert sorted(texts(store)) == [f"{name}{turn}" for name in "abc" for turn in range(4)]
    assert len(list(folder.rglob("documents.digests"))) == 2


def test_edits_are_set_replaced_and_deleted_by_kind(store, folder, url, publish):
    publish(store, "a")
    with open_store(folder, url) as reader:
        assert reader.edits("name") == {}
        for edit in [("name", "2", "Owls"), ("name", "1", "Cats"), ("names", "1", "up")]:
            store.set_edit(*edit)
        store.set_edit("name", "2", "")
        assert list(reader.edits("name").items()) == [("1", "Cats"), ("2", "")]
        store.set_edit("name", "1", None)
        assert (reader.edits("name"), reader.edits("names")) == ({"2": ""}, {"1": "up"})


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(), st.text(), st.text())
@example("$where", "../a.b\0c", "$value")
@example("", "007", "1e3")
def test_an_edit_is_only_ever_text(store, kind, key, value):
    store.set_edit(kind, key, value)
    assert store.edits(kind) == {key: value}
    store.set_edit(kind, key, None)
    assert store.edits(kind) == {}


@pytest.mark.parametrize("bad", [{"$ne": ""}, 0, "\ud800", "a" * 100_001], ids=type)
def test_an_edit_that_is_not_short_text_is_refused(store, bad):
    for edit in [(bad, "1", "a"), ("name", bad, None), ("name", "1", bad)]:
        with pytest.raises(InputError, match="an edit"):
            store.set_edit(*edit)


def test_edits_outlast_builds_and_failures(store, publish, documents):
    store.set_edit("name", "1", "Owls")
    fail_to_write(store, documents)
    for written in "abc":
        publish(store, written)
    fail_to_write(store, documents)
    assert store.edits("name") == {"1": "Owls"}


def test_processes_edit_at_once_while_a_build_runs(store, folder, url, publish):
    publish(store, "a")
    command = [sys.executable, "-c", EDITOR, folder, url or ""]
    with stalled_writer(folder, url):
        editors = [subprocess.Popen([*command, name]) for name in "abc"]
        assert [editor.wait(120) for editor in editors] == [0, 0, 0]
    assert store.edits("name") == {f"{name}{turn}": name for name in "abc" for turn in range(10)}
    assert store.edits("vote") in [{"shared": name} for name in "abc"]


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
            break
        time.sleep(0.05)
    with store.writing():
        assert len(store._digests()) == 2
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
