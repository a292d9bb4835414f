"""Clean text, tags and links out of whatever a record's field holds."""

import ast
import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress

# How NaN and its kin in NumPy and pandas print.
_MISSING = frozenset({"nan", "NaN", "NaT", "<NA>"})
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z])?")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)


def clean(text: str) -> str:
    """Remove NULs, terminal codes and lone surrogates; unify line ends and accents (NFC)."""
    text = text.replace("\0", "")
    if "\x1b" in text:
        text = _TERMINAL_CODE.sub("", text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = unicodedata.normalize("NFC", text.replace("\ufeff", ""))
    return text.strip()


def as_text(value: object, separator: str = "\n\n", depth: int = 4) -> str:
    """Read a value as text. A missing one is empty, and a list's items are joined."""
    if isinstance(value, str):
        return clean(value)
    if value is None or depth == 0:
        return ""
    if isinstance(value, bytes):
        return clean(value.decode(errors="replace"))
    if isinstance(value, Mapping):
        # Such as {"name": "Ada", "email": ...}, or MongoDB's {"$oid": ...}.
        inner = next(iter(value.values())) if len(value) == 1 else value.get("name")
        return as_text(inner, separator, depth - 1)
    if isinstance(value, Iterable):
        return separator.join(filter(None, (as_text(item, separator, depth - 1) for item in value)))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # A column of whole numbers with a gap becomes floats.
    return "" if (text := str(value)) in _MISSING else clean(text)


def as_line(value: object) -> str:
    """Read a value as one line of text."""
    return " ".join(as_text(value, "; ").split())


def as_names(value: object) -> str:
    """Read one author or a list of them as a line."""
    return as_line(_unquote_list(value))


def as_url(value: object) -> str:
    """Keep a web address. Any other kind could run a script when clicked."""
    url = as_line(value).replace(" ", "%20")
    return url if _WEB_ADDRESS.fullmatch(url) else ""


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def as_tags(value: object, separators: str) -> tuple[str, ...]:
    """Keep a list's items whole, and split a string at the first of `separators` that it has."""
    if value is None:
        return ()
    items = _unquote_list(value)
    if not (isinstance(items, Iterable) and is_list(items)):
        text = as_text(items)
        items = next((_split(text, mark) for mark in separators if mark in text), [text])
    return tuple(dict.fromkeys(filter(None, map(as_line, items))))


def _split(text: str, mark: str) -> list[str]:
    """Split, but not inside brackets: "cyst (diagnosis, surgery)" is one tag."""
    return re.findall(rf"(?:\([^()]*\)|[^{mark}])+", text)


def _unquote_list(value: object) -> object:
    """Recover a list that was written into a cell as ['one', 'two']."""
    if isinstance(value, str) and re.fullmatch(r"""\s*\[\s*(['"].*['"]\s*)?\]\s*""", value, re.S):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            return ast.literal_eval(value.strip())
    return value
