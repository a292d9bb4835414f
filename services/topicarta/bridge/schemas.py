"""JSON Schemas of what a bridge reads and answers, derived from the records themselves."""

from dataclasses import dataclass
from typing import Any

import msgspec

from topicarta.index import answers, atlas
from topicarta.index.assessment import Choice, Question


@dataclass(frozen=True)
class Passages:
    passages: list[answers.Passage]


@dataclass(frozen=True)
class Questions:
    questions: list[Question]


@dataclass(frozen=True)
class Ballot:
    """An assessor's choice for one of the questions."""

    assessor: str
    key: str
    choice: Choice


_BODIES = (atlas.LayoutRequest, Ballot)
_ANSWERS = (
    answers.Analysis,
    answers.Breakdown,
    answers.DocumentPage,
    answers.DocumentView,
    answers.PlacedDocument,
    answers.SearchResult,
    answers.TopicView,
    atlas.Layout,
    atlas.TopicMap,
    Passages,
    Questions,
)


def schemas() -> dict[str, Any]:
    """Each record's schema by its name, for the `components` of an OpenAPI description."""
    bodies, answered = (
        msgspec.json.schema_components(records, ref_template="#/components/schemas/{name}")[1]
        for records in (_BODIES, _ANSWERS)
    )
    for schema in answered.values():
        schema["required"] = list(schema["properties"])  # An answer spells out its defaults too.
    return answered | bodies
