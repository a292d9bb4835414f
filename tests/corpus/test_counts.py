from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.support.texts import collection_of, document_of
from topicarta.corpus.collection import Collection
from topicarta.corpus.counting import count_known_words
from topicarta.text import split_words, term_of

texts = st.lists(st.sampled_from(["Star", "stars,", "(moon)", "sun/moon", "—", "сети", "\n"]))


def as_counter(row, vocabulary):
    return {vocabulary.tokens[i]: n for i, n in zip(row.indices, row.data, strict=True)}


@given(st.lists(texts.map(" ".join), min_size=1))
def test_counts_equal_those_of_a_plain_loop(texts):
    words = collection_of(texts).words
    for row, text in enumerate(texts):
        expected = Counter(map(term_of, split_words(text)))
        assert as_counter(words.matrix[[row]], words.vocabulary) == expected
        outside = count_known_words([document_of(f"{text} zebra")], words.vocabulary)
        assert as_counter(outside, words.vocabulary) == expected


def test_tags_stay_whole_and_ignore_letter_case():
    records = [
        {"text": "x", "tags": ["Deep: a|b", "deep: A|B"]},
        {"text": "y", "tags": ["Deep: a|b"]},
    ]
    tags = collection_of(records).tags
    assert tags.matrix.toarray().tolist() == [[1], [1]]
    assert tags.vocabulary.spelling(0) == "Deep: a|b"


def test_a_prefix_is_looked_up_among_written_forms():
    vocabulary = collection_of(["Children govern governments"]).words.vocabulary
    assert [vocabulary.tokens[i] for i in vocabulary.completions("childr")] == ["child"]
    assert [vocabulary.tokens[i] for i in vocabulary.completions("GOVERNM")] == ["government"]


def test_ready_made_words_are_not_analysed():
    bag = {"text": "ignored", "bags": {"words": {"The": 2.5, "moons": 1, "star": 1}}}
    words = collection_of(["the stars", bag, "moons"]).words
    rows = [as_counter(words.matrix[[row]], words.vocabulary) for row in range(3)]
    assert rows == [{"the": 1, "star": 1}, {"The": 2.5, "moons": 1, "star": 1}, {"moon": 1}]
    assert words.content[words.vocabulary.find(["The", "the"])].tolist() == [True, False]


def joined_from(*parts):
    return Collection.joined(map(collection_of, parts))


@given(st.lists(texts.map(" ".join)), st.lists(texts.map(" ".join)), st.randoms())
def test_joining_and_taking_equal_counting_afresh(first, second, rng):
    rows = rng.sample(range(len(first + second)), len(first + second) // 2)
    joined = joined_from(first, second).take(np.array(rows, int)).words
    afresh = collection_of([(first + second)[row] for row in rows]).words
    assert sorted(joined.vocabulary.tokens) == sorted(afresh.vocabulary.tokens)
    for row in range(len(rows)):
        expected = as_counter(afresh.matrix[[row]], afresh.vocabulary)
        assert as_counter(joined.matrix[[row]], joined.vocabulary) == expected


def test_the_side_that_uses_a_word_more_spells_it():
    joined = joined_from(["Gates"], ["gate", "a gate"]).words.vocabulary
    assert joined.spelling(joined.ids["gate"]) == "gate"


@given(st.lists(texts.map(" ".join)), st.lists(texts.map(" ".join)), st.randoms())
def test_terms_keep_their_order_through_joining_and_taking(first, second, rng):
    rows = rng.sample(range(len(first + second)), len(first + second) // 2)
    words = joined_from(first, second).take(np.array(rows, int)).words
    for place, row in enumerate(rows):
        terms = words.sequences.take(np.array([place])).terms
        found = [words.vocabulary.tokens[term] for term in terms if term >= 0]
        assert found == list(map(term_of, split_words((first + second)[row])))
