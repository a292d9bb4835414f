"""The page, in Chromium."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.features.cells import Column, spread
from benchmarks.features.workload import Workload
from benchmarks.measuring import timed
from tests.support.browser import Visitor

_VISITS, _REPEATS, _ZOOMS = 5, 3, 4
_QUERIES, _KEYS_IN_A_QUERY = 3, 20

# Notes when the visitor last acted, and when the page has caught up and painted that.
_WATCH = """
window.nextPaint = () => new Promise((done) => {
  const watcher = new MutationObserver(() => {
    if (document.body.ariaBusy !== "false" || document.querySelector(".skeleton")) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now())));
  });
  watcher.observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
});
window.painted = nextPaint();
for (const type of ["keydown", "input", "click", "change", "hashchange"]) {
  addEventListener(type, (event) => { window.acted ??= event.timeStamp; }, true);
}
"""
_ZOOM = """async (fragment) => {
  const ready = nextPaint();
  location.hash = fragment;
  await ready;
  const times = [];
  while (map.ariaBusy === "true") times.push(await new Promise(requestAnimationFrame));
  return times.length > 1 ? (1000 * (times.length - 1)) / (times.at(-1) - times[0]) : 0;
}"""


def measure(url: str, work: Workload) -> Column:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        times = {"Map drawn": [_load(browser, url) for _ in range(1 + _VISITS)][1:]}
        with _visit(browser, url) as visitor:
            rates = np.percentile(_zoom(visitor, work), [50, 10])
            times |= {name: list(step(visitor, work)) for name, step in _STEPS.items()}
    column = {name: spread(each, 90) for name, each in times.items() if each}
    return column | {"Zoom, frames a second": "{:.0f} / {:.0f}".format(*rates)}


@contextmanager
def _visit(browser: Browser, url: str) -> Iterator[Visitor]:
    """With an empty cache."""
    with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        page.add_init_script(_WATCH)
        page.goto(url)
        page.evaluate("painted")
        yield Visitor(page, url)


def _load(browser: Browser, url: str) -> float:
    with _visit(browser, url) as visitor:
        return visitor.page.evaluate("painted") / 1000


def _delay(page: Page, action: Callable[..., object], *arguments: object) -> float:
    page.evaluate("() => { window.acted = undefined; window.painted = nextPaint(); }")
    action(*arguments)
    return page.evaluate("async () => (await painted) - acted") / 1000


def _go(visitor: Visitor, fragment: str) -> float:
    visitor.open()
    return _delay(visitor.page, visitor.page.evaluate, "(to) => { location.hash = to; }", fragment)


def _topic(path: tuple[int, ...]) -> str:
    return f"topic={'-'.join(map(str, path))}"


def _zoom(visitor: Visitor, work: Workload) -> list[float]:
    """Into a topic, on to a subtopic's documents, and out again."""
    stops = (dict.fromkeys((path[:1], path, ())) for path in work.leaves[:_ZOOMS])
    return [visitor.page.evaluate(_ZOOM, _topic(path)) for each in stops for path in each]


def _type(visitor: Visitor, work: Workload) -> Iterator[float]:
    """Each key follows the last one's answer, while the map is still moving."""
    for title in work.titles[:_QUERIES]:
        visitor.search_box.select_text()
        for letter in title[:_KEYS_IN_A_QUERY].lower():
            # Playwright has no keys for Cyrillic, and sends only the input that they make.
            yield _delay(visitor.page, visitor.page.keyboard.type, letter)


def _paste(visitor: Visitor, work: Workload) -> Iterator[float]:
    for text in work.texts[:_REPEATS]:
        visitor.click(visitor.button("Search by document"))
        visitor.page.get_by_role("textbox", name="Text").fill(text)
        yield _delay(visitor.page, visitor.button("Find its topics").click)


def _upload(visitor: Visitor, work: Workload) -> Iterator[float]:
    for _ in range(_REPEATS):
        visitor.open()
        yield _delay(visitor.page, visitor.page.set_input_files, "#upload-file", work.file)


def _save_picture(visitor: Visitor, _: Workload) -> Iterator[float]:
    visitor.open()
    yield timed(visitor.export, "PNG")[1]


def _rename(visitor: Visitor, work: Workload) -> Iterator[float]:
    visitor.open(_topic(work.leaves[0][:1]))
    visitor.click(visitor.button("Rename this topic"))
    visitor.page.keyboard.type("A name")
    yield _delay(visitor.page, visitor.page.keyboard.press, "Enter")


def _vote(visitor: Visitor, work: Workload) -> Iterator[float]:
    if work.has_subtopics:
        visitor.page.goto(f"{visitor.url}/assess")
        visitor.page.get_by_label("Your name").fill("Visitor")
        visitor.button("Start").click()
        visitor.page.locator("#question").wait_for()
        for _ in range(_REPEATS):
            yield _delay(visitor.page, visitor.page.keyboard.press, "1")


_STEPS: dict[str, Callable[[Visitor, Workload], Iterator[float]]] = {
    "Key press to updated map": _type,
    "A topic's documents": lambda v, work: (_go(v, _topic(p)) for p in work.leaves[-_REPEATS:]),
    "Document with suggestions": lambda v, work: (
        _go(v, f"document={key}") for key in work.keys[:_REPEATS]
    ),
    "Analyze ten pages": _paste,
    "Analyze a file": _upload,
    "Fresh map": lambda v, work: (_go(v, f"remap={p[-1]}:") for p in work.remapped[-1:]),
    "Save the map as PNG": _save_picture,
    "Rename": _rename,
    "Vote": _vote,
}
