import pytest

from tests.support.library import SUBJECTS, make_library
from tests.support.texts import collection_of, trained
from topicarta.topics import name_topics
from topicarta.topics.readable import are_akin


def names(records, counts):
    collection = collection_of(records)
    _, hierarchy = trained(collection, counts)
    return [[d.name.split(", ") for d in level] for level in name_topics(hierarchy, collection)]


def retagged(tags_of):
    return [{**r, "tags": tags_of(*r["id"].split("/")[:2])} for r in make_library()]


def test_words_name_a_topic_without_repeating_its_family():
    parents, children = names(retagged(lambda subject, theme: []), [4, 12])
    words = [word for name in parents + children for word in name]
    assert len(words) == len(set(words)) == 3 * 16
    shared = [set(words.split()) for words, _ in SUBJECTS.values()]
    assert all(any(set(name) <= words for words in shared) for name in parents)


def test_telling_tags_name_a_topic():
    def tags_of(subject, theme):
        return [f"{word} guide" if word == "salt" else word for word in SUBJECTS[subject][1]]

    [topics] = names(retagged(tags_of), [4])
    assert ["courts", "elections", "taxes"] in map(sorted, topics)


def test_codes_do_not_name_a_topic():
    [topics] = names(retagged(lambda subject, _: [f"{subject}.{c}" for c in "ABC"]), [4])
    assert not any("." in word for name in topics for word in name)


def test_tags_of_one_corner_do_not_name_the_whole():
    def tags_of(subject, theme):
        return ["Planet orbit", "Moon crater", "Volcano ring"] if theme == "planets" else []

    [topics] = names(retagged(tags_of), [4])
    assert not any(" " in word for name in topics for word in name)


@pytest.mark.parametrize(
    ("first", "second", "akin"),
    [("Israel", "Israeli", True), ("Europe", "European Union", True), ("car", "card", False)],
)
def test_variants_of_a_word_count_as_repeats(first, second, akin):
    assert are_akin(first, second) == akin
