"""Zip files of markup, which is what office documents and EPUB books are."""

import io
import posixpath
import zipfile
from typing import TYPE_CHECKING
from urllib.parse import unquote

from topicarta.corpus.files import check_unpacked_size
from topicarta.corpus.formats.flow import TOO_DEEP
from topicarta.errors import InputError, TooLargeError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

ENCRYPTED = "the file is encrypted; save a copy without the password or DRM"

_MARKUP = (".xml", ".rels", ".opf", ".xhtml", ".html", ".htm")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Package:
    """Refuses a file that is too large by its table of contents, before unpacking any of it."""

    def __init__(self, content: bytes) -> None:
        if content.startswith(_COMPOUND_FILE):
            older = "the file is in the format of Office 2003; save it in a newer one"
            raise InputError(ENCRYPTED if is_encrypted_office_file(content) else older)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except zipfile.BadZipFile as error:
            raise InputError("the file is damaged, or is not what its name says") from error
        self._parts = {part.filename.lower(): part for part in self._zip.infolist()}
        if any(part.flag_bits & 1 for part in self._parts.values()):
            raise InputError(ENCRYPTED)
        markup = (part for name, part in self._parts.items() if name.endswith(_MARKUP))
        check_unpacked_size(sum(part.file_size for part in markup))
        self._unpacked = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def read(self, name: str) -> bytes:
        if name not in self:
            raise InputError(f"the file is damaged, or is not what its name says: no {name[:80]}")
        # A part may have any name, and be asked for many times.
        part = self._parts[name.lower()]
        self._unpacked += part.file_size
        check_unpacked_size(self._unpacked)
        with self._zip.open(part) as stream:
            return stream.read(part.file_size)

    def xml(self, name: str) -> "Element":
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            if "depth" in error.msg:
                raise TooLargeError(TOO_DEEP) from error
            if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
                raise MemoryError from error
            raise InputError(f"the file is damaged: {name[:80]} is not valid XML") from error

    def find(self, name: str, path: str) -> list["Element"]:
        """Return the elements at `path` in a part that may be absent."""
        return self.xml(name).findall(path) if name in self else []


def is_encrypted_office_file(content: bytes) -> bool:
    """Office wraps an encrypted package in the container of its older formats."""
    return content.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in content


def resolve(part: str, link: str) -> str:
    """Return the name of the part that a link in another `part` leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(link))).lstrip("/")


def texts(root: "Element", *names: str) -> list[str]:
    """Return the texts of the elements with the first of these names that any has."""
    found = ([each.text for each in root.iter(f"{{*}}{name}") if each.text] for name in names)
    return next(filter(None, found), [])
