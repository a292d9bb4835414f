"""Counts the tokens of documents."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count, pairwise

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Rows, members, relabelled, row_counts, with_values
from topicarta.corpus.counts import Counts
from topicarta.corpus.document import WORDS, Document
from topicarta.corpus.phrases import with_phrases
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.progress import track
from topicarta.text import is_content, split_words, term_of
from topicarta.text.collocations import NO_PHRASES, Phraser


def count_words(documents: Sequence[Document], phraser: Phraser = NO_PHRASES) -> Counts:
    """Count terms, stop words included, and phrases. Ready-made words are taken as they are."""
    is_bag = np.array([WORDS in document.bags for document in documents], np.bool_)
    analysed = _count_terms([each for each in documents if WORDS not in each.bags], phraser)
    if not is_bag.any():
        return analysed
    given = count_bags([document.bags[WORDS] for document in documents if WORDS in document.bags])
    return analysed.join(given).take(np.argsort(np.argsort(is_bag, kind="stable")))


def count_tags(documents: Sequence[Document]) -> Counts:
    """Mark each document's tags; those that differ only in letter case are one tag."""
    by_form, forms = _tally(document.tags for document in documents)
    form_tags, tags = _tally([form.casefold()] for form in forms)
    written = _group_forms(forms, form_tags, by_form.sum(axis=0))
    vocabulary = Vocabulary(tags, written, lemmatized=False)
    return Counts(vocabulary, (by_form @ form_tags).sign(), np.ones(len(tags), np.bool_))


def count_bags(bags: Sequence[Mapping[str, float]]) -> Counts:
    matrix, tokens = _tally(bags)
    values = np.fromiter(chain.from_iterable(bag.values() for bag in bags), np.float32)
    vocabulary = Vocabulary(tokens, tokens, lemmatized=False)
    return Counts(vocabulary, with_values(matrix, values), np.ones(len(tokens), np.bool_))


def count_known_words(document: Document, vocabulary: Vocabulary) -> Rows:
    """One row of counts over an existing vocabulary; unknown terms are left out."""
    own = count_words([document], vocabulary.phrasebook)
    ids = vocabulary.find(own.vocabulary.tokens)
    # A vocabulary that came ready-made may hold a word as it is written, and not its lemma.
    for missing in np.flatnonzero(ids < 0).tolist():
        ids[missing] = vocabulary.ids.get(own.vocabulary.forms(missing)[0].lower(), -1)
    return own.matrix @ members(ids, len(vocabulary)).T.tocsr()


def _count_terms(documents: Sequence[Document], phraser: Phraser) -> Counts:
    """Text goes to chunks between spaces, chunks to words and words to terms.

    Only the first step sees every occurrence; the others run once per distinct string, and a
    product joins the three.
    """
    documents_seen = track(documents, "Counting", unit="documents")
    by_chunk, chunks = _tally(map(_chunks, documents_seen))
    chunk_words, words = _tally(map(split_words, chunks))
    word_terms, terms = _tally([term_of(word)] for word in track(words, "Lemmas", unit="words"))
    written = _group_forms(words, word_terms, by_chunk.sum(axis=0) @ chunk_words)
    content = np.fromiter(map(is_content, terms), np.bool_)
    chunk_terms = relabelled(chunk_words, word_terms.indices, len(terms))
    counts = Counts(Vocabulary(terms, written, lemmatized=True), by_chunk @ chunk_terms, content)
    if phraser.is_idle:
        return counts
    return with_phrases(counts, chunks, by_chunk, chunk_terms, phraser)


def _chunks(document: Document) -> list[str]:
    """A title says more than any sentence, so it counts twice. A paragraph ends in a stop."""
    text = f"{document.title} . {document.title} . {document.text}"
    return text.replace("\n\n", " . ").split()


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
