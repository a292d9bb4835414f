"""MediaWiki markup as plain text."""

import html
import re
from collections.abc import Callable

GAP = "\ufffc"
"""Stands for something that plain text cannot show, such as a formula."""

_UNSEEN = re.compile(
    r"<!--.*?-->|<ref\b[^>]*/>|<(ref|gallery|timeline|imagemap|table)\b.*?</\1\s*>", re.S | re.I
)
_FORMULA = re.compile(r"<(math|ce|source|syntaxhighlight|pre|hiero|nowiki)\b.*?</\1>", re.S | re.I)
_TEMPLATE = re.compile(r"\{\{([^{}]*)\}\}")
_TABLE = re.compile(r"\{\|(?:(?!\{\|).)*?\n\s*\|\}", re.S)
_LINK = re.compile(r"\[\[([^\[\]]*)\]\]")
_WEB_LINK = re.compile(r"\[(?:https?:)?//[^\s\]]*\s*([^\]]*)\]")
_STYLE = re.compile(r"'{2,}|</?[a-zA-Z][^<>]*>|__[A-Z]+__")
_CATEGORY = re.compile(r"\[\[Category:([^|\]]+)", re.I)
_LINE_MARK = re.compile(r"^(?:[*#:;]+|=+|-{4,})|(?<!=)=+[ \t]*$", re.M)
_EMPTY_ASIDE = re.compile(rf" \([{GAP} ,;]*\)")
_RESIDUE = re.compile(r"[{}|]|\[\[|\]\]|https?://")

# Templates that add a footnote or a request to editors, and those that only style their text.
_NOTE = re.compile(
    r"sfn|harv|efn|refn|rp$|ref|#tag|cit|cn$|fact|clarif|dead|page|when|who|by whom|update|anchor"
    r"|dubious|verif|failed|better|clear|main|see also|further|infobox|taxobox|use |pp-"
)
_WRAPPERS = frozenset({"lang", "transl", "nowrap", "small", "smaller", "vanchor", "sc"})
_CHARACTERS = {"nbsp": " ", "'s": "'s", "'": "'", "ndash": "–", "mdash": "—", "snd": " – "}
_RANGE_WORDS = frozenset({"-", "–", "to", "and", "by", "or"})
_UNITS = {"C": "°C", "F": "°F", "km2": "km²", "m2": "m²", "m3": "m³", "sqmi": "sq mi"}


def strip_markup(markup: str) -> str:
    """Remove all markup but headings and list marks."""
    text = _FORMULA.sub(GAP, _UNSEEN.sub("", markup))
    text = _inside_out(_TEMPLATE, _template, text)
    text = _inside_out(_TABLE, lambda _: "", text)
    text = _inside_out(_LINK, _link, _WEB_LINK.sub(r"\1", text))
    return _RESIDUE.sub(GAP, html.unescape(_STYLE.sub("", text)))


def plain_text(markup: str) -> str:
    """Keep all the words of the paragraphs, headings and lists."""
    text = _EMPTY_ASIDE.sub("", strip_markup(markup)).replace(GAP, " ")
    lines = _LINE_MARK.sub("", text).splitlines()
    return "\n\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def categories(markup: str) -> list[str]:
    return [name.strip() for name in _CATEGORY.findall(markup)]


def _inside_out(pattern: re.Pattern[str], show: Callable[[re.Match[str]], str], text: str) -> str:
    count = 1
    while count:
        text, count = pattern.subn(show, text)
    return text


def _link(match: re.Match[str]) -> str:
    if re.match(r"\s*(?:file|image|category):", match[1], re.I):
        return ""
    return match[1].rpartition("|")[2]


def _template(match: re.Match[str]) -> str:
    name, *arguments = (part.strip() for part in _inside_out(_LINK, _link, match[1]).split("|"))
    name, values = name.lower(), [value for value in arguments if "=" not in value]
    if _NOTE.match(name):
        return ""
    if name == "convert" and len(values) >= 2:
        *amount, unit = values[: 4 if values[1] in _RANGE_WORDS else 2]
        return (
            " ".join([*amount, _UNITS.get(unit, unit)]) if unit.isalpha() or unit in _UNITS else GAP
        )
    if values and name in _WRAPPERS:
        return values[-1]
    if values and name == "nihongo":
        return values[0]
    return _CHARACTERS.get(name, GAP)
