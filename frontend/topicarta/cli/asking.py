"""The commands that give the page's answers in a terminal."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from topicarta.cli.options import index_option, json_option, store_option
from topicarta.limits import LARGEST_PAGE, MAX_UPLOAD_BYTES

if TYPE_CHECKING:
    from topicarta.index import Index
    from topicarta.index.answers import Listing

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_TOPICS_SHOWN = 5


@click.command()
@index_option
@store_option
@json_option
def topics(index_path: Path, store: str | None, as_json: bool) -> None:
    """List the topics, with their ids and sizes."""
    with open_index(index_path, store) as index:
        if as_json:
            return print_json({"topics": index.topics()})
        names = _names(index)
        for region in index.regions():
            *above, own = region.path
            name = click.style(names[own], bold=not above)
            click.echo(f"{own:>4}  {'    ' * len(above)}{name} ({region.count:,})")
        if unplaced := index.overview().unplaced:
            click.echo(f"{'':>4}  unplaced ({unplaced:,})")
    return None


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("query", nargs=-1, required=True)
@click.option(
    "--limit",
    type=click.IntRange(0, LARGEST_PAGE),
    default=10,
    show_default=True,
    metavar="N",
    help="Hits to show.",
)
@click.option("--offset", type=click.IntRange(0), default=0, metavar="N", help="Hits to pass over.")
@index_option
@store_option
@json_option
def search(
    query: Sequence[str],
    limit: int,
    offset: int,
    index_path: Path,
    store: str | None,
    as_json: bool,
) -> None:
    """Search the documents. "Phrases", -word, tag:, author:, source: and date: work."""
    if mistyped := [word for word in query if word.startswith("--")]:
        raise click.NoSuchOption(mistyped[0])
    with open_index(index_path, store) as index:
        result = index.search(" ".join(query), offset=offset, limit=limit)
        if as_json:
            return print_json(result)
        click.echo(f"{result.total:,} matching document{'' if result.total == 1 else 's'}")
        if result.suggestion:
            click.echo(f"Did you mean: {inert(result.suggestion)}")
        names = _names(index)
        tops = [region for region in result.regions if len(region.path) == 1]
        for region in sorted(tops, key=lambda region: -region.count)[:_TOPICS_SHOWN]:
            click.echo(f"{region.count:>8,} in {names[region.path[0]]}")
        _print_listings(result.hits, first=offset + 1)
    return None


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@index_option
@store_option
@json_option
def analyze(file: str, index_path: Path, store: str | None, as_json: bool) -> None:
    """Show where a FILE belongs, without adding it. With -, read text from standard input."""
    with click.open_file(file, "rb") as stream, open_index(index_path, store) as index:
        name = "input.txt" if file == "-" else file
        analysis = index.analyze_file(name, stream.read(MAX_UPLOAD_BYTES + 1))
        if as_json:
            return print_json(analysis)
        if not analysis.path:
            click.echo("The text has no words that the map knows.")
            return None
        names, levels = _names(index), {topic.id: topic.level for topic in index.topics()}
        for level in sorted(set(levels.values())):
            click.secho("Subtopics" if level else "Topics", bold=True)
            for topic in [t for t in analysis.topics if levels[t.id] == level][:_TOPICS_SHOWN]:
                click.echo(f"{topic.weight:>5.0%}  {names[topic.id]} ({topic.id})")
        click.secho("\nSuggested tags", bold=True)
        click.echo(inert(", ".join(analysis.suggested_tags)))
        click.secho("\nSimilar documents", bold=True)
        _print_listings(analysis.similar)
    return None


def open_index(path: Path, store: str | None) -> "Index":
    from topicarta.index import Index

    return Index.open(path, store=store)


def _names(index: "Index") -> dict[int, str]:
    return {topic.id: inert(topic.name) for topic in index.topics()}


def print_json(answer: object) -> None:
    click.echo(msgspec.json.encode(answer))


def _print_listings(listings: Iterable["Listing"], first: int = 1) -> None:
    for rank, listing in enumerate(listings, first):
        title = click.style(inert(listing.title) or "Untitled", bold=True)
        origin = click.style(inert(f"{listing.source}: {listing.id}"), dim=True)
        snippet = "".join(click.style(inert(f.text), underline=f.match) for f in listing.fragments)
        click.echo(f"\n{rank:>3}. {title}  {origin}\n     {snippet}")


def inert(text: str) -> str:
    """Documents must not be able to send commands to the terminal."""
    return _CONTROLS.sub(" ", text)
