"""What makes large collections quick, against slow and obvious versions."""

from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from tests.support.texts import collection_of
from topicarta import arrays
from topicarta.arrays import normalize, top
from topicarta.corpus import sequences
from topicarta.corpus.sequences import BREAK, Sequences
from topicarta.search import Likeness, Postings, parse_query, postings, score_documents, similar

SEEDS = st.integers(0, 2**32)
WORDS = ["sun", "sunset", "sundial", "moon", "moonlight", "star", "comet", "planet", "orbit"]


def _postings():
    rng = np.random.default_rng(0)
    texts = [" ".join(rng.choice(WORDS, rng.integers(6))) for _ in range(300)]
    return Postings.of(collection_of(texts))


POSTINGS = _postings()


@given(SEEDS, st.integers(0, 2000), st.integers(0, 40), st.sampled_from([2, 50, 10**6]))
def test_the_best_scores_come_first_and_the_earlier_wins_a_tie(seed, size, count, highest):
    scores = np.random.default_rng(seed).integers(-1, highest, size).astype(np.float32)
    expected = sorted(np.flatnonzero(scores > 0), key=lambda place: -scores[place])[:count]
    assert top(scores, count).tolist() == expected


@given(
    st.lists(st.lists(st.sampled_from([BREAK, 0, 1, 2, 40]), max_size=30), min_size=1),
    st.lists(st.sampled_from([[0], [1], [0, 2], list(range(1, 30))]), min_size=1, max_size=4),
    st.data(),
)
def test_a_phrase_is_found_wherever_windows_and_batches_end(documents, phrase, data):
    terms = np.array([term for each in documents for term in each], np.int32)
    order = Sequences(terms, np.cumsum([0, *map(len, documents)]))
    rows = sorted(data.draw(st.sets(st.sampled_from(range(len(documents))))))
    rarest = data.draw(st.sampled_from(range(len(phrase))))

    def has_phrase(document):
        runs = zip(*(document[step:] for step in range(len(phrase))), strict=False)
        return any(all(map(list.__contains__, phrase, run)) for run in runs)

    with patch.multiple(sequences, _FIRST_WIDTH=4, _BATCH_TERMS=16):
        found = order.find(phrase, np.array(rows, np.intp), rarest)
    assert found.tolist() == [row for row in rows if has_phrase(documents[row])]


def test_a_phrase_is_found_in_a_rare_form_of_its_word():
    own = Postings.of(collection_of(["covid cases"] * 3 + ["covid19 cases", "cases of covid19"]))
    scores = score_documents(parse_query('"covid cases"', own), own)
    assert scores.nonzero()[0].tolist() == [0, 1, 2, 3]


@given(st.lists(st.sampled_from([*WORDS, "su", "-star", '"sun moon"'])), st.integers(0, 100))
def test_lists_read_in_place_score_as_gathered_ones_do(words, length):
    query = parse_query(" ".join(words), POSTINGS)
    with patch.object(postings, "_LONG_LIST", length):
        scores = score_documents(query, POSTINGS)
    assert (scores == score_documents(query, POSTINGS)).all()


@given(SEEDS, st.integers(1, 30), st.integers(0, 100))
def test_neighbours_are_those_that_comparing_every_document_finds(seed, count, length):
    rng, size = np.random.default_rng(seed), POSTINGS.document_count
    theta = (rng.random((size, 6)) * (rng.random((size, 6)) < 0.4)).astype(np.float32)
    memberships, eligible, row = sparse.csr_array(theta), rng.random(size) < 0.8, seed % size
    vector, roots = POSTINGS.sketches[[row]], np.sqrt(normalize(theta, axis=1))
    exact = ((vector @ POSTINGS.vectors).toarray()[0] + 0.4 * roots @ roots[row]) * eligible
    with (
        patch.object(postings, "_LONG_LIST", length),
        patch.object(similar, "_MOST_UNBOUNDED", 0),
        patch.object(arrays, "BLOCK_SIZE", 200),
    ):
        found = Likeness(POSTINGS, memberships).nearest(vector, memberships[[row]], eligible, count)
    np.testing.assert_allclose(found.likenesses, exact[top(exact, count)], atol=1e-5)
    np.testing.assert_allclose(found.likenesses, exact[found.rows], atol=1e-5)
