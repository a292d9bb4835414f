import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta.text import WORD, is_content, split_words, term_of
from topicarta.text.languages import UNKNOWN


@pytest.mark.parametrize(
    "forms",
    [
        "government governments Government's GOVERNMENTS",
        "child children Children",
        "run running ran",
        "LLM LLMs",
        "сеть сети сетями Сетей",
        "учёный ученые учёных",
        "Путин Путина Путиным",
        "ﬁlter filter fil\xadter",
        f"café {unicodedata.normalize('NFD', 'café')}",
    ],
)
def test_forms_of_a_word_share_a_term(forms):
    assert len({term_of(word) for word in split_words(forms)}) == 1


@pytest.mark.parametrize(("acronym", "word"), [("US", "us"), ("AIDS", "aids"), ("IT", "it")])
def test_an_acronym_is_not_taken_for_a_common_word(acronym, word):
    assert term_of(acronym) != term_of(word)


def test_words_keep_their_marks_and_symbols():
    text = "C++ isn't C#; see https://example.org/a?b=1. Mail ann@example.org — हिन्दी, COVID-19!"
    assert split_words(text) == [
        *("C++", "isn't", "C#", "see", "https://example.org/a?b=1", "Mail", "ann@example.org"),
        *("हिन्दी", "COVID-19"),
    ]


@pytest.mark.parametrize("word", ["the", "were", "don't", "THE", "который", "были", "их", "1990s"])
def test_stop_words_and_numbers_are_not_content(word):
    assert not is_content(term_of(word))


@pytest.mark.parametrize("word", ["computer", "research", "world", "3D", "C++", "мир", "AIDS"])
def test_subjects_are_content(word):
    assert is_content(term_of(word))


@pytest.mark.parametrize(
    ("forms", "spelling"),
    [
        (["graphics", "graphic"], "graphics"),
        (["NASA", "nasa"], "NASA"),
        (["RANCH", "ranch"], "ranch"),
        (["Jupiter's", "Jupiter"], "Jupiter"),
        (["сетями", "сети"], "сеть"),
        (["России", "Россия"], "Россия"),
        (["США"], "США"),
    ],
)
def test_terms_are_spelt_as_people_write_them(forms, spelling):
    assert UNKNOWN.spell(term_of(forms[0]), forms) == spelling


def test_names_are_made_of_nouns():
    assert all(map(UNKNOWN.is_nameable, ["family", "speed", "AI", "сеть"]))
    assert not any(map(UNKNOWN.is_nameable, ["quickly", "launched", "красный", "бежать"]))


@given(st.text() | st.text("aБ1 .,'’(*>+#@:/\n\xad\u0301"))
def test_splitting_chunk_by_chunk_finds_the_same_words(text):
    words = [word for chunk in text.split() for word in split_words(chunk)]
    assert words == WORD.findall(text)
    for word in words:
        assert is_content(term_of(word)) in (True, False)
        assert UNKNOWN.spell(term_of(word), [word])
