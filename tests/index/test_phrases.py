import pytest

from tests.support.library import make_library
from topicarta.errors import InputError
from topicarta.index import Index


def with_phrase(records):
    for record in records:
        if "/stars/" in record["id"]:
            record["text"] += (
                " The Black holes. A black hole. Two black holes, and black holes." * 2
            )
    return records


@pytest.fixture
def index(tmp_path):
    with Index.build([with_phrase(make_library(10))], tmp_path, topics=(4, 12)) as built:
        yield built


def test_a_phrase_names_its_topic_and_its_words_are_still_found(index):
    [stars] = [t for t in index.topics() if t.level == 1 and "black holes" in t.words]
    assert "hole" not in index.matrices().tokens["words"]
    assert index.search("hole ").total == 10
    assert index.analyze("black holes").path[-1] == stars.id


def test_an_added_source_is_rewritten_by_the_same_rules(index):
    index.add({"more": [{"id": 1, "text": "Black holes!"}]})
    [stars] = [t for t in index.topics() if t.level == 1 and "black holes" in t.words]
    assert [each.path[-1] for each in index.documents() if each.source == "more"] == [stars.id]
    with pytest.raises(InputError, match="collocations is fixed"):
        index.add({"more": ["black holes"]}, collocations="none")


def test_phrases_can_be_turned_off_and_the_vocabulary_limited(tmp_path):
    options = {"collocations": "none", "vocabulary_size": 50}
    with Index.build([with_phrase(make_library(10))], tmp_path, **options) as index:
        tokens = index.matrices().tokens["words"]
    assert len(tokens) == 50
    assert {"black", "hole"} <= set(tokens)
