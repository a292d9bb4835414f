"""A MongoDB collection as a source. No message, name or representation has its credentials."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from topicarta.errors import InputError

if TYPE_CHECKING:
    from pymongo import MongoClient

_SCHEME = re.compile(r"\s*mongodb(\+srv)?://", re.IGNORECASE)
_TIMEOUTS = {"serverSelectionTimeoutMS": 2500, "connectTimeoutMS": 2500, "socketTimeoutMS": 60_000}
_NOT_VALID = (
    "a source's URL is not valid; write it as mongodb://user:password@host:port/"
    "database.collection, with any of @ : / ? # % in the password percent-encoded"
)


def is_mongo_url(text: str) -> bool:
    return bool(_SCHEME.match(text))


def timeouts_for(url: str) -> dict[str, Any]:
    """The driver's own are 30 seconds or endless. Those that the URL sets are left to it."""
    return {name: value for name, value in _TIMEOUTS.items() if name.lower() not in url.lower()}


class MongoCollection:
    """The records at a URL, in the order of their `_id`. Only iterating connects."""

    def __init__(self, url: str) -> None:
        url = url.strip()
        try:
            parts = urlsplit(url)
        except ValueError:
            raise InputError(_NOT_VALID) from None
        self._url, self._hosts = url, parts.netloc.rpartition("@")[2]
        self._database, _, self.name = unquote(parts.path[1:]).partition(".")
        # An unescaped password can pass for a host and a collection, which messages show.
        outside = parts.path + parts.fragment + ("" if "@" in parts.netloc else parts.query)
        if not (self._database and self.name) or "@" in outside:
            raise InputError(_NOT_VALID)

    def __repr__(self) -> str:
        return f"MongoDB at {self._hosts}/{self._database}.{self.name}"

    def __iter__(self) -> Iterator[dict[str, Any]]:
        from pymongo.errors import ConnectionFailure, PyMongoError

        try:
            with self._client() as client:
                yield from self._records(client)
        except ConnectionFailure:
            raise InputError(f"{self} does not answer; check the URL's host and port") from None
        except PyMongoError as error:
            # The server's own words can name the user, so only its code is passed on.
            code = (getattr(error, "details", None) or {}).get("codeName", type(error).__name__)
            raise InputError(
                f"{self} cannot be read ({code}); check the user, the password and authSource"
            ) from None

    def _client(self) -> "MongoClient[dict[str, Any]]":
        from pymongo import MongoClient
        from pymongo.errors import PyMongoError

        try:
            return MongoClient(
                self._url,
                datetime_conversion="DATETIME_AUTO",
                unicode_decode_error_handler="replace",
                **timeouts_for(self._url),
            )
        except (ValueError, OSError, PyMongoError):
            raise InputError(_NOT_VALID) from None  # The driver's message may quote the password.

    def _records(self, client: "MongoClient[dict[str, Any]]") -> Iterator[dict[str, Any]]:
        database, is_empty = client[self._database], True
        for record in database[self.name].find(sort=[("_id", 1)]):
            is_empty = False
            if "_id" in record:
                record["_id"] = record.pop("_id")  # Last, so that an `id` of the user's own wins.
            yield record
        if is_empty:
            names = database.list_collection_names(nameOnly=True, authorizedCollections=True)
            others = ", ".join(sorted(set(names) - {self.name})[:20]) or "no other collection"
            raise InputError(f"{self} is empty or missing; the database has {others}")
