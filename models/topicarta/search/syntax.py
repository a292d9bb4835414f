"""Takes a typed query apart. Nothing is a syntax error: what is not an operator is words."""

import json
from contextlib import suppress
from dataclasses import dataclass

import regex

from topicarta.errors import TooLargeError

_FIELDS = ("tag", "author", "source", "date", "key", "like")
_MOST_ALTERNATIVES = 50
_LONGEST_WITH_OPERATORS = 20
"""A query of more plain words is pasted prose, whose quotes and dashes ask for nothing."""

_FILTER = regex.compile(
    rf"""(?<!\S)(?P<minus>-)?(?P<field>(?i:{"|".join(_FIELDS)})):
    (?: "(?P<quoted>(?:\\.|[^"])*)"? | [“«](?P<quoted>[^”»]*)[”»]? | (?P<bare>\S*) )""",
    regex.VERBOSE,
)
_OPERATOR = regex.compile(
    r"""(?<!\S)(?P<minus>-)(?P<text>\p{L}\S*)
    | (?<![\p{L}\p{N}])(?P<minus>-)?["“„«](?P<text>[^"“”„«»]+)["”“»]
    | (?:(?<!\S)(?P<minus>-))?「(?P<text>[^「」]+)」""",
    regex.VERBOSE,
)
_BOOLEAN = regex.compile(r"(?<=\S\s+)(AND|OR|NOT)\s+(?=\S)")


@dataclass(frozen=True)
class Filter:
    field: str
    value: str
    is_negated: bool = False


@dataclass(frozen=True)
class Typed:
    words: str
    """The query, with spaces in place of all but its plain words."""
    phrases: tuple[str, ...]
    excluded: tuple[str, ...]
    filters: tuple[Filter, ...]


def alternatives(text: str) -> list[str]:
    """The queries on either side of each OR, with AND left out and a minus for NOT."""
    words = take_apart(text).words
    found = [each for each in _BOOLEAN.finditer(text) if words[each.start()] != " "]
    if len(words.split()) - 2 * len(found) > _LONGEST_WITH_OPERATORS:
        return [text]
    parts, start = [""], 0
    for each in found:
        parts[-1] += text[start : each.start()] + ("-" if each[1] == "NOT" else "")
        parts += [""] if each[1] == "OR" else []
        start = each.end()
    parts[-1] += text[start:]
    if len(parts) > _MOST_ALTERNATIVES:
        raise TooLargeError(f"a query may have {_MOST_ALTERNATIVES} alternatives")
    return parts


def take_apart(text: str) -> Typed:
    found = list(_FILTER.finditer(text))
    filters = tuple(each for each in map(_filter, found) if each.value)
    rest = _FILTER.sub(_blank, text)
    words = _OPERATOR.sub(_blank, rest)
    if len(words.split()) > _LONGEST_WITH_OPERATORS:
        return Typed(rest, (), (), filters)
    operators = list(_OPERATOR.finditer(rest))
    phrases = tuple(each["text"] for each in operators if not each["minus"])
    excluded = tuple(each["text"] for each in operators if each["minus"])
    return Typed(words, phrases, excluded, filters)


def _filter(match: regex.Match[str]) -> Filter:
    value = match["bare"] or match["quoted"] or ""
    if match["quoted"]:
        with suppress(ValueError):  # Programs quote a value as JSON does; people need not.
            value = json.loads(f'"{value}"')
    return Filter(match["field"].lower(), value.strip(), bool(match["minus"]))


def _blank(match: regex.Match[str]) -> str:
    return " " * len(match[0])
