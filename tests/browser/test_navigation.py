import pytest
from playwright.sync_api import expect

from tests.support.browser import keys, route_once


def test_back_retraces_every_step_and_a_search_is_one_step(visitor):
    topic, subtopic = visitor.path_of("oven")
    visitor.type("oven")
    visitor.click(visitor.cell(topic))
    visitor.click(visitor.cell(topic, subtopic))
    visitor.click(visitor.cells("document").first)
    for crumb_count in (3, 2, 1):
        visitor.back()
        expect(visitor.crumbs).to_have_count(crumb_count)
        expect(visitor.reader).to_be_hidden()
        expect(visitor.search_box).to_have_value("oven")
    visitor.back()
    expect(visitor.search_box).to_have_value("")
    expect(visitor.cells("topic", "plain")).to_have_count(4)


def test_a_link_opens_the_same_view_in_another_window(visitor, visit):
    topic, subtopic = visitor.path_of("oven")
    visitor.open(f"topic={topic}-{subtopic}&q=oven")
    visitor.click(visitor.cells("more"))
    other = visit(visitor.url, visitor.page.url.partition("#")[2])
    expect(other.search_box).to_have_value("oven")
    expect(other.crumbs.last).to_have_text("11–20")
    assert keys(other.cells("document")) == keys(visitor.cells("document"))
    other.click(other.crumbs.first)
    expect(other.cells("topic")).to_have_count(4)


def test_a_moving_map_pauses_for_an_answer_but_not_for_a_slow_one(visit, server_url):
    visitor = visit(server_url, motion="no-preference")
    topic, _ = visitor.path_of("oven")
    visitor.page.route("**/api/search?*", lambda route: None)
    interrupt = """async (topic) => {
      const { go, HOME } = await import("./static/js/state.js");
      go({ ...HOME, path: [topic] });
      while (map.ariaBusy !== "true") await new Promise(requestAnimationFrame);
      go({ ...HOME, query: "oven" });
      return map.getAnimations({ subtree: true }).map((each) => each.playState);
    }"""
    assert set(visitor.page.evaluate(interrupt, topic)) == {"paused"}
    expect(visitor.page.locator("#map")).to_have_attribute("aria-busy", "false")
    visitor.page.wait_for_function("() => !map.getAnimations({ subtree: true }).length")
    expect(visitor.page.locator("body")).to_have_attribute("aria-busy", "true")


def test_a_stale_link_leads_to_the_nearest_place_that_exists(visitor):
    topic, _ = visitor.path_of("oven")
    visitor.open(f"topic={topic}-999&page=-x&upload=gone")
    assert visitor.page.url.endswith(f"#topic={topic}")
    expect(visitor.crumbs).to_have_count(2)


def test_the_more_cell_shows_each_document_once(visitor):
    topic, subtopic = visitor.path_of("oven")
    listed = visitor.api(f"topics/{subtopic}/documents?within={topic}&limit=100")["documents"]
    visitor.open(f"topic={topic}-{subtopic}")
    seen = keys(visitor.cells("document"))
    while visitor.cells("more").count():
        visitor.click(visitor.cells("more"))
        seen += keys(visitor.cells("document"))
    assert len(seen) > 20
    assert seen == [document["key"] for document in listed]


def test_scrolling_the_results_shows_each_match_once(visitor):
    hits = visitor.api("search?q=saxophone&limit=100")["hits"]
    visitor.type("saxophone")
    links = visitor.panel.locator(".listings a")
    while (count := links.count()) < len(hits):
        links.last.scroll_into_view_if_needed()
        expect(links).not_to_have_count(count)
    assert keys(links) == [hit["key"] for hit in hits]


@pytest.mark.parametrize("size", [(1280, 800), (390, 844)], ids=["desk", "phone"])
def test_back_from_a_document_returns_to_its_place_in_the_list(visit, server_url, size):
    visitor = visit(server_url, "q=saxophone", size=size)
    hit = visitor.panel.locator(".listings a").nth(9)
    expect(hit).not_to_be_in_viewport()
    visitor.click(hit)
    expect(visitor.reader.get_by_role("heading", level=1)).to_be_in_viewport()
    visitor.back()
    expect(hit).to_be_in_viewport()


def test_the_keyboard_reaches_a_document_and_comes_back(visitor):
    visitor.press("/")
    expect(visitor.search_box).to_be_focused()
    expect(visitor.search_box).to_have_value("")
    for key in ("Tab", "Tab", "Enter", "Enter", "Enter"):
        visitor.press(key)
    expect(visitor.reader).to_be_focused()
    for crumb_count in (3, 2, 1):
        visitor.press("Escape")
        expect(visitor.crumbs).to_have_count(crumb_count)
        expect(visitor.page.locator("#map a:focus")).to_have_count(1)


@pytest.mark.parametrize("route", ["search?q=oven*", "layout"])
def test_a_late_reply_never_replaces_a_newer_one(visitor, route):
    held = []
    topic, _ = visitor.path_of("violin")
    # Without this the browser would cancel the first request, and no reply would come late.
    visitor.page.evaluate(
        "() => { const f = fetch; fetch = (url, options) => f(url, {...options, signal: null}) }"
    )
    route_once(visitor.page, f"**/api/{route}", lambda request: held.append(request))
    with visitor.page.expect_request(f"**/api/{route}"):
        visitor.search_box.fill("oven")
    visitor.search_box.fill("violin")
    expect(visitor.cell(topic)).to_contain_text("matches")
    newer = visitor.panel.inner_text()

    with visitor.page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    visitor.settle()
    expect(visitor.cell(topic)).to_contain_text("matches")
    assert visitor.panel.inner_text() == newer
