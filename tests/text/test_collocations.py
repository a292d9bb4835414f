import math
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.texts import document_of
from topicarta.corpus.collection import Collection
from topicarta.corpus.counting import count_known_words
from topicarta.text.collocations import Collocations, Phrasebook
from topicarta.text.languages import UNKNOWN

WORDS = ["moon", "star", "comet", "orbit", "dust", "cloud", "rock", "ice"]


def counted(texts, phraser):
    return Collection.of([document_of(text) for text in texts], phraser).words


def rows_of(matrix, vocabulary):
    rows = matrix.toarray()
    return [Counter({vocabulary.tokens[i]: row[i] for i in row.nonzero()[0]}) for row in rows]


def rewritten(text, *rounds):
    words = counted([text], Phrasebook(rounds))
    return rows_of(words.merged, words.vocabulary)[0]


def plain_preprocess(documents, size, rounds):
    """The paper's algorithm, on lists of sentences of words."""

    def select(bags):
        tf, df = sum(bags, Counter()), Counter(token for bag in bags for token in bag)
        scores = {t: tf[t] * math.log(len(bags) / df[t]) for t in tf if df[t] > 1}
        ranked = sorted((t for t in scores if df[t] <= len(bags) / 4), key=scores.get)[::-1]
        is_tied = len(ranked) > size and math.isclose(*map(scores.get, ranked[size - 1 : size + 1]))
        lowest = min(map(scores.get, ranked[:size]), default=math.inf)
        frequent = {t for t in scores if df[t] > len(bags) / 4 and scores[t] >= lowest}
        return set(ranked[:size]), frequent, is_tied

    def merge(sentence):
        if len(sentence) > 1 and " ".join(sentence[:2]) in chosen:
            return [" ".join(sentence[:2]), *merge(sentence[2:])]
        return sentence[:1] + (merge(sentence[1:]) if sentence else [])

    def bags():
        return [Counter(token for sentence in each for token in sentence) for each in documents]

    chosen, frequent, was_tied = select(bags())
    for _ in range(rounds):
        known = chosen | frequent
        pairs = [
            Counter(" ".join(p) for sentence in each for p in pairwise(sentence) if set(p) <= known)
            for each in documents
        ]
        chosen, more, is_tied = select([a + b for a, b in zip(bags(), pairs, strict=True)])
        frequent, was_tied = frequent | more, was_tied or is_tied
        documents = [list(map(merge, each)) for each in documents]
    return None if was_tied else bags()


def test_preprocess_equals_a_plain_loop():
    compared = longest = 0
    for seed in range(60):
        rng = random.Random(seed)
        idioms = [rng.choices(WORDS, k=rng.randint(1, 4)) for _ in range(12)]
        documents = [
            [sum(rng.choices(idioms, k=rng.randint(1, 2)), []) for _ in range(rng.randint(0, 2))]  # noqa: RUF017
            for _ in range(80)
        ]
        size, rounds = rng.randint(3, 15), rng.randint(1, 3)
        if expected := plain_preprocess(documents, size, rounds):
            texts = [". ".join(map(" ".join, sentences)) for sentences in documents]
            words = counted(texts, Collocations("tfidf", rounds, size))
            assert rows_of(words.merged, words.vocabulary) == expected
            compared += 1
            longest = max(longest, *(token.count(" ") + 1 for token in words.vocabulary.tokens))
    assert compared >= 10
    assert longest > 2


def test_the_leftmost_pair_wins():
    assert rewritten("moon star comet", [("star", "comet"), ("moon", "star")]) == {
        "moon star": 1,
        "comet": 1,
    }
    assert rewritten("moon moon moon", [("moon", "moon")]) == {"moon moon": 1, "moon": 1}


@pytest.mark.parametrize("text", ["moon. Dust", "moon, dust", "moon (dust)", "moon\n\ndust"])
def test_no_phrase_crosses_punctuation(text):
    assert rewritten(text, [("moon", "dust")]) == {"moon": 1, "dust": 1}


def test_a_phrase_spans_stop_words_and_is_shown_with_them():
    words = counted(["On (theories of mind).", "moon"], Phrasebook(((("theory", "mind"),),)))
    assert words.vocabulary.spelling(words.vocabulary.ids["theory mind"]) == "theories of mind"
    assert rows_of(words.matrix, words.vocabulary)[0]["mind"] == 1


def test_the_t_test_prefers_pairs_that_are_not_chance():
    texts = ["black hole"] * 3 + ["star dust", "star cloud", "moon dust", "moon cloud"] * 2
    rounds = counted(texts, Collocations("ttest")).vocabulary.phrasebook.rounds
    assert rounds[0][0] == ("black", "hole")  # t = (3 − 3·3/11) / √3, against (2 − 4·4/11) / √2


@given(st.lists(st.lists(st.sampled_from([*WORDS[:3], "of", ".", "moon-star", "(comet"]))))
def test_another_text_is_rewritten_by_the_same_rules(documents):
    texts = [" ".join(words) for words in documents] * 2 + [""] * 9 * len(documents)
    words = counted(texts, Collocations("tfidf", 2, 8))
    assert np.all(words.merged.data > 0)
    for row, text in enumerate(texts[: len(documents)]):
        outside = count_known_words([document_of(text)], words.vocabulary)
        assert (outside != words.matrix[[row]]).nnz == 0


@pytest.mark.parametrize(
    ("forms", "spelling"),
    [
        (["NEURAL NETWORKS", "neural networks", "neural network"], "neural networks"),
        (["нейронной сети", "нейронная сеть"], "нейронная сеть"),
        (["нейронной сети"], "нейронная сеть"),
        (["нейронных сетях"], "нейронные сети"),
        (["министра обороны"], "министр обороны"),
        (["Ближнего Востока"], "Ближний Восток"),
        (["Льва Толстого", "Лев Толстой"], "Лев Толстой"),
    ],
)
def test_phrases_are_spelt_as_people_write_them(forms, spelling):
    assert UNKNOWN.spell(forms[0].lower(), forms) == spelling


def test_only_noun_phrases_make_names():
    assert all(map(UNKNOWN.is_nameable, ["dark matter", "theory of mind", "холодная война"]))
    assert not any(map(UNKNOWN.is_nameable, ["believe in God", "MAX>'AX", "стоит отметить"]))
