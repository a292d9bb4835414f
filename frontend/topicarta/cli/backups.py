"""The commands that copy an index to a file and back."""

from pathlib import Path

import click

from topicarta.cli.asking import open_index
from topicarta.cli.options import index_option, store_option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@index_option
@store_option
def backup(file: Path, index_path: Path, store: str | None) -> None:
    """Write the index, with people's names and votes, to one ZIP file."""
    with open_index(index_path, store) as index:
        index.backup(file)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@index_option
@store_option
@click.option("--replace", is_flag=True, help="Put it in the place of an existing index.")
def restore(file: Path, index_path: Path, store: str | None, replace: bool) -> None:
    """Make an index from a backup, in either kind of store."""
    from topicarta.index import Index

    Index.restore(file, index_path, store=store, replace=replace).close()
