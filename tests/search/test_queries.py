import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.texts import collection_of
from topicarta.arrays import top
from topicarta.search import Highlighter, Postings, parse_query, score_documents

TEXTS = [
    "The governments of the US and Canada fight AIDS with LLMs.",
    "A government aids children; tell us more.",
    "Нейронные сети учатся на примерах.",
    "A car, a red car.",
    "Carnations and cardamom in a red garden of Canada.",
    "To be or not to be",
    "The second amendment has been read in a café.",
    "An amendment on bees, written under DOS.",
]
POSTINGS = Postings.of(collection_of(TEXTS))


def search(text):
    scores = score_documents(parse_query(text, POSTINGS), POSTINGS)
    return top(scores, len(TEXTS)).tolist()


def fragments(query, text):
    postings = Postings.of(collection_of([text]))
    return Highlighter(parse_query(query, postings), postings.vocabulary).fragments(text)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("governments ", {0, 1}),
        ("governm", {0, 1}),
        ("governm ", set()),
        ("child ", {1}),
        ("нейронная сеть", {2}),
        ("red canada", {4}),
        ("red zebra", set()),
        ("the car of ", {3}),
        ("red car in a garden of roses and tulips", {3, 4}),
        ("governing ", set()),
        ("governing canada fighters in winter", {0}),
        ("AIDS", {0}),
        ("aids", {0, 1}),
        ("US government", {0}),
        ("llms", {0}),
        ("LLMs fight", {0}),
        ("to be or not", {5}),
        ("second amendment", {6}),
        ("bee", {7}),
        ("dos", {7}),
        ("cafe ", {6}),
        ("Canadá ", {0, 4}),
        ('"red car', {3, 4}),
        ("", set()),
        ("-+*(", set()),
    ],
)
def test_what_a_query_matches(query, found):
    assert set(search(query)) == found


def test_the_typed_word_ranks_above_its_completions():
    assert search("car") == [3, 4]


def test_rare_capitals_are_emphasis_and_not_an_acronym():
    postings = Postings.of(collection_of(["gun laws"] * 30 + ["GUN LAWS"]))
    for query in ("LAWS", "law ", "GUN LAWS"):
        assert score_documents(parse_query(query, postings), postings).all()


def test_words_of_tags_and_authors_are_found_but_not_modelled():
    record = {"text": "moon", "tags": ["Night sky"], "author": "The Zoë Desk"}
    collection = collection_of([record, "moon"])
    postings = Postings.of(collection)
    for query in ("sky moon", "zoe", "nigh"):
        assert score_documents(parse_query(query, postings), postings).nonzero()[0].tolist() == [0]
    assert collection.words.content.sum() == 1


def test_scores_are_bm25():
    postings = Postings.of(collection_of(["moon moon sun", "sun"]))
    scores = score_documents(parse_query("moon ", postings), postings)
    expected = np.log(1 + 1.5 / 1.5) * 2 * 3 / (2 + 2 * (0.25 + 0.75 * 3 / 2))
    np.testing.assert_allclose(scores, [expected, 0], rtol=1e-6)


def test_the_snippet_is_the_passage_with_most_of_the_query():
    text = "A moon. " + "Filler words. " * 50 + "The moons\nof Jupiter. " + "More filler. " * 50
    runs = fragments("moon jup", text)
    assert [run for run, is_match in runs if is_match] == ["moons", "Jupiter"]
    snippet = "".join(run for run, _ in runs)
    assert snippet[0] == snippet[-1] == "…"
    assert "The moons of Jupiter." in snippet


@given(st.text(max_size=20), st.text(max_size=400))
def test_any_query_gives_a_snippet_from_the_text(query, text):
    snippet = "".join(run for run, _ in fragments(query, f"{text} {query}"))
    assert "".join(snippet.strip("…").split()) in "".join(f"{text} {query}".split())
    assert len(search(query)) <= len(TEXTS)
