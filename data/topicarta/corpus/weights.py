"""TF-IDF: how much a term's occurrences say about a document."""

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, unit_rows, with_values


def idf(document_frequencies: Integers | Floats, document_count: float) -> Floats:
    """1 + ln((1 + N) / (1 + df)), which stays positive for a term that every document has."""
    return (1 + np.log((1 + document_count) / (1 + document_frequencies))).astype(np.float32)


def tf_idf(counts: Rows, term_weights: Floats) -> Rows:
    """(1 + ln tf) × the term's weight, in rows of unit length."""
    # A ready-made count may be below 1, where the logarithm would turn the weight negative.
    damped = np.minimum(counts.data, 1 + np.log(counts.data.clip(1)))
    return unit_rows(with_values(counts, damped * term_weights[counts.indices]))
