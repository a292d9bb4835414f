"""BigARTM as its users run it. As a program, it goes from raw text to a two-level model."""

import sys
from collections.abc import Sequence
from pathlib import Path
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks import corpora as collections
from topicarta.artm.bigartm import library
from topicarta.threads import core_count

PASSES = 30
STEPS = 10


def count(texts: Sequence[str]) -> sparse.csr_array:
    vectorizer = CountVectorizer(
        stop_words="english", token_pattern="[a-z]{2,}", min_df=5, max_df=0.5, dtype=np.float32
    )
    return sparse.csr_array(vectorizer.fit_transform(texts))


class Peer:
    """BigARTM over one matrix, which goes in through its quickest reader."""

    def __init__(self, counts: sparse.csr_array, scratch: Path) -> None:
        self._artm, self._shape = library.load(), counts.shape
        rows, folder = np.flatnonzero(np.diff(counts.indptr)), scratch / f"batches-{uuid4()}"
        library.write_batches(counts[rows], rows, {"@default_class": slice(None)}, folder, 1000)
        self._batches = self._artm.BatchVectorizer(data_path=str(folder))
        self._dictionary = self._artm.Dictionary(data_path=str(folder))

    def model(self, topic_count: int, seed: int = 0, **options: object) -> "artm.ARTM":  # noqa: F821
        return self._artm.ARTM(
            num_topics=topic_count,
            dictionary=self._dictionary,
            num_document_passes=STEPS,
            seed=seed,
            num_processors=core_count(),
            **options,
        )

    def fit(self, model: "artm.ARTM") -> None:  # noqa: F821
        model.fit_offline(self._batches, num_collection_passes=PASSES)

    def phi(self, model: "artm.ARTM") -> NDArray[np.float32]:  # noqa: F821
        table = model.get_phi()
        phi = np.zeros((self._shape[1], table.shape[1]), np.float32)
        phi[[int(token[1] if isinstance(token, tuple) else token) for token in table.index]] = table
        return phi


if __name__ == "__main__":
    peer = Peer(
        count(collections.texts(collections.read(Path(sys.argv[1]), "20ng"))), Path(sys.argv[2])
    )
    parent = peer.model(20)
    peer.fit(parent)
    peer.fit(peer.model(60, parent_model=parent))
