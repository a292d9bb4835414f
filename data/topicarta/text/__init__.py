"""From text to terms: words, their lemmas, and which of them carry no subject."""

from topicarta.text.alphabets import is_unspaced
from topicarta.text.languages import Languages
from topicarta.text.terms import is_content, is_function_word, is_stop_word, term_of
from topicarta.text.words import WORD, fold, split_words

__all__ = [
    "WORD",
    "Languages",
    "fold",
    "is_content",
    "is_function_word",
    "is_stop_word",
    "is_unspaced",
    "split_words",
    "term_of",
]
