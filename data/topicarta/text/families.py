"""The languages that depart a little from the usual rules."""

from functools import cached_property

import regex

from topicarta.text.language import Language
from topicarta.text.words import fold

_ELISION = regex.compile(
    r"^(?:[cdjlmnst]|\p{L}*qu|un|all|[dns][aeu]ll|quest|quell)['’](?=\p{L})", regex.IGNORECASE
)
_ARABIC_ARTICLE = regex.compile(r"^[وف]?(?:[بك]?ال|لل)(?=...)")
_ARABIC_ENDING = regex.compile(r"(?<=...)(?:ات|ون|ين|ان|ها|هم|ية|ة|ه|ي)$")
_ALEFS = str.maketrans("أإآى", "اااي")
_GREEK_ACCENT = regex.compile("[άέήίόύώ]")
_HIRAGANA = regex.compile(r"\p{Hiragana}")


class Declining(Language):
    """Nouns have cases or joined articles, and read best without them."""

    def spell(self, lemma: str, forms: list[str]) -> str:
        return super().spell(lemma, [form for form in forms if form.lower() == lemma] or forms)


class German(Declining):
    """Capitals mark the nouns."""

    def _inflected(self, word: str) -> str:
        """Where a form may be either, it is a noun's: "Kriege" is wars, not "I get"."""
        return super()._inflected(word.capitalize())

    def is_nameable(self, spelling: str) -> bool:
        return not spelling.islower()


class Eliding(Language):
    """An article may lean on its noun: "l'eau", "dell'acqua"."""

    def lemma(self, word: str) -> str:
        return super().lemma(_ELISION.sub("", word))

    def spell(self, lemma: str, forms: list[str]) -> str:
        return super().spell(lemma, [_ELISION.sub("", form) for form in forms])

    def spell_phrase(self, forms: list[str]) -> str:
        return _ELISION.sub("", super().spell_phrase(forms))


class WithoutDictionary(Language):
    """Words stay as they are, so a stray one in its alphabet loads nothing."""

    _dictionary = ""


class Greek(Declining):
    """Real words have an accent, so the symbols in formulas load no dictionary."""

    def is_known(self, word: str) -> bool:
        return bool(_GREEK_ACCENT.search(word)) and super().is_known(word)

    def is_function_word(self, lemma: str) -> bool:
        """Capitals, and hurried hands, leave the accents out."""
        return fold(lemma) in self._unaccented

    @cached_property
    def _unaccented(self) -> set[str]:
        return set(map(fold, self.function_words))

    def _inflected(self, word: str) -> str:
        return super()._inflected(word) if _GREEK_ACCENT.search(word) else word


class Arabic(WithoutDictionary):
    """Light stemming, after Larkey et al. (2002): the article and the common endings go."""

    def lemma(self, word: str) -> str:
        is_joined = word[0] in "وف" and word[1:] in self.function_words and len(word) > 2
        return word[1:] if is_joined and word not in ("فهم", "فهما") else super().lemma(word)

    def _inflected(self, word: str) -> str:
        stem = _ARABIC_ENDING.sub("", _ARABIC_ARTICLE.sub("", word)).translate(_ALEFS)
        return word if stem in self.function_words else stem


class Unspaced(WithoutDictionary):
    """Chinese and Japanese. Hiragana spell particles and endings."""

    def is_function_word(self, lemma: str) -> bool:
        return super().is_function_word(lemma) or bool(_HIRAGANA.match(lemma))
