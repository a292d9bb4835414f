"""The page in Chromium, on 100,000 arXiv abstracts: from the visitor's action to the painted map"""

import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import corpora as collections
from benchmarks.measuring import print_table
from topicarta.index import Index

VISITS, ZOOMS = 7, 6
QUERIES = ("quantum error correction", "dark matter halo", "language model safety")

# Notes when the page has caught up with its URL and painted that.
_WATCH = """
window.nextPaint = () => new Promise((done) => {
  const watcher = new MutationObserver(() => {
    if (document.body.ariaBusy !== "false") return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now())));
  });
  watcher.observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
});
window.painted = nextPaint();
addEventListener("keydown", (event) => { window.pressed = event.timeStamp; }, true);
"""
_ZOOM = """async (fragment) => {
  const ready = nextPaint();
  location.hash = fragment;
  await ready;
  const times = [];
  while (map.ariaBusy === "true") times.push(await new Promise(requestAnimationFrame));
  return times.length > 1 ? (1000 * (times.length - 1)) / (times.at(-1) - times[0]) : 0;
}"""


def run(corpora: Path, scratch: Path) -> None:
    records = collections.unlabelled(collections.read(corpora, "arxiv"))
    Index.build([records], scratch / "index").close()
    with _serving(scratch / "index") as url:
        measure(url)


def measure(url: str) -> None:
    """Medians, with the worst tenth beside them. The first visit and query warm the server."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with _visit(browser, url) as page:
            _type(page, "warm")
        loads = []
        for _ in range(VISITS):
            with _visit(browser, url) as page:
                loads.append(page.evaluate("painted"))
        with _visit(browser, url) as page:
            presses = [delay for query in QUERIES for delay in _type(page, query)]
            rates = _zoom(page)
    print_table(
        ("Measure", "Median", "Worst tenth", "Target"),
        [
            ("Map drawn, ms", *np.percentile(loads, [50, 90]).round(), 1000),
            ("Key press to updated map, ms", *np.percentile(presses, [50, 90]).round(), 100),
            ("Zoom, frames a second", *np.percentile(rates, [50, 10]).round(), 50),
        ],
    )


@contextmanager
def _serving(path: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--index", str(path), "--port", str(port), "--no-browser"]
    command = [sys.executable, "-m", "topicarta.cli", "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            next(iter(server.stdout or ()))  # It prints its address once it is ready.
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


@contextmanager
def _visit(browser: Browser, url: str) -> Iterator[Page]:
    """With an empty cache."""
    with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        page.add_init_script(_WATCH)
        page.goto(url)
        page.evaluate("painted")
        yield page


def _type(page: Page, query: str) -> list[float]:
    """Each key follows the last one's answer, while the map is still moving."""
    delays = []
    page.get_by_role("searchbox").select_text()
    for key in query:
        page.evaluate("() => { window.painted = nextPaint(); }")
        page.keyboard.press(key)
        delays.append(page.evaluate("async () => (await painted) - pressed"))
    return delays


def _zoom(page: Page) -> list[float]:
    """Into a topic, on to a subtopic's documents, and out again."""
    page.evaluate(_ZOOM, "")
    keys = page.locator("#map [data-role=topic] > g > g > :first-child").evaluate_all(
        "cells => cells.map((cell) => cell.dataset.key)"
    )
    paths = [step for key in keys[:ZOOMS] for step in (key.split("-")[0], key, "")]
    return [page.evaluate(_ZOOM, f"topic={path}") for path in paths]
