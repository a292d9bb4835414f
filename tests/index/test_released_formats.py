"""An index that a released version wrote opens whole. The fixtures are never made again."""

import json
import shutil

import pytest

from tests.support.released import FIXTURES, KINDS, contents
from topicarta.index import Index
from topicarta.index.disk import FORMAT


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_an_index_of_a_released_format_opens_whole_and_can_grow(version, kind, tmp_path):
    shutil.unpack_archive(FIXTURES / f"format-{version}.zip", tmp_path)
    saved = json.loads((tmp_path / f"{kind}.json").read_bytes())
    with Index.open(tmp_path / kind) as index:
        for name, records in contents(index).items():
            pairs = zip(records, saved[name], strict=True)
            assert [{field: now[field] for field in then} for now, then in pairs] == saved[name]
        assert index.search('"black hole" tag:stars author:desk date:2000..').total == 8
        assert "stars" in index.analyze("Black holes, a supernova and a dwarf star.").suggested_tags
        assert index.topic(1).terms
        assert index.add({"more": ["The jury heard a witness."]}).added == 1
        assert index.topic(1).name == "Моё имя"
