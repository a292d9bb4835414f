"""The tokens of one modality, and the ways in which they were written."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from topicarta.text import spell


@dataclass(frozen=True)
class Vocabulary:
    """A token's id is its position in `tokens`."""

    tokens: list[str]
    forms: list[list[str]]
    """How each token was written, commonest form first."""
    lemmatized: bool

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.tokens, range(len(self)), strict=True))

    def spelling(self, token_id: int) -> str:
        """The token as people would write it."""
        forms = self.forms[token_id]
        return spell(self.tokens[token_id], forms) if self.lemmatized else forms[0]

    def completions(self, prefix: str) -> list[int]:
        """The tokens that have a form starting with `prefix`, in any letter case."""
        forms, owners = self._sorted_forms
        prefix = prefix.lower()
        start, stop = bisect_left(forms, prefix), bisect_left(forms, prefix + "\U0010ffff")
        return list(dict.fromkeys(owners[start:stop]))

    @cached_property
    def _sorted_forms(self) -> tuple[list[str], list[int]]:
        pairs = sorted((form.lower(), i) for i, forms in enumerate(self.forms) for form in forms)
        return [form for form, _ in pairs], [owner for _, owner in pairs]
