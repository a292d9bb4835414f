"""Other topic models, each fitted to a matrix of counts on all cores. Only fitting is timed."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import tomotopy
from gensim.matutils import Sparse2Corpus
from gensim.models import LdaMulticore
from scipy import sparse
from threadpoolctl import threadpool_limits

from benchmarks import bigartm
from benchmarks.measuring import timed
from topicarta.arrays import Floats
from topicarta.artm import em
from topicarta.threads import core_count

GIBBS_SWEEPS = 500
GENSIM_PASSES = 5


@dataclass(frozen=True)
class Fitted:
    phi: Floats
    """(W, T)"""
    theta: Floats
    """(D, T)"""
    seconds: float


def fit_bigartm(counts: sparse.csr_array, topic_count: int, seed: int, scratch: Path) -> Fitted:
    peer = bigartm.Peer(counts, scratch)
    model = peer.model(topic_count, seed=seed)
    _, seconds = timed(peer.fit, model)
    phi = peer.phi(model)
    return Fitted(phi, em.infer(counts, phi), seconds)


def fit_tomotopy(counts: sparse.csr_array, topic_count: int, seed: int, _: Path) -> Fitted:
    model = tomotopy.LDAModel(k=topic_count, seed=seed)
    rows = np.flatnonzero(np.diff(counts.indptr))
    for row in rows:
        span = slice(*counts.indptr[row : row + 2])
        tokens = np.repeat(counts.indices[span], counts.data[span].astype(int))
        model.add_doc(tokens.astype(str).tolist())
    _, seconds = timed(model.train, GIBBS_SWEEPS, workers=core_count())
    theta, phi = (np.zeros((size, topic_count), np.float32) for size in counts.shape)
    theta[rows] = [document.get_topic_dist() for document in model.docs]
    topics = [model.get_topic_word_dist(topic) for topic in range(topic_count)]
    phi[list(map(int, model.used_vocabs))] = np.transpose(topics)
    return Fitted(phi, theta, seconds)


def fit_gensim(counts: sparse.csr_array, topic_count: int, seed: int, _: Path) -> Fitted:
    corpus = list(Sparse2Corpus(counts, documents_columns=False))
    # The workers are processes, and BLAS threads within them would only compete.
    with threadpool_limits(1):
        model, seconds = timed(
            LdaMulticore,
            corpus,
            num_topics=topic_count,
            id2word={token: str(token) for token in range(counts.shape[1])},
            workers=core_count(),
            passes=GENSIM_PASSES,
            eval_every=None,
            random_state=seed,
        )
    return Fitted(model.get_topics().T, model.inference(corpus)[0], seconds)


PEERS = {
    f"BigARTM, {bigartm.PASSES} passes of {bigartm.STEPS} steps": fit_bigartm,
    f"tomotopy's LDA, {GIBBS_SWEEPS} Gibbs sweeps": fit_tomotopy,
    f"gensim's LDA, {GENSIM_PASSES} online passes": fit_gensim,
}
"""By name and settings. Priors and all else are each library's defaults."""
