"""Loads BigARTM, and hands it counts."""

import tempfile
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from topicarta.arrays import Rows
from topicarta.errors import UnavailableError

_FATAL = 3


@cache
def load(alternative: str = "") -> Any:
    """The `artm` module, told not to write logs into the working folder."""
    try:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            import artm

        library = artm.wrapper.LibArtm()
    # Its generated code raises a TypeError under a protobuf that is too new.
    except (ImportError, OSError, TypeError) as error:
        raise UnavailableError(
            f"BigARTM cannot be loaded ({str(error).splitlines()[0]}). Install "
            f'"topicarta[bigartm]", which needs Python 3.11 on Linux{alternative}'
        ) from error
    # The folder can be set once in a process, and a program that used BigARTM first keeps its own.
    with suppress(artm.wrapper.exceptions.InvalidOperationException):
        library.ArtmConfigureLogging({"log_dir": tempfile.gettempdir(), "minloglevel": _FATAL})
    return artm


@contextmanager
def master(**config: Any) -> Iterator[Any]:
    """One of the library's master components, whose threads and memory are freed afterwards."""
    artm = load()
    library = artm.wrapper.LibArtm()
    settings = artm.messages.MasterModelConfig(**config)
    component = artm.master_component.MasterComponent(library, config=settings)
    try:
        yield component
    finally:
        library.ArtmDisposeMasterComponent(component.master_id)


def write_batches(
    n_dw: Rows, titles: Sequence[object], classes: Mapping[str, slice], folder: Path, size: int
) -> list[str]:
    """Make a new folder of batches of `size` documents, through the library's quickest reader.

    A token is the number of its column, and `classes` names the runs of columns. A document's id
    is the number of its row, and the reader refuses an empty one.
    """
    folder.mkdir()
    words = [f"{token}:" for token in range(n_dw.shape[1])]
    parts = [(name, n_dw[:, columns], words[columns]) for name, columns in classes.items()]
    fields = [_namespaces(*part) for part in parts]
    with (folder / "counts.vw").open("w", encoding="utf-8") as file:
        for line in zip(titles, *fields, strict=True):
            print(*filter(None, map(str, line)), file=file)
    load().BatchVectorizer(
        data_path=file.name,
        data_format="vowpal_wabbit",
        target_folder=str(folder),
        batch_size=size,
        gather_dictionary=False,
    )
    return sorted(map(str, folder.glob("*.batch")))


def _namespaces(name: str, counts: Rows, words: list[str]) -> Iterator[str]:
    for start, stop in pairwise(counts.indptr.tolist()):
        pairs = zip(
            counts.indices[start:stop].tolist(), counts.data[start:stop].tolist(), strict=True
        )
        tokens = " ".join([f"{words[token]}{count:.9g}" for token, count in pairs])
        yield tokens and f"|{name} {tokens}"
