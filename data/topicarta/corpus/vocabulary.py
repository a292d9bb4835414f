"""The tokens of one modality, and the ways in which they were written."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Mask, Rows
from topicarta.text import fold, spell, stems
from topicarta.text.collocations import NO_PHRASES, Phrasebook


@dataclass(frozen=True)
class Vocabulary:
    """A token's id is its position in `tokens`."""

    tokens: list[str]
    written: list[str]
    """The forms of each token, a line each: flat strings load many times faster than lists."""
    lemmatized: bool
    phrasebook: Phrasebook = NO_PHRASES
    """By what rules words were merged into the tokens that are phrases."""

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
        return counts - counts @ self.parts if self.parts.nnz else counts

    def take(self, ids: Sequence[int]) -> "Vocabulary":
        return replace(
            self, tokens=[self.tokens[i] for i in ids], written=[self.written[i] for i in ids]
        )

    def join(self, other: "Vocabulary", other_leads: Sequence[bool]) -> "Vocabulary":
        """Add the other's tokens after these. Its forms go first for a token where it leads."""
        written = dict(zip(self.tokens, self.written, strict=True))
        for token, lines, leads in zip(other.tokens, other.written, other_leads, strict=True):
            both = [written.get(token, lines), lines][:: -1 if leads else 1]
            written[token] = "\n".join(dict.fromkeys("\n".join(both).split("\n")))
        lemmatized = any(each.lemmatized for each in (self, other) if len(each))
        return Vocabulary(list(written), list(written.values()), lemmatized, self.phrasebook)

    def forms(self, token_id: int) -> list[str]:
        """How the token was written, commonest form first."""
        return self.written[token_id].split("\n")

    def spelling(self, token_id: int) -> str:
        """The token as people would write it."""
        forms = self.forms(token_id)
        return spell(self.tokens[token_id], forms) if self.lemmatized else forms[0]

    def written_as(self, form: str) -> list[int]:
        """The tokens that have this form, whatever its case and accents."""
        return self._between(fold(form), fold(form))

    def completions(self, prefix: str) -> list[int]:
        """The tokens that have a form starting with `prefix`, whatever its case and accents."""
        return self._between(fold(prefix), fold(prefix) + "\U0010ffff")

    def relatives(self, term: str) -> list[int]:
        """The tokens that have the stem of `term`."""
        [stem] = stems([term])
        # A stem's last letter may not be the word's, as in "happi".
        near = self.completions(stem[:-1]) if len(stem) > 3 else self.written_as(stem)
        theirs = stems([self.tokens[token] for token in near])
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
