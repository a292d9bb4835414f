"""Reasons, the reading list, and exports."""

import base64
import csv
import io
import json
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support.library import SUBJECTS

# The share of two pictures' pixels that differ plainly, once the second has lost its margin.
DIFFERENCE = """async (sources) => {
  const images = sources.map((src) => Object.assign(new Image(), { src }));
  await Promise.all(images.map((image) => image.decode()));
  const { width, height } = images[0];
  const [shown, saved] = images.map((image, i) => {
    const context = new OffscreenCanvas(width, height).getContext("2d");
    const wide = width + 32 * i;
    context.drawImage(image, -16 * i, -16 * i, wide, (image.height * wide) / image.width);
    return context.getImageData(0, 0, width, height).data;
  });
  return shown.filter((value, i) => Math.abs(value - saved[i]) > 12).length / shown.length;
}"""


def data_url(kind, content):
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def test_an_uploads_passages_are_tinted_by_their_topics(analyst):
    themes = SUBJECTS["music"][1]["jazz"], SUBJECTS["cooking"][1]["soups"]
    paragraphs = [" ".join([f"😀 {words}."] * 7) for words in themes]
    analyst.upload("two.txt", "\n\n".join(paragraphs).encode())
    analyst.follow("See its passages")
    shown = analyst.reader.locator(".text p")
    expect(shown).to_have_text(paragraphs)
    runs = [shown.first.locator("span").first, shown.last.locator("span").last]
    for run, word in zip(runs, ("saxophone", "broth"), strict=True):
        name = analyst.api(f"topics/{analyst.path_of(word)[-1]}")["name"]
        expect(run).to_have_attribute("title", name)
        expect(analyst.page.get_by_role("group", name="Tints")).to_contain_text(name)
    assert len({run.evaluate("(run) => getComputedStyle(run).background") for run in runs}) == 2


def test_a_document_gives_reasons_and_its_tints_can_be_turned_off(analyst):
    key = analyst.api("search?q=oven")["hits"][0]["key"]
    analyst.open(f"document={key}")
    shared = ", ".join(analyst.api(f"documents/{key}")["similar"][0]["shared"])
    expect(analyst.section("Similar documents")).to_contain_text(f"In common: {shared}")
    expect(analyst.reader.locator(".text span").first).to_be_visible()
    analyst.tick("Tint by topic")
    analyst.reload()
    expect(analyst.reader.locator(".text span")).to_have_count(0)


def test_a_tag_searches_for_the_tag_and_a_key_word_for_the_word(analyst):
    for name, query in (("baking", 'tag:"baking"'), ("yeast", "yeast")):
        analyst.upload("bread.txt", b"yeast yeast yeast flour dough oven")
        analyst.click(analyst.section("Suggested tags").get_by_role("link", name=name, exact=True))
        expect(analyst.search_box).to_have_value(query)


def test_the_reading_list_is_kept_exported_and_extended(analyst):
    analyst.type("saxophone")
    chosen = analyst.listed()[:2]
    analyst.panel.get_by_role("button", name="Save").first.click()
    analyst.open(f"document={chosen[1]}")
    analyst.button("Save").click()
    analyst.follow("Reading list 2")
    analyst.reload()
    assert set(analyst.listed()) == set(chosen)
    assert analyst.export("RIS").count(b"ER  -") == 2

    analyst.follow("More like these")
    expect(analyst.panel).to_contain_text("More like 2 documents")
    assert not set(analyst.listed()) & set(chosen)
    analyst.back()
    analyst.click(analyst.panel.get_by_role("button", name="Save").first)
    expect(analyst.title).to_have_text("1 document")
    analyst.page.on("dialog", lambda dialog: dialog.accept())
    analyst.click(analyst.button("Empty"))
    expect(analyst.title).to_have_text("Your reading list is empty")


def test_a_full_reading_list_still_fits_a_query_and_refuses_more(analyst):
    keys = [hit["key"] for hit in analyst.api("search?q=oven")["hits"]]
    full = [keys[0], *(f"{number:016x}" for number in range(499))]
    analyst.page.evaluate("async (keys) => (await import('./static/js/saved.js')).save(keys)", full)
    analyst.open(f"document={keys[1]}")
    analyst.button("Save").click()
    expect(analyst.page.get_by_role("alert")).to_contain_text("holds 500 documents")
    analyst.follow("Reading list 500")
    expect(analyst.panel).to_contain_text("499 that this collection does not have")
    analyst.follow("More like these")
    expect(analyst.cells("topic", "lit")).to_have_count(1)


def test_an_export_has_just_the_selected_documents(analyst):
    topic, _ = analyst.path_of("oven")
    analyst.open(f'filter=source:"books"&topic={topic}')
    assert len(list(csv.DictReader(io.StringIO(analyst.export("CSV").decode())))) == 18
    analyst.type("tag:soups")
    records = map(json.loads, analyst.export("JSON Lines").splitlines())
    assert [record["key"] for record in records] == analyst.listed()


@pytest.mark.parametrize(("scheme", "fragment"), [("light", "q=oven"), ("dark", "colour=source")])
def test_the_map_is_saved_as_it_looks(visit, archive_url, scheme, fragment):
    analyst = visit(archive_url, fragment, color_scheme=scheme)
    shown = data_url("png", analyst.page.locator("#map").screenshot())
    drawing = analyst.export("SVG")
    text = "".join(ElementTree.fromstring(drawing).itertext())
    assert ("papers" if scheme == "dark" else "matches") in text
    assert not any(part in drawing for part in (b"oklch", b"class=", b"href"))
    for saved in (data_url("svg+xml", drawing), data_url("png", analyst.export("PNG"))):
        assert analyst.page.evaluate(DIFFERENCE, [shown, saved]) < 0.02
