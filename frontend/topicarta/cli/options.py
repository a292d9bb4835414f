"""Options that several commands share."""

from pathlib import Path

import click

index_option = click.option(
    "--index",
    "index_path",
    type=click.Path(file_okay=False, path_type=Path),
    default="topicarta-index",
    envvar="TOPICARTA_INDEX",
    show_default=True,
    metavar="DIR",
    help="The index's folder.",
)
store_option = click.option(
    "--store",
    envvar="TOPICARTA_STORE",
    metavar="URL",
    help="Keep the index in MongoDB (mongodb://…) instead of SQLite.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
