"""Serving under a path, beside other applications on one host."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.utils import redirect

from topicarta.errors import NotFoundError
from topicarta.web.failures import explain


def under(prefix: str, application: WSGIApplication) -> WSGIApplication:
    def route(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if path.startswith(f"{prefix}/"):
            environ.update(SCRIPT_NAME=prefix, PATH_INFO=path.removeprefix(prefix))
            return application(environ, start_response)
        if path in (prefix, "/"):
            # The page's relative URLs need the slash. Only the browser knows the scheme and host.
            return redirect(f"{prefix}/")(environ, start_response)
        return explain(NotFoundError(f"everything is under {prefix}/"))(environ, start_response)

    return route
