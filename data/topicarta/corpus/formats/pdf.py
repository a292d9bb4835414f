"""PDF files that have a text layer."""

import re
import threading

from topicarta.errors import InputError

# PDFium must not be entered by two threads at once.
_PDFIUM = threading.Lock()
# What programs put in the title when the author gave none.
_NO_TITLE = re.compile(r"untitled.*|microsoft word - .*|.*\.(docx?|dvi|tex|pdf|odt|indd)", re.I)
# PDFium's marks for a hyphen that broke a word at the end of a line.
_WORD_BREAK = re.compile("[\x02\ufffe]")
# Some word processors write every space as a tab, a line break and a no-break space.
_WORD_GAP = re.compile(r"\t[\r\n]+ ?\xa0")


def read_pdf(content: bytes) -> dict[str, str]:
    import pypdfium2  # type: ignore[import-untyped]

    try:
        with _PDFIUM, pypdfium2.PdfDocument(content) as pdf:
            pages = [page.get_textpage().get_text_range().strip() for page in pdf]
            title, author = pdf.get_metadata_value("Title"), pdf.get_metadata_value("Author")
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if getattr(error, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError("the PDF is encrypted; save a copy without the password") from error
        raise InputError("the file is damaged, or is not a PDF") from error
    if not any(pages):
        raise InputError("the PDF has no text layer, as with a scan; run OCR on it first")
    text = _WORD_BREAK.sub("", "\n\n".join(filter(None, pages)))
    return {
        "title": "" if _NO_TITLE.fullmatch(title) else title,
        "text": _WORD_GAP.sub(" ", text),
        "author": author,
    }
