"""The command that writes an index's records for other programs."""

from pathlib import Path

import click

from topicarta.cli.asking import open_index
from topicarta.cli.options import index_option, store_option


@click.command()
@click.argument("records", type=click.Choice(["documents", "topics", "votes"]))
@click.option(
    "--format",
    "kind",
    type=click.Choice(["jsonl", "csv"]),
    help="By default csv for an output that ends in .csv, else jsonl.",
)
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
    records: str, kind: str | None, output: str, index_path: Path, store: str | None
) -> None:
    """Write all documents, topics or votes as JSON Lines or CSV."""
    from topicarta.index.exports import vote_records, write_csv, write_jsonl

    is_csv = kind == "csv" if kind else output.lower().endswith(".csv")
    with open_index(index_path, store) as index, click.open_file(output, "wb") as stream:
        write = write_csv if is_csv else write_jsonl
        match records:
            case "documents":
                write(index.documents(), stream)
            case "topics":
                write(index.topics(), stream)
            case "votes":
                write(vote_records(index), stream)
