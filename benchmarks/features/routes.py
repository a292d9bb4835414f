"""The HTTP API, behind `topicarta serve`."""

import json
import os
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlencode

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.features.cases import Place
from benchmarks.features.cells import Column, duration, memory, spread
from benchmarks.features.workload import Workload
from benchmarks.measuring import family_megabytes, timed
from tests.support.server import Command, fetch, serving, wait_until

_REPEATS = 20


class Call(NamedTuple):
    route: str
    body: bytes | None = None
    content_type: str = "application/json"
    method: str | None = None

    def send(self, url: str) -> bytes:
        headers = {"Content-Type": self.content_type}
        answer = fetch(f"{url}/api/{self.route}", self.body, headers, self.method)
        if answer.status != 200:
            raise RuntimeError(f"{self.route}: {answer.body!r}")
        return answer.body


@contextmanager
def started(place: Place, query: str, **variables: str) -> Iterator[tuple[Command, str]]:
    """The services, and the time from the command to a bridge's first answer."""
    start, environment = time.perf_counter(), os.environ | place.variables("index") | variables
    with serving(place.folder / "index", env=environment) as server:
        _get("search", q=query).send(server.url)
        yield server, duration(time.perf_counter() - start)


def measure(server: Command, work: Workload, without: Container[str] = ()) -> Column:
    _wait_for_bridges(server.url)
    every = _questions(server.url, work) | _edits(server.url, work)
    steps = {name: calls for name, calls in every.items() if name not in without}
    times = {name: [timed(c.send, server.url)[1] for c in calls] for name, calls in steps.items()}
    column = {name: spread(each, 95) for name, each in times.items() if each}
    return column | {"Memory of the services (PSS)": memory(family_megabytes(server.process.pid))}


def _wait_for_bridges(url: str) -> None:
    wait_until(lambda: fetch(f"{url}/healthz").json["bridges"] == 2)


def _questions(url: str, work: Workload) -> dict[str, list[Call]]:
    few = slice(_REPEATS)
    with work.file.open("rb") as file:
        boundary, form = encode_multipart({"file": FileStorage(file, work.file.name)})
    upload = Call("analyze", form, f"multipart/form-data; boundary={boundary}")
    return {
        "Map": [Call("map")] * _REPEATS,
        "Map, grown by a search": [_layout(url, query) for query in work.pairs[few]],
        "Map, filtered": [_get("map", filter=query) for query in work.pairs[few]],
        "A topic's terms": [Call(f"topics/{path[-1]}") for path in work.leaves[few]],
        "A topic's documents": [Call(f"topics/{path[-1]}/documents") for path in work.leaves[few]],
        "Search for two words": [_get("search", q=query) for query in work.pairs],
        "The same, quoted": [_get("search", q=f'"{query}"') for query in work.pairs],
        "Search for a whole title": [_get("search", q=title) for title in work.titles],
        "Breakdown": [_get("breakdown", q=query) for query in work.pairs[few]],
        "Document with suggestions": [Call(f"documents/{key}") for key in work.keys],
        "Its passages": [Call(f"documents/{key}/passages") for key in work.keys[few]],
        "Analyze ten pages": [_json("analyze", text=text) for text in work.texts],
        "Analyze a file": [upload] * _REPEATS,
        "Fresh map": [_get("map", remap=f"{path[-1]}:") for path in work.remapped[:-1]],
        "Export all": [Call("export")],
    }


def _edits(url: str, work: Workload) -> dict[str, list[Call]]:
    questions = json.loads(_get("questions", assessor="Timer").send(url))["questions"][:_REPEATS]
    route = f"topics/{work.leaves[0][0]}/name"
    return {
        "Vote": [
            _json("vote", "PUT", assessor="Timer", key=q["key"], choice="b") for q in questions
        ],
        "Rename": [_json(route, "PUT", name=name) for name in ("One", "Two", "")],
    }


def _layout(url: str, query: str) -> Call:
    regions = json.loads(_get("search", q=query).send(url))["regions"]
    return _json("layout", emphasis=[{"path": r["path"], "weight": r["count"]} for r in regions])


def _get(route: str, **parameters: str) -> Call:
    return Call(f"{route}?{urlencode(parameters)}")


def _json(route: str, method: str = "POST", **body: object) -> Call:
    return Call(route, json.dumps(body).encode(), method=method)
