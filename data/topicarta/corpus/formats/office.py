"""Word and PowerPoint files (Office Open XML)."""

from dataclasses import replace
from typing import TYPE_CHECKING

from topicarta.corpus.files import check_page_count
from topicarta.corpus.formats.flow import Dialect, Flow, attribute
from topicarta.corpus.formats.package import Package, resolve, texts
from topicarta.corpus.formats.titles import own_title
from topicarta.errors import InputError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_DIALECT = Dialect(
    blocks={"p"},
    row="tr",
    # Second copies for old programs, text that has moved away, slide numbers and reading aids.
    unseen={"Fallback", "moveFrom", "del", "fld", "pPr", "rt"},
    characters={"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"},
    text="t",
)
_HEADINGS = ("heading 1", "heading 2", "heading 3")


def read_docx(content: bytes) -> dict[str, object]:
    """Read the body with its tables and text boxes, and then the notes."""
    package = Package(content)
    main = _main_part(package)
    styles = {
        attribute(style, "styleId"): attribute(name, "val").lower()
        for part in _related(package, main, "styles").values()
        for style in package.find(part, "{*}style")
        for name in style.findall("{*}name")
    }

    def style_of(paragraph: "Element") -> str:
        style = paragraph.find("{*}pPr/{*}pStyle")
        return "" if style is None else styles.get(attribute(style, "val"), "")

    flow, body = Flow(), package.xml(main)
    flow.add(body, replace(_DIALECT, is_heading=lambda each: style_of(each) in _HEADINGS))
    for part in _related(package, main, "footnotes", "endnotes").values():
        flow.add(package.xml(part), _DIALECT)
    titles = (
        _text(each) for each in body.findall("{*}body/{*}p")[:20] if style_of(each) == "title"
    )
    return flow.values() | _properties(package, next(titles, ""))


def read_pptx(content: bytes) -> dict[str, object]:
    """Read the slides in the order in which they are shown, each with its speaker's notes."""
    package = Package(content)
    main = _main_part(package)
    parts = _related(package, main, "slide")
    links = [attribute(slide, "id") for slide in package.find(main, "{*}sldIdLst/{*}sldId")]
    check_page_count(len(links), "slides")
    flow = Flow()
    for part in (parts[link] for link in links):
        slide = package.xml(part)
        if title := _slide_title(slide):
            flow.outline[len(flow.paragraphs)] = title
        flow.add(slide, _DIALECT)
        for extra in _related(package, part, "diagramData", "notesSlide").values():
            flow.add(package.xml(extra), _DIALECT)
    return flow.values() | _properties(package, flow.outline.get(0, ""))


def _main_part(package: Package) -> str:
    for part in _related(package, "", "officeDocument").values():
        return part
    raise InputError("the file is damaged, or is not an Office document")


def _related(package: Package, part: str, *kinds: str) -> dict[str, str]:
    """Return the parts of these kinds that `part` links to, by the links' ids."""
    folder, _, name = part.rpartition("/")
    return {
        link.get("Id", ""): resolve(part, link.get("Target", ""))
        for link in package.find(f"{folder}/_rels/{name}.rels".lstrip("/"), "{*}Relationship")
        if link.get("Type", "").rpartition("/")[2] in kinds
    }


def _properties(package: Package, shown_title: str) -> dict[str, object]:
    """A title on the page comes first, as the stated one is often left over from a template."""
    for part in _related(package, "", "core-properties").values():
        core = package.xml(part)
        return {
            "title": own_title(shown_title, *texts(core, "title")),
            "author": texts(core, "creator"),
            "date": texts(core, "created")[:1],
            "tags": "; ".join(texts(core, "keywords")),
        }
    return {"title": shown_title}


def _slide_title(slide: "Element") -> str:
    for shape in slide.iter("{*}sp"):
        if any(each.get("type") in ("title", "ctrTitle") for each in shape.iter("{*}ph")):
            return _text(shape)
    return ""


def _text(element: "Element") -> str:
    flow = Flow()
    flow.add(element, _DIALECT)
    return " ".join(flow.paragraphs)
