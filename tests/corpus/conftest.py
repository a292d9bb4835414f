import pytest

from topicarta.corpus import Fields, as_sources, read_source


@pytest.fixture
def read(tmp_path):
    """Save some content under a name, and read that file as a source."""

    def read_file(name, content, **fields):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_source(as_sources(path)[0], Fields(**fields))

    return read_file
