"""Chooses the tokens that ARTM models, and weighs them into its n_dw."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Integers, Rows, presence, row_run, row_runs, scale_rows, top
from topicarta.artm.recipe import Recipe
from topicarta.corpus.collection import Collection
from topicarta.corpus.document import WORDS
from topicarta.corpus.selection import allowed_terms, cut_terms, find_terms
from topicarta.corpus.weights import idf, tf_idf
from topicarta.errors import InputError
from topicarta.stacks import Stack
from topicarta.text.collocations import select

_MOST_TOKENS = 60_000
_IDF_POWER = 1.5
_USUAL_SIDE_WEIGHT = {"tfidf": 0.1, "counts": 1.0}
_STRICTEST_CUT = (3, 0.5)


@dataclass(frozen=True)
class Features:
    """The rows of Φ: the tokens of one modality after another, words first."""

    tokens: Mapping[str, Integers]
    """Ascending ids in each of the collection's vocabularies."""
    weights: Mapping[str, float]
    term_weights: Floats
    weighting: str

    @classmethod
    def of(
        cls, collection: Collection, recipe: Recipe, document_weights: Floats, known: Integers
    ) -> "Features":
        """Choose from the documents that have weight; the `known` terms are kept in any case."""
        weights = _modality_weights(collection, recipe)
        words, is_seen = collection.words, (document_weights > 0).astype(np.float32)
        frequencies = document_weights @ presence(words.merged)
        allowed = allowed_terms(words, recipe.stop_words)
        chosen = cut_terms(words, allowed, is_seen, _STRICTEST_CUT)
        if recipe.vocabulary_size:
            best = select(words.merged[is_seen > 0], recipe.vocabulary_size, chosen)
            chosen = np.bincount(best, minlength=len(chosen)) > 0
        chosen[known] = allowed[known]
        chosen[find_terms([word for group in recipe.seed_words for word in group], words)] = True
        tokens = {WORDS: np.sort(top((frequencies + 1) * chosen, _MOST_TOKENS))}
        for name in [name for name in weights if name != WORDS]:
            uses = is_seen @ presence(collection.counts(name).matrix)
            tokens[name] = np.sort(top(uses - 1, _MOST_TOKENS))
        term_weights = strong_idf(frequencies[tokens[WORDS]], float(document_weights.sum()))
        return cls(tokens, weights, term_weights, recipe.weighting)

    @property
    def terms(self) -> Integers:
        return self.tokens[WORDS]

    @property
    def rows(self) -> dict[str, slice]:
        spans = pairwise(accumulate(map(len, self.tokens.values()), initial=0))
        return {name: slice(*span) for name, span in zip(self.tokens, spans, strict=True)}

    def names(self, collection: Collection) -> list[str]:
        """The token of each row."""
        vocabularies = ((collection.counts(n).vocabulary, ids) for n, ids in self.tokens.items())
        return [vocabulary.tokens[i] for vocabulary, ids in vocabularies for i in ids.tolist()]

    def vectors(self, word_counts: Rows) -> Rows:
        """TF-IDF rows of unit length."""
        return tf_idf(_columns(word_counts, self.terms), self.term_weights)

    def weigh(self, counts: Mapping[str, Rows]) -> Rows:
        """n_dw, from counts by modality; a modality that is left out is empty."""
        return Stack(n_dw for _, n_dw in self.weigh_blocks(counts)).matrix()

    def weigh_blocks(self, counts: Mapping[str, Rows]) -> Iterator[tuple[slice, Rows]]:
        """Each run of documents with its part of n_dw."""
        for rows in row_runs(counts[WORDS].indptr):
            yield rows, self._weigh({name: row_run(each, rows) for name, each in counts.items()})

    def _weigh(self, counts: Mapping[str, Rows]) -> Rows:
        """Under TF-IDF a document's other modalities first weigh as much as its words do."""
        is_raw = self.weighting == "counts"
        words = _columns(counts[WORDS], self.terms) if is_raw else self.vectors(counts[WORDS])
        parts, count = [words * self.weights[WORDS]], words.shape[0]
        for name, ids in list(self.tokens.items())[1:]:
            part = _columns(counts[name], ids) if name in counts else _empty(count, len(ids))
            scale = np.ones(1) if is_raw else words.sum(axis=1) / part.sum(axis=1).clip(1e-9)
            parts.append(scale_rows(part, np.resize(self.weights[name] * scale, count)))
        return sparse.hstack(parts, format="csr")


def strong_idf(document_frequencies: Integers | Floats, document_count: float) -> Floats:
    """Stronger than plain IDF: topics then follow subjects more than style."""
    return idf(document_frequencies, document_count) ** _IDF_POWER


def _columns(counts: Rows, tokens: Integers) -> Rows:
    """Sorted, so that sums round alike however a document was counted."""
    chosen = counts[:, tokens]
    chosen.sort_indices()
    return chosen


def _empty(row_count: int, column_count: int) -> Rows:
    return sparse.csr_array(np.zeros((row_count, column_count), np.float32))


def _modality_weights(collection: Collection, recipe: Recipe) -> dict[str, float]:
    named = {*recipe.modalities, *(m for r in recipe.regularizers for m in r.modalities or ())}
    if unknown := sorted(named - collection.modalities.keys()):
        present = ", ".join(collection.modalities)
        raise InputError(f'no document has the modality "{unknown[0]}"; there are {present}')
    usual = dict.fromkeys(collection.modalities, _USUAL_SIDE_WEIGHT[recipe.weighting])
    weights = usual | {WORDS: 1.0} | recipe.modalities
    if not weights[WORDS]:
        raise InputError("the weight of the words modality must be above zero")
    return {name: weight for name, weight in weights.items() if weight}
