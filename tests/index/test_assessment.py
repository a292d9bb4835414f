import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.library import make_library
from topicarta.errors import DamagedError, InputError, NotFoundError, TooLargeError
from topicarta.index import Index, pairs, votes
from topicarta.stores import open_store


@pytest.fixture
def index(place):
    with Index.build({"library": make_library(10)}, **place, topics=(4, 12)) as built:
        yield built


def topics_shown(index, question):
    """The topics on sides A and B, told by their words."""
    known = {(t.level, frozenset(t.words[:10])): t for t in index.topics()}
    a, b = frozenset(question.a), frozenset(question.b)
    return next(
        (known[i, a], known[j, b])
        for i, j in ((0, 1), (1, 0), (1, 2), (2, 1))
        if (i, a) in known and (j, b) in known
    )


def is_edge(index, question):
    a, b = topics_shown(index, question)
    return a.id in b.parents or b.id in a.parents


def an_edge(index):
    child = index.topics()[-1]
    return child.parents[0], child.id


def test_half_of_the_pairs_are_edges_even_for_one_who_stops_early(library):
    questions = library.questions("one")
    edges = [is_edge(library, question) for question in questions]
    assert sum(edges) == sum(len(topic.parents) for topic in library.topics()) == len(edges) / 2
    assert sum(edges[:20]) == 10
    assert edges[:20] != sorted(edges[:20], reverse=True)
    assert len({question.key for question in questions}) == len(questions)


def test_the_number_of_pairs_is_limited(library_path, monkeypatch):
    monkeypatch.setattr(pairs, "MOST_PAIRS", 8)
    with Index.open(library_path) as index:
        assert len(index.questions("one")) == 8


@given(st.text("abcё<&'😀", min_size=1, max_size=40))
def test_everyone_gets_the_same_pairs_and_words(library, name):
    def content(questions):
        return [(q.key, sorted([sorted(q.a), sorted(q.b)])) for q in questions]

    assert content(library.questions(name)) == content(library.questions("one"))


def test_neither_the_side_nor_the_order_of_words_gives_the_model_away(library):
    questions = [question for n in range(20) for question in library.questions(str(n))]
    on_side_a = [topics_shown(library, question)[0] for question in questions]
    assert 0.4 < sum(topic.level for topic in on_side_a) / len(questions) < 0.6
    best_first = [q.a[0] == t.words[0] for q, t in zip(questions, on_side_a, strict=True)]
    assert sum(best_first) / len(questions) < 0.2
    assert {len(words) for q in questions for words in (q.a, q.b)} == {10}


@pytest.mark.parametrize(("topics", "levels"), [((4,), set()), ((1, 3), {1}), ((2, 4, 12), {1, 2})])
def test_pairs_come_from_all_adjacent_levels(tmp_path, topics, levels):
    with Index.build([make_library(10)], tmp_path, topics=topics) as index:
        shown = [topics_shown(index, question) for question in index.questions("one")]
    assert {max(a.level, b.level) for a, b in shown} == levels


def test_a_choice_of_sides_is_stored_as_a_statement_about_levels(index, place):
    expected = []
    for question in index.questions("one"):
        a, b = topics_shown(index, question)
        index.choose("one", question.key, "a")
        expected.append((a.id, b.id, "parent") if a.level == 0 else (b.id, a.id, "reversed"))
    with Index.open(**place) as other:
        assert [(vote.parent, vote.child, vote.answer) for vote in other.votes()] == expected
        assert {question.choice for question in other.questions(" one ")} == {"a"}
        assert {question.choice for question in other.questions("two")} == {None}


def test_a_repeated_or_changed_answer_counts_once(index):
    key = index.questions("one")[0].key
    for choice in ("a", "a", "b", "unrelated", "skip"):
        index.choose("one", key, choice)
        assert index.questions("one")[0].choice == choice
    assert [vote.answer for vote in index.votes(outdated=True)] == ["skip"]


def test_simultaneous_assessors_lose_no_vote(index):
    names, edge = [f"$assessor.{n}" for n in range(12)], an_edge(index)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: index.vote(*edge, name, "parent"), names))
    assert sorted(vote.assessor for vote in index.votes()) == sorted(names)


def test_votes_count_while_their_topics_last_and_are_never_lost(index, place, topicarta):
    def exported(*options):
        store = ["--store", place["store"]] if place["store"] else []
        return topicarta("export", "votes", "--index", place["path"], *store, *options).stdout

    assert exported() == ""
    key = index.questions("=1+1")[0].key
    index.choose("=1+1", key, "unrelated")
    (vote,) = index.votes()
    index.rename(vote.parent, "Another name")
    index.add({"more": make_library(2, seed=1)})
    assert index.votes() == [vote]
    (row,) = csv.DictReader(io.StringIO(exported("--format", "csv").lstrip("\ufeff")))
    assert (row["assessor"], row["answer"], row["current"]) == ("'=1+1", "unrelated", "True")
    assert json.loads(row["child_words"]) == list(vote.child_words)

    backwards = [record["text"][::-1] for record in make_library(10)]
    Index.build([backwards], **place, topics=(4, 12), replace=True).close()
    index.refresh()
    assert (index.votes(), index.votes(outdated=True)) == ([], [vote])
    record = json.loads(exported())
    assert (record["assessor"], record["time"], record["current"]) == ("=1+1", vote.time, False)
    with pytest.raises(NotFoundError, match="map has changed"):
        index.choose("=1+1", key, "a")


@pytest.mark.parametrize("name", ["", " \n", "x" * 41, "a\0b", "\ud800", "\u200b", "a\u202eb"])
def test_an_unusable_name_is_refused(library, name):
    with pytest.raises(InputError, match="name"):
        library.questions(name)


def test_a_name_may_be_spelt_with_joiners(library):
    assert library.questions("a\u200cb")


def test_bad_votes_are_refused_and_store_nothing(index):
    parent, child = an_edge(index)
    with pytest.raises(InputError, match="level just below"):
        index.vote(child, parent, "one", "parent")
    with pytest.raises(NotFoundError, match="999"):
        index.vote(parent, 999, "one", "parent")
    with pytest.raises(InputError, match="maybe"):
        index.vote(parent, child, "one", "maybe")
    with pytest.raises(InputError, match="maybe"):
        index.choose("one", index.questions("one")[0].key, "maybe")
    assert index.votes(outdated=True) == []


def test_a_full_index_takes_changes_but_no_new_votes(index, monkeypatch):
    monkeypatch.setattr(votes, "MOST_VOTES", 1)
    for answer in ("parent", "skip"):
        index.vote(*an_edge(index), "one", answer)
    with pytest.raises(TooLargeError, match="at most 1 "):
        index.vote(*an_edge(index), "two", "parent")
    assert [vote.answer for vote in index.votes()] == ["skip"]


def test_a_damaged_vote_is_reported(index, place):
    with open_store(place["path"], place["store"]) as store:
        store.set_edit("vote", "key", "{")
    with pytest.raises(DamagedError, match="vote"):
        index.votes()
