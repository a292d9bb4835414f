"""The outline, touch, other scripts, and what axe-core makes of each view."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.library import make_library, write_jsonl
from tests.support.programs import missing
from tests.support.server import serving
from topicarta.index import Index

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
FAULTS = """async () => (await axe.run()).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))"""
PHONE = {"size": (360, 740), "has_touch": True, "is_mobile": True}
HEBREW, JAPANESE = "מפה של נושאים (2024)!", "主題地図の上で文書を探す"


def views(visitor):
    """Bring up each view in turn, and name it."""
    topic, subtopic = visitor.path_of("oven")
    key = visitor.api("search?q=oven")["hits"][0]["key"]
    for fragment in (
        "colour=source",
        f"topic={topic}-{subtopic}&q=oven",
        "q=saxohpone",
        'filter=date:"1900"',
        'panel=filters&filter=source:"books"',
        "remap=:tag:music",
        "remap=:zzyzx",
        f"view=outline&topic={topic}",
        f"document={key}",
    ):
        visitor.open(fragment)
        yield fragment
    visitor.button("Save").click()
    visitor.follow("Reading list")
    visitor.button("Export").click()
    yield "the reading list and its exports"
    visitor.press("Escape")
    visitor.open(f"topic={topic}")
    visitor.button("Rename this topic").click()
    yield "renaming"
    visitor.button("Search by document").click()
    yield "the dialog"
    visitor.press("Escape")
    visitor.upload("bread.txt", b"flour dough oven yeast")
    yield "an upload"


@pytest.mark.parametrize("options", [{}, PHONE | {"color_scheme": "dark"}], ids=["desk", "phone"])
def test_no_view_has_a_serious_fault_or_is_wider_than_the_screen(visit, archive_url, options):
    visitor = visit(archive_url, **options)
    visitor.page.evaluate(AXE.read_text() if AXE.exists() else missing("axe-core (npm ci)"))
    faults = {}
    for view in views(visitor):
        faults[view] = visitor.page.evaluate(FAULTS)
        width = visitor.page.evaluate("document.documentElement.scrollWidth")
        assert width == visitor.page.viewport_size["width"], view
    assert not any(faults.values()), str(faults)


def test_the_outline_follows_the_keys_of_a_tree(analyst):
    analyst.follow("Outline")
    items, focused = analyst.page.get_by_role("treeitem"), analyst.page.locator(":focus")
    expect(items).to_have_count(4)
    expect(analyst.page.locator("#map")).to_be_hidden()
    keys = [item.get_attribute("data-key") for item in items.all()]
    for key in ("/", "Tab", "Tab", "End", "ArrowUp", "ArrowRight"):
        analyst.press(key)
    expect(focused).to_have_attribute("aria-expanded", "true")
    for key in ("ArrowRight", "Enter"):
        analyst.press(key)
    expect(focused).to_have_attribute("aria-selected", "true")
    expect(analyst.title).to_have_text(focused.locator("bdi").inner_text())
    for key in ("ArrowLeft", "ArrowLeft"):
        analyst.press(key)
    expect(focused).to_have_attribute("data-key", keys[2])
    expect(items).to_have_count(4)
    analyst.page.keyboard.type(items.first.locator("bdi").first.inner_text()[:3])
    expect(focused).to_have_attribute("data-key", keys[0])

    analyst.type("tag:jazz")
    expect(items.first).to_contain_text("30 matches")


def test_a_finger_can_filter_unfold_and_save(visit, archive_url):
    visitor = visit(archive_url, **PHONE)
    page = visitor.page
    for target in (
        visitor.link("Filter"),
        page.get_by_role("checkbox", name="papers"),
        visitor.link("Outline"),
        page.locator(".arrow").first,
        page.get_by_role("treeitem").nth(1),
        visitor.panel.get_by_role("button", name="Save").first,
        visitor.link("Reading list"),
    ):
        target.tap()
        visitor.settle()
    expect(visitor.title).to_have_text("1 document")
    expect(visitor.title).to_be_in_viewport()


@pytest.fixture(scope="module")
def tree_url(tmp_path_factory):
    """A latent tree of documents with titles in other scripts, and one about everything."""
    folder = tmp_path_factory.mktemp("tree")
    records = [
        record
        | {"title": (HEBREW, JAPANESE)[i % 2], "text": f"{HEBREW} {HEBREW}\n\n{record['text']}"}
        for i, record in enumerate(make_library())
    ]
    records.append({"title": "Everything", "text": " ".join(r["text"] for r in records[::10])})
    Index.build(
        [write_jsonl(folder / "tree.jsonl", records)], folder / "index", model="hlta"
    ).close()
    with serving(folder / "index", "--bridges", 1) as server:
        yield server.url


def test_memberships_are_shown_as_they_are_whatever_they_sum_to(visit, tree_url):
    visitor = visit(tree_url)
    [hit] = visitor.api("search?q=everything")["hits"]
    visitor.open(f"document={hit['key']}")
    lowest = visitor.panel.get_by_role("region").last
    assert lowest.locator(".figure:visible").count() <= 5
    figures = [int(text[:-1]) for text in lowest.locator(".figure").all_text_contents()]
    assert sum(figures) > 200
    assert set(figures) <= {int(100 * topic["weight"] + 0.5) for topic in hit["topics"]}


def test_text_runs_in_the_direction_of_its_script(visit, tree_url):
    visitor = visit(tree_url)
    visitor.open("topic=" + "-".join(map(str, visitor.path_of("oven"))))
    page = visitor.page
    for place in (page.locator("#map text"), visitor.panel.locator("strong")):
        expect(place.filter(has_text="מפה").first).to_have_css("direction", "rtl")
        expect(place.filter(has_text="主題").first).to_have_css("direction", "ltr")
    assert visitor.stray_labels() == []
    visitor.search_box.fill("מפה")
    expect(visitor.search_box).to_have_css("direction", "rtl")
    visitor.click(visitor.panel.locator(".listings a:has(mark)").first)
    paragraphs = visitor.reader.locator(".text p")
    expect(paragraphs.first).to_have_css("direction", "rtl")
    expect(paragraphs.last).to_have_css("direction", "ltr")
