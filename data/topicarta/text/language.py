"""What is asked of a language, and the answers that suit most of them."""

from functools import cached_property
from importlib.resources import files

import Stemmer

from topicarta.text.dictionaries import has_dictionary, lemmatizer

_STEMMED = (
    "ar ca cs da de el en es et eu fa fi fr ga hi hu hy id it lt ne nl pl pt ro ru sr sv ta tr"
)
_STEMMERS = {code: code for code in _STEMMED.split()} | {"nb": "no"}
_DICTIONARY_NAMES = {"hr": "hbs", "sr": "hbs"}
# What joins the nouns of a term, as in "theory of mind" and "base de données".
_LINKS = {"en": "of", "fr": "de du des", "es": "de del", "ca": "de del", "it": "di del della",
          "pt": "de do da", "ro": "de", "nl": "van", "bg": "на"}  # fmt: skip
# Nouns that the dictionaries take for forms of an auxiliary verb.
_NOUNS = {
    "es": {"estado": "estado", "estados": "estado"},
    "fr": {"avions": "avion"},
    "it": {"stato": "stato", "stati": "stato"},
    "pt": {"estado": "estado", "estados": "estado"},
}


class Language:
    """Lemmas come from simplemma, if it has the language. Words and lemmas are in lower case."""

    fillers: frozenset[str] = frozenset()

    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def function_words(self) -> frozenset[str]:
        listed = files("topicarta.text") / "stop_words" / f"{self.code}.txt"
        return frozenset(listed.read_text("utf-8").split() if listed.is_file() else ())

    def lemma(self, word: str) -> str:
        if word in self.function_words:
            return word
        return _NOUNS.get(self.code, {}).get(word) or self._inflected(word)

    def _inflected(self, word: str) -> str:
        return (self._guess(word) or word).lower()

    def stems(self, lemmas: list[str]) -> list[str]:
        if self.code not in _STEMMERS:
            return lemmas
        return list(Stemmer.Stemmer(_STEMMERS[self.code], 0).stemWords(lemmas))

    def is_function_word(self, lemma: str) -> bool:
        return lemma in self.function_words

    def is_filler(self, lemma: str) -> bool:
        return lemma in self.fillers

    def is_known(self, word: str) -> bool:
        """Whether the dictionary has this very form."""
        name = self._dictionary
        forms = (word, word.capitalize())
        return bool(name) and any(lemmatizer().is_dictionary_member(form, name) for form in forms)

    def is_nameable(self, spelling: str) -> bool:
        return True

    def is_noun_phrase(self, words: list[str]) -> bool:
        links = _LINKS.get(self.code, "").split()
        lemmas = (self.lemma(word.lower()) for word in words if word.lower() not in links)
        return not any(map(self.is_function_word, lemmas)) and self.is_nameable(words[-1])

    def spell(self, lemma: str, forms: list[str]) -> str:
        """People write "graphics" and "Windows", so the commonest form is the natural one."""
        form = next((form for form in forms if "'" not in form and "’" not in form), forms[0])
        is_shouted = form.isupper() and len(form) > 4 and self.is_known(form.lower())
        return next((other for other in forms if not other.isupper()), form) if is_shouted else form

    def spell_phrase(self, forms: list[str]) -> str:
        return next((form for form in forms if not form.isupper()), forms[0])

    def _guess(self, word: str) -> str | None:
        return lemmatizer().get_lemma(word, self._dictionary) if self._dictionary else None

    @cached_property
    def _dictionary(self) -> str:
        name = _DICTIONARY_NAMES.get(self.code, self.code)
        return name if has_dictionary(name) else ""
