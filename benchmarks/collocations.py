"""Collocations in HLTA, as in their paper: P = 5,000, M = 4 coherence, means of three seeds"""

from pathlib import Path

import numpy as np

from benchmarks import corpora as collections
from benchmarks.hlta import coherence
from benchmarks.measuring import print_table
from topicarta.corpus.collection import Collection
from topicarta.hlta.learning import learn
from topicarta.hlta.leaves import Leaves
from topicarta.hlta.words import topic_words
from topicarta.index.settings import Settings
from topicarta.index.training import tree_terms

SEEDS = range(3)
METHODS = {"None": "none", "t-test": "ttest", "TF-IDF, r = 1": "tfidf"}


def run(corpora: Path, scratch: Path) -> None:
    rows = [
        (name, method, *_scores(corpora, name, METHODS[method]))
        for name in ("nips", "reuters21578")
        for method in METHODS
    ]
    print_table(("Collection", "Collocations", "Phrases", "Above level 1", "Over all"), rows)
    print()
    print_table(("On nips, at r = 2", "Documents", "Topic"), _networks(corpora))


def _scores(corpora: Path, name: str, method: str) -> tuple[object, ...]:
    settings = Settings.of(
        {"collocations": method, "collocation_rounds": 1, "vocabulary_size": 5000}
    )
    documents = collections.documents(collections.read(corpora, name))
    collection = Collection.of(documents, settings.phraser)
    terms = tree_terms(collection.words, settings)
    x, runs = Leaves(terms).presence(collection.matrices), []
    for seed in SEEDS:
        tree = learn(x, settings.tree, seed)
        topics = topic_words(tree).items()
        groups = ([w for t, w in topics if tree.heights[t] > lowest] for lowest in (1, 0))
        runs.append([coherence(x.tocsc(), group) for group in groups])
    cells = (f"{s.mean():.2f} ({s.min():.2f} to {s.max():.2f})" for s in np.transpose(runs))
    return int(collection.words.vocabulary.is_phrase[terms].sum()), *cells


def _networks(corpora: Path) -> list[tuple[object, ...]]:
    """For each phrase with "network", the other top words of the topic two levels above it."""
    records = collections.read(corpora, "nips")
    settings = Settings.of({"collocation_rounds": 2, "vocabulary_size": 5000})
    collection = Collection.of(collections.documents(records), settings.phraser)
    terms, words = tree_terms(collection.words, settings), collection.words
    tree = learn(Leaves(terms).presence(collection.matrices), settings.tree, 0)
    described, spell = topic_words(tree), words.vocabulary.spelling
    rows = []
    for leaf, term in enumerate(terms.tolist()):
        if "network" in words.vocabulary.tokens[term].split() and words.vocabulary.is_phrase[term]:
            above = tree.parents[tree.parents[leaf]]
            others = [spell(terms[word]) for word in described[above] if word != leaf][:4]
            rows.append((spell(term), words.document_frequencies[term], ", ".join(others)))
    return sorted(rows, key=lambda row: -row[1])
