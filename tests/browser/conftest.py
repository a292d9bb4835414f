from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Visitor
from tests.support.library import make_library, write_jsonl
from tests.support.programs import find_program
from tests.support.server import serving
from topicarta.index import Index


@pytest.fixture(scope="package")
def browser():
    program = find_program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Open a server's page. Any script error, or request to another origin, fails the test."""
    problems = []

    def open_page(url, fragment="", size=(1280, 800), motion="reduce", **options):
        viewport = {"width": size[0], "height": size[1]}
        page = pages.enter_context(
            browser.new_page(viewport=viewport, reduced_motion=motion, **options)
        )
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "request",
            lambda r: r.url.removeprefix("blob:").startswith(f"{url}/") or problems.append(r.url),
        )
        page.on("console", lambda m: "Security Policy" in m.text and problems.append(m.text))
        visitor = Visitor(page, url)
        visitor.open(fragment)
        return visitor

    with ExitStack() as pages:
        yield open_page
    assert problems == []


@pytest.fixture
def visitor(visit, server_url):
    return visit(server_url)


@pytest.fixture(scope="package")
def archive_url(tmp_path_factory):
    """The library with dates, in two sources. Music is all in books, and astronomy mostly is."""
    folder, sources = tmp_path_factory.mktemp("archive"), {"books": [], "papers": []}
    for record in make_library():
        subject, _, number = record["id"].split("/")
        in_books = int(number) < {"music": 30, "astronomy": 24}.get(subject, 6)
        year = 2021 if subject == "cooking" else 2019 + int(number) % 3
        sources["books" if in_books else "papers"].append(record | {"date": str(year)})
    sources["books"][0]["tags"].append('a "quoted" tag')
    files = [write_jsonl(folder / f"{name}.jsonl", records) for name, records in sources.items()]
    Index.build(files, folder / "index", topics=(4, 12), strategy="concat").close()
    with serving(folder / "index", "--bridges", 1) as server:
        yield server.url


@pytest.fixture
def analyst(visit, archive_url):
    return visit(archive_url)
