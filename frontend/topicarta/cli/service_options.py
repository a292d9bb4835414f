"""The services' options. Each has a variable, which is how containers and `serve` set them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from topicarta.cli.options import Command


def setting(name: str, description: str, **details: Any) -> Callable[[Command], Command]:
    variable = f"TOPICARTA_{name.removeprefix('--').replace('-', '_').upper()}"
    return click.option(
        name, envvar=variable, show_envvar=True, show_default=True, help=description, **details
    )


frontend_option = setting(
    "--frontend",
    "The proxy's socket for the web service: ipc://PATH or tcp://HOST:PORT.",
    required=True,
    metavar="ADDRESS",
)
backend_option = setting(
    "--backend",
    "The proxy's socket for bridges: ipc://PATH or tcp://HOST:PORT.",
    required=True,
    metavar="ADDRESS",
)
key_option = setting(
    "--key", "The secret that the services share; needed for tcp://.", default="", metavar="SECRET"
)
check_option = click.option(
    "--check", is_flag=True, help="Start nothing, and fail unless this service is healthy."
)


def site_options(command: Command) -> Command:
    """Give a command the options that make up its argument `site`."""

    @setting(
        "--host",
        "The address to listen on. Any but loopback needs --token or --public.",
        default="127.0.0.1",
        metavar="IP",
    )
    @setting("--token", "The secret that people and programs need.", default="", metavar="SECRET")
    @setting("--public", "Let anyone read. Changes need the token.", is_flag=True)
    @setting("--prefix", "Serve under a path, such as /maps.", default="", metavar="PATH")
    @wraps(command)
    def with_site(host: str, token: str, public: bool, prefix: str, **others: Any) -> None:
        from topicarta.web import Site

        host = "127.0.0.1" if host == "localhost" else host
        site = Site(host=host, token=token, public=public, prefix=prefix.rstrip("/"))
        command(site=site, **others)

    return with_site
