"""The commands that change an index and keep its map."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from topicarta.cli.asking import inert, open_index, print_json
from topicarta.cli.options import (
    build_options,
    engine_option,
    index_option,
    json_option,
    scheduler_option,
    store_option,
)

if TYPE_CHECKING:
    from topicarta.corpus import Source
    from topicarta.index.changes import Changes

_LISTED = 12


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@index_option
@store_option
@json_option
@build_options
def add(
    sources: tuple[str, ...], index_path: Path, store: str | None, as_json: bool, **options: Any
) -> None:
    """Add or update sources, keeping the map's topics."""
    found, settings = source_arguments(sources, options)
    with open_index(index_path, store) as index:
        changes = index.add(found, **settings)
    (print_json if as_json else print_changes)(changes)


@click.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@index_option
@store_option
@json_option
@engine_option
@scheduler_option
def remove(
    names: tuple[str, ...], index_path: Path, store: str | None, as_json: bool, **options: Any
) -> None:
    """Take sources out, keeping the other topics."""
    with open_index(index_path, store) as index:
        changes = index.remove(*names, **options)
    (print_json if as_json else print_changes)(changes)


@click.command()
@click.argument("topic_id", metavar="ID", type=int)
@click.argument("name")
@index_option
@store_option
def rename(topic_id: int, name: str, index_path: Path, store: str | None) -> None:
    """Give a topic your own NAME; "" brings the automatic one back."""
    with open_index(index_path, store) as index:
        index.rename(topic_id, name)


def source_arguments(
    arguments: tuple[str, ...], options: dict[str, Any]
) -> tuple[list["Source"], dict[str, Any]]:
    """The sources, and the options that were given as keywords for `Index.build` or `add`."""
    from topicarta.corpus import Fields, as_sources

    given = {name: value for name, value in options.items() if value is not None}
    if roles := [name for name in given if name.endswith("_field") or name == "sections"]:
        given["fields"] = Fields(**{name.removesuffix("_field"): given.pop(name) for name in roles})
    return [source for argument in arguments for source in as_sources(argument)], given


def print_changes(changes: "Changes", *, err: bool = False) -> None:
    counts = {name: getattr(changes, name) for name in ("added", "changed", "deleted", "unchanged")}
    tally = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
    lines = [f"Documents: {tally}. The model was {'' if changes.retrained else 'not '}retrained."]
    for kind in ("new", "grown", "drifted", "gone"):
        topics = getattr(changes, kind)
        lines += [click.style(f"\n{kind.capitalize()} topics: {len(topics)}", bold=True)] * bool(
            topics
        )
        for topic in topics[:_LISTED]:
            name = "    " * topic.level + inert(topic.name)
            lines.append(f"{topic.id:>4}  {name} ({topic.before:,} → {topic.after:,})")
        lines += [f"      and {len(topics) - _LISTED} more"] * (len(topics) > _LISTED)
    click.echo("\n".join(lines), err=err)
