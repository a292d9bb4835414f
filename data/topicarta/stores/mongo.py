"""A store in MongoDB, for services that share no disk."""

import hashlib
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec
from gridfs import GridFSBucket
from pymongo import MongoClient, ReadPreference, WriteConcern
from pymongo.errors import ConnectionFailure, OperationFailure, PyMongoError

from topicarta.corpus import Document
from topicarta.corpus.mongo import timeouts_for
from topicarta.errors import InputError, StoreError
from topicarta.stores.base import DataSource, Head
from topicarta.stores.draft import batches
from topicarta.stores.folders import generation_folders, make_durable, remove_folders
from topicarta.stores.lease import HEAD, Lease
from topicarta.stores.mongo_edits import MongoEdits

_MAX_BODY_BYTES = 16_000_000


def _connect(url: str) -> tuple[MongoClient[dict[str, Any]], str, str]:
    """Return a client that connects on first use, its hosts and its database's name."""
    try:
        parts = urlsplit(url)
        # An unescaped password can pass for a host and a database, which messages show.
        if not parts.scheme.startswith("mongodb") or "@" in parts.path + parts.fragment:
            raise ValueError
        client: MongoClient[dict[str, Any]] = MongoClient(url, connect=False, **timeouts_for(url))
        return (
            client,
            parts.netloc.rpartition("@")[2],
            client.get_default_database("topicarta").name,
        )
    except (ValueError, OSError, PyMongoError):
        # The driver's own message may quote the password.
        raise InputError(
            "the store's URL is not valid; write it as mongodb://user:password@host:port/database, "
            "with any of @ : / ? # % in the password percent-encoded"
        ) from None


class MongoStore(DataSource):
    """Generations live in GridFS, and each machine keeps a copy of those that it uses."""

    _database_error = PyMongoError
    _lease: Lease
    """Set while the writer's lock is held."""

    def __init__(self, home: Path, url: str) -> None:
        self._client, hosts, name = _connect(url)
        self._address = f"{hosts}/{name}"
        # Whatever the URL says, since a secondary may lag behind the head.
        database = self._client.get_database(
            name, read_preference=ReadPreference.PRIMARY, write_concern=WriteConcern("majority")
        )
        copies = home / f"mongodb-{hashlib.sha256(self._address.encode()).hexdigest()[:8]}"
        super().__init__(copies, MongoEdits(database["topicarta.edits"]))
        self._heads = database["topicarta.head"]
        self._documents = database["topicarta.documents"]
        self._files = database["topicarta.generations.files"]
        self._chunks = database["topicarta.generations.chunks"]
        self._bucket = GridFSBucket(database, "topicarta.generations")

    def __str__(self) -> str:
        return f"MongoDB at {self._address}"

    def close(self) -> None:
        self._client.close()

    def _cause(self, error: Exception) -> str:
        if isinstance(error, ConnectionFailure):
            return "it does not answer; check that it is running, and the URL's host and port"
        if isinstance(error, OperationFailure) and error.details:
            return str(error.details.get("errmsg", error))
        return str(error)

    @contextmanager
    def _locked(self, generation: str) -> Iterator[None]:
        self._head()  # Refuses a newer format before anything is changed.
        lease = Lease(self._heads, generation)
        if not lease.acquire():
            raise self._busy()
        self._lease = lease
        with lease.kept_alive():
            yield

    def _read_head(self) -> Head:
        return msgspec.convert(self._heads.find_one(HEAD) or {}, Head)

    def _publish(self, folder: Path, head: Head) -> None:
        self._lease.renew()
        for path in folder.iterdir():
            with path.open("rb") as file:
                # Chunks carry this id, so those of an interrupted upload can be found too.
                self._bucket.upload_from_stream_with_id(
                    f"{folder.name}/{path.name}", path.name, file
                )
        self._lease.renew(**asdict(head))

    def _fetch(self, folder: Path) -> bool:
        if folder.name not in self._head().kept:
            return False
        # Each fetcher fills a folder of its own; the first to finish gives it the real name.
        unfinished = folder.with_suffix(f".{secrets.token_hex(4)}")
        unfinished.mkdir(parents=True)
        try:
            for stored in self._bucket.find({"_id": {"$regex": f"^{folder.name}/"}}):
                with (unfinished / Path(stored.filename).name).open("wb") as file:
                    shutil.copyfileobj(stored, file)
            make_durable(unfinished)
            # A generation that is still kept cannot have lost files meanwhile.
            if folder.name in self._head().kept:
                unfinished.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
        self._remove_old_copies()
        return folder.is_dir()

    def _remove_old_copies(self) -> None:
        copies = generation_folders(self._generations)
        record = self._heads.find_one(HEAD) or {}
        # A writer on this machine keeps its draft among the copies.
        in_use = {record.get(role, "") for role in ("current", "previous", "writer")}
        remove_folders(copies, keep=in_use)

    def _digests(self) -> set[bytes]:
        return {record["_id"] for record in self._documents.find({}, ["_id"])}

    def _select(self, digests: list[bytes]) -> dict[bytes, str]:
        records = self._documents.find({"_id": {"$in": digests}}, batch_size=len(digests) + 1)
        return {record["_id"]: record["body"] for record in records}

    def _insert(self, bodies: dict[bytes, bytes]) -> None:
        if len(largest := max(bodies.values(), key=len)) > _MAX_BODY_BYTES:
            document = msgspec.json.decode(largest, type=Document)
            raise StoreError(
                f'document "{document.id}" of {document.source} is over MongoDB\'s limit of 16 MB; '
                "split it, or use the default store"
            )
        self._lease.renew()
        records = [{"_id": digest, "body": body.decode()} for digest, body in bodies.items()]
        self._documents.insert_many(records, ordered=False)

    def _discard(self, digests: set[bytes], *, keep: set[str]) -> None:
        names = {*self._files.distinct("_id"), *self._chunks.distinct("files_id")}
        unused = [name for name in names if name.partition("/")[0] not in keep]
        # What was listed while the lease was still ours cannot belong to a later writer.
        self._lease.renew()
        self._files.delete_many({"_id": {"$in": unused}})
        self._chunks.delete_many({"files_id": {"$in": unused}})
        for batch in batches(digests):
            self._lease.renew()
            self._documents.delete_many({"_id": {"$in": batch}})

    def _erase(self) -> None:
        self._lease.renew()
        for collection in (self._documents, self._files, self._chunks, self._heads):
            collection.drop()
