import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.texts import collection_of
from topicarta.search import Highlighter, Postings, Speller, parse_query, rerank, score_documents
from topicarta.search.syntax import Filter, take_apart

TEXTS = [
    "Black holes bend the light of stars.",
    "A hole in a black sock.",
    {"title": "Paint it black", "text": "Holes in the wall.\n\nStars on the ceiling."},
    "The theory of mind.",
    "A mind for theory, and real-time light.",
]
POSTINGS = Postings.of(collection_of(TEXTS))


def found(text, postings=POSTINGS):
    return score_documents(parse_query(text, postings), postings).nonzero()[0].tolist()


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("black hole", [0, 1, 2]),
        ('"black hole"', [0]),
        ("“black hole” stars", [0]),
        ('"hole black"', []),
        ('"wall stars"', []),
        ('"theory of mind"', [3]),
        ('"theory for mind"', []),
        ("black -sock", [0, 2]),
        ('black -"black holes"', [1, 2]),
        ("-black", [3, 4]),
        ("light -real-time", [0]),
        ("real-time", [4]),
        ("black - sock", [1]),
        ('"black hole', [0, 1, 2]),
        ('""', []),
        ('He wrote "hole black" -sock' + " and so on" * 7, [0, 1, 2]),
    ],
)
def test_phrases_and_exclusions(query, rows):
    assert found(query) == rows


@given(
    st.lists(st.lists(st.sampled_from(["sun", "moon", "of"]), max_size=6), min_size=1), st.data()
)
def test_a_phrase_is_found_just_where_it_stands(documents, data):
    texts = [" ".join(words) for words in documents] + ["star"] * data.draw(
        st.sampled_from([0, 99])
    )
    phrase = " ".join(data.draw(st.lists(st.sampled_from(["sun", "moon", "of"]), min_size=1)))
    expected = [row for row, text in enumerate(texts) if phrase in text]
    assert found(f'"{phrase}"', Postings.of(collection_of(texts))) == expected


def test_a_phrase_is_highlighted_whole():
    highlighter = Highlighter(parse_query('"black hole"', POSTINGS), POSTINGS.vocabulary)
    runs = highlighter.fragments("A black sock. Black\nholes.")
    assert [run for run, is_match in runs if is_match] == ["Black holes"]


def test_a_bag_of_words_is_found_by_the_parts_of_its_tokens():
    bags = [{"Machine_Learning": 1, "std::map": 2}, {"machine": 1, "gun": 1}]
    postings = Postings.of(collection_of([{"text": "", "bags": {"words": bag}} for bag in bags]))
    queries = ("Machine_Learning", "std::map", '"machine gun"', "machine")
    assert [found(query, postings) for query in queries] == [[0], [0], [1], [0, 1]]


def test_filters_are_taken_out_of_a_query():
    typed = take_apart(r'moon Tag:"a \"b\"" -source:news author: date:2020..')
    assert typed.words.split() == ["moon"]
    assert typed.filters == (
        Filter("tag", 'a "b"'),
        Filter("source", "news", is_negated=True),
        Filter("date", "2020.."),
    )


@given(st.lists(st.sampled_from([*'"“”-\\: \n', "tag:", "moon", "\x00"])).map("".join))
def test_taking_apart_keeps_the_places_of_words(text):
    words = take_apart(text).words
    assert all(kept in (" ", typed) for kept, typed in zip(words, text, strict=True))


@pytest.mark.parametrize(
    ("query", "suggestion"),
    [
        ("goverment ", "government "),
        ("the telescpoe tag:telescpoe", "the telescope tag:telescpoe"),
        ("правитильство", "правительство"),
        ("telesc", ""),
        ("horse", ""),
        ("zzzzzz", ""),
        ("Kepler", ""),
    ],
)
def test_a_typo_gets_a_suggestion(query, suggestion):
    texts = ["government telescope house правительство"] * 20 + ["goverment Kepler Keppler"]
    assert Speller(Postings.of(collection_of(texts))).suggest(query) == suggestion


def test_reranking_lifts_a_match_that_is_like_the_best_and_keeps_the_same_matches():
    strays = [f"river {word}" for word in "ant bee cat dog elk fox gnu hen owl pig".split()]  # noqa: SIM905
    postings = Postings.of(collection_of(["bank loan money"] * 6 + strays + ["money", "loan"]))
    scores = np.array([5] * 6 + [2] * 10 + [1, 0], np.float32)
    reranked = rerank(scores, postings)
    assert reranked[16] > reranked[6:16].max()
    assert (reranked > 0).tolist() == (scores > 0).tolist()
