"""Vowpal Wabbit and UCI files, and the modalities of ordinary records."""

import bz2
import gzip
import logging
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from topicarta.corpus import Fields, Source, as_sources, read_source, read_upload
from topicarta.errors import InputError

DOCWORD = "2\n3\n4\n1 1 1\n2 2 1.5\n1 2 4\n1 3 1\n"
VOCABULARY = "Owls\nhunting @default_class\nada @author\n"
UCI_BAGS = [{"words": {"Owls": 1, "hunting": 4}, "author": {"ada": 1}}, {"words": {"hunting": 1.5}}]

with_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
TOKENS = st.text("aЯ1.:|_-@\xa0\u0301\u2028", min_size=1, max_size=4).filter(lambda t: t[0] != "|")
TRIPLES = st.lists(
    st.tuples(st.sampled_from(["words", "a", "b:c"]), TOKENS, st.sampled_from([1, 2, 0.25])),
    min_size=1,
    max_size=6,
).map(lambda triples: [("words", "owl", 1), *triples])


def bags(reading):
    return [document.bags for document in reading.documents]


def added_up(triples):
    totals = {}
    for modality, token, count in triples:
        totals.setdefault(modality, Counter())[token] += count
    return totals


@pytest.fixture
def read_uci(read, tmp_path):
    def read_pair(docword=DOCWORD, vocabulary=VOCABULARY):
        (tmp_path / "vocab.birds.txt").write_bytes(vocabulary.encode(errors="surrogateescape"))
        return read("docword.birds.txt", docword)

    return read_pair


def test_a_line_gives_an_id_words_tags_and_other_modalities(read):
    line = "d:1 The:2 owls owls:1.5 no:0 |@author:2 ada bo:3 |Tags x y:2 |@none | sky |:3 sky"
    [document] = read("a.vw", line).documents
    assert (document.id, document.title, document.tags) == ("d:1", "d:1", ("x", "y"))
    assert document.bags == {
        "words": {"The": 2, "owls": 2.5, "sky": 4},
        "author": {"ada": 2, "bo": 6},
    }
    assert document.text == "sky owls The"


def test_running_text_keeps_its_order_and_a_number_is_no_title(read):
    [document] = read("a.vw", "7 |text to be or not to be |bigram to_be:2").documents
    assert (document.id, document.title, document.text) == ("7", "", "to be or not to be")


def test_only_a_number_after_the_last_colon_is_a_count(read):
    reading = read("a.vw", "d std::map http://a.b:80/c 12:30:2 : :5 note: a|b c:1e1")
    assert list(bags(reading)[0]["words"].items()) == [
        *[("std::map", 1), ("http://a.b:80/c", 1), ("12:30", 2), (":", 1), (":5", 1)],
        *[("note:", 1), ("a|b", 1), ("c", 10)],
    ]


@pytest.mark.parametrize(
    ("line", "summary"),
    [
        ("d owl |@text a b", "words, text"),
        ("d |@Words a b |@default_class owl", "words, Words"),
        ("d |@bigram a b |@lemmatized owl", 'words from "lemmatized", bigram'),
        ("d |@en a |@ru owl:2 |@keywords a:9", 'words from "ru", en, tags from "keywords"'),
        ("d |@tags owl", 'words from "tags"'),
    ],
)
def test_the_summary_says_which_namespace_holds_the_words(read, caplog, line, summary):
    with caplog.at_level(logging.INFO, "topicarta"):
        assert read("a.vw", line).documents[0].text == "owl"
    assert caplog.messages == [f"Read 1 document from a ({summary})"]


def test_the_words_are_chosen_for_the_whole_file(read):
    reading = read("a.vw", "1 |@en a |@ru b:5\n2 |@en c")
    assert bags(reading)[1] == {"words": {}, "en": {"c": 1}}
    assert reading.notices == ['a.vw: 1 document with no words in "ru", such as "2"; all are kept']


