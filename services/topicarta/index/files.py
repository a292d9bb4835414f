"""Arrays, sparse matrices and JSON in a generation's folder. Nothing is pickled."""

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray
from scipy import sparse

from topicarta.arrays import Rows
from topicarta.scratch import pieces

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T")
Record = TypeVar("Record", bound="DataclassInstance")


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def write_json(self, name: str, value: object) -> None:
        (self._folder / f"{name}.json").write_bytes(msgspec.json.encode(value))

    def json(self, name: str, kind: type[T]) -> T:
        return msgspec.json.decode((self._folder / f"{name}.json").read_bytes(), type=kind)

    def write_array(self, name: str, array: NDArray[Any]) -> None:
        """As `np.save` does, but that does not tell a full disk by name."""
        array = np.ascontiguousarray(array)
        with (self._folder / f"{name}.npy").open("wb") as file:
            npy.write_array_header_1_0(file, npy.header_data_from_array_1_0(array))
            file.writelines(piece.data for piece in pieces(array.reshape(-1)))

    def array(self, name: str) -> NDArray[Any]:
        """Mapped rather than read, so that opening is instant and bridges share the memory."""
        return np.asarray(np.load(self._folder / f"{name}.npy", mmap_mode="r"))

    def write_fields(self, name: str, record: "DataclassInstance") -> None:
        """A dataclass of arrays."""
        for field in fields(record):
            self.write_array(f"{name}.{field.name}", getattr(record, field.name))

    def fields(self, name: str, kind: type[Record]) -> Record:
        return kind(*(self.array(f"{name}.{field.name}") for field in fields(kind)))

    def write_rows(self, name: str, matrix: Rows) -> None:
        for part in ("data", "indices", "indptr"):
            self.write_array(f"{name}.{part}", getattr(matrix, part))

    def rows(self, name: str, width: int) -> Rows:
        data, indices, ends = (self.array(f"{name}.{p}") for p in ("data", "indices", "indptr"))
        return sparse.csr_array((data, indices, ends), shape=(len(ends) - 1, width))
