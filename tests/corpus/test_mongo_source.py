import datetime
import traceback

import pymongo
import pytest

from tests.support.library import make_library
from tests.support.programs import free_port
from topicarta.corpus import as_sources, read_source
from topicarta.errors import InputError

USER, PASSWORD = "keeper", "hunter2"


@pytest.fixture
def database(mongo_url):
    with pymongo.MongoClient(mongo_url) as client:
        database = client.get_default_database()
        database.command("createUser", USER, pwd=PASSWORD, roles=["read"])
        yield database


def signed(url, password=PASSWORD):
    return url.replace("://", f"://{USER}:{password}@")


def test_a_collection_is_read_like_any_records(database, mongo_url):
    day = datetime.datetime(2024, 3, 2)
    database.notes.insert_many(
        [
            {"_id": 2, "Body": "Owls", "tags": ["a, b"], "date": day},
            {"_id": 1, "id": "t", "Body": "Tides"},
            {},
        ]
    )
    reading = read_source(as_sources(f"{mongo_url}.notes?appName=a")[0])
    assert [(d.source, d.id, d.text, d.tags, d.date) for d in reading.documents] == [
        ("notes", "t", "Tides", (), ""),
        ("notes", "2", "Owls", ("a, b",), "2024-03-02"),
    ]
    assert list(map(str, reading.skipped)) == ["notes, record 3: no text and no title"]


def test_credentials_reach_no_name_log_or_file(database, mongo_url, topicarta, tmp_path):
    database.notes.insert_many(make_library(3))
    url = f"{signed(mongo_url)}.notes"
    output = topicarta("build", url, f"copy={url}", "--index", tmp_path).output
    assert "Read 36 documents from notes" in output
    assert "Read 36 documents from copy" in output
    files = [path.read_bytes().decode("latin-1") for path in tmp_path.rglob("*") if path.is_file()]
    for text in (output, repr(as_sources(url)[0].content), *files):
        assert USER not in text
        assert PASSWORD not in text


def failure(url):
    with pytest.raises(InputError) as caught:
        read_source(as_sources([url])[0])
    told = "".join(traceback.format_exception(caught.value))
    assert USER not in told
    assert PASSWORD not in told
    return str(caught.value)


def test_failures_are_explained_without_credentials(database, mongo_url):
    database.notes.insert_one({"text": "Owls"})
    assert "AuthenticationFailed" in failure(f"{signed(mongo_url, PASSWORD + '!')}.notes")
    assert "missing; the database has notes" in failure(f"{signed(mongo_url)}.nots")
    assert "database.collection" in failure(signed(mongo_url))
    assert "only mongodb://" in failure(signed(mongo_url).replace("mongodb", "mongo"))
    silent = signed(f"mongodb://127.0.0.1:{free_port()}/a.b?serverSelectionTimeoutMS=50")
    assert "does not answer" in failure(silent)


@pytest.mark.parametrize(
    "form", ["{}@x", "1/a.{}", "1/a.{}?x", "{}#", "{}?x=y", "{}%", "[{}", "a:{}"]
)
def test_a_password_that_is_not_escaped_is_never_shown(mongo_url, form):
    assert "percent-encoded" in failure(f"{signed(mongo_url, form.format(PASSWORD))}.notes")
