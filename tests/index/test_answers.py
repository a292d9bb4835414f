from collections import Counter
from itertools import pairwise

import pytest

from tests.support.library import make_library
from topicarta.errors import InputError, NotFoundError, TooLargeError


def theme(document):
    return document.id.rpartition("/")[0]


def test_topics_and_documents_agree(library):
    topics = {topic.id: topic for topic in library.topics()}
    documents = list(library.documents())
    assert [document.id for document in documents] == [r["id"] for r in make_library()]
    sizes = Counter(topic_id for document in documents for topic_id in document.path)
    assert sizes == {topic.id: topic.size for topic in topics.values()}
    for document in documents:
        assert all(above in topics[below].parents for above, below in pairwise(document.path))
    assert all(len(topic.words) >= 10 for topic in topics.values())
    assert library.overview().topic_counts == (4, 12)


def test_subtopics_lie_within_their_parents_part_of_the_spectrum(library):
    topics = {topic.id: topic for topic in library.topics()}
    for topic in topics.values():
        assert all(abs(topics[up].position - topic.position) < 1 / 8 for up in topic.parents)


def test_paging_shows_each_document_once(library):
    topic = library.topics()[0]
    pages = [library.topic_documents(topic.id, offset=at, limit=7) for at in range(0, 98, 7)]
    keys = [document.key for page in pages for document in page.documents]
    assert len(keys) == len(set(keys)) == topic.size == pages[0].total


def test_matches_lead_a_topics_documents(library):
    result = library.search("saxophone", limit=0)
    page = library.topic_documents(result.topics[0].id, query="saxophone", limit=90)
    assert [d.match for d in page.documents] == [True] * result.total + [False] * (
        90 - result.total
    )


def test_counts_cover_all_matches_and_within_narrows_the_list(library):
    result = library.search("s", limit=3)
    levels = {topic.id: topic.level for topic in library.topics()}
    for level in (0, 1):
        assert sum(t.count for t in result.topics if levels[t.id] == level) == result.total
    region = result.regions[1]
    narrowed = library.search("s", within=region.path, limit=100)
    assert narrowed.total == region.count
    assert {hit.path for hit in narrowed.hits} == {region.path}
    assert narrowed.topics == result.topics


def test_a_document_comes_with_new_tags_and_its_like(library):
    key = library.search("supernova").hits[0].key
    document = library.document(key)
    assert len(set(document.suggested_tags) - set(document.tags)) == 5
    assert [theme(other) for other in document.similar] == ["astronomy/stars"] * 5
    assert key not in [other.key for other in document.similar]


def test_an_outside_text_lands_among_its_like(library):
    text = "The jury heard a witness, and the judge gave a verdict under the law of the nation."
    analysis = library.analyze(text)
    assert {theme(other) for other in analysis.similar} == {"government/courts"}
    assert analysis.path == analysis.similar[0].path
    assert set(analysis.suggested_tags[:2]) == {"government", "courts"}
    assert library.analyze(text) == analysis


def test_an_upload_of_two_subjects_shows_both(library):
    content = b"<title>Mixed</title><p>Violin symphony cello oboe. Flour dough oven yeast.</p>"
    analysis = library.analyze_file("page.html", content)
    assert analysis.title == "Mixed"
    assert [0.3 < topic.weight < 0.7 for topic in analysis.topics[:2]] == [True, True]


def test_a_text_of_unknown_words_belongs_nowhere(library):
    analysis = library.analyze("Zebras and quokkas")
    assert (analysis.path, analysis.topics, analysis.similar) == ((), (), ())


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda index: index.document("nothing"), NotFoundError),
        (lambda index: index.topic_documents(999), NotFoundError),
        (lambda index: index.search("moon", offset=-1), InputError),
        (lambda index: index.search("moon", limit=101), InputError),
        (lambda index: index.search("moon " * 3000), TooLargeError),
        (lambda index: index.analyze(" "), InputError),
    ],
)
def test_bad_questions_are_refused(library, ask, error):
    with pytest.raises(error):
        ask(library)
