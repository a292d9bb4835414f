"""Arrays, sparse matrices and JSON in a generation's folder. Nothing is pickled."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from topicarta.arrays import Rows

T = TypeVar("T")


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def write_json(self, name: str, value: object) -> None:
        (self._folder / f"{name}.json").write_bytes(msgspec.json.encode(value))

    def json(self, name: str, kind: type[T]) -> T:
        return msgspec.json.decode((self._folder / f"{name}.json").read_bytes(), type=kind)

    def write_array(self, name: str, array: NDArray[Any]) -> None:
        np.save(self._folder / f"{name}.npy", np.ascontiguousarray(array), allow_pickle=False)

    def array(self, name: str) -> NDArray[Any]:
        """Mapped rather than read, so that opening is instant and bridges share the memory."""
        return np.asarray(np.load(self._folder / f"{name}.npy", mmap_mode="r"))

    def write_rows(self, name: str, matrix: Rows) -> None:
        for part in ("data", "indices", "indptr"):
            self.write_array(f"{name}.{part}", getattr(matrix, part))

    def rows(self, name: str, width: int) -> Rows:
        data, indices, ends = (self.array(f"{name}.{p}") for p in ("data", "indices", "indptr"))
        return sparse.csr_array((data, indices, ends), shape=(len(ends) - 1, width))
