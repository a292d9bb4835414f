"""Finding documents: by a typed query, or by their likeness to another."""

from topicarta.search.facets import Facets
from topicarta.search.feedback import rerank
from topicarta.search.postings import Postings
from topicarta.search.query import Query, parse_query
from topicarta.search.ranking import score_documents
from topicarta.search.similar import Likeness, Neighbours, shared_words
from topicarta.search.snippets import Highlighter
from topicarta.search.spelling import Speller
from topicarta.search.syntax import alternatives
from topicarta.search.tags import Tagger
from topicarta.search.timeline import Timeline

__all__ = [
    "Facets",
    "Highlighter",
    "Likeness",
    "Neighbours",
    "Postings",
    "Query",
    "Speller",
    "Tagger",
    "Timeline",
    "alternatives",
    "parse_query",
    "rerank",
    "score_documents",
    "shared_words",
]
