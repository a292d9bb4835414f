"""Parquet tables."""

from collections.abc import Iterator
from itertools import count
from typing import IO

from topicarta.corpus.fields import Fields
from topicarta.corpus.records import Record
from topicarta.errors import InputError


def read_parquet(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Yield each row. Columns that will not be read, such as embeddings, are left empty."""
    from arro3 import io
    from arro3.core import Buffer

    content = stream.read()
    if content.endswith(b"PARE"):
        raise InputError("the file is encrypted; save a copy without the key")
    if not content.endswith(b"PAR1"):
        raise InputError("the file is cut short, or is not Parquet")
    batches = io.read_parquet(Buffer(content))
    blank = dict.fromkeys(batches.schema.names)
    wanted = list(map(str, fields.match(blank).values()))
    numbers = count(1)
    for batch in batches:
        columns = {name: batch.column(name).to_pylist() for name in wanted}
        for row in range(batch.num_rows):
            values = {name: column[row] for name, column in columns.items()}
            yield f"row {next(numbers)}", blank | values
