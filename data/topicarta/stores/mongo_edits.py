"""People's edits in MongoDB."""

from typing import Any

from bson import MaxKey
from pymongo.collection import Collection


class MongoEdits:
    """A record for each edit. People's text is only ever a value, never a field's name."""

    def __init__(self, records: Collection[dict[str, Any]]) -> None:
        self._records = records

    def read(self, kind: str) -> dict[str, str]:
        # A range of ids uses the index that every collection has.
        of_kind = {"_id": {"$gte": _id(kind, ""), "$lt": _id(kind, MaxKey())}}
        records = self._records.find(of_kind).sort("_id")
        return {record["_id"]["key"]: record["value"] for record in records}

    def put(self, kind: str, key: str, value: str) -> None:
        self._records.replace_one({"_id": _id(kind, key)}, {"value": value}, upsert=True)

    def delete(self, kind: str, key: str) -> None:
        self._records.delete_one({"_id": _id(kind, key)})


def _id(kind: str, key: str | MaxKey) -> dict[str, object]:
    return {"kind": kind, "key": key}
