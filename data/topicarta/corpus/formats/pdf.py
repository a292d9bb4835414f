"""PDF files that have a text layer. PDFium is not thread-safe, so this runs only in workers."""

import re
from contextlib import suppress
from typing import Any

from topicarta.corpus.files import check_page_count
from topicarta.corpus.formats.titles import own_title
from topicarta.errors import InputError

# PDFium's marks for a hyphen at the end of a line, with the rest of the word.
_BREAK = re.compile("[\x02\ufffe](\\w*)")
_HYPHEN = re.compile(r"-(\w+)")
_NOT_WORD = re.compile(r"\W")
# Some word processors write every space as a tab, a line break and a no-break space.
_WORD_GAP = re.compile(r"\t[\r\n]+ ?\xa0")
_DATE = re.compile(r"(?:D:)?([12]\d{3})(\d\d)(\d\d)")


def read_pdf(content: bytes) -> dict[str, object]:
    import pypdfium2  # type: ignore[import-untyped]

    try:
        with pypdfium2.PdfDocument(content) as pdf:
            check_page_count(len(pdf), "pages")
            pages = [_page_text(page) for page in pdf]
            stated, outline = _properties(pdf), _outline(pdf)
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        locks = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        if getattr(error, "err_code", None) in locks:
            raise InputError("the PDF is encrypted; save a copy without the password") from error
        raise InputError("the file is damaged, or is not a PDF") from error
    if not any(pages):
        raise InputError("the PDF has no text layer, as with a scan; run OCR on it first")
    # Books have blank pages, but not so many.
    if (blank := pages.count("")) > len(pages) / 4:
        stated["notice"] = (
            f"no text on {blank:,} of {len(pages):,} pages; run OCR if they are scans"
        )
    return stated | {"text": _mended(pages), "outline": outline}


def _page_text(page: Any) -> str:
    text = page.get_textpage().get_text_range()
    page.close()
    return _WORD_GAP.sub(" ", text).strip()


def _mended(pages: list[str]) -> list[str]:
    """Join broken words. The hyphen stays where the document has it in mid-line too."""
    compounds = {_halves(match) for page in pages for match in _HYPHEN.finditer(page)}
    return [
        _BREAK.sub(lambda match: "-" * (_halves(match) in compounds) + match[1], page)
        for page in pages
    ]


def _halves(hyphen: re.Match[str]) -> tuple[str, str]:
    before = hyphen.string[max(0, hyphen.start() - 30) : hyphen.start()]
    return _NOT_WORD.split(before)[-1].lower(), hyphen[1].lower()


def _properties(pdf: Any) -> dict[str, object]:
    created = _DATE.match(pdf.get_metadata_value("CreationDate"))
    return {
        "title": own_title(pdf.get_metadata_value("Title")),
        "author": pdf.get_metadata_value("Author"),
        "date": "-".join(created.groups()) if created else "",
        "tags": pdf.get_metadata_value("Keywords"),
    }


def _outline(pdf: Any) -> dict[int, str]:
    """Return the first bookmark of each page that has one."""
    outline: dict[int, str] = {}
    for bookmark in pdf.get_toc(max_depth=2):
        if (target := bookmark.get_dest()) and (page := target.get_index()) is not None:
            with suppress(UnicodeError):
                outline.setdefault(page, bookmark.get_title())
    return outline
