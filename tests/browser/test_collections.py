"""Maps of other depths and of awkward documents, on large and small screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.library import make_library, write_jsonl
from tests.support.server import serving
from topicarta.index import Index

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
UNBREAKABLE = ("Высокопревосходительство", "WWW")
TITLES = [
    "",
    MARKUP,
    "Высокопревосходительство и достопримечательности Санкт-Петербурга в XIX веке",
    "A title that goes on and on, as those of scholarly articles do, " * 4,
    "W" * 90,
    "主題地図の上で文書を探すための長い長い日本語の題名です",
]


def words(text):
    return re.findall(r"\w+", text)


def awkward_library():
    records = [
        {**record, "title": TITLES[i % len(TITLES)]}
        for i, record in enumerate(make_library(per_theme=15))
    ]
    records[0] |= {
        "title": MARKUP,
        "text": f"{records[0]['text']} xylophone {MARKUP}",
        "author": MARKUP,
        "tags": [MARKUP],
        "url": "javascript:alert(1)",
    }
    return [*records, {"id": "blank", "title": "Of the", "text": "and of the"}]


@pytest.fixture(scope="module")
def awkward(request, tmp_path_factory):
    """A server of the awkward library, with the given numbers of topics."""
    folder = tmp_path_factory.mktemp("awkward")
    source = write_jsonl(folder / "awkward.jsonl", awkward_library())
    Index.build([source], folder / "index", topics=request.param).close()
    with serving(folder / "index", "--bridges", 1) as server:
        yield server.url, len(request.param)


FLAT = (12,)
flat = pytest.mark.parametrize("awkward", [FLAT], indirect=True, ids=str)


@pytest.mark.parametrize("size", [(1440, 900), (390, 844)], ids=["desk", "phone"])
@pytest.mark.parametrize("awkward", [FLAT, (1,), (2, 4, 12)], indirect=True, ids=str)
def test_labels_stay_in_their_cells_all_the_way_down(visit, awkward, size):
    url, depth = awkward
    visitor = visit(url, size=size)
    for role in ["topic"] * depth + ["document"]:
        for query in ("planet", ""):
            visitor.search_box.fill(query)
            visitor.settle()
            assert visitor.stray_labels() == []
        for cell in visitor.cells(role).all():
            name, shown = cell.get_attribute("aria-description"), cell.text_content()
            assert shown or name.startswith(UNBREAKABLE)
            if role == "topic" or name.startswith(UNBREAKABLE):
                assert set(words(shown)[:1]) <= set(words(name))
        visitor.click(visitor.cells(role).first)
    expect(visitor.reader).to_be_visible()
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == size[0]


@pytest.mark.parametrize(
    ("text", "length", "short"),
    [
        ("Photosynthesis", 5, "Photosynthesis"),
        ("Photosynthesis in plants", 5, "Photosynthesis…"),
        ("Light and electroencephalography today", 28, "Light and…"),
        ("Дворцы Санкт-Петербурга", 15, "Дворцы…"),
        ("Cells, in a dish", 11, "Cells…"),
        ("Version 3.14 (beta) notes", 10, "Version…"),
        ("主題地図の上で文書を探す", 3, "主題…"),
    ],
)
def test_text_is_shortened_by_whole_words(visitor, text, length, short):
    script = "async (given) => (await import('./static/js/wording.js')).shorten(...given)"
    assert visitor.page.evaluate(script, [text, length]) == short


def test_a_shrinking_cell_loses_whole_words_and_then_its_label(visitor):
    script = """async (name) => {
      const { topicCaption } = await import("./static/js/map/captions.js");
      const { corners } = await import("./static/js/map/geometry.js");
      const { typeset } = await import("./static/js/map/typesetting.js");
      return Array.from({ length: 70 }, (_, i) => {
        const cell = corners({ width: 20 + 4 * i, height: 20 + i });
        const setting = typeset(topicCaption(name, [[]], 38), cell);
        return setting?.lines.map((line) => line.text).join(" ") ?? "";
      });
    }"""
    for name in ("Photosynthesis, chloroplast, leaf", TITLES[2]):
        labels = visitor.page.evaluate(script, name)
        assert labels[0] == ""
        assert words(labels[-1]) == words(name)
        assert set(words(" ".join(labels))) == set(words(name))


@flat
def test_a_flat_map_has_no_pairs_to_judge(visit, awkward):
    visitor = visit(awkward[0])
    expect(visitor.panel.get_by_role("link", name="Help judge")).to_have_count(0)
    visitor.page.goto(f"{visitor.url}/assess")
    expect(visitor.page.get_by_role("heading")).to_have_text("No pairs to judge")
    visitor.click(visitor.page.get_by_role("link", name="Back to the map"))
    expect(visitor.cells("topic")).to_have_count(12)


@flat
def test_markup_stays_text(visit, awkward):
    visitor = visit(awkward[0], "q=xylophone")
    markup = visitor.page.locator("b, img[src=x], a[href^=javascript]")
    expect(visitor.panel).to_contain_text(MARKUP)
    expect(markup).to_have_count(0)
    visitor.click(visitor.panel.get_by_role("link").first)
    expect(visitor.reader.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(visitor.section("Tags")).to_contain_text(MARKUP)
    expect(markup).to_have_count(0)
    visitor.upload("<b>moon.txt", b"planet orbit moon")
    expect(visitor.panel.get_by_role("heading", level=2)).to_have_text("<b>moon.txt")
    expect(markup).to_have_count(0)


@flat
def test_unplaced_documents_can_be_reached(visit, awkward):
    visitor = visit(awkward[0])
    visitor.click(visitor.panel.get_by_role("link", name="1 unplaced"))
    visitor.click(visitor.panel.get_by_role("link", name="Of the"))
    expect(visitor.reader).to_contain_text("and of the")


def test_a_resized_window_gets_a_map_that_fills_it(visitor):
    visitor.page.set_viewport_size({"width": 800, "height": 1000})
    visitor.settle()
    drawn = visitor.page.evaluate("[map.getBBox().width, map.getBBox().height]")
    room = visitor.page.locator("#stage").bounding_box()
    assert drawn == pytest.approx([room["width"], room["height"]], abs=1)
    assert visitor.stray_labels() == []
