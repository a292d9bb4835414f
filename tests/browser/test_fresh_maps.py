"""Mapping a search or a topic afresh."""

import random

from playwright.sync_api import expect


def test_a_filtered_search_becomes_a_map_and_the_way_back_restores_both(analyst):
    analyst.open("filter=source%3A%22papers%22&q=tag%3Acooking")
    start = analyst.page.url
    analyst.follow("Map these results")
    analyst.reload()
    expect(analyst.title).to_have_text("72 documents")
    expect(analyst.search_box).to_have_value("")
    expect(analyst.crumbs.last).to_have_text("“tag:cooking” · source: papers")

    analyst.type("telescope")
    expect(analyst.panel).to_contain_text("Only the documents of this fresh map")
    analyst.search_box.fill("oven")
    analyst.click(analyst.panel.locator(".listings a", has_text="oven").first)
    expect(analyst.section("Similar documents").get_by_role("link")).to_have_count(5)
    analyst.follow("Back to the whole map")
    assert analyst.page.url == start


def test_a_topic_becomes_a_map_whose_topics_cannot_be_renamed(analyst):
    topic, _ = analyst.path_of("violin")
    analyst.open(f"topic={topic}")
    name = analyst.title.inner_text()
    analyst.follow("Map this topic")
    expect(analyst.title).to_have_text("90 documents")
    expect(analyst.crumbs).to_have_text(["All topics", name])
    analyst.click(analyst.cells("topic").first)
    expect(analyst.button("Rename this topic")).to_have_count(0)
    analyst.upload("jazz.txt", b"saxophone trumpet swing quartet")
    expect(analyst.cells("topic", "lit").first).to_be_visible()
    for _ in range(2):
        analyst.press("Escape")
    expect(analyst.title).to_have_text(name)


def test_a_fresh_map_shows_progress_and_can_be_left_meanwhile(analyst):
    analyst.open("q=tag:music")
    analyst.page.route("**/api/map*remap*", lambda route: None)
    analyst.link("Map these results").click()
    expect(analyst.page.get_by_text("Finding the topics")).to_be_visible()
    analyst.follow("Back to the whole map")
    expect(analyst.title).to_have_text("90 matches")
    expect(analyst.cells("topic").first).to_be_visible()


def test_a_fresh_map_that_cannot_be_made_says_why(analyst):
    analyst.open("remap=:zzyzx")
    expect(analyst.page.get_by_role("alert")).to_contain_text("no documents to map")
    analyst.follow("Back to the whole map")
    expect(analyst.cells("topic")).to_have_count(4)


def test_any_selection_survives_the_url_of_its_fresh_map(analyst):
    script = """async (selections) => {
      const { HOME, href, origin, readState, remapped } = await import("./static/js/state.js");
      return selections.map((selection) => {
        history.replaceState(null, "", href(remapped({ ...HOME, ...selection })));
        const { path, filters, query } = origin(readState());
        return { path, filters, query };
      });
    }"""
    rng = random.Random(0)

    def text(*more):
        return "".join(rng.choices([*'"\\:,&#%+яא😀', 'tag:"x"', "a ", *more], k=rng.randint(1, 6)))

    selections = [
        {
            "path": rng.sample(range(1, 99), rng.randint(0, 3)),
            "filters": [
                {"field": "tag", "value": text(*"\n\x85\u2028")} for _ in range(number % 3)
            ],
            "query": text(),
        }
        for number in range(60)
    ]
    assert analyst.page.evaluate(script, selections) == selections
