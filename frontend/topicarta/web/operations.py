"""What each route takes and gives. Records are named here, and described by their own classes."""

from dataclasses import dataclass, field
from typing import Any

from topicarta.limits import LARGEST_PAGE, LONGEST_QUERY
from topicarta.web.inputs import DEFAULT_ASPECT, EXPORT_TYPES, MOST_REMAPS

Schema = dict[str, Any]
Content = dict[str, Schema]
"""A schema for each media type."""


@dataclass(frozen=True)
class Operation:
    summary: str
    answer: Content
    parameters: tuple[str, ...] = ()
    """Those of the query string."""
    body: Content = field(default_factory=dict)


def record(name: str) -> Content:
    return {"application/json": {"$ref": f"#/components/schemas/{name}"}}


_TEXT: Schema = {"type": "string"}
_QUERY = _TEXT | {"maxLength": LONGEST_QUERY}
_IDS = "([0-9]+(,[0-9]+)*)?"
_NOTHING: Content = {"application/json": {"type": "null"}}
_FILE: Content = {
    "multipart/form-data": {
        "type": "object",
        "properties": {"file": _TEXT | {"format": "binary"}},
        "required": ["file"],
    }
}

PARAMETERS: dict[str, tuple[str, Schema]] = {
    "topic_id": ("A topic's id", {"type": "integer", "minimum": 0}),
    "key": ("A document's key", _TEXT | {"pattern": "^[0-9a-f]{16}$"}),
    "q": ("Words, quoted phrases, -exclusions, and filters such as tag:moon", _QUERY),
    "within": ("Topic ids from the top level down, as in 3,27", _TEXT | {"pattern": f"^{_IDS}$"}),
    "offset": ("How many documents to skip", {"type": "integer", "minimum": 0, "default": 0}),
    "limit": (
        "How many documents to list",
        {"type": "integer", "minimum": 0, "maximum": LARGEST_PAGE, "default": 10},
    ),
    "containing": ("Lists only the tags and authors that contain this text", _QUERY),
    "format": ("The kind of file", _TEXT | {"enum": list(EXPORT_TYPES), "default": "jsonl"}),
    "aspect": (
        "The map's width over its height",
        {"type": "number", "exclusiveMinimum": 0, "default": DEFAULT_ASPECT},
    ),
    "assessor": ("The name of whoever answers", _TEXT | {"minLength": 1, "maxLength": 40}),
    "filter": ("A query that leaves only its matches on the map", _QUERY),
    "remap": (
        "Asks about a fresh map of some documents: topic ids, a colon and a query, as in 3:orbit",
        {"type": "array", "maxItems": MOST_REMAPS, "items": _TEXT | {"pattern": f"^{_IDS}:"}},
    ),
}
REQUIRED = {"topic_id", "key", "assessor"}

_SCOPE = ("filter", "remap")
_SELECTION = ("q", "within", *_SCOPE)
_LISTING = (*_SELECTION, "offset", "limit")

OPERATIONS = {
    "alive": Operation("Show that the web service runs", _NOTHING),
    "health": Operation("Say how many bridges are ready", record("Health")),
    "description": Operation("Describe this API", {"application/json": {"type": "object"}}),
    "topic_map": Operation("Get the map", record("TopicMap"), ("aspect", *_SCOPE)),
    "layout": Operation(
        "Grow some regions, or divide one among documents",
        record("Layout"),
        _SCOPE,
        record("LayoutRequest"),
    ),
    "topic": Operation("Get a topic's terms and related topics", record("TopicView"), _SCOPE),
    "topic_documents": Operation("List a topic's documents", record("DocumentPage"), _LISTING),
    "search": Operation("Search, and count matches by topic", record("SearchResult"), _LISTING),
    "breakdown": Operation(
        "Count documents by source, tag, author and date",
        record("Breakdown"),
        (*_SELECTION, "containing"),
    ),
    "export": Operation(
        "Download documents. Each line of JSON Lines is a PlacedDocument",
        dict.fromkeys(EXPORT_TYPES.values(), _TEXT),
        (*_SELECTION, "format"),
    ),
    "document": Operation("Get a document, with suggestions", record("DocumentView"), _SCOPE),
    "passages": Operation("Get a document's passages, by topic", record("Passages"), _SCOPE),
    "analyze": Operation(
        "Find where a text or a file belongs. Nothing is kept",
        record("Analysis"),
        _SCOPE,
        record("Pasted") | _FILE,
    ),
    "rename": Operation("Name a topic", _NOTHING, body=record("Renaming")),
    "questions": Operation("List the pairs to assess", record("Questions"), ("assessor",)),
    "vote": Operation("Answer a question", _NOTHING, body=record("Ballot")),
}
"""By the name of the route's function."""
