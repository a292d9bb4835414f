"""The languages of a collection. A query or a name is too short to detect, so it is read in all."""

from collections.abc import Callable
from dataclasses import dataclass

import regex

from topicarta.text.alphabets import WRITTEN_IN, alphabet_of, is_unspaced
from topicarta.text.language import Language
from topicarta.text.segments import segment
from topicarta.text.terms import is_stop_word, language_for, language_named, lemma_in, term_of
from topicarta.text.words import split_words

_PLAIN_PHRASE = regex.compile(r"[\p{L}\p{M}\d '’+–-]{,24}")
_LONGEST_UNSPACED_NAME = 12


@dataclass(frozen=True)
class Languages:
    codes: tuple[str, ...] = ()
    """Commonest first."""
    is_closed: bool = False
    """Whether further documents must be in one of these, as when the user has set the language."""

    def join(self, other: "Languages") -> "Languages":
        codes = tuple(dict.fromkeys(self.codes + other.codes))
        return Languages(codes, self.is_closed or other.is_closed)

    def reader(self, code: str) -> Callable[[str], str]:
        """Gives the terms of a text in this language, or in two, as "en+de"."""
        first, _, second = code.partition("+")
        own, other = (first, *self.codes), (second, *self.codes)

        def in_either(word: str) -> str:
            term, rival = term_of(word, own), term_of(word, other)
            if term == rival or is_stop_word(term):
                return term
            is_foreign = not language_for(alphabet_of(word), own).is_known(word.lower())
            return rival if is_foreign or is_stop_word(rival) else term

        return in_either if second else lambda word: term_of(word, own)

    def segment(self, text: str, code: str = "") -> str:
        """With spaces between the words of Chinese and Japanese."""
        return segment(text, language_for("han", (code[:2], *self.codes)).code == "ja")

    def readings(self, word: str) -> list[str]:
        """Its term in each language that it could be in."""
        return list(dict.fromkeys(term_of(word, (each.code,)) for each in self._of(word)))

    def text_readings(self, text: str) -> list[list[str]]:
        """The terms of a few words, once for each language."""
        return [
            list(map(self.reader(code), split_words(self.segment(text, code))))
            for code in self.codes or ("",)
        ]

    def knows(self, word: str) -> bool:
        """Whether a dictionary has it."""
        return any(language.is_known(word.lower()) for language in self._of(word))

    def stems(self, terms: list[str]) -> list[str]:
        """What related terms of one language share: "heat" for heat, heated and heating."""
        return self._of(terms[0])[0].stems(terms) if terms else []

    def spell(self, term: str, forms: list[str]) -> str:
        """How to show a term, given the forms in which it was written, commonest first."""
        language = self._speaker(forms[0], term.split(" ")[0])
        return (
            language.spell_phrase(forms) if " " in term else language.spell(lemma_in(term), forms)
        )

    def is_nameable(self, spelling: str) -> bool:
        """Whether a word or a phrase reads well on its own in a topic's name."""
        words = split_words(self.segment(spelling))
        if not words or self.is_stop_word(words[0]) or self.is_stop_word(words[-1]):
            return False
        if is_unspaced(spelling) and not 1 < len(spelling) <= _LONGEST_UNSPACED_NAME:
            return False
        language = self._speaker(spelling)
        if len(words) > 1:
            is_plain = _PLAIN_PHRASE.fullmatch(spelling) and not spelling.isupper()
            return bool(is_plain) and language.is_noun_phrase(words)
        is_long = len(spelling) > 2 or spelling.isupper() or is_unspaced(spelling)
        return is_long and language.is_nameable(spelling)

    def is_stop_word(self, word: str) -> bool:
        """In any of the languages. An acronym is none."""
        return not word.isupper() and any(map(is_stop_word, self.readings(word)))

    def _of(self, word: str) -> list[Language]:
        alphabet = alphabet_of(word)
        present = [language_named(code) for code in self.codes if code in WRITTEN_IN[alphabet]]
        return present or [language_for(alphabet, ())]

    def _speaker(self, text: str, first_term: str = "") -> Language:
        """The language that a word or phrase is most likely in."""
        candidates = self._of(text)
        if len(candidates) == 1:
            return candidates[0]
        words = split_words(text) or [text]

        def fit(language: Language) -> tuple[bool, int]:
            known = sum(language.is_known(word.lower()) for word in words)
            return term_of(words[0], (language.code,)) == first_term, known

        return max(candidates, key=fit)


UNKNOWN = Languages()
