"""Options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path

import click

from topicarta.errors import InputError

Command = Callable[..., None]


def _together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def _topic_counts(context: click.Context, _: click.Parameter, text: str | None) -> list[int] | None:
    if text is None:
        return None
    from topicarta.index.settings import Settings

    try:
        counts = [int(count) for count in text.split(",")]
        Settings(topics=tuple(counts))
    except ValueError:
        raise click.BadParameter("give a number for each level, as in 20,60") from None
    except InputError as error:
        raise click.BadParameter(str(error)) from None
    return counts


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
engine_option = click.option(
    "--engine",
    type=click.Choice(["native", "bigartm"]),
    help="What trains the model.  [default: native, or the one last used]",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Analyse texts and train on this Dask cluster."
)
trained_option = click.option(
    "--trained",
    multiple=True,
    type=click.Path(path_type=Path),
    callback=lambda context, parameter, paths: paths or None,
    metavar="PATH",
    help="Use a model saved from BigARTM instead of training one. Repeat it for each level.",
)

build_options = _together(
    click.option(
        "--topics",
        callback=_topic_counts,
        metavar="N,N…",
        help="Topics on each level, such as 20,60. By default they follow the collection's size.",
    ),
    click.option(
        "--seed",
        type=click.IntRange(0),
        metavar="N",
        help="The same seed gives the same map.  [default: 0]",
    ),
    click.option(
        "--config",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="FILE",
        help="Settings in TOML. Options override them.",
    ),
    click.option(
        "--model",
        type=click.Choice(["artm", "lda", "plsa", "hlta"]),
        help="The kind of model.  [default: artm]",
    ),
    engine_option,
    scheduler_option,
    click.option(
        "--strategy",
        type=click.Choice(["heterogeneous", "concat"]),
        help="Grow the map source by source, or train on all at once.  [default: heterogeneous]",
    ),
    click.option(
        "--language",
        metavar="CODE",
        help="Read every document in this language, such as de.  [default: detected]",
    ),
    click.option(
        "--vocabulary-size",
        type=click.IntRange(10, 1_000_000),
        metavar="P",
        help="Model only the P words and phrases with the highest TF-IDF.",
    ),
    click.option(
        "--collocations",
        type=click.Choice(["tfidf", "ttest", "none"]),
        help="How phrases are found.  [default: tfidf]",
    ),
    click.option(
        "--collocation-rounds",
        type=click.IntRange(0, 4),
        metavar="R",
        help="Phrases have up to 2^R words.  [default: 2]",
    ),
    *(
        click.option(f"--{role}-field", metavar="NAME", help=f"The field that holds the {role}.")
        for role in ("text", "title", "id", "tags", "author", "date", "url")
    ),
    click.option(
        "--sections/--no-sections",
        default=None,
        help="Split books and other long texts into sections.  [default: no, or as last time]",
    ),
)
replace_option = click.option(
    "--replace", is_flag=True, help="Drop the sources in the index that are not given."
)
serve_options = _together(
    click.option(
        "--port",
        type=click.IntRange(1, 65535),
        metavar="N",
        help="The port to listen on.  [default: 8000, or the next free one]",
    ),
    click.option(
        "--bridges",
        type=click.IntRange(1, 64),
        default=2,
        show_default=True,
        metavar="N",
        help="Worker processes.",
    ),
    click.option("--no-browser", is_flag=True, help="Do not open the browser."),
)
