"""Where each file is read: here or in a worker, one at a time or on every core."""

import stat
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from topicarta.corpus.extraction import Extract, extract_file, listed
from topicarta.corpus.fields import Fields
from topicarta.corpus.files import explaining_damage, is_compressed, split_name
from topicarta.corpus.formats import Single, format_of
from topicarta.corpus.report import Report, Skip
from topicarta.corpus.workers import run_apart, stop_workers
from topicarta.errors import InputError
from topicarta.limits import file_allowance

SMALL_BYTES = 200_000
"""Up to this size, a file of a plain format is read sooner than a process starts."""
_SECONDS_ALONE = 0.3
"""A folder that is read within this time is not worth a process for each core."""


def extract_files(files: Iterable[tuple[str, Path]], fields: Fields) -> Iterator[Extract]:
    """Yield what each named file holds, in order. One that fails has a report and no entries."""
    pending, deadline = iter(files), time.monotonic() + _SECONDS_ALONE
    for file in pending:
        yield _extract(file, fields, is_shared=False)
        if time.monotonic() > deadline:
            break
    if rest := list(pending):
        from topicarta.threads import core_count

        cores = core_count()
        try:
            with ThreadPoolExecutor(cores) as threads:  # Each thread waits on one worker.
                yield from threads.map(partial(_extract, fields=fields, is_shared=cores > 1), rest)
        finally:
            stop_workers(keep=1)


def _extract(file: tuple[str, Path], fields: Fields, *, is_shared: bool) -> Extract:
    name, path = file
    try:
        size = _size(path)
        file_format = format_of(split_name(name)[1])
        task = partial(extract_file, name, path.absolute(), file_format, fields)
        is_slow = is_shared or size > SMALL_BYTES or is_compressed(name)
        # Plain collections stay here at any size, where they can show their progress.
        if not file_format.is_plain or (is_slow and isinstance(file_format, Single)):
            return run_apart(partial(listed, task), file_allowance(size))
        return task()
    except (InputError, MemoryError) as error:
        cause = str(error) if isinstance(error, InputError) else "too large for memory; split it"
        return [], Report(skipped=[Skip(name, cause, is_file=True)])


def _size(path: Path) -> int:
    with explaining_damage():
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            next(path.iterdir(), None)  # Only a folder that could not be listed gets here.
    if not stat.S_ISREG(status.st_mode):
        raise InputError("not a regular file")  # Opening a pipe could wait for ever.
    return status.st_size
