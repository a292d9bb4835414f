"""Ways of giving a text, and what the page shows when there is nothing, or something fails."""

from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.support.browser import route_once
from tests.support.programs import free_port
from tests.support.server import Command, fetch, wait_until
from topicarta.limits import MAX_UPLOAD_BYTES
from topicarta.proxy import Limits

TEXT = "The jury gave its verdict, and the judge told the lawyer to appeal to a higher court."
GIVE = {
    "drop": """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "trial.txt"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""",
    "paste": """(text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""",
}


@pytest.mark.parametrize("way", GIVE)
def test_a_text_can_be_given_anywhere_on_the_page(visitor, way):
    visitor.page.evaluate(GIVE[way], TEXT)
    expect(visitor.cell(visitor.path_of("jury")[0])).to_contain_text("%")
    visitor.click(visitor.page.get_by_role("button", name="Clear"))
    expect(visitor.cells("topic", "plain")).to_have_count(4)


@pytest.mark.parametrize(("text", "answer"), [(TEXT, "courts"), ("zzyzx", "no place on the map")])
def test_a_text_can_be_typed_into_the_dialog(visitor, text, answer):
    visitor.page.get_by_role("button", name="Drop a file or paste text").click()
    visitor.page.get_by_role("textbox", name="Text").fill(text)
    visitor.page.get_by_role("button", name="Find its topics").click()
    expect(visitor.panel).to_contain_text(answer)


def test_a_vowpal_wabbit_file_can_be_chosen(visitor):
    assert visitor.page.locator("[type=file]").get_attribute("accept") is None
    visitor.upload("trial.vw", b"trial |text jury:3 verdict:2 judge lawyer\n")
    expect(visitor.section("Suggested tags")).to_contain_text("courts")


def test_an_unreadable_file_is_named(visitor):
    visitor.upload("broken.pdf", b"%PDF-1.7 and nothing more")
    expect(visitor.panel.get_by_role("alert")).to_contain_text("broken.pdf")
    expect(visitor.cells("topic", "plain")).to_have_count(4)


def test_a_file_over_the_limit_is_refused_with_the_limit(visitor):
    visitor.page.evaluate(f"({GIVE['drop']})(new Uint8Array({MAX_UPLOAD_BYTES + 1}))")
    expect(visitor.panel.get_by_role("alert")).to_contain_text(f"{MAX_UPLOAD_BYTES >> 20} MB")


@pytest.mark.parametrize("query", ["zzyzx", '"', "<b>&#%"])
def test_a_search_without_matches_gets_a_calm_answer(visitor, query):
    visitor.search_box.fill(query)
    expect(visitor.panel).to_contain_text(f"Nothing matches “{query}”")
    expect(visitor.cells("topic")).to_have_count(4)


def test_a_missing_document_is_explained_and_the_map_is_a_click_away(visitor):
    visitor.open("document=0000000000000000")
    expect(visitor.reader.get_by_role("alert")).to_contain_text("did not open")
    visitor.click(visitor.reader.get_by_role("link", name="Map"))
    expect(visitor.cells("topic").first).to_be_visible()


def test_a_map_that_fails_to_load_can_be_tried_again(visitor):
    failure = {"error": {"code": "store_failed", "message": "the database is away"}}
    route_once(visitor.page, "**/api/map*", lambda route: route.fulfill(status=503, json=failure))
    visitor.page.reload()
    expect(visitor.page.get_by_role("alert")).to_contain_text("The database is away")
    visitor.click(visitor.page.get_by_role("button", name="Try again"))
    expect(visitor.cells("topic")).to_have_count(4)
    expect(visitor.page.get_by_role("alert")).to_have_count(0)


def test_a_search_that_loses_the_server_can_be_tried_again(visitor):
    route_once(visitor.page, "**/api/search*", lambda route: route.abort())
    visitor.search_box.fill("oven")
    expect(visitor.panel.get_by_role("alert")).to_contain_text("not answering")
    visitor.click(visitor.page.get_by_role("button", name="Try again"))
    expect(visitor.cells("topic", "lit")).to_have_count(1)


def test_the_page_says_that_it_is_waiting_for_the_map(visitor):
    held = []
    visitor.page.route("**/api/map*", lambda route: held.append(route))
    with visitor.page.expect_request("**/api/map*"):
        visitor.page.reload()
    expect(visitor.page.get_by_text("Drawing the map")).to_be_visible()
    held[0].continue_()
    expect(visitor.page.get_by_text("Drawing the map")).to_be_hidden()


def test_pages_opened_before_any_bridge_is_ready_wait_for_one(browser, cluster, library_path):
    def is_serving():
        with suppress(OSError):
            return fetch(url).status == 200

    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    cluster.proxy(Limits(patience=0))
    with Command("web", "--frontend", cluster.frontend, "--port", port):
        wait_until(is_serving)
        with browser.new_page() as atlas, browser.new_page() as assessment:
            for page, path in ((atlas, ""), (assessment, "assess")):
                page.goto(url + path)
                expect(page.get_by_text("Waiting for Topicarta to start")).to_be_visible()
                expect(page.get_by_role("alert")).to_have_count(0)
            with Command("bridge", "--backend", cluster.backend, "--index", library_path):
                expect(atlas.locator("[data-role=topic]")).to_have_count(4, timeout=300_000)
                expect(assessment.get_by_label("Your name")).to_be_visible()
