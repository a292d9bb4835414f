import pytest


@pytest.fixture(params=["sqlite", "mongo"])
def place(request, tmp_path):
    """The arguments that say where an index is, for each store."""
    store = request.getfixturevalue("mongo_url") if request.param == "mongo" else None
    return {"path": tmp_path / "index", "store": store}
