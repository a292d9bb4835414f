"""Counts the phrases of a collection, and finds how each is written."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers
from topicarta.corpus.chunks import Chunked
from topicarta.corpus.counts import Counts
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.text import WORD, term_of
from topicarta.text.collocations import Phraser

_EXAMPLES = 24
"""So many of a phrase's occurrences decide how it is written."""


def count_phrases(chunked: Chunked, words: Counts, phraser: Phraser) -> Counts:
    terms = words.vocabulary.tokens
    phrasebook, stream = phraser.rewrite(chunked.stream(terms, words.content))
    at = np.flatnonzero(stream.tokens >= len(terms))
    used, columns = np.unique(stream.tokens[at], return_inverse=True)
    phrases = [stream.names[token] for token in used.tolist()]
    written = list(map(_forms, phrases, _examples(chunked, columns, stream.spans[:, at])))
    rows = np.searchsorted(stream.ends, at, side="right") - 1
    entries = np.ones(len(at), np.float32), (rows.astype(np.int32), columns.astype(np.int32))
    return Counts.whole(
        Vocabulary(phrases, written, lemmatized=True, phrasebook=phrasebook),
        sparse.csr_array(entries, shape=(stream.document_count, len(used))),
    )


def _examples(chunked: Chunked, phrases: Integers, spans: Integers) -> Iterator[list[str]]:
    """For each phrase, a few occurrences from all over the collection."""
    ordered = spans[:, np.argsort(phrases, kind="stable")].T
    for start, stop in pairwise([0, *np.bincount(phrases).cumsum().tolist()]):
        chosen = ordered[start : stop : max((stop - start) // _EXAMPLES, 1)]
        yield [chunked.text(first, last) for first, last in chosen.tolist()]


def _forms(phrase: str, examples: Iterable[str]) -> str:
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
