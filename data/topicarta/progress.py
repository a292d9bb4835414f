"""Progress bars for long steps."""

import logging
import sys
from collections.abc import Iterable
from typing import TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")


def track(items: Iterable[T], step: str, *, unit: str, total: int | None = None) -> Iterable[T]:
    """Yield `items` under a bar, if standard error is a terminal and INFO logging is on."""
    if not (logger.isEnabledFor(logging.INFO) and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, step, total, leave=False, unit=f" {unit}", delay=0.2)
