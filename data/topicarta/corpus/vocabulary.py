"""The tokens of one modality, and the ways in which they were written."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Mask, Rows
from topicarta.text import fold, is_unspaced
from topicarta.text.collocations import NO_PHRASES, Phrasebook
from topicarta.text.languages import UNKNOWN, Languages
from topicarta.text.terms import lemma_in


@dataclass(frozen=True)
class Vocabulary:
    """A token's id is its position in `tokens`."""

    tokens: list[str]
    written: list[str]
    """The forms of each token, a line each: flat strings load many times faster than lists."""
    lemmatized: bool
    phrasebook: Phrasebook = NO_PHRASES
    """By what rules words were merged into the tokens that are phrases."""
    languages: Languages = UNKNOWN

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.tokens, range(len(self)), strict=True))

    def find(self, tokens: Sequence[str]) -> Integers:
        """The ids of `tokens`; −1 for one that is not here."""
        return np.array([self.ids.get(token, -1) for token in tokens], np.int32)

    @cached_property
    def is_phrase(self) -> Mask:
        return np.asarray(np.diff(self.parts.indptr) > 0)

    @cached_property
    def parts(self) -> Rows:
        """(tokens, tokens): the words of each phrase."""
        ids, phrases = self.ids, self.phrasebook.phrases
        pairs = [(ids[x], ids[word]) for x in phrases if x in ids for word in x.split(" ")]
        rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
        ones = np.ones(len(pairs), np.float32)
        return sparse.csr_array((ones, (rows, columns)), shape=(len(self), len(self)))

    def merged(self, counts: Rows) -> Rows:
        """The counts of the rewritten text, in which a phrase has taken its words' places."""
        if not self.parts.nnz:
            return counts
        return counts.sorted_indices() - (counts @ self.parts).sorted_indices()

    def take(self, ids: Sequence[int]) -> "Vocabulary":
        return replace(
            self, tokens=[self.tokens[i] for i in ids], written=[self.written[i] for i in ids]
        )

    def forms(self, token_id: int) -> list[str]:
        """How the token was written, commonest form first."""
        return self.written[token_id].split("\n")

    def spelling(self, token_id: int) -> str:
        """The token as people would write it."""
        forms = self.forms(token_id)
        return self.languages.spell(self.tokens[token_id], forms) if self.lemmatized else forms[0]

    def written_as(self, form: str) -> list[int]:
        """The tokens that have this form, whatever its case and accents."""
        return self._between(fold(form), fold(form))

    def completions(self, prefix: str) -> list[int]:
        """The tokens that have a form starting with `prefix`, whatever its case and accents."""
        return self._between(fold(prefix), fold(prefix) + "\U0010ffff")

    def numbered(self, word: str) -> list[int]:
        """The tokens that are this word with a number, as COVID-19 and covid19 are of covid."""
        stem = fold(word)
        near = self._between(f"{stem}0", f"{stem}:") + self._between(f"{stem}-0", f"{stem}-:")
        return [token for token in near if self.tokens[token][len(stem) :].isdigit()]

    def containing(self, word: str) -> list[int]:
        """The Chinese and Japanese words that have this one in them."""
        return [token for text, token in self._unspaced if word in text]

    @cached_property
    def _unspaced(self) -> list[tuple[str, int]]:
        words = (pair for pair in self.ids.items() if pair[0] >= "\u3000" and " " not in pair[0])
        return [(lemma_in(word), token) for word, token in words if is_unspaced(word)]

    def terms_of(self, text: str) -> list[str]:
        """The terms of a tag or a name, in the language in which most of them are here."""
        readings = self.languages.text_readings(text)
        return max(readings, key=lambda terms: sum(term in self.ids for term in terms))

    def relatives(self, term: str) -> list[int]:
        """The tokens that have the stem of `term`."""
        [stem] = self.languages.stems([term])
        # A stem's last letter may not be the word's, as in "happi".
        near = self.completions(stem[:-1]) if len(stem) > 3 else self.written_as(stem)
        theirs = self.languages.stems([self.tokens[token] for token in near])
        return [token for token, other in zip(near, theirs, strict=True) if other == stem]

    def _between(self, first: str, last: str) -> list[int]:
        forms, owners = self.folded_forms
        return list(dict.fromkeys(owners[bisect_left(forms, first) : bisect_right(forms, last)]))

    @cached_property
    def folded_forms(self) -> tuple[list[str], list[int]]:
        """Every written form without its capitals and accents, sorted; and the token of each."""
        forms = fold("\n".join(self.written)).split("\n")
        owners = [i for i, lines in enumerate(self.written) for _ in range(lines.count("\n") + 1)]
        order = sorted(range(len(owners)), key=forms.__getitem__)
        return [forms[i] for i in order], [owners[i] for i in order]
