"""What a bridge can be asked. A new method is one entry here and one route in the web service."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import asdict

from topicarta.index import Index
from topicarta.index.assessment import Choice
from topicarta.index.atlas import LayoutRequest
from topicarta.rpc import Request


class _Map(Struct):
    aspect: float


class _Search(Struct):
    query: str = ""
    within: tuple[int, ...] = ()
    offset: int = 0
    limit: int = 10


class _TopicDocuments(_Search, kw_only=True):
    topic_id: int


class _Document(Struct):
    key: str


class _File(Struct):
    name: str


class _Assessor(Struct):
    assessor: str


class _Vote(_Assessor):
    key: str
    choice: Choice


METHODS: dict[str, Callable[[Index, Request], object]] = {
    "generation": lambda index, _: index.generation,
    "map": lambda index, request: index.map(request.read(_Map).aspect),
    "layout": lambda index, request: index.layout(request.read(LayoutRequest)),
    "search": lambda index, request: index.search(**asdict(request.read(_Search))),
    "topic_documents": lambda index, request: index.topic_documents(
        **asdict(request.read(_TopicDocuments))
    ),
    "document": lambda index, request: index.document(request.read(_Document).key),
    "analyze": lambda index, request: index.analyze((request.upload or b"").decode()),
    "analyze_file": lambda index, request: index.analyze_file(
        request.read(_File).name, request.upload or b""
    ),
    "questions": lambda index, request: {
        "questions": index.questions(request.read(_Assessor).assessor)
    },
    # A lost request is sent again, so a write must be one that can safely happen twice.
    "vote": lambda index, request: index.choose(**asdict(request.read(_Vote))),
}
