"""Filters, colouring by source, and help with queries."""

import pytest
from playwright.sync_api import expect

# How much of a cell its first band covers, by sampling the shape that is drawn.
FIRST_BAND = """(link) => {
  const body = link.parentNode.querySelector(":scope > .body");
  const { x, y, width, height } = body.getBBox();
  const edge = link.parentNode.querySelectorAll("stop")[1].offset.baseVal;
  const grid = Array.from({ length: 6400 }, (_, i) => [(i % 80) / 79, Math.floor(i / 80) / 79]);
  const inside = grid.filter(([u, v]) =>
    body.isPointInFill(new DOMPoint(x + u * width, y + v * height)));
  return inside.filter(([u]) => u <= edge).length / inside.length;
}"""


def test_a_source_reshapes_the_map_and_combines_with_a_search(analyst):
    [cooking, _], [music, _] = analyst.path_of("oven"), analyst.path_of("violin")
    before = analyst.area(cooking)
    analyst.follow("Filter")
    analyst.tick("papers")
    expect(analyst.title).to_have_text("162 documents")
    expect(analyst.page.get_by_role("checkbox", name="papers")).to_be_focused()
    expect(analyst.cell(music)).to_have_count(0)
    assert analyst.area(cooking) > 1.5 * before

    analyst.type("tag:baking")
    expect(analyst.title).to_have_text("24 matches")
    analyst.reload()
    expect(analyst.cell(cooking)).to_contain_text("24 matches")
    analyst.follow("Remove source: papers")
    expect(analyst.title).to_have_text("30 matches")


def test_back_unticks_a_filter(analyst):
    analyst.follow("Filter")
    analyst.tick("papers")
    analyst.back()
    expect(analyst.page.get_by_role("checkbox", name="papers")).not_to_be_checked()


@pytest.mark.parametrize(
    ("field", "typed", "name", "title"),
    [
        ("a tag", "QUOT", 'a "quoted" tag', "1 document"),
        ("an author", "mus", "music desk", "90 doc"),
    ],
)
def test_a_tag_or_an_author_is_found_by_part_of_its_name(analyst, field, typed, name, title):
    analyst.follow("Filter")
    box = analyst.page.get_by_role("textbox", name=f"Find {field}")
    box.fill(typed)
    expect(box.locator("..").get_by_role("checkbox")).to_have_count(1)
    analyst.tick(name)
    analyst.reload()
    expect(analyst.title).to_contain_text(title)
    expect(analyst.page.get_by_role("checkbox", name=name)).to_be_checked()


def test_dates_are_typed_or_picked_from_the_timeline(analyst):
    analyst.follow("Filter")
    analyst.page.get_by_label("To", exact=True).fill("2020")
    analyst.press("Enter")
    expect(analyst.title).to_have_text("180 documents")
    expect(analyst.link("Remove until 2020")).to_be_visible()
    expect(analyst.section("Dates").locator(".pale")).to_have_count(1)
    analyst.click(analyst.section("Dates").get_by_role("img").locator("span").first)
    expect(analyst.title).to_have_text("90 documents")
    expect(analyst.page.get_by_label("From", exact=True)).to_have_value("2019")
    analyst.follow("Show them")
    expect(analyst.link("Map these afresh")).to_be_visible()


def test_filters_that_leave_nothing_say_so_and_can_be_removed(analyst):
    analyst.open('filter=source:"papers" tag:"jazz"&topic=1')
    expect(analyst.page.get_by_text("No document passes the filters")).to_be_visible()
    analyst.type("oven")
    expect(analyst.panel).to_contain_text("The filters may be hiding it")
    analyst.follow("Remove the filters")
    expect(analyst.cells("topic")).to_have_count(4)


@pytest.mark.parametrize("fragment", ['filter=tag:"\\q" date:"x', "relevance=9&panel=x&remap="])
def test_a_mangled_link_opens_the_whole_map(analyst, fragment):
    analyst.open(fragment)
    expect(analyst.title).to_have_text("360 documents")


def test_colouring_by_source_divides_each_cell_by_its_documents(analyst):
    analyst.tick("Colour the map by source")
    analyst.reload()
    expect(analyst.page.get_by_role("list", name="Colours")).to_have_text("bookspapers")
    for word, share in (("violin", 1), ("quasar", 0.8), ("oven", 0.2)):
        cell = analyst.cell(analyst.path_of(word)[0])
        assert cell.evaluate(FIRST_BAND) == pytest.approx(share, abs=0.03)
        assert f"books {share:.0%}" in cell.get_attribute("aria-description")
    analyst.follow("Colour by topic")
    expect(analyst.page.locator(".banded")).to_have_count(0)


def test_a_search_shows_its_sources_and_dates_on_demand(analyst):
    analyst.type("tag:baking")
    analyst.page.get_by_text("Sources and dates").click()
    expect(analyst.section("Share over time")).to_contain_text("30 of 180")
    analyst.follow("books")
    expect(analyst.title).to_have_text("6 matches")


def test_a_typo_gets_a_suggestion_and_the_operators_a_hint(analyst):
    hint = analyst.page.get_by_text("-without")
    expect(hint).to_be_hidden()
    analyst.type("saxohpone")
    expect(hint).to_be_visible()
    analyst.click(analyst.panel.get_by_role("link", name="saxophone"))
    expect(analyst.search_box).to_have_value("saxophone")
    expect(analyst.cells("topic", "lit")).to_have_count(1)


def test_a_space_ends_the_last_word(analyst):
    analyst.type("saxoph ")
    expect(analyst.title).to_contain_text("Nothing matches")
