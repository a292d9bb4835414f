from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta import scratch
from topicarta.errors import StoreError
from topicarta.scratch import Stash, Tape

pieces = st.lists(st.lists(st.integers(-1000, 1000), max_size=40), max_size=6)


@given(pieces, st.integers(0, 300))
def test_a_tape_is_its_pieces_in_memory_or_on_disk(pieces, held):
    with patch.object(scratch, "HELD_BYTES", held):
        tape = Tape(np.int32)
        for piece in pieces:
            tape.append(np.array(piece, np.int64))
        assert tape.array().tolist() == [number for piece in pieces for number in piece]


@given(pieces, st.integers(0, 2000))
def test_a_stash_gives_back_its_objects_as_often_as_asked(pieces, held):
    with patch.object(scratch, "HELD_BYTES", held):
        stash = Stash({"numbers": np.array(piece)} for piece in pieces)
        assert [[x["numbers"].tolist() for x in stash] for _ in range(2)] == [pieces, pieces]


def test_an_unusable_folder_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(scratch, "HELD_BYTES", 0)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "gone"))
    with pytest.raises(StoreError, match=r"temporary files in .*gone.*TMPDIR"):
        Tape(np.int32).append(np.arange(3))
