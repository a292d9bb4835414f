"""The commands that make an index, and those that go on to serve it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from topicarta.cli.asking import open_index
from topicarta.cli.changing import print_changes, source_arguments
from topicarta.cli.options import (
    build_options,
    index_option,
    replace_option,
    serve_options,
    store_option,
    trained_option,
)
from topicarta.cli.service_options import site_options
from topicarta.cli.serving import check_port, run_services
from topicarta.errors import NotFoundError, StoreError

if TYPE_CHECKING:
    from topicarta.web import Site

# The sample has more subjects than is usual for its size, most of them in one source; and its
# docstrings all start with the same few verbs.
_DEMO_SETTINGS = {
    "topics": (19, 46),
    "strategy": "concat",
    "stop_words": ("calculate", "compute", "perform", "xtol"),
}


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@index_option
@store_option
@build_options
@trained_option
@replace_option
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
@site_options
@build_options
@trained_option
@replace_option
def serve(
    sources: tuple[str, ...],
    index_path: Path,
    store: str | None,
    port: int | None,
    bridges: int,
    no_browser: bool,
    site: "Site",
    **options: Any,
) -> None:
    """Open an index's map in the browser.

    Given sources, it builds or updates the index first.
    """
    given = [name for name, value in options.items() if value is not None and value is not False]
    wants_build = any(not name.endswith(("_field", "sections", "scheduler")) for name in given)
    if not sources and wants_build:
        raise click.UsageError("options for building need a SOURCE to build from")
    check_port(site, port)
    if sources and (wants_build or not _update(sources, index_path, store, options)):
        _build(sources, index_path, store, options)
    run_services(index_path, store, site, port=port, bridges=bridges, open_browser=not no_browser)


@click.command()
@serve_options
@site_options
def demo(port: int | None, bridges: int, no_browser: bool, site: "Site") -> None:
    """Open a map of sample documents, built on the first run."""
    from importlib.metadata import version

    from platformdirs import user_cache_path

    from topicarta.corpus import sample_sources
    from topicarta.index import Index

    check_port(site, port)
    path = user_cache_path("topicarta") / f"demo-{version('topicarta')}"
    try:
        Index.open(path).close()
    except (NotFoundError, StoreError):
        Index.build(sample_sources(), path, config=_DEMO_SETTINGS, replace=True).close()
    run_services(path, None, site, port=port, bridges=bridges, open_browser=not no_browser)


def _build(
    arguments: tuple[str, ...], path: Path, store: str | None, options: dict[str, Any]
) -> None:
    from topicarta.index import Index

    sources, settings = source_arguments(arguments, options)
    Index.build(sources, path, store=store, **settings).close()


def _update(
    arguments: tuple[str, ...], path: Path, store: str | None, options: dict[str, Any]
) -> bool:
    """Add the sources to the index, and return False if there is none yet."""
    try:
        index = open_index(path, store)
    except NotFoundError:
        return False
    sources, settings = source_arguments(arguments, {**options, "replace": None})
    with index:
        given = {source.name for source in sources}
        if others := [each.name for each in index.overview().sources if each.name not in given]:
            click.echo(f"Keeping {', '.join(others)}; --replace would drop that.", err=True)
        print_changes(index.add(sources, **settings), err=True)
    return True
