from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from tests.support.texts import collection_of
from topicarta.corpus.counts import count_known_words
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
        outside = count_known_words(f"{text} zebra", words.vocabulary)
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
