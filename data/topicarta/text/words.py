"""Finds the words of a text."""

import unicodedata

import regex

# No word spans white space, which lets a collection be split once per distinct chunk.
WORD = regex.compile(
    r"""
      (?:https?://|www\.)[^\s<>"')\]]*\w                    # a link
    | \w[\w.+-]{0,63}@\w[\w.-]*\w                           # a mail address
    | \b\p{L}(?:\+\+|\#)(?!\w)                              # C++, F#
    | [\p{L}\p{N}](?:[\p{L}\p{N}\p{M}\xad]|['’](?=\p{L}))*  # marks and apostrophes stay inside
    """,
    regex.VERBOSE,
)
_OUTSIDE_WORDS = """.,;:!?()"'*>«»“”"""
_ACCENTS = regex.compile(r"(?<=[a-zе])[\u0300-\u036f]+")


def fold(text: str) -> str:
    """As a hurried hand types it: in lower case, without accents, and with е for ё."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare)


def split_words(text: str) -> list[str]:
    """The words of `text`, as they are written."""
    bare = text.strip(_OUTSIDE_WORDS)
    return [bare] if bare.isalnum() else WORD.findall(text)
