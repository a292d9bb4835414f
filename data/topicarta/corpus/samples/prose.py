"""Tidying text from which markup was removed."""

import re

from topicarta.corpus.formats.wikitext import GAP

_SENTENCE_END = re.compile(r"""(?:(?<=[^A-Z.][^A-Z][.!?])|(?<=[.!?]["”]))\s+(?=["“]?[A-Z\ufffc])""")
_ASIDE_WITH_GAP = re.compile(rf"\s*\((?:[^()]|\([^()]*\))*?{GAP}(?:[^()]|\([^()]*\))*\)")
_CLAUSE = re.compile(
    r",? (?:after|but|because|despite|following|while|amid) |, (?:as|with|\w+ing) "
)


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def whole_sentences(paragraph: str) -> str:
    """Drop the asides and sentences that have a gap, and a last one that leads up to something."""
    text = " ".join(paragraph.split())
    if GAP in text:
        text = _ASIDE_WITH_GAP.sub("", text)
    text = re.sub(r" ?\([ ,;]*\)| (?=[,.;] |\.$)|(?<=\()[ ,;]+", "", text)
    kept = [
        sentence
        for sentence in sentences(text)
        if GAP not in sentence and re.search(r"""[.!?]["”')]*$""", sentence)
    ]
    return " ".join(kept)


def paragraphs(stripped: str) -> list[str]:
    """Return the running text of a wiki's page, without headings and lists."""
    prose = re.sub(rf"^(?:[=*#:;!].*|[{GAP} ]+)$", "", stripped, flags=re.M)
    whole = (whole_sentences(block.lstrip(GAP + " \n")) for block in re.split(r"\n\s*\n", prose))
    return [paragraph for paragraph in whole if len(paragraph.split()) >= 12]


def headline(sentence: str, length: int = 100) -> str:
    """Shorten a sentence to its opening clause, or failing that to its opening words."""
    sentence = sentence.rstrip(".")
    if len(sentence) <= length:
        return sentence
    opening = sentence[: length + 1]
    if joint := _CLAUSE.search(opening, length // 2):
        return opening[: joint.start()]
    words = opening.rpartition(" ")[0]
    return re.sub(r"(?: (?:[a-z]{1,3}|with|from|that))*,?$", "", words) + "…"
