import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from topicarta.corpus import STORE_FOLDER
from topicarta.errors import StoreError
from topicarta.stores import open_store

# Permissions do not bind root.
UNPRIVILEGED_READER = """
import os, sys
from topicarta.stores import open_store

if os.getuid() == 0:
    os.setuid(65534)
with open_store(sys.argv[1]) as store:
    print(store.documents(store.current(), [1])[0].text, store.edits("name")["1"])
"""


@pytest.fixture
def url():
    return None


@pytest.mark.parametrize("left_out", [(), ("*-wal", "*-shm")])
def test_a_read_only_copy_can_be_opened(store, folder, publish, left_out):
    publish(store, "ab")
    store.set_edit("name", "1", "c")
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(folder, copy, dirs_exist_ok=True, ignore=shutil.ignore_patterns(*left_out))
        for path in (Path(copy), *Path(copy).rglob("*")):
            path.chmod(0o555)
        assert (
            subprocess.check_output([sys.executable, "-c", UNPRIVILEGED_READER, copy]) == b"b c\n"
        )


def test_a_reader_follows_an_index_that_was_deleted_and_built_again(store, folder, publish):
    publish(store, "a")
    assert store.current()
    shutil.rmtree(folder)
    assert store.current() is None
    with open_store(folder) as writer:
        generation = publish(writer, "b")
    assert store.current() == generation


def test_a_newer_format_is_neither_read_nor_overwritten(store, folder, publish):
    publish(store, "a")
    with closing(sqlite3.connect(folder / STORE_FOLDER / "documents.sqlite")) as database, database:
        database.execute("UPDATE head SET format = 2")
    for action in (store.current, lambda: publish(store, "b")):
        with pytest.raises(StoreError, match="upgrade Topicarta"):
            action()


def test_a_damaged_database_is_explained(store, folder):
    (folder / STORE_FOLDER).mkdir(parents=True)
    (folder / STORE_FOLDER / "documents.sqlite").write_text("not a database" * 100)
    with pytest.raises(StoreError, match="damaged; delete"):
        store.current()


def test_edits_survive_the_cure_for_a_damaged_database(store, folder, publish):
    publish(store, "a")
    store.set_edit("name", "1", "Owls")
    (folder / STORE_FOLDER / "documents.sqlite").unlink()
    publish(store, "b")
    assert store.edits("name") == {"1": "Owls"}


def test_damaged_edits_are_named(store, folder):
    store.set_edit("name", "1", "Owls")
    (folder / STORE_FOLDER / "edits.sqlite").write_text("not a database" * 100)
    with pytest.raises(StoreError, match=r"edits\.sqlite: file is not a database"):
        store.edits("name")
