import pytest

from topicarta.corpus import Document
from topicarta.stores import open_store


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "new" / "my index?"


@pytest.fixture(params=["sqlite", "mongo"])
def url(request):
    return request.getfixturevalue("mongo_url") if request.param == "mongo" else None


@pytest.fixture
def store(folder, url):
    with open_store(folder, url) as opened:
        yield opened


@pytest.fixture(scope="session")
def documents():
    """Make a document of each text."""
    return lambda texts: [
        Document(key="0" * 16, source="notes", id="$id", title="", text=text, tags=("a.b", "ёж"))
        for text in texts
    ]


@pytest.fixture(scope="session")
def publish(documents):
    """Write a generation of these texts with one file, and return its id."""

    def write(store, texts, model=b"model"):
        with store.writing() as draft:
            (draft.folder / "model.bin").write_bytes(model)
            draft.save_documents(documents(texts))
        return draft.generation

    return write
