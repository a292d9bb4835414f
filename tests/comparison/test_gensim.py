"""gensim's CoherenceModel, with a window that takes in a whole document."""

import random

import pytest
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel

from tests.support.library import make_library
from topicarta import quality

TEXTS = [record["text"].lower().replace(".", "").split() for record in make_library(5)]
DICTIONARY = Dictionary(TEXTS)
TOPICS = [random.Random(seed).sample(sorted(DICTIONARY.token2id), 10) for seed in range(6)]


@pytest.mark.parametrize(
    ("measure", "name"), [(quality.lcp, "u_mass"), (quality.pmi, "c_uci"), (quality.npmi, "c_npmi")]
)
def test_measures_agree_with_gensim(measure, name):
    theirs = CoherenceModel(
        topics=TOPICS,
        texts=TEXTS,
        dictionary=DICTIONARY,
        coherence=name,
        window_size=99,
        processes=1,
    )
    corpus = quality.Cooccurrence.of(TEXTS)
    ours = [measure(words, corpus) for words in TOPICS]
    assert ours == pytest.approx(theirs.get_coherence_per_topic(), abs=1e-9)
