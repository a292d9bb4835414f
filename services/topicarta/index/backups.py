"""An index as one ZIP file, which any store can take back."""

import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from topicarta.corpus import Document
from topicarta.errors import DamagedError, InputError
from topicarta.index import disk, names, votes
from topicarta.index.snapshot import current_generation
from topicarta.stores import DataSource
from topicarta.stores.digests import DIGESTS_FILE

_DOCUMENTS, _EDITS = "documents.jsonl", "edits.json"
_OWN_FILE = re.compile(r"generation/(\w[\w.]*)", re.ASCII)
_EDIT_KINDS = (names.KIND, votes.KIND)

_Edits = dict[str, dict[str, str]]


def back_up(store: DataSource, path: Path) -> None:
    """Writers need not pause. A file at `path` is replaced only by a whole backup."""
    if path.exists() and not _is_backup(path):
        raise InputError(f"{path} exists and is not a backup; choose another name")
    name = current_generation(store)
    folder = store.files(name)
    disk.load(folder)  # A damaged index must not take the place of its last good backup.
    with (
        _replacing(path) as unfinished,
        zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for file in sorted(folder.iterdir()):
            if file.name != DIGESTS_FILE:
                archive.write(file, f"generation/{file.name}")
        with archive.open(_DOCUMENTS, "w", force_zip64=True) as stream:
            for document in store.iter_documents(name):
                stream.write(msgspec.json.encode(document) + b"\n")
        archive.writestr(_EDITS, msgspec.json.encode({k: store.edits(k) for k in _EDIT_KINDS}))


def restore(path: Path, store: DataSource, replace: bool) -> None:
    """Publish the backup as a new generation once all of it has been read, and then its edits."""
    try:
        with zipfile.ZipFile(path) as archive, store.writing() as draft:
            if store.current() and not replace:
                raise InputError(f"{store} already holds an index; use --replace, or another place")
            edits = msgspec.json.decode(archive.read(_EDITS), type=_Edits)
            for member in filter(None, map(_OWN_FILE.fullmatch, archive.namelist())):
                with archive.open(member[0]) as source, (draft.folder / member[1]).open("wb") as to:
                    shutil.copyfileobj(source, to)
            with archive.open(_DOCUMENTS) as lines:
                draft.save_documents(map(msgspec.json.Decoder(Document).decode, lines))
            disk.load(draft.folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, DamagedError) as error:
        raise InputError(f"{path} is not a whole backup of an index") from error
    # Names hang on the ids of the map that has gone. Votes know their own words, so all can stay.
    for key in store.edits(names.KIND).keys() - edits.get(names.KIND, {}):
        store.set_edit(names.KIND, key, None)
    for kind, saved in edits.items():
        for key, value in saved.items() - store.edits(kind).items():
            store.set_edit(kind, key, value)


def _is_backup(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, "generation/manifest.json").exists()


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A private file beside `path`, which takes its place if the block ends well."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}")
    unfinished.touch(0o600)
    try:
        yield unfinished
        with unfinished.open("rb") as file:
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
