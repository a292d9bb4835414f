"""People's edits, such as their names for topics. They belong to no generation."""

from typing import Protocol

from topicarta.errors import InputError, TooLargeError

MAX_EDIT_BYTES = 100_000


def check_edit(*texts: str) -> None:
    """Refuse a kind, key or value that some store could not give back as it was."""
    for text in texts:
        try:
            size = len(str.encode(text))
        except (TypeError, UnicodeEncodeError):
            raise InputError(f"an edit must be valid Unicode text, not {text!r:.60}") from None
        if size > MAX_EDIT_BYTES:
            raise TooLargeError(
                f"an edit is over the limit of {MAX_EDIT_BYTES:,} bytes; shorten it"
            )


class Edits(Protocol):
    """Texts by kind and key, which any number of processes may read and change at once."""

    def read(self, kind: str) -> dict[str, str]:
        """Return the edits of one kind in the order of their keys, creating nothing."""

    def put(self, kind: str, key: str, value: str) -> None:
        """Add or replace an edit, durably."""

    def delete(self, kind: str, key: str) -> None:
        """Remove an edit durably, if it exists."""
