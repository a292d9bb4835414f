"""Plain text."""

from topicarta.errors import InputError

# Ordinary ASCII can happen to look like these.
_LOOKALIKES = ("utf-7", "hz")


def decode(content: bytes) -> str:
    """Turn a file's bytes into text, whatever its encoding."""
    import chardet

    found = chardet.detect(content, max_bytes=len(content) + 1, exclude_encodings=_LOOKALIKES)
    if found["encoding"] is None:
        raise InputError("the file holds binary data, not text")
    return content.decode(found["encoding"], errors="replace")


def read_text(content: bytes) -> dict[str, str]:
    return {"text": decode(content)}
