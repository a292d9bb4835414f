"""What a bridge can be asked. A new method is one entry here and one route in the web service."""

import io
from collections.abc import Callable

from msgspec import Raw, Struct
from msgspec.structs import asdict

from topicarta.bridge.schemas import Ballot, Passages, Questions, schemas
from topicarta.errors import InputError
from topicarta.index import Explorer, Index
from topicarta.index.atlas import LayoutRequest
from topicarta.index.exports import Format, write_documents
from topicarta.rpc import Request


class _Map(Struct):
    aspect: float


class _Selection(Struct):
    query: str = ""
    within: tuple[int, ...] = ()


class _Search(_Selection):
    offset: int = 0
    limit: int = 10


class _TopicDocuments(_Search, kw_only=True):
    topic_id: int


class _Breakdown(_Selection):
    containing: str = ""


class _Export(_Search, kw_only=True):
    format: Format


class _Topic(Struct):
    topic_id: int


class _Name(_Topic):
    name: str


class _Document(Struct):
    key: str


class _File(Struct):
    name: str


class _Assessor(Struct):
    assessor: str


def answer(index: Index, request: Request) -> object:
    if method := _OF_THE_INDEX.get(request.method):
        return method(index, request)
    if request.method not in _OF_A_MAP:
        raise InputError(f'there is no method "{request.method}"')
    explorer: Explorer = index
    for remap in request.scope.remaps:
        explorer = explorer.filtered(remap.filter).remap(remap.query, within=remap.within)
    return _OF_A_MAP[request.method](explorer.filtered(request.scope.filter), request)


def _export(explorer: Explorer, request: Request) -> Raw:
    """One part of a file, which is empty past the end."""
    asked, part = request.read(_Export), io.BytesIO()
    documents = explorer.documents(
        asked.query, within=asked.within, offset=asked.offset, limit=asked.limit
    )
    write_documents(documents, part, asked.format, is_first=not asked.offset)
    return Raw(part.getvalue())


_OF_A_MAP: dict[str, Callable[[Explorer, Request], object]] = {
    "map": lambda map_, request: map_.map(request.read(_Map).aspect),
    "layout": lambda map_, request: map_.layout(request.read(LayoutRequest)),
    "search": lambda map_, request: map_.search(**asdict(request.read(_Search))),
    "breakdown": lambda map_, request: map_.breakdown(**asdict(request.read(_Breakdown))),
    "export": _export,
    "topic": lambda map_, request: map_.topic(request.read(_Topic).topic_id),
    "topic_documents": lambda map_, request: map_.topic_documents(
        **asdict(request.read(_TopicDocuments))
    ),
    "document": lambda map_, request: map_.document(request.read(_Document).key),
    "passages": lambda map_, request: Passages(map_.passages(request.read(_Document).key)),
    "analyze": lambda map_, request: map_.analyze((request.upload or b"").decode()),
    "analyze_file": lambda map_, request: map_.analyze_file(
        request.read(_File).name, request.upload or b""
    ),
}
_OF_THE_INDEX: dict[str, Callable[[Index, Request], object]] = {
    "generation": lambda index, _: index.generation,
    "schemas": lambda *_: schemas(),
    "questions": lambda index, request: Questions(
        index.questions(request.read(_Assessor).assessor)
    ),
    # A lost request is sent again, so a write must be one that can safely happen twice.
    "vote": lambda index, request: index.choose(**vars(request.read(Ballot))),
    "rename": lambda index, request: index.rename(**asdict(request.read(_Name))),
}
