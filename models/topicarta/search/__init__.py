"""Finding documents: by a typed query, or by their likeness to another."""

from topicarta.search.postings import Postings
from topicarta.search.query import Query, parse_query
from topicarta.search.ranking import score_documents
from topicarta.search.similar import Neighbours, find_neighbours
from topicarta.search.snippets import Highlighter
from topicarta.search.tags import suggest_tags

__all__ = [
    "Highlighter",
    "Neighbours",
    "Postings",
    "Query",
    "find_neighbours",
    "parse_query",
    "score_documents",
    "suggest_tags",
]
