"""Log lines that say which service wrote them, and for which request."""

import logging
import time
from contextvars import ContextVar

request_id: ContextVar[str] = ContextVar("request_id", default="-")
"""The request that this thread is working on. It travels with each message."""


def log_as(service: str, level: int = logging.NOTSET) -> None:
    """Write this process's log to standard error. Without a `level`, the present one stays."""
    formatter = logging.Formatter(
        f"%(asctime)s.%(msecs)03dZ %(levelname)s {service} %(request_id)s %(message)s",
        "%Y-%m-%dT%H:%M:%S",
    )
    formatter.converter = time.gmtime
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    handler.addFilter(_add_request_id)
    logger = logging.getLogger("topicarta")
    logger.handlers = [handler]
    logger.propagate = False
    logger.setLevel(level or logger.level)


def _add_request_id(record: logging.LogRecord) -> bool:
    vars(record).setdefault("request_id", request_id.get())
    return True
