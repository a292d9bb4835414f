"""English lemmas and stop words."""

import simplemma
import Stemmer

# Lemmas only, and none that is also the subject of something, as "world" or "research" can be.
_FUNCTION_WORDS = """
    a an the this that these those such some any no none each every either neither both all
    another other others several many much more most few less least enough
    i me my myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves
    who whom whose which what whatever whoever whichever when whenever where wherever why how
    anybody anyone anything anyway anywhere everybody everyone everything everywhere nobody nothing
    somebody someone something somehow sometimes somewhat somewhere else
    about above across after against along among around as at before behind below beside besides
    between beyond by despite during except for from in into of on onto
    per since through throughout till to toward towards until upon versus via
    with within without
    and or nor but yet so if unless because although though while whereas whether than then
    thus hence therefore however moreover furthermore nevertheless otherwise instead whereby
    be have do can cannot could may might must ought shall should would
    not yes very too also just only even already again ever never always often usually
    almost quite rather really actually perhaps maybe probably simply especially certainly indeed
    here there now once soon ago etc eg ie vs et al re
"""
# These tell no subject alone, but may in a query: "back pain", "second amendment", "free will".
# The last line is TeX's typesetting, which abstracts are full of.
_FILLERS = """
    own same lot one down inside near off out outside over under up will still away back well
    together get go come make take give put let say tell ask know think want seem try use look like
    see thing good please thank thanks two three first second cent mr mrs ms
    emph frac mathbb mathbf mathcal mathfrak mathrm mathsf operatorname textbf textit texttt
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
FILLERS = frozenset(_FILLERS.split())
_CLITICS = ("'s", "'d", "'ll", "'m", "'re", "'ve")
# Dictionary entries that are far more often nouns of their own than inflections.
_UNINFLECTED = frozenset({"mars", "media", "ms"})
_SINGULAR_ONLY = FUNCTION_WORDS - {"i", "it"}
_lemmatizer = simplemma.Lemmatizer(cache_max_size=0)


def lemma(word: str) -> str:
    if word.endswith(_CLITICS):
        word = word.rpartition("'")[0]
    if word.endswith("n't"):
        return "not"
    # Function words have no plurals: "cans" and "dos" are words of their own.
    if word in _UNINFLECTED or (word[-1] == "s" and word[:-1] in _SINGULAR_ONLY):
        return word
    return _lemmatizer.lemmatize(word, "en").lower()


def stems(lemmas: list[str]) -> list[str]:
    return list(Stemmer.Stemmer("english", 0).stemWords(lemmas))


def is_function_word(lemma: str) -> bool:
    return lemma in FUNCTION_WORDS


def is_filler(lemma: str) -> bool:
    return lemma in FILLERS


def is_nameable(spelling: str) -> bool:
    """Adverbs and participles make poor names."""
    if not spelling.islower():
        return True
    is_adverb = spelling.endswith("ly") and len(spelling) > 6 and is_known(spelling[:-2])
    return not is_adverb and not (spelling.endswith("ed") and lemma(spelling) != spelling)


def is_noun_phrase(words: list[str]) -> bool:
    """Such as "dark matter" and "theory of mind", but not "believe in God"."""
    lemmas = {lemma(word.lower()) for word in words} - {"of"}
    return lemmas.isdisjoint(FUNCTION_WORDS) and is_nameable(words[-1])


def spell_phrase(forms: list[str]) -> str:
    return next((form for form in forms if not form.isupper()), forms[0])


def spell(lemma: str, forms: list[str]) -> str:
    """People write "graphics" and "Windows", so the commonest form is the natural one."""
    form = next((form for form in forms if form.isalnum()), forms[0])
    is_shouted = form.isupper() and len(form) > 4 and is_known(form.lower())
    return next((other for other in forms if not other.isupper()), form) if is_shouted else form


def is_known(word: str) -> bool:
    return simplemma.is_known(word, "en")
