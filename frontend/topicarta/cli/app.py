"""The group of commands, and the one place where failures become messages."""

import logging

import click

from topicarta.cli.services import bridge, proxy, web
from topicarta.errors import TopicartaError


class _Commands(click.Group):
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


main.add_command(proxy)
main.add_command(bridge)
main.add_command(web)
