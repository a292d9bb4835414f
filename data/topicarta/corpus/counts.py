"""Counts the terms and tags of a collection."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Integers, Rows, members, row_counts
from topicarta.corpus.document import Document
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.progress import track
from topicarta.text import split_words, term_of


@dataclass(frozen=True)
class Counts:
    """How often each token of one modality occurs in each document."""

    vocabulary: Vocabulary
    matrix: Rows

    @cached_property
    def document_frequencies(self) -> Integers:
        return row_counts(self.matrix)


def count_words(documents: Sequence[Document]) -> Counts:
    """Count terms in titles and texts, stop words included.

    Text goes to chunks between spaces, chunks to words and words to terms. Only the first step
    sees every occurrence; the others run once per distinct string, and a product joins the three.
    """
    texts = (full_text(document) for document in track(documents, "Counting", unit="documents"))
    by_chunk, chunks = _tally(map(str.split, texts))
    chunk_words, words = _tally(map(split_words, chunks))
    word_terms, terms = _tally([term_of(word)] for word in track(words, "Lemmas", unit="words"))
    frequencies = by_chunk.sum(axis=0) @ chunk_words
    vocabulary = Vocabulary(terms, _group_forms(words, word_terms, frequencies), lemmatized=True)
    return Counts(vocabulary, by_chunk @ (chunk_words @ word_terms))


def count_tags(documents: Sequence[Document]) -> Counts:
    """Mark each document's tags; those that differ only in letter case are one tag."""
    by_form, forms = _tally(document.tags for document in documents)
    form_tags, tags = _tally([form.casefold()] for form in forms)
    grouped = _group_forms(forms, form_tags, by_form.sum(axis=0))
    vocabulary = Vocabulary(tags, grouped, lemmatized=False)
    return Counts(vocabulary, (by_form @ form_tags).sign())


def count_known_words(text: str, vocabulary: Vocabulary) -> Rows:
    """One row of counts for a text from outside the collection; unknown terms are left out."""
    by_word, words = _tally([split_words(text)])
    ids = np.array([vocabulary.ids.get(term_of(word), -1) for word in words], np.int32)
    return by_word @ members(ids, len(vocabulary)).T.tocsr()


def full_text(document: Document) -> str:
    """What a document's terms are counted in. The title says more than any sentence: twice."""
    return f"{document.title}\n{document.title}\n{document.text}"


def _tally(groups: Iterable[Iterable[str]]) -> tuple[Rows, list[str]]:
    """A row per group with an entry per member, and the distinct members that are its columns."""
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    indices, ends = array("i"), array("i", [0])
    for group in groups:
        indices.fromlist(list(map(columns.__getitem__, group)))
        ends.append(len(indices))
    parts = (np.ones(len(indices), np.float32), np.asarray(indices), np.asarray(ends))
    return sparse.csr_array(parts, shape=(len(ends) - 1, len(columns))), list(columns)


def _group_forms(forms: list[str], form_tokens: Rows, frequencies: Floats) -> list[str]:
    """Gather the written forms of each token, commonest first."""
    order = np.lexsort((-frequencies, form_tokens.indices)).tolist()
    ordered = [forms[form] for form in order]
    spans = pairwise([0, *row_counts(form_tokens).cumsum().tolist()])
    return ["\n".join(ordered[start:stop]) for start, stop in spans]
