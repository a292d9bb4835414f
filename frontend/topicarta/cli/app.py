"""The group of commands, and the one place where failures become messages."""

import atexit
import gc
import logging

import click

from topicarta.cli.asking import analyze, search, topics
from topicarta.cli.backups import backup, restore
from topicarta.cli.building import build, demo, serve
from topicarta.cli.changing import add, remove, rename
from topicarta.cli.exporting import export
from topicarta.cli.measuring import compare, evaluate, prune
from topicarta.cli.services import bridge, proxy, web
from topicarta.errors import TopicartaError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # In the order in which a new user needs them.

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except TopicartaError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # The reader of a pipe has had enough, which click handles quietly.
        except OSError as error:
            subject = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{subject}{error.strerror or error}") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="topicarta")
@click.option("-q", "--quiet", is_flag=True, help="Show no progress, only warnings and errors.")
def main(quiet: bool) -> None:
    """Turn documents into a map of topics to browse and search."""
    logger = logging.getLogger("topicarta")
    logger.handlers = [logging.StreamHandler()]
    logger.propagate = False
    logger.setLevel(logging.WARNING if quiet else logging.INFO)
    logging.getLogger("distributed.client").disabled = True  # Our own errors say what it would.
    atexit.register(gc.freeze)  # Taking Numba's objects apart one by one would delay the exit.


for command in (
    demo,
    serve,
    build,
    add,
    remove,
    rename,
    topics,
    search,
    analyze,
    export,
    evaluate,
    compare,
    prune,
    backup,
    restore,
    proxy,
    bridge,
    web,
):
    main.add_command(command)
