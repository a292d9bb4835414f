"""Decides what reads well in a topic's name."""

from collections.abc import Iterable, Iterator

import numpy as np
import regex

from topicarta.arrays import Mask
from topicarta.corpus.collection import Collection
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.text import WORD, split_words
from topicarta.text.segments import segment

_LONGEST_TAG = 24
_FEW_PLAIN_WORDS = regex.compile(r"\p{L}[\p{L}\p{M}'’]*(?:[ -][\p{L}\p{M}\d'’]+){0,2}")


def readable_tags(collection: Collection) -> Mask:
    """Short tags of words that the texts use too; none where most are codes, such as cs.AI."""
    terms, tags = collection.words.vocabulary, collection.tags

    def is_readable(tag: str) -> bool:
        is_plain = len(tag) <= _LONGEST_TAG and _FEW_PLAIN_WORDS.fullmatch(tag)
        return bool(is_plain) and all(term in terms.ids for term in terms.terms_of(tag))

    spellings = map(tags.vocabulary.spelling, range(len(tags.vocabulary)))
    readable = np.fromiter(map(is_readable, spellings), np.bool_)
    uses = tags.document_frequencies
    return readable & bool(3 * uses[readable].sum() >= uses.sum())


def recased(tag: str, terms: Vocabulary) -> str:
    """Give a readable tag in lower case the capitals that its words have in the texts."""

    def recase(match: regex.Match[str]) -> str:
        word = match[0]
        known = terms.find(terms.languages.readings(word))
        usual = terms.forms(int(known.max()))[0] if known.max() >= 0 else word
        return word.upper() if usual.isupper() else word.capitalize() if usual.istitle() else word

    return WORD.sub(recase, tag) if tag.islower() else tag


def are_akin(first: str, second: str) -> bool:
    """Whether two parts of a name say the same: Israel and Israeli, Europe and European Union."""
    for a in split_words(segment(first.casefold())):
        for b in split_words(segment(second.casefold())):
            stem = 5 if min(len(a), len(b)) > 5 else 4
            if a[:stem] == b[:stem]:
                return True
    return False


def distinct(texts: Iterable[str]) -> Iterator[str]:
    """Leave out those that are akin to an earlier one."""
    seen: list[str] = []
    for text in texts:
        if not any(are_akin(text, earlier) for earlier in seen):
            seen.append(text)
            yield text
