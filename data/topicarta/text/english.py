"""English lemmas and stop words."""

from topicarta.text.dictionaries import english_lemmas, rules
from topicarta.text.language import Language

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
STOP_WORDS = FUNCTION_WORDS | frozenset(_FILLERS.split())
_CLITICS = ("'s", "'d", "'ll", "'m", "'re", "'ve")
# Dictionary entries that are far more often nouns of their own than inflections. And function
# words have no plurals: "cans" and "dos" are words of their own.
_UNINFLECTED = {"mars", "media", "ms"} | {word + "s" for word in FUNCTION_WORDS - {"i", "it"}}


class English(Language):
    function_words = FUNCTION_WORDS
    fillers = STOP_WORDS - FUNCTION_WORDS

    def lemma(self, word: str) -> str:
        """Of simplemma's eight steps, English needs only the dictionary and the endings."""
        if "'" in word:
            word = word.rpartition("'")[0] if word.endswith(_CLITICS) else word
            if word.endswith("n't"):
                return "not"
        if word in _UNINFLECTED:
            return word
        lemma = english_lemmas().get(word)
        if not lemma and word.endswith(("s", "ed")):
            lemma = rules().get_lemma(word, "en")
        return lemma or word

    def is_known(self, word: str) -> bool:
        return word in english_lemmas()

    def is_nameable(self, spelling: str) -> bool:
        """Adverbs and participles make poor names."""
        if not spelling.islower():
            return True
        is_adverb = spelling.endswith("ly") and len(spelling) > 6 and self.is_known(spelling[:-2])
        return not is_adverb and not (spelling.endswith("ed") and self.lemma(spelling) != spelling)
