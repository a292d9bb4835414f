"""Cuts a text into passages that are long enough to have a subject."""

import regex

# To a sentence's end after 160 characters, a paragraph's after 60, and in any case after 1,200.
_PASSAGE = regex.compile(
    r"(?:.{60,160}?\n\s*\n|.{160,1200}?(?:[.!?…][\"'”»)]?\s|[。！？]|\n\s*\n)|.{1,1200}\S{0,40})\s*",
    regex.DOTALL,
)


def split_passages(text: str) -> list[str]:
    """Joined, they are the text."""
    return _PASSAGE.findall(text)
