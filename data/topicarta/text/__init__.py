"""From text to terms: words, their lemmas, and which of them carry no subject."""

from topicarta.text.terms import is_content, is_nameable, is_stop_word, spell, stems, term_of
from topicarta.text.words import WORD, split_words

__all__ = [
    "WORD",
    "is_content",
    "is_nameable",
    "is_stop_word",
    "spell",
    "split_words",
    "stems",
    "term_of",
]
