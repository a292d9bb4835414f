"""Counts the phrases of a collection, and finds how each is written."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Mask
from topicarta.corpus.chunks import Chunked
from topicarta.corpus.counts import Counts
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.text import WORD, Languages
from topicarta.text.collocations import Phraser
from topicarta.text.segments import unsegment
from topicarta.text.words import OUTSIDE_WORDS

_EXAMPLES = 24
"""So many of a phrase's occurrences decide how it is written."""


def count_phrases(chunked: Chunked, words: Vocabulary, content: Mask, phraser: Phraser) -> Counts:
    terms = words.tokens
    phrasebook, stream = phraser.rewrite(chunked.stream(terms, content))
    at = np.flatnonzero(stream.tokens >= len(terms))
    used, columns = np.unique(stream.tokens[at], return_inverse=True)
    phrases = [stream.names[token] for token in used.tolist()]
    examples, languages = _examples(chunked, columns, stream.spans[:, at]), words.languages
    written = [_forms(*pair, languages) for pair in zip(phrases, examples, strict=True)]
    rows = np.searchsorted(stream.ends, at, side="right") - 1
    entries = np.ones(len(at), np.float32), (rows.astype(np.int32), columns.astype(np.int32))
    return Counts.whole(
        Vocabulary(phrases, written, lemmatized=True, phrasebook=phrasebook),
        sparse.csr_array(entries, shape=(stream.document_count, len(used))),
    )


def _examples(chunked: Chunked, phrases: Integers, spans: Integers) -> Iterator[list[str]]:
    """For each phrase, a few occurrences from all over the collection."""
    order, sizes = np.argsort(phrases, kind="stable"), np.bincount(phrases)
    ranks = np.arange(len(order)) - (sizes.cumsum() - sizes).repeat(sizes)
    chosen = order[ranks % np.maximum(sizes // _EXAMPLES, 1).repeat(sizes) == 0]
    texts = chunked.texts(spans[:, chosen])
    for start, stop in pairwise([0, *np.bincount(phrases[chosen]).cumsum().tolist()]):
        yield texts[start:stop]


def _forms(phrase: str, examples: Iterable[str], languages: Languages) -> str:
    """The examples from the phrase's first word to its last, commonest first."""
    forms: Counter[str] = Counter()
    for example, count in Counter(examples).items():
        form = unsegment(_trimmed(example, phrase, languages))
        # Titles count twice, and capitalise what is no name.
        forms[form] += count * (4 if form.islower() else 1)
    return "\n".join(form for form, _ in forms.most_common())


def _trimmed(example: str, phrase: str, languages: Languages) -> str:
    if (bare := example.strip(OUTSIDE_WORDS)).replace(" ", "").isalnum():
        return bare
    first, *_, last = phrase.split(" ")
    words = [(languages.readings(word[0]), *word.span()) for word in WORD.finditer(example)]
    start = min((start for terms, start, _ in words if first in terms), default=0)
    stop = max((stop for terms, _, stop in words if last in terms), default=len(example))
    return example[start:stop]
