"""Counts the tokens of documents."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, pairwise
from operator import call

import numpy as np

from topicarta.arrays import Floats, Rows, members, relabelled, row_counts, with_values
from topicarta.corpus.chunks import Chunked, excerpt, spaced
from topicarta.corpus.counts import Counts
from topicarta.corpus.document import WORDS, Document
from topicarta.corpus.joining import join
from topicarta.corpus.phrases import count_phrases
from topicarta.corpus.tallies import kept_apart, tally, tally_each, tally_spaced
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.progress import track
from topicarta.text import Languages, is_content, split_words
from topicarta.text.collocations import NO_PHRASES, Phraser
from topicarta.text.detection import detect
from topicarta.text.languages import UNKNOWN
from topicarta.text.segments import segment
from topicarta.text.words import spaced_words

TAG_MARK, AUTHOR_MARK, _PART_MARK = "#", "@", "\t"
"""No word starts with these, so they set apart the terms that only search uses."""


def count_words(
    documents: Sequence[Document], phraser: Phraser = NO_PHRASES, languages: Languages = UNKNOWN
) -> Counts:
    """Count terms, stop words included, and phrases. Ready-made words are taken as they are."""
    is_bag = np.array([WORDS in document.bags for document in documents], np.bool_)
    analysed = _count_terms(
        [each for each in documents if WORDS not in each.bags], phraser, languages
    )
    if not is_bag.any():
        return analysed
    given = _with_parts(count_bags([each.bags[WORDS] for each in documents if WORDS in each.bags]))
    return join(analysed, given).take(np.argsort(np.argsort(is_bag, kind="stable")))


def count_labels(
    labels: Iterable[Iterable[str]], token_of: Callable[[str], str] = str.casefold
) -> Counts:
    """Mark each document's tags or authors; those that differ only in letter case are one."""
    by_form, forms = tally(labels)
    form_tokens, tokens = tally_each(map(token_of, forms))
    written = _group_forms(forms, form_tokens, by_form.sum(axis=0))
    vocabulary = Vocabulary(tokens, written, lemmatized=False)
    return Counts.whole(vocabulary, (by_form @ form_tokens).sign())


def count_bags(bags: Sequence[Mapping[str, float]]) -> Counts:
    matrix, tokens = tally(bags)
    values = np.fromiter(chain.from_iterable(bag.values() for bag in bags), np.float32)
    vocabulary = Vocabulary(tokens, tokens, lemmatized=False)
    return Counts.whole(vocabulary, with_values(matrix, values))


def count_like(documents: Sequence[Document], vocabulary: Vocabulary) -> Counts:
    """Count texts from outside a collection, with its phrases and in its languages."""
    languages = replace(vocabulary.languages, is_closed=bool(vocabulary.languages.codes))
    return count_words(documents, vocabulary.phrasebook, languages)


def count_known_words(documents: Sequence[Document], vocabulary: Vocabulary) -> Rows:
    """Counts over an existing vocabulary; unknown terms are left out."""
    own = count_like(documents, vocabulary)
    ids = vocabulary.find(own.vocabulary.tokens)
    # A vocabulary that came ready-made may hold a word as it is written, and not its lemma.
    for missing in np.flatnonzero((ids < 0) & own.content).tolist():
        ids[missing] = vocabulary.ids.get(own.vocabulary.forms(missing)[0].lower(), -1)
        if ids[missing] < 0 and not vocabulary.lemmatized:
            ids[missing] = next(iter(vocabulary.written_as(own.vocabulary.tokens[missing])), -1)
    return own.matrix @ members(ids, len(vocabulary)).T.tocsr()


def _count_terms(documents: Sequence[Document], phraser: Phraser, known: Languages) -> Counts:
    """Text goes to chunks between spaces, chunks to words and words to terms.

    Only the first step sees every occurrence; the others run once per distinct string and
    language, and a product joins the three. A phrase's words keep their counts, for search.
    """
    sources = [document.source for document in documents]
    languages, codes = detect(lambda row, length: excerpt(documents[row], length), sources, known)
    pairs = zip(track(documents, "Counting", unit="documents"), codes, strict=True)
    texts = [spaced(document, languages, code) for document, code in pairs]
    by_language, present = tally_each(codes)
    by_chunk, chunks, kinds = kept_apart(*tally_spaced(texts), by_language.indices)
    chunk_words, words, kinds = kept_apart(*tally_spaced(spaced_words(chunks)), kinds)
    readers = map(list(map(languages.reader, present)).__getitem__, kinds.tolist())
    word_terms, terms = tally_each(map(call, readers, track(words, "Lemmas", unit="words")))
    chunked = Chunked(chunks, by_chunk, relabelled(chunk_words, word_terms.indices, len(terms)))
    # NumPy and SciPy leave the interpreter free, so these run beside the loops over strings.
    with ThreadPoolExecutor(1) as background:
        sequences = background.submit(lambda: chunked.sequences)
        matrix = background.submit(lambda: by_chunk @ chunked.chunk_terms)
        written = _group_forms(words, word_terms, row_counts(by_chunk) @ chunk_words)
        if len(present) > 1:
            written = ["\n".join(dict.fromkeys(forms.split("\n"))) for forms in written]
        vocabulary = Vocabulary(terms, written, lemmatized=True, languages=languages)
        content = np.fromiter(map(is_content, terms), np.bool_)
        tags = _count_label_words((" ".join(each.tags) for each in documents), TAG_MARK)
        authors = _count_label_words((each.author for each in documents), AUTHOR_MARK)
        order = sequences.result()
        phrases = [] if phraser.is_idle else [count_phrases(chunked, vocabulary, content, phraser)]
    return Counts(vocabulary, matrix.result(), content, order).beside(*phrases, tags, authors)


def _with_parts(bags: Counts) -> Counts:
    """Let search find Machine_Learning or Москва_PROPN by their words."""
    tokens = bags.vocabulary.tokens
    parts = _count_label_words((x if split_words(x) != [x] else "" for x in tokens), _PART_MARK)
    return bags.beside(replace(parts, matrix=bags.matrix @ parts.matrix))


def _count_label_words(texts: Iterable[str], mark: str) -> Counts:
    """The words of tags or authors: terms of their own, which search finds and models ignore."""
    counts = count_labels(
        map(split_words, map(segment, texts)), lambda word: mark + word.casefold()
    )
    return replace(counts, content=~counts.content)


def _group_forms(forms: list[str], form_tokens: Rows, frequencies: Floats) -> list[str]:
    """Gather the written forms of each token, commonest first."""
    order = np.lexsort((-frequencies, form_tokens.indices)).tolist()
    ordered = [forms[form] for form in order]
    spans = pairwise([0, *row_counts(form_tokens).cumsum().tolist()])
    return ["\n".join(ordered[start:stop]) for start, stop in spans]
