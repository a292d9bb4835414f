"""Generations as folders on the local disk."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

GENERATION = re.compile(r"[0-9]{8}-[0-9]{6}-[0-9a-f]{8}")


def new_generation() -> str:
    """Make an id that tells the time of the build and that no other index has."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"


def generation_folders(parent: Path) -> list[Path]:
    """List the folders whose stem is a generation's id. Nothing else in `parent` is ours."""
    return [path for path in parent.glob("*") if GENERATION.fullmatch(path.stem)]


def remove_folders(folders: list[Path], *, keep: set[str]) -> None:
    """Remove all but the generations to keep. What resists is left for the next time."""
    for folder in folders:
        if folder.stem not in keep:
            shutil.rmtree(folder, ignore_errors=True)


def make_durable(folder: Path) -> None:
    """Flush a folder's files to the disk, with the entries that lead to them."""
    for path in (*folder.iterdir(), folder, folder.parent):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def provisional(folder: Path) -> Iterator[None]:
    """Create `folder` with its parents, and afterwards take back those that stayed empty."""
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        with suppress(OSError):
            for path in created:
                path.rmdir()
