import zipfile

import pytest

from tests.support.library import make_library
from topicarta.errors import InputError
from topicarta.index import Index


def everything(index):
    found = index.search('"the moon" tag:planets')
    return index.topics(), list(index.documents()), index.votes(), index.map().regions, found


@pytest.fixture
def index(tmp_path):
    with Index.build([make_library(10)], tmp_path / "first", topics=(4, 12)) as built:
        built.rename(1, "Mine")
        built.vote(1, 5, "Ёж", "parent")
        built.backup(tmp_path / "backup.zip")
        yield built


def test_an_index_moves_to_either_store_and_back(index, place, tmp_path):
    with Index.restore(tmp_path / "backup.zip", **place) as moved:
        moved.backup(tmp_path / "backup.zip")
    with Index.restore(tmp_path / "backup.zip", tmp_path / "last") as back:
        assert everything(back) == everything(index)
        assert back.add({"note": ["The moon of a planet."]}).added == 1


def test_an_existing_index_is_replaced_only_when_asked(index, tmp_path):
    saved = everything(index)
    index.add({"note": ["The moon of a planet."]})
    index.rename(2, "Later")
    with pytest.raises(InputError, match="already holds an index"):
        Index.restore(tmp_path / "backup.zip", tmp_path / "first")
    Index.restore(tmp_path / "backup.zip", tmp_path / "first", replace=True).close()
    assert index.refresh()
    assert everything(index) == saved


@pytest.mark.parametrize("harm", ["cut", "altered", "documents.jsonl", "generation/paths.npy"])
def test_a_damaged_backup_changes_nothing(index, tmp_path, harm):
    whole, broken = tmp_path / "backup.zip", tmp_path / "broken.zip"
    content = whole.read_bytes()
    if harm in ("cut", "altered"):
        half = len(content) // 2
        broken.write_bytes(content[:half] + (bytes(999) + content[half + 999 :]) * (harm != "cut"))
    else:
        with zipfile.ZipFile(whole) as source, zipfile.ZipFile(broken, "w") as copy:
            for name in set(source.namelist()) - {harm}:
                copy.writestr(name, source.read(name))
    with pytest.raises(InputError, match="not a whole backup"):
        Index.restore(broken, tmp_path / "first", replace=True)
    assert not index.refresh()


def test_a_backup_overwrites_nothing_but_a_backup(index, tmp_path):
    (tmp_path / "notes.txt").write_text("Mine")
    with pytest.raises(InputError, match="is not a backup"):
        index.backup(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "Mine"
