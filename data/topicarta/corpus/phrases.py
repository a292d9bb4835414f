"""Counts the phrases of texts that have been cut into chunks between spaces."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Mask, Rows
from topicarta.corpus.counts import Counts
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.text import WORD, term_of
from topicarta.text.collocations import Phraser
from topicarta.text.stream import Stream

_EXAMPLES = 24
"""So many of a phrase's occurrences decide how it is written."""


def with_phrases(
    words: Counts, chunks: list[str], by_chunk: Rows, chunk_terms: Rows, phraser: Phraser
) -> Counts:
    """Add a column for each phrase. Its words keep their counts, so that search finds them.

    `by_chunk` (D, chunks) and `chunk_terms` (chunks, terms) have their entries in reading order.
    """
    terms = words.vocabulary.tokens
    stream = _stream(terms, chunks, by_chunk, _keep(chunk_terms, words.content))
    phrasebook, stream = phraser.rewrite(stream)
    at = np.flatnonzero(stream.tokens >= len(terms))
    used, columns = np.unique(stream.tokens[at], return_inverse=True)
    phrases = [stream.names[token] for token in used.tolist()]
    written = [
        _forms(phrase, (" ".join(chunks[c] for c in example) for example in examples))
        for phrase, examples in zip(
            phrases, _examples(columns, stream.spans[:, at], by_chunk.indices), strict=True
        )
    ]
    rows = np.searchsorted(stream.ends, at, side="right") - 1
    places = (rows.astype(np.int32), columns.astype(np.int32))
    counts = sparse.csr_array(
        (np.ones(len(at), np.float32), places), shape=(stream.document_count, len(used))
    )
    return Counts(
        Vocabulary(terms + phrases, words.vocabulary.written + written, True, phrasebook),
        sparse.hstack([words.matrix, counts], format="csr"),
        np.pad(words.content, (0, len(phrases)), constant_values=True),
    )


def _keep(matrix: Rows, columns: Mask) -> Rows:
    """Only the entries in these columns, in the same order."""
    is_kept = columns[matrix.indices]
    ends = np.append(0, is_kept.cumsum())[matrix.indptr].astype(np.int32)
    return sparse.csr_array((matrix.data[is_kept], matrix.indices[is_kept], ends), matrix.shape)


def _stream(terms: list[str], chunks: list[str], by_chunk: Rows, chunk_terms: Rows) -> Stream:
    """No phrase crosses a mark between words: neither a full stop nor a comma or a bracket."""
    opens = np.array([not chunk[0].isalnum() for chunk in chunks], np.bool_)
    closes = np.array([not chunk[-1].isalnum() for chunk in chunks], np.bool_)
    text = by_chunk.indices
    breaks = opens[text]
    breaks[1:] |= closes[text[:-1]]
    occurrences = chunk_terms[text]
    places = np.arange(len(text), dtype=np.int32).repeat(np.diff(occurrences.indptr))
    follows = np.diff(breaks.cumsum(dtype=np.int32)[places], prepend=-1) == 0
    ends = occurrences.indptr[by_chunk.indptr]
    follows[ends[ends < len(follows)]] = False
    return Stream(terms, occurrences.indices, ends, follows, np.stack([places, places]))


def _examples(phrases: Integers, spans: Integers, text: Integers) -> Iterator[list[list[int]]]:
    """For each phrase, the chunks of a few occurrences from all over the collection."""
    ordered = spans[:, np.argsort(phrases, kind="stable")].T
    for start, stop in pairwise([0, *np.bincount(phrases).cumsum().tolist()]):
        chosen = ordered[start : stop : max((stop - start) // _EXAMPLES, 1)].tolist()
        yield [text[first : last + 1].tolist() for first, last in chosen]


def _forms(phrase: str, examples: Iterator[str]) -> str:
    """The examples from the phrase's first word to its last, commonest first."""
    first, *_, last = phrase.split(" ")
    forms: Counter[str] = Counter()
    for example, count in Counter(examples).items():
        words = [(term_of(word[0]), *word.span()) for word in WORD.finditer(example)]
        start = min(start for term, start, _ in words if term == first)
        stop = max(stop for term, _, stop in words if term == last)
        form = example[start:stop]
        # Titles count twice, and capitalise what is no name.
        forms[form] += count * (4 if form.islower() else 1)
    return "\n".join(form for form, _ in forms.most_common())
