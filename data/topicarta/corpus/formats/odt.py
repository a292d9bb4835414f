"""OpenDocument text, as LibreOffice saves it."""

from topicarta.corpus.formats.flow import Dialect, Flow, local_name
from topicarta.corpus.formats.package import ENCRYPTED, Package, texts
from topicarta.corpus.formats.titles import own_title
from topicarta.errors import InputError

_DIALECT = Dialect(
    blocks={"p", "h"},
    row="table-row",
    unseen={"tracked-changes", "annotation", "note", "table-of-content", "binary-data"},
    characters={"s": " ", "tab": " ", "line-break": " "},
    is_heading=lambda element: local_name(element) == "h",
)


def read_odt(content: bytes) -> dict[str, object]:
    """Read the body with its tables and frames, and then the notes."""
    package = Package(content)
    if package.find("META-INF/manifest.xml", ".//{*}encryption-data"):
        raise InputError(ENCRYPTED)
    flow = Flow()
    for body in package.xml("content.xml").findall("{*}body"):
        for element in (body, *body.iter("{*}note-body")):
            flow.add(element, _DIALECT)
    if "meta.xml" not in package:
        return flow.values()
    meta = package.xml("meta.xml")
    return flow.values() | {
        "title": own_title(*texts(meta, "title")),
        "author": texts(meta, "initial-creator", "creator"),
        "date": texts(meta, "creation-date", "date")[:1],
        "tags": texts(meta, "keyword"),
    }
