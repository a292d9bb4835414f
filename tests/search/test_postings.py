from unittest.mock import patch

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.texts import collection_of
from topicarta import arrays, scratch
from topicarta.index.files import Files
from topicarta.search import Postings

WORDS = ["sun", "moon", "of", "star", "comet", "7"]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), min_size=1)


@given(TEXTS, st.integers(1, 20), st.sampled_from([0, 64, 2**20]))
def test_postings_made_in_blocks_and_files_are_those_made_at_once(texts, entries, held):
    collection = collection_of(texts)
    whole = Postings.of(collection)
    with patch.object(arrays, "BLOCK_SIZE", entries), patch.object(scratch, "HELD_BYTES", held):
        pieced = Postings.of(collection)
    assert (pieced.counts.toarray() == collection.words.matrix.toarray().T).all()
    for name in ("counts", "saturations", "vectors", "sketches"):
        for part in ("data", "indices", "indptr"):
            ours, theirs = (getattr(getattr(each, name), part) for each in (pieced, whole))
            np.testing.assert_array_equal(ours, theirs, strict=True)


@pytest.mark.skipif(not psutil.LINUX, reason="other systems take pages back when they choose")
def test_saving_a_tape_keeps_what_was_written_to_it_but_not_its_pages(tmp_path, monkeypatch):
    monkeypatch.setattr(scratch, "HELD_BYTES", 0)
    tape = scratch.Tape(np.int32)
    tape.append(np.zeros(2**22))
    array = tape.array()
    array += 7
    before = psutil.Process().memory_info().rss
    Files(tmp_path).write_array("sevens", array)
    assert before - psutil.Process().memory_info().rss > array.nbytes / 2
    assert (array == 7).all()
    assert (Files(tmp_path).array("sevens") == 7).all()