def test_a_stray_token_that_displaces_the_words_is_pointed_out(read):
    reading = read("a.vw", "1 |text a\nmy notes |text b\n3 |text c")
    assert '"my" is followed by "notes" outside any namespace' in reading.notices[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *[(b"d a:" + count, "not a count") for count in (b"-1", b"nan", b"1e999", b"1,5")],
        (b"d |x:-2 a", "not a count"),
        (b"d |@text", "no tokens"),
        (b"d || a b", "transactions"),
        (b"d caf\xe9", "not UTF-8"),
        (b"d \x1b[31mred", "terminal codes"),
    ],
)
def test_a_bad_line_is_skipped_and_located(read, line, cause):
    reading = read("a.vw", b"one a\r\n\r\n" + line + b"\r\ntwo b")
    [skip] = reading.skipped
    assert (skip.location, cause in skip.cause) == ("a.vw, line 3", True)
    assert bags(reading) == [{"words": {"a": 1}}, {"words": {"b": 1}}]


@pytest.mark.parametrize("name", ["x.1.vw", "x.1.VW.txt", "vw.x.1.txt", "vw.x.1.txt.gz"])
def test_vowpal_wabbit_files_are_known_by_their_names(read, name):
    reading = read(name, gzip.compress(b"d a") if name.endswith("gz") else "d a")
    assert (reading.source, bags(reading)) == ("x.1", [{"words": {"a": 1}}])


def test_a_document_without_an_id_is_known_by_its_bags(read):
    def key(line):
        return read("a.vw", line).documents[-1].key

    assert key("| a:2 |x b c") == key("| z\n|x c b | a:2")
    assert len({key("| a:2 |x b"), key("| a:3 |x b"), key("| a:2 |x c")}) == 3
    assert key("d a:2") == key("d b")
    assert read("a.vw", "1 a:2\n2 a:3").notices == []


def test_an_upload_becomes_one_document_with_merged_bags():
    document = read_upload("a.vw.txt", b"1 |text a:2 |tag x\n2 |text a b |by c |tag y")
    assert document.bags == {"words": {"a": 3, "b": 1}, "by": {"c": 1}}
    assert (document.title, document.tags) == ("a", ("x", "y"))


@with_files
@given(st.lists(TRIPLES, min_size=1, max_size=3))
def test_both_formats_give_back_what_was_written(read, read_uci, documents):
    lines = [" ".join(["d", *(f"|@{m} {t}:{n}" for m, t, n in each)]) for each in documents]
    tokens = sorted({(m, t) for each in documents for m, t, _ in each})
    counts = [
        f"{number} {tokens.index((m, t)) + 1} {n}"
        for number, each in enumerate(documents, 1)
        for m, t, n in each
    ]
    docword = "\n".join(map(str, [len(documents), len(tokens), len(counts), *counts[::-1]]))
    expected = [added_up(each) for each in documents]
    assert bags(read("a.vw", "\n".join(lines))) == expected
    assert bags(read_uci(docword, "\n".join(f"{t} {m}" for m, t in tokens))) == expected


@with_files
@given(st.lists(st.sampled_from([*"012 \n|:@-.a\ufeff", "1e308", "nan", " 1 ", "\n1 2 "])))
def test_any_lines_give_positive_counts_or_a_clear_error(read, read_uci, pieces):
    text = "".join(pieces)
    for attempt in (lambda: read("a.vw", text), lambda: read_uci(f"2\n3\n0\n{text}")):
        with suppress(InputError):
            found = [n for each in bags(attempt()) for bag in each.values() for n in bag.values()]
            assert 0 < min(found) <= max(found) < 1e38


def test_uci_documents_are_named_by_their_numbers(read_uci):
    reading = read_uci()
    assert (reading.source, bags(reading), reading.skipped) == ("birds", UCI_BAGS, [])
    assert [(d.id, d.text) for d in reading.documents] == [("1", "hunting Owls"), ("2", "hunting")]


