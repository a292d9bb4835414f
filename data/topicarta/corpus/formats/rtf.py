"""Rich Text Format."""

import re

from topicarta.corpus.formats.flow import table_row
from topicarta.corpus.formats.titles import own_title
from topicarta.errors import InputError

_CODE_PAGE = re.compile(r"\\ansicpg(\d+)")
_MAC_PAGES = {"10000": "mac_roman", "10007": "mac_cyrillic", "10029": "mac_latin2"}
_CREATED = re.compile(r"\\creatim\s*\\yr([12]\d{3})\s*\\mo(\d+)\s*\\dy(\d+)")
_RAW_BYTE = re.compile(r"[\x80-\xff]")


def read_rtf(content: bytes) -> dict[str, object]:
    from striprtf.striprtf import rtf_to_text

    if b"{\\rtf" not in content[:100]:
        raise InputError("the file is damaged, or is not RTF")
    # Bytes that a program left unescaped are in the file's code page too.
    markup = _RAW_BYTE.sub(
        lambda byte: f"\\'{ord(byte[0]):x}", content[content.index(b"{") :].decode("latin-1")
    )
    page = match[1] if (match := _CODE_PAGE.search(markup)) else "1252"
    encoding = _MAC_PAGES.get(page, f"cp{page}")

    def plain(rtf: str) -> str:
        return str(rtf_to_text(rtf, encoding, "replace"))  # type: ignore[no-untyped-call]

    def stated(name: str) -> str:
        group = re.search(rf"\{{\\{name}\b ?([^{{}}]*)\}}", markup)
        return plain(group[1]) if group else ""

    created = _CREATED.search(markup)
    return {
        "title": own_title(stated("title")),
        "text": [_cells_apart(line) for line in plain(_CODE_PAGE.sub("", markup)).splitlines()],
        "author": stated("author"),
        "date": "-".join(created.groups()) if created else "",
    }


def _cells_apart(line: str) -> str:
    """The library ends each cell of a table's row with a pipe."""
    return table_row(line.split("|")) if line.endswith("|") else line
