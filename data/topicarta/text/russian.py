"""Russian lemmas and stop words."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from topicarta.text.language import Language

if TYPE_CHECKING:
    from pymorphy3 import MorphAnalyzer
    from pymorphy3.analyzer import Parse

_FUNCTION_PARTS = frozenset({"PREP", "CONJ", "PRCL", "INTJ", "NPRO", "Apro", "PRED"})
_NUMERALS = frozenset({"NUMR"})
_AGREEING = frozenset({"ADJF", "PRTF"})
_PERSONAL = frozenset({"Surn", "Name", "Patr"})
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


class Russian(Language):
    def lemma(self, word: str) -> str:
        """Weighing a word's readings is slow, and needless where they agree."""
        dictionary = _analyzer().dictionary
        lemmas = {dictionary.build_normal_form(*entry) for entry in _entries(word)}
        return str(lemmas.pop() if len(lemmas) == 1 else _parse(word).normal_form).replace("ё", "е")

    def is_function_word(self, lemma: str) -> bool:
        return lemma in FUNCTION_WORDS or _is_among(_FUNCTION_PARTS, lemma)

    def is_filler(self, lemma: str) -> bool:
        return lemma in FILLERS or _is_among(_NUMERALS, lemma)

    def is_known(self, word: str) -> bool:
        return bool(_analyzer().word_is_known(word))

    def is_nameable(self, spelling: str) -> bool:
        """A lone adjective or verb reads as half a phrase."""
        return spelling.isupper() or bool(_parse(spelling).tag.POS == "NOUN")

    def is_noun_phrase(self, words: list[str]) -> bool:
        parts = [_parse(word).tag.POS for word in words]
        return parts[-1] in ("NOUN", None) and set(parts) <= {"NOUN", "ADJF", "PRTF", None}

    def spell_phrase(self, forms: list[str]) -> str:
        """In the nominative: the commonest form that has it, else the commonest form inflected."""
        nominatives = [_nominative(form) for form in forms]
        attested = (form for form in forms if form in nominatives)
        return next(attested, nominatives[0])

    def spell(self, lemma: str, forms: list[str]) -> str:
        """The dictionary form, capitalised as the commonest form is."""
        commonest = forms[0]
        is_guess = not self.is_known(lemma) and lemma not in map(str.lower, forms)
        if commonest.isupper() or is_guess:
            return commonest
        if _parse(lemma).tag.grammemes & _PERSONAL:
            # A woman's surname has a man's as its lemma; keep the form that the texts use.
            lemma = next((form for form in forms if _parse(form).tag.case == "nomn"), lemma)
        return _cased_as(commonest, lemma.lower())


@cache
def _analyzer() -> "MorphAnalyzer":
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()


@lru_cache(maxsize=2**10)
def _parse(word: str) -> "Parse":
    return _analyzer().parse(word)[0]


@lru_cache(maxsize=2**4)
def _entries(word: str) -> list[tuple[int, int, str]]:
    """The dictionary's paradigms that have this form, its place in each, and its spelling."""
    analyzer = _analyzer()
    found = analyzer.dictionary.words.similar_items(word, analyzer.char_substitutes)
    return [(paradigm, place, form) for form, places in found for paradigm, place in places]


def _is_among(parts: frozenset[str], lemma: str) -> bool:
    """Whether its likeliest reading is one of these closed parts of speech."""
    tags = (_analyzer().dictionary.build_tag_info(*entry[:2]) for entry in _entries(lemma))
    return any(tag.grammemes & parts for tag in tags) and bool(_parse(lemma).tag.grammemes & parts)


def _nominative(phrase: str) -> str:
    """Inflect the first noun and the words that agree with it; what it governs keeps its case."""
    words = phrase.split(" ")
    parses = [_parse(word) for word in words]
    head = next((n for n, parse in enumerate(parses) if parse.tag.POS not in _AGREEING), 0)
    # An adjective's ending tells which of a noun's look-alike forms is meant.
    readings = [parse for parse in _analyzer().parse(words[head]) if parse.tag.POS == "NOUN"]
    if not readings:
        return phrase
    noun = max(readings, key=lambda parse: parse.tag.number == parses[0].tag.number)
    gender = {noun.tag.gender} - {None} if noun.tag.number == "sing" else set()
    parses[head] = noun
    for n, parse in enumerate(parses):
        if n > head and not all(each.tag.grammemes & _PERSONAL for each in (noun, parse)):
            break
        wanted = {"nomn", noun.tag.number} | (set() if n == head else gender)
        if (inflected := parse.inflect(wanted - {None})) and not words[n].isupper():
            words[n] = _cased_as(words[n], inflected.word)
    return " ".join(words)


def _cased_as(model: str, word: str) -> str:
    """The word with the capitals of the model, and without a ё that the model lacks."""
    word = word if "ё" in model else word.replace("ё", "е")
    capitals = {place for place, letter in enumerate(model) if letter.isupper()}
    return "".join(c.upper() if place in capitals else c for place, c in enumerate(word))
