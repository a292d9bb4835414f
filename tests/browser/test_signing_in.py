"""A map behind a token and under a prefix."""

import os

import pytest
from playwright.sync_api import expect

from tests.support.server import serving

TOKEN = "t" * 32


@pytest.fixture(scope="module")
def url(library_path):
    env = os.environ | {"TOPICARTA_TOKEN": TOKEN}
    with serving(library_path, "--bridges", 1, "--prefix", "/maps", env=env) as server:
        assert TOKEN not in server.output
        yield f"{server.url}/maps/"


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def test_typed_token_opens_the_very_view_that_was_asked_for(page, url):
    page.goto(f"{url}#q=moon")
    page.get_by_label("Access token").fill("неверный")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not this map's token.")
    page.get_by_label("Access token").fill(TOKEN)
    page.get_by_role("button", name="Open the map").click()
    expect(page.get_by_role("searchbox")).to_have_value("moon")
    expect(page.locator("#map a[href]").first).to_be_visible()
    assert page.evaluate("document.cookie") == ""


def test_link_signs_in_and_its_token_is_in_no_requested_url(page, url):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{url}sign-in#{TOKEN}")
    expect(page.locator("#map a[href]").first).to_be_visible()
    assert all(each.startswith(url) and TOKEN not in each for each in [*requested, page.url])
