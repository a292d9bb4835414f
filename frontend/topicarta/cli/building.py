"""The commands that make an index, and those that go on to serve it."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

import click
from platformdirs import user_cache_path

from topicarta.cli.options import build_options, index_option, serve_options, store_option
from topicarta.cli.services import check_port, run_services
from topicarta.errors import NotFoundError, StoreError

# The sample has more subjects than is usual for its size.
_DEMO_TOPICS = (17, 40)


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@index_option
@store_option
@build_options
def build(sources: tuple[str, ...], index_path: Path, store: str | None, **options: Any) -> None:
    """Build an index of files or folders.

    A SOURCE is named after its file, or as in name=path.
    """
    _build(sources, index_path, store, options)


@click.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@index_option
@store_option
@serve_options
@build_options
def serve(
    sources: tuple[str, ...],
    index_path: Path,
    store: str | None,
    port: int | None,
    bridges: int,
    no_browser: bool,
    **options: Any,
) -> None:
    """Open an index's map in the browser; given sources, build it first."""
    if not sources and any(value is not None for value in options.values()):
        raise click.UsageError("options for building need a SOURCE to build from")
    check_port(port)
    if sources:
        _build(sources, index_path, store, options)
    run_services(index_path, store, port=port, bridges=bridges, open_browser=not no_browser)


@click.command()
@serve_options
def demo(port: int | None, bridges: int, no_browser: bool) -> None:
    """Open a map of sample documents, built on the first run."""
    from topicarta.corpus import sample_sources
    from topicarta.index import Index

    check_port(port)
    path = user_cache_path("topicarta") / f"demo-{version('topicarta')}"
    try:
        Index.open(path).close()
    except (NotFoundError, StoreError):
        Index.build(sample_sources(), path, topics=_DEMO_TOPICS).close()
    run_services(path, None, port=port, bridges=bridges, open_browser=not no_browser)


def _build(
    arguments: tuple[str, ...], path: Path, store: str | None, options: dict[str, Any]
) -> None:
    from topicarta.corpus import Fields, as_sources
    from topicarta.index import Index

    given = {name: value for name, value in options.items() if value is not None}
    roles = [name for name in given if name.endswith("_field")]
    fields = Fields(**{name.removesuffix("_field"): given.pop(name) for name in roles})
    sources = [source for argument in arguments for source in as_sources(argument)]
    Index.build(sources, path, store=store, fields=fields, **given).close()
