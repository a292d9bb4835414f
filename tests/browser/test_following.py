"""A page that is open while its index changes."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.library import make_library, write_jsonl
from tests.support.server import fetch, serving, wait_until
from topicarta.index import Index

WATCH_FOR_ALERTS = """() => {
  window.alerts = [];
  new MutationObserver(() => {
    for (const alert of document.querySelectorAll("[role=alert]")) alerts.push(alert.textContent);
  }).observe(document.body, { childList: true, subtree: true });
}"""
SPORTS = [
    "goal striker referee penalty stadium league midfield trophy",
    "racket volley baseline umpire deuce backhand lob tiebreak",
    "yacht regatta mast keel harbour spinnaker rudder buoy",
]
NAMES = [
    "<img src=x onerror=alert(1)><b>bold</b>",
    "What we know, what we guess, and what nobody has yet thought to ask about stars",
    "W" * 80,
    "主題地図の上で文書を探すための長い長い日本語の題名です",
]


class Site:
    def __init__(self, folder):
        self.folder = folder
        self.url = None

    def build(self, per_theme=10, topics=(4, 12)):
        source = write_jsonl(self.folder / "library.jsonl", make_library(per_theme))
        with Index.build([source], self.folder / "index", topics=topics, replace=True) as index:
            self.wait_for(index)

    def wait_for(self, index):
        def served():
            return fetch(f"{self.url}/api/map").headers["Topicarta-Generation"] == index.generation

        if self.url:
            wait_until(served)


@pytest.fixture(scope="module")
def running_site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("changing"))
    site.build()
    with serving(site.folder / "index", "--bridges", 2) as server:
        site.url = server.url
        yield site


@pytest.fixture
def site(running_site):
    running_site.build()
    return running_site


@pytest.fixture
def visitor(visit, site):
    """Fails the test if the page was reloaded, or ever showed an error."""
    visitor = visit(site.url, motion="no-preference")
    visitor.page.evaluate(WATCH_FOR_ALERTS)
    yield visitor
    assert visitor.page.evaluate("alerts") == []


def come_back(visitor):
    visitor.page.evaluate("dispatchEvent(new Event('focus'))")


def test_cells_come_and_go_among_those_that_stay(site, visitor):
    staying = visitor.cell(1).element_handle()
    for count in (6, 3):
        site.build(topics=(count, 12))
        come_back(visitor)
        expect(visitor.panel).to_contain_text(f"in {count} topics")
        visitor.settle()
        expect(visitor.page.locator("#map [data-role=topic]")).to_have_count(count)
        assert staying.evaluate("(link) => link.isConnected")
        assert visitor.stray_labels() == []


def test_a_source_joins_the_map_and_leaves_it_again(site, visitor):
    rng = random.Random(0)
    texts = [{"text": " ".join(rng.choices(words.split(), k=50))} for words in SPORTS * 20]
    with Index.open(site.folder / "index") as index:
        index.add([write_jsonl(site.folder / "sports.jsonl", texts)])
        site.wait_for(index)
        come_back(visitor)
        expect(visitor.panel).to_contain_text("180 documents")
        visitor.settle()
        visitor.click(visitor.cell(visitor.path_of("striker")[0]))
        index.remove("sports")
        site.wait_for(index)
    come_back(visitor)
    expect(visitor.panel).to_contain_text("120 documents")
    expect(visitor.cells("topic")).to_have_count(4)


def test_a_search_brings_the_new_map_with_it(site, visitor):
    site.build(per_theme=12, topics=(6, 12))
    visitor.type("telescope")
    expect(visitor.cells("topic")).to_have_count(6)
    expect(visitor.search_box).to_have_value("telescope")


@pytest.mark.parametrize("noticed", [True, False])
def test_a_vanished_subtopic_gives_way_to_its_parent(site, visitor, noticed):
    topic, subtopic = visitor.path_of("jury")
    visitor.open(f"topic={topic}-{subtopic}" if noticed else f"topic={topic}")
    site.build(topics=(4,))
    if noticed:
        come_back(visitor)
    else:
        visitor.cell(topic, subtopic).click()
    expect(visitor.cells("topic")).to_have_count(0)
    expect(visitor.page).to_have_url(f"{site.url}/#topic={topic}")
    visitor.settle()
    expect(visitor.cells("document").first).to_be_visible()


def test_a_reader_keeps_their_place_until_the_document_is_removed(site, visitor):
    hits = visitor.api("search?q=jury&limit=100")["hits"]
    key = next(hit["key"] for hit in hits if int(hit["id"].split("/")[-1]) > 6)
    visitor.page.set_viewport_size({"width": 900, "height": 300})
    visitor.open(f"document={key}")
    visitor.reader.evaluate("(reader) => reader.scrollTo(0, 60)")
    site.build(topics=(4,))
    come_back(visitor)
    expect(visitor.section("Subtopics")).to_have_count(0)
    assert visitor.reader.evaluate("(reader) => reader.scrollTop") == 60
    site.build(per_theme=6)
    come_back(visitor)
    expect(visitor.reader).to_be_hidden()
    expect(visitor.panel).to_contain_text("72 documents")


def test_an_upload_is_placed_again(site, visitor):
    site.build(topics=(4,))
    visitor.upload("trial.txt", b"The jury gave its verdict, and the judge heard the appeal.")
    expect(visitor.section("Topics")).to_be_visible()
    site.build()
    come_back(visitor)
    expect(visitor.section("Subtopics")).to_be_visible()


@pytest.mark.parametrize("size", [(1440, 900), (390, 844)], ids=["desk", "phone"])
def test_any_name_is_set_as_text_inside_its_cell(site, visitor, size):
    visitor.page.set_viewport_size({"width": size[0], "height": size[1]})
    with Index.open(site.folder / "index") as index:
        for topic, name in enumerate(NAMES, 1):
            index.rename(topic, name)
        site.wait_for(index)
    come_back(visitor)
    for topic, name in enumerate(NAMES, 1):
        expect(visitor.section("Topics")).to_contain_text(name)
        if name == "W" * 80:  # No cell has room for it, and a word is never cut.
            expect(visitor.cell(topic)).to_have_text("")
        else:
            expect(visitor.cell(topic)).to_contain_text(name[:4])
    visitor.settle()
    assert visitor.stray_labels() == []
    expect(visitor.cell(2)).to_contain_text("know,")
    for topic, name in enumerate(NAMES, 1):
        visitor.open(f"topic={topic}")
        expect(visitor.panel.get_by_role("heading", level=2)).to_have_text(name)
        expect(visitor.page.locator("b, img[src=x]")).to_have_count(0)
        assert visitor.panel.evaluate("(panel) => panel.scrollWidth <= panel.clientWidth")
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == size[0]
