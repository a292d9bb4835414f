"""Excel and OpenDocument spreadsheets."""

import io
from collections.abc import Iterator
from typing import IO

from topicarta.corpus.fields import Fields
from topicarta.corpus.files import read_within_limit
from topicarta.corpus.formats.package import ENCRYPTED, Package, is_encrypted_office_file
from topicarta.corpus.formats.rows import as_record, find_header, is_data
from topicarta.corpus.records import Record
from topicarta.corpus.values import as_line, as_text
from topicarta.errors import InputError, TooLargeError

_Rows = list[tuple[int, list[str]]]


def read_workbook(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Yield the rows of each sheet that has a text column, and report the other sheets."""
    sheets = dict(_sheets(read_within_limit(stream)))
    headers = {name: find_header(rows or [], fields) for name, rows in sheets.items()}
    with_text = {name for name, header in headers.items() if "text" in fields.match(header.cells)}
    for name, rows in sheets.items():
        sheet, (_, start, header) = f'sheet "{as_line(name)}"', headers[name]
        if rows is None:
            yield sheet, InputError("it is hidden; show it to have it read")
        elif with_text and name not in with_text:
            yield sheet, InputError("no text field")
        else:
            for number, cells in rows:
                if number > start and is_data(cells, header):
                    yield f"{sheet}, row {number}", as_record(header, cells)


def _sheets(content: bytes) -> Iterator[tuple[str, _Rows | None]]:
    """Yield the rows of each sheet that has any, or None if it is hidden."""
    import python_calamine as calamine

    if content.startswith(b"PK"):
        Package(content)  # Checks the size.
    try:
        workbook = calamine.load_workbook(io.BytesIO(content))
        for sheet in workbook.sheets_metadata:
            if sheet.visible != calamine.SheetVisibleEnum.Visible:
                yield sheet.name, None
            elif sheet.typ == calamine.SheetTypeEnum.WorkSheet:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                first = cells.start[0] + 1 if cells.start else 1
                rows = ([as_text(cell) for cell in row] for row in cells.to_python())
                if filled := [(number, row) for number, row in enumerate(rows, first) if any(row)]:
                    yield sheet.name, filled
    except calamine.CalamineError as error:
        if "Cell limit" in str(error):
            raise TooLargeError(
                "a sheet spans over 100 million cells; clear any stray ones far from its table"
            ) from error
        if isinstance(error, calamine.PasswordError) or is_encrypted_office_file(content):
            raise InputError(ENCRYPTED) from error
        raise InputError("the file is damaged, or is not a spreadsheet") from error
