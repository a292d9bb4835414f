import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pymongo
import pytest

from tests.support.programs import free_port
from topicarta.errors import InputError, StoreError
from topicarta.stores import open_store

PASSWORD = "hunter"


@pytest.fixture
def url(mongo_url):
    return mongo_url


@pytest.fixture
def database(url):
    with pymongo.MongoClient(url) as client:
        yield client.get_default_database()


def test_bridges_that_fetch_at_once_share_one_whole_copy(store, url, tmp_path, publish):
    model = bytes(range(256)) * 8000
    generation = publish(store, "ab", model)

    def fetch(_):
        with open_store(tmp_path / "bridge", url) as bridge:
            return (bridge.files(generation) / "model.bin").read_bytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fetch, range(4))) == [model] * 4
    assert len(list((tmp_path / "bridge").rglob("model.bin"))) == 1


def test_old_generations_leave_gridfs_and_the_copies(store, url, database, tmp_path, publish):
    with open_store(tmp_path / "bridge", url) as bridge:
        for written in "abcd":
            bridge.files(publish(store, written))
    assert len(list((tmp_path / "bridge").rglob("model.bin"))) == 2
    assert database["topicarta.generations.chunks"].count_documents({}) == 4


def test_a_failed_first_write_leaves_only_peoples_collections(store, database, documents):
    database.documents.insert_one({"mine": True})
    with suppress(KeyboardInterrupt), store.writing() as draft:
        draft.save_documents(documents("a"))
        raise KeyboardInterrupt
    assert database.list_collection_names() == ["documents"]


def test_a_writer_that_lost_its_lease_cannot_publish(store, url, database, tmp_path, publish):
    with open_store(tmp_path / "other", url) as other:
        stalled = store.writing()
        stalled.__enter__()
        database["topicarta.head"].update_one({}, {"$unset": {"expires": ""}})
        generation = publish(other, "a")
        with pytest.raises(StoreError, match="took the index over"):
            stalled.__exit__(None, None, None)
    assert store.current() == generation
    assert store.documents(generation, [0])[0].text == "a"


def test_a_document_over_the_limit_is_named(store, publish):
    with pytest.raises(StoreError, match=r'"\$id" of notes is over .* 16 MB'):
        publish(store, ["a" * 17_000_000])


def test_the_database_has_a_default_name(folder, mongod):
    with open_store(folder, mongod) as store:
        assert str(store).endswith("/topicarta")


def test_refused_credentials_are_explained_without_the_password(folder, url):
    with (
        open_store(folder, url.replace("//", f"//user:{PASSWORD}@")) as store,
        pytest.raises(StoreError, match="Authentication failed") as caught,
    ):
        store.current()
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))


def test_an_unreachable_server_is_named_without_the_password(folder, publish):
    address = f"127.0.0.1:{free_port()}/maps"
    url = f"mongodb://user:{PASSWORD}@{address}?serverSelectionTimeoutMS=50"
    with open_store(folder, url) as store, pytest.raises(StoreError, match=address) as caught:
        publish(store, "a")
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))
    assert not folder.exists()


@pytest.mark.parametrize(
    "start",
    ["postgres://user:", "user:", "mongodb://user:1/", "mongodb://user:a@", "mongodb://u:%"],
)
def test_a_malformed_url_is_refused_without_being_repeated(folder, start):
    with pytest.raises(InputError, match="URL is not valid") as caught:
        open_store(folder, f"{start}{PASSWORD}@127.0.0.1")
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))
