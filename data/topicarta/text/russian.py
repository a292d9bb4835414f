"""Russian lemmas and stop words."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

import Stemmer

if TYPE_CHECKING:
    from pymorphy3 import MorphAnalyzer
    from pymorphy3.analyzer import Parse

_FUNCTION_PARTS = frozenset({"PREP", "CONJ", "PRCL", "INTJ", "NPRO", "Apro", "PRED"})
# What the dictionary counts as full words, though they say nothing of a subject.
_FUNCTION_WORDS = """
    быть стать мочь являться
    очень уже еще более менее больше также тоже здесь там тут где куда откуда почему зачем
    теперь сейчас тогда потом затем всегда никогда иногда уж вообще почти совсем весьма поэтому
"""
_FILLERS = """
    иметь делать сделать сказать говорить хотеть знать дать идти
    год раз первый второй должный нужный
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
FILLERS = frozenset(_FILLERS.split())


@cache
def _analyzer() -> "MorphAnalyzer":
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()


@lru_cache(maxsize=2**10)
def _parse(word: str) -> "Parse":
    return _analyzer().parse(word)[0]


def lemma(word: str) -> str:
    return str(_parse(word).normal_form).replace("ё", "е")


def stems(lemmas: list[str]) -> list[str]:
    return list(Stemmer.Stemmer("russian", 0).stemWords(lemmas))


def is_function_word(lemma: str) -> bool:
    return lemma in FUNCTION_WORDS or bool(_parse(lemma).tag.grammemes & _FUNCTION_PARTS)


def is_filler(lemma: str) -> bool:
    return lemma in FILLERS or bool(_parse(lemma).tag.POS == "NUMR")


def is_nameable(spelling: str) -> bool:
    """A lone adjective or verb reads as half a phrase."""
    return spelling.isupper() or bool(_parse(spelling).tag.POS == "NOUN")


def spell(lemma: str, forms: list[str]) -> str:
    """The dictionary form, capitalised as the commonest form is."""
    commonest = forms[0]
    if commonest.isupper():
        return commonest
    if _parse(lemma).tag.grammemes & {"Surn", "Name", "Patr"}:
        # A woman's surname has a man's as its lemma; keep the form that the texts use.
        lemma = next((form for form in forms if _parse(form).tag.case == "nomn"), lemma)
    return lemma.capitalize() if commonest[0].isupper() else lemma
