from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Visitor
from tests.support.programs import find_program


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

    def open_page(url, fragment="", size=(1280, 800), motion="reduce"):
        viewport = {"width": size[0], "height": size[1]}
        page = pages.enter_context(browser.new_page(viewport=viewport, reduced_motion=motion))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda r: r.url.startswith(f"{url}/") or problems.append(r.url))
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
