"""The failures that Topicarta explains to people.

Each carries a `code` that survives the trip from a bridge to the browser.
"""

from typing import ClassVar


class TopicartaError(Exception):
    """A failure whose message says what happened and what to do next."""

    code: ClassVar[str] = "failed"


class InputError(TopicartaError):
    """A file, setting or request that cannot be used as it is."""

    code = "bad_input"


class TooLargeError(InputError):
    """Input past a stated limit."""

    code = "too_large"


class NotFoundError(TopicartaError):
    """An index, topic or document that does not exist."""

    code = "not_found"


class StoreError(TopicartaError):
    """A store that cannot be reached, read or written."""

    code = "store_failed"


class DamagedError(StoreError):
    """An index whose files are not as they were written."""

    code = "damaged"


class UnavailableError(TopicartaError):
    """A service that is not running, or cannot start."""

    code = "unavailable"


class TimedOutError(UnavailableError):
    """A request that got no answer before its deadline."""

    code = "timed_out"
