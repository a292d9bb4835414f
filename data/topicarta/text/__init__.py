"""From text to terms: words, their lemmas, and which of them carry no subject."""

from topicarta.text.terms import (
    is_content,
    is_function_word,
    is_known_word,
    is_nameable,
    is_stop_word,
    spell,
    stems,
    term_of,
)
from topicarta.text.words import WORD, fold, split_words

__all__ = [
    "WORD",
    "fold",
    "is_content",
    "is_function_word",
    "is_known_word",
    "is_nameable",
    "is_stop_word",
    "spell",
    "split_words",
    "stems",
    "term_of",
]
