"""The commands that measure a map's quality, and improve the map by it."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from topicarta.cli.asking import inert, open_index, print_json
from topicarta.cli.changing import source_arguments
from topicarta.cli.options import Command, index_option, json_option, store_option

if TYPE_CHECKING:
    from topicarta.cli.report.tables import Table
    from topicarta.index.evaluation.records import Evaluation

logger = logging.getLogger(__name__)

_LISTED = 12

_vectors_option = click.option(
    "--vectors",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Word vectors in word2vec or fastText format. By default they are trained and kept.",
)


def _sources_option(name: str, description: str) -> Callable[[Command], Command]:
    return click.option(name, multiple=True, callback=_sources, metavar="SOURCE", help=description)


def _sources(context: click.Context, _: click.Parameter, given: tuple[str, ...]) -> object:
    return source_arguments(given, {})[0] if given else None


def _in_a_folder(context: click.Context, _: click.Parameter, path: Path | None) -> Path | None:
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}")
    return path


_reference_option = _sources_option(
    "--reference", "Take co-occurrence and vectors from this corpus instead of the collection."
)


def _evaluation_options(command: Command) -> Command:
    for option in (
        json_option,
        click.option(
            "--report",
            type=click.Path(dir_okay=False, writable=True, path_type=Path),
            callback=_in_a_folder,
            metavar="FILE",
            help="Also write an HTML report, with plots and the weakest topics and edges.",
        ),
        click.option(
            "--refit",
            is_flag=True,
            help="Measure perplexity on a tenth of the collection, by training without it.",
        ),
        _sources_option("--held-out", "Measure perplexity on these documents."),
        _reference_option,
        _vectors_option,
    ):
        command = option(command)
    return command


@click.command()
@index_option
@store_option
@_evaluation_options
def evaluate(
    index_path: Path, store: str | None, report: Path | None, as_json: bool, **options: Any
) -> None:
    """Measure the quality of the topics and of their hierarchy."""
    with open_index(index_path, store) as index:
        evaluation = index.evaluate(**options)
    print_json(evaluation) if as_json else _print_summary([evaluation])
    _write_report([evaluation], report)


@click.command()
@click.argument("places", metavar="INDEX...", nargs=-1, required=True)
@index_option
@_evaluation_options
def compare(
    places: Sequence[str], index_path: Path, report: Path | None, as_json: bool, **options: Any
) -> None:
    """Measure indexes side by side, on one reference.

    An INDEX is a folder, or a MongoDB URL, whose local copies go to the --index folder.
    """
    from topicarta.corpus.mongo import is_mongo_url

    if len(places) < 2:
        raise click.UsageError("give at least two indexes; for one, use evaluate")
    located = [(index_path, p) if is_mongo_url(p) else (Path(p), None) for p in places]
    with ExitStack() as stack:
        first, *others = (stack.enter_context(open_index(*each)) for each in located)
        evaluations = first.compare(*others, **options)
    print_json({"evaluations": evaluations}) if as_json else _print_summary(evaluations)
    _write_report(evaluations, report)


@click.command()
@click.option("--undo", is_flag=True, help="Bring back every edge that was cut.")
@click.option(
    "--measure",
    type=click.Choice(["embed_sim", "cooc_sim", "hellinger_sim", "kl_sim"]),
    default="embed_sim",
    show_default=True,
    help="What ranks the edges.",
)
@click.option(
    "--keep",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    help="Keep this share of the spare edges. By default the inverse DP curve chooses.",
)
@_vectors_option
@_reference_option
@index_option
@store_option
@json_option
def prune(index_path: Path, store: str | None, as_json: bool, **options: Any) -> None:
    """Cut the weakest edges between topics, without retraining."""
    from topicarta.corpus.report import counted

    with open_index(index_path, store) as index:
        done = index.prune(**options)
        names = {topic.id: f"{inert(topic.name)} ({topic.id})" for topic in index.topics()}
    if as_json:
        return print_json(done)
    for verb, edges in (("Cut", done.cut), ("Restored", done.restored)):
        lines = [click.style(f"{verb} {counted(len(edges), 'edge')}", bold=True)]
        lines += [f"  {names.get(a, a)} → {names.get(t, t)}" for a, t in edges[:_LISTED]]
        lines += [f"  and {len(edges) - _LISTED} more"] * (len(edges) > _LISTED)
        click.echo("\n".join(lines) + "\n" if edges else "", nl=False)
    idle = "No edge is cut" if options["undo"] else "No edge is left to cut"
    news = f"{counted(done.moved, 'document')} moved" if done.cut or done.restored else idle
    hint = " To go back, run prune --undo." if done.cut else ""
    return click.echo(f"{news}; the map has {counted(done.edges, 'edge')}.{hint}")


def _print_summary(evaluations: Sequence["Evaluation"]) -> None:
    from topicarta.cli.report.tables import LEGEND, evidence, tables

    for table in tables(evaluations):
        _print_table(table)
    click.secho(LEGEND, dim=True)
    for subject, text in evidence(evaluations):
        click.echo(inert(f"{subject}: {text}"))


def _print_table(table: "Table") -> None:
    width = max(len(table.title), *(len(row.label) for row in table.rows))
    widths = [max(len(column), 9) + 2 for column in table.columns]
    header = "".join(inert(name).rjust(n) for name, n in zip(table.columns, widths, strict=True))
    click.secho(table.title.ljust(width) + header, bold=True)
    for row in table.rows:
        cells = zip(row.cells, widths, strict=True)
        values = "".join(click.style(cell.text.rjust(n), bold=cell.is_best) for cell, n in cells)
        click.echo(row.label.ljust(width) + values)
    click.echo()


def _write_report(evaluations: Sequence["Evaluation"], path: Path | None) -> None:
    if path:
        from topicarta.cli.report.page import render

        path.write_text(render(evaluations), encoding="utf-8", errors="replace")
        logger.info("The report is in %s.", path)