def test_a_vocabulary_is_not_a_document_or_a_source(tmp_path):
    (tmp_path / "docword.birds.txt.gz").write_bytes(gzip.compress(DOCWORD.encode()))
    (tmp_path / "vocab.birds.txt.bz2").write_bytes(bz2.compress(VOCABULARY.encode()))
    assert [source.name for source in as_sources(list(tmp_path.iterdir()))] == ["birds"]
    (tmp_path / "vocab.french.txt").write_text("A list of words to learn")
    assert bags(read_source(Source("all", tmp_path))) == [*UCI_BAGS, {}]


def test_a_missing_vocabulary_is_named(read):
    with pytest.raises(InputError, match=r"put vocab\.birds\.txt in the same folder"):
        read("docword.birds.txt", DOCWORD)
    with pytest.raises(InputError, match="without its vocabulary"):
        read_upload("docword.birds.txt", DOCWORD.encode())


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"vocabulary": "a\nb\n"}, r"says 3 tokens, but vocab\.birds\.txt has 2"),
        ({"vocabulary": "token\n" + VOCABULARY}, "has 4"),
        ({"vocabulary": "a\nb c d\ne"}, r"vocab\.birds\.txt, line 2: not a token"),
        ({"vocabulary": "a\ncaf\udce9\ne"}, "line 2: not UTF-8"),
        ({"docword": DOCWORD + "2 0 1"}, "line 8 counts token 0"),
        ({"docword": DOCWORD + "2 4 1"}, "line 8 counts token 4"),
        ({"docword": "1 1 1\n1 2 1\n2 1 1"}, "first three lines"),
    ],
)
def test_files_that_do_not_fit_together_are_refused(read_uci, files, cause):
    with pytest.raises(InputError, match=cause):
        read_uci(**files)


def test_bad_and_missing_uci_lines_are_located(read_uci):
    reading = read_uci("2\n3\n5\n1 1 1\n1 2\n1 2 -1\n")
    places = [skip.location.partition(", ")[2] for skip in reading.skipped]
    assert (places, bags(reading)) == (["line 5", "line 6"], [{"words": {"Owls": 1}}])
    assert "says 5 counts, but it has 3" in reading.notices[0]


def test_an_unfinished_line_after_the_whole_vocabulary_is_left_out(read_uci):
    reading = read_uci(vocabulary=VOCABULARY + "stray")
    assert bags(reading) == UCI_BAGS
    assert '"stray", is left out' in reading.notices[0]


def test_named_fields_become_bags_and_no_others_do():
    records = [
        {"text": "a", "Cast": ["Ada: B|C", "D E", "D E"], "author": "F; G", "secret": "x"},
        {"text": "a", "Cast": "H|I", "author": None},
        {"text": "a", "Cast": float("nan")},
    ]
    reading = read_source(Source("s", records), Fields(modalities=("cast", "author", "genre")))
    assert bags(reading) == [
        {"cast": {"Ada: B|C": 1, "D E": 1}, "author": {"F": 1, "G": 1}},
        {"cast": {"H|I": 1}},
        {},
    ]
    assert reading.documents[0].author == "F; G"
    assert reading.notices[0].startswith('s: no "genre" field among "text", "Cast"')


def test_a_column_is_split_like_tags_and_may_share_a_name_with_a_role(read):
    reading = read("a.csv", "body,title\nOwls,x y|z", modalities="title")
    assert bags(reading) == [{"title": {"x y": 1, "z": 1}}]


def test_title_and_author_namespaces_are_shown_and_stay_modalities(read):
    [document] = read("a.vw", "d1 |@title night owls |@author ada noor |@text owl:3").documents
    assert (document.id, document.title, document.author) == ("d1", "night owls", "ada; noor")
    assert set(document.bags) == {"words", "title", "author"}
