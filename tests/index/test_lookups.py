"""Finding rows and counts in a generation, without copies of the whole of it."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.library import make_library
from tests.support.texts import document_of
from topicarta.index import Index
from topicarta.index.catalog import Catalog

KEYS = st.sampled_from([head * 8 + tail * 8 for head in "0af" for tail in "0af"])


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("lookups")
    Index.build([make_library(5)], path, topics=(4,)).close()
    return path


@given(st.lists(KEYS, unique=True, min_size=1), st.lists(KEYS | st.text() | KEYS.map("{}0".format)))
def test_keys_are_found_though_they_begin_alike(keys, wanted):
    catalog = Catalog.of([replace(document_of("text"), key=key) for key in keys])
    assert catalog.rows_with(wanted).tolist() == [r for r, key in enumerate(keys) if key in wanted]


@given(st.lists(st.sampled_from(["sun", "moon", "star"]), min_size=1))
def test_the_first_of_equal_texts_is_the_original(texts):
    catalog = Catalog.of(list(map(document_of, texts)))
    assert catalog.is_original.tolist() == [texts.index(x) == row for row, x in enumerate(texts)]
    assert catalog.copies(np.array([0])).tolist() == [text == texts[0] for text in texts]


def test_a_part_has_the_counts_of_its_rows(path):
    with Index.open(path) as index:
        generation, rows = index._snapshot.generation, np.array([1, 2, 17, 40])
        part, expected = generation.part(rows), generation.collection.take(rows)
    assert part.sources.tolist() == expected.sources.tolist()
    for name, counts in expected.modalities.items():
        assert part.modalities[name].vocabulary == counts.vocabulary
        assert (part.modalities[name].matrix != counts.matrix).nnz == 0
        assert part.modalities[name].sequences.terms.tolist() == counts.sequences.terms.tolist()


def test_answering_copies_no_counts_and_leaves_no_cycle_to_hold_a_generation(path):
    gc.disable()
    try:
        with Index.open(path) as index:
            index.document(index.filtered("tag:music").search("tag:jazz").hits[0].key)
            index.remap("tag:music").map()
            generation = weakref.ref(index._snapshot.generation)
            assert "collection" not in vars(generation())
        del index
        assert generation() is None
    finally:
        gc.enable()
