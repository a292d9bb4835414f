"""The command that writes an index's records for other programs."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from topicarta.cli.asking import open_index
from topicarta.cli.options import index_option, store_option

if TYPE_CHECKING:
    from topicarta.index.exports import Format

_FORMATS: "dict[str, Format]" = {".jsonl": "jsonl", ".csv": "csv", ".ris": "ris"}
_SPREADSHEETS = (".xlsx", ".xls", ".ods")


@click.command()
@click.argument("records", type=click.Choice(["documents", "topics", "votes"]))
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(_FORMATS.values())),
    help="By default what the output's name ends in, else jsonl.",
)
@click.option("--query", default="", metavar="QUERY", help="Only the documents that match.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="-",
    metavar="FILE",
    help="Write here instead of to standard output.",
)
@index_option
@store_option
def export(
    records: str,
    kind: "Format | None",
    query: str,
    output: str,
    index_path: Path,
    store: str | None,
) -> None:
    """Write documents, topics or votes as JSON Lines or CSV.

    Documents can be written as RIS too.
    """
    from topicarta.index.exports import vote_records, write_documents, write_records

    suffix = Path(output).suffix.lower()
    if suffix in _SPREADSHEETS:
        raise click.UsageError(f"{suffix} is not written; a spreadsheet opens .csv")
    kind = kind or _FORMATS.get(suffix, "jsonl")
    if records != "documents" and (query or kind == "ris"):
        raise click.UsageError("--query and RIS are only for documents")
    with open_index(index_path, store) as index, click.open_file(output, "wb") as stream:
        if records == "documents":
            write_documents(index.documents(query), stream, kind)
        else:
            write_records(
                index.topics() if records == "topics" else vote_records(index), stream, kind
            )
