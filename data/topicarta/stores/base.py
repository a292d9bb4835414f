"""What every store does, in terms of the few things that each does in its own way."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import msgspec

from topicarta.corpus import Document
from topicarta.errors import NotFoundError, StoreError
from topicarta.stores.digests import all_digests, digests_at
from topicarta.stores.draft import Draft, batches
from topicarta.stores.edits import Edits, check_edit
from topicarta.stores.folders import (
    GENERATION,
    generation_folders,
    make_durable,
    new_generation,
    provisional,
    remove_folders,
)

logger = logging.getLogger(__name__)

FORMAT = 1


@dataclass(frozen=True)
class Head:
    """The pointer that publishing switches."""

    current: str | None = None
    previous: str | None = None
    """Kept for the readers that have not switched yet."""
    format: int = FORMAT

    @property
    def kept(self) -> set[str]:
        return {generation for generation in (self.current, self.previous) if generation}


class DataSource(ABC):
    """Documents and immutable generations, for one writer and any number of readers."""

    _database_error: ClassVar[type[Exception]]

    def __init__(self, generations: Path, edits: Edits) -> None:
        self._generations = generations
        self._edits = edits

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def current(self) -> str | None:
        """Return the id of the published generation, if there is one."""
        with self._explained():
            return self._head().current

    def files(self, generation: str) -> Path:
        """Return the local folder that holds a generation's files."""
        folder = self._generations / generation
        with self._explained():
            if GENERATION.fullmatch(generation) and (folder.is_dir() or self._fetch(folder)):
                return folder
        raise NotFoundError(f"{self} has no generation {generation}; open the index again")

    def documents(self, generation: str, rows: Sequence[int]) -> list[Document]:
        """Return some of a generation's documents, in the order asked."""
        with self._explained():
            return list(self._load(iter(self._digests_at(generation, rows))))

    def iter_documents(self, generation: str) -> Iterator[Document]:
        """Yield all of a generation's documents in row order, holding few at a time."""
        with self._explained():
            yield from self._load(all_digests(self.files(generation)))

    def edits(self, kind: str) -> dict[str, str]:
        """Return people's edits of one kind, by key. This is cheap enough to poll."""
        check_edit(kind)
        with self._explained():
            return self._edits.read(kind)

    def set_edit(self, kind: str, key: str, value: str | None) -> None:
        """Save an edit durably, or delete it with None. A running build is no obstacle."""
        check_edit(kind, key, "" if value is None else value)
        with self._explained():
            self._head()  # Refuses a newer format before anything is changed.
            if value is None:
                self._edits.delete(kind, key)
            else:
                self._edits.put(kind, key, value)

    @contextmanager
    def writing(self) -> Iterator[Draft]:
        """Write a generation, as the only writer.

        It is published if the block ends normally and the draft was not cancelled.
        """
        folder = self._generations / new_generation()
        with self._explained(), provisional(self._generations), self._locked(folder.name):
            # Nothing that was there goes before a success, in case the index has been damaged.
            spared = self._digests()
            self._sweep(set())
            draft = Draft(folder, spared, self._insert, self._digests_at, self._explained)
            is_offered = False
            try:
                folder.mkdir()
                yield draft
                if not draft.cancelled:
                    draft.finish()
                    make_durable(folder)
                    is_offered = True
                    self._publish(folder, Head(draft.generation, self._head().current))
                    spared.clear()
            finally:
                draft.abandon()
                if not is_offered:  # First, since on a full disk the sweep itself needs room.
                    remove_folders([folder], keep=set())
                self._tidy(spared)

    def _head(self) -> Head:
        head = self._read_head()
        if head.format != FORMAT:
            raise StoreError(
                f"{self} has format {head.format}, and this version reads format {FORMAT}; "
                "upgrade Topicarta"
            )
        return head

    def _digests_at(self, generation: str, rows: Sequence[int]) -> list[bytes]:
        return digests_at(self.files(generation), rows)

    def _load(self, digests: Iterator[bytes]) -> Iterator[Document]:
        for batch in batches(digests):
            bodies = self._select(batch)
            if not all(digest in bodies for digest in batch):
                raise StoreError(f"{self} no longer has these documents; open the index again")
            yield from (msgspec.json.decode(bodies[digest], type=Document) for digest in batch)

    def _unused(self, spared: set[bytes]) -> set[bytes]:
        """The documents that no kept generation has."""
        unused = self._digests()
        unused -= spared
        for generation in self._head().kept:
            # Building again must be able to replace a generation whose files were lost.
            with suppress(NotFoundError, FileNotFoundError):
                unused.difference_update(all_digests(self.files(generation)))
        return unused

    def _sweep(self, documents: set[bytes]) -> None:
        """Remove these documents, old generations and killed writers' leftovers."""
        folders, kept = generation_folders(self._generations), self._head().kept
        self._discard(documents, keep=kept)
        remove_folders(folders, keep=kept)

    def _tidy(self, spared: set[bytes]) -> None:
        """Sweep after a write. A failure here neither undoes a success nor hides an error."""
        try:
            with self._explained():
                self._sweep(self._unused(spared))
                if self._head().current is None:
                    self._erase()
        except StoreError as error:
            logger.warning("Leftovers stay until the next build: %s", error)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, msgspec.DecodeError, self._database_error) as error:
            raise StoreError(f"cannot use {self}: {self._cause(error)}") from error

    def _busy(self) -> StoreError:
        return StoreError(f"another build is writing to {self}; try again when it has finished")

    def _cause(self, error: Exception) -> str:
        """Put a failure into words."""
        return str(error)

    def _fetch(self, folder: Path) -> bool:
        """Copy a generation to its local folder, if the store keeps it elsewhere."""
        return False

    @abstractmethod
    def close(self) -> None:
        """Release the connections."""

    @abstractmethod
    def __str__(self) -> str:
        """Say where the store is, without any password."""

    @abstractmethod
    def _locked(self, generation: str) -> AbstractContextManager[None]:
        """Hold the writer's lock on a store that is ready for writing, or raise `_busy()`."""

    @abstractmethod
    def _read_head(self) -> Head:
        """Read the pointer; a store that does not exist yet has an empty one."""

    @abstractmethod
    def _publish(self, folder: Path, head: Head) -> None:
        """Take in a finished generation's files, then switch the pointer in one step."""

    @abstractmethod
    def _digests(self) -> set[bytes]:
        """List the stored documents."""

    @abstractmethod
    def _select(self, digests: list[bytes]) -> dict[bytes, str]:
        """Get documents' JSON by digest."""

    @abstractmethod
    def _insert(self, bodies: dict[bytes, bytes]) -> None:
        """Store new documents' JSON by digest."""

    @abstractmethod
    def _discard(self, digests: set[bytes], *, keep: set[str]) -> None:
        """Delete these documents, and what the database has of generations not to `keep`."""

    @abstractmethod
    def _erase(self) -> None:
        """Remove all but the edits from a store in which nothing was ever published."""
