"""The topic panel, and renaming."""

import math
import re

import pytest
from playwright.sync_api import expect


def test_the_slider_orders_words_from_frequent_to_distinctive(analyst):
    topic, subtopic = analyst.path_of("saxophone")
    terms = analyst.api(f"topics/{subtopic}")["terms"]
    analyst.open(f"topic={topic}-{subtopic}")
    slider, words = analyst.page.get_by_role("slider"), analyst.section("Words").get_by_role("link")
    slider.focus()
    for key, measure in (("End", "probability"), ("Home", "lift")):
        analyst.press(key)
        best = sorted(terms, key=lambda term: -math.log(term[measure]))[:12]
        expect(words).to_have_text([term["text"] for term in best])
        expect(slider).to_be_focused()
    analyst.reload()
    expect(slider).to_have_value("0")


def test_a_topic_shows_its_sources_its_dates_and_its_relatives(analyst):
    topic, subtopic = analyst.path_of("oven")
    analyst.open(f"topic={topic}")
    expect(analyst.section("Sources").get_by_role("link")).to_have_text(["papers72", "books18"])
    expect(analyst.section("Share over time")).to_contain_text("2021: 50%, 90 of 180")
    analyst.click(analyst.cell(topic, subtopic))
    nearest = analyst.api(f"topics/{subtopic}")["related"][0]["id"]
    analyst.click(analyst.section("Related topics").get_by_role("link").first)
    expect(analyst.title).to_have_text(analyst.api(f"topics/{nearest}")["name"])


def test_a_share_of_few_documents_is_not_called_the_highest(analyst):
    script = """async (periods) => {
      const { timeline } = await import("./static/js/views/timeline.js");
      return timeline(periods, { filters: [] }, true).lastChild.textContent;
    }"""
    counts = {"2006": (1, 2), "2007": (0, 3), "2008": (30, 300)}
    periods = [{"name": year, "count": n, "total": total} for year, (n, total) in counts.items()]
    assert analyst.page.evaluate(script, periods) == "Highest in 2008: 10%, 30 of 300"


def test_a_subtopic_leads_to_its_other_parents(analyst):
    whole = analyst.api("map")
    child = next(region for region in whole["regions"] if len(region["path"]) == 2)
    other = next(t for t in whole["topics"] if t["level"] == 0 and t["id"] != child["path"][0])
    place = next(r for r in whole["regions"] if r["path"][:-1] == [other["id"]])
    place["path"][1] = child["path"][1]
    analyst.page.route("**/api/map*", lambda route: route.fulfill(json=whole))
    analyst.open("topic={}-{}".format(*child["path"]))
    analyst.reload()
    link = analyst.section("Also under").get_by_role("link", name=other["name"])
    expect(link).to_have_attribute("href", "#topic={}-{}".format(*place["path"]))


def rename(visitor, name):
    visitor.button("Rename this topic").click()
    visitor.page.get_by_role("textbox", name="Name").fill(name)
    visitor.press("Enter")


def test_a_new_name_is_stored_and_an_empty_one_undoes_it(analyst):
    analyst.open("topic=1")
    automatic = analyst.title.inner_text()
    rename(analyst, "My own name")
    expect(analyst.crumbs.last).to_have_text("My own name")
    expect(analyst.button("Rename this topic")).to_be_focused()
    assert analyst.api("topics/1")["name"] == "My own name"
    rename(analyst, "")
    expect(analyst.title).to_have_text(automatic)


@pytest.mark.parametrize("status", [401, 403])
def test_a_refused_renaming_shows_why_and_keeps_what_was_typed(analyst, status):
    refusal = {"error": {"code": "forbidden", "message": "this link is for reading only"}}
    analyst.page.route("**/name", lambda route: route.fulfill(status=status, json=refusal))
    analyst.open("topic=1")
    rename(analyst, "Mine")
    expect(analyst.panel.get_by_role("alert")).to_have_text("This link is for reading only.")
    expect(analyst.page.get_by_role("textbox", name="Name")).to_have_value("Mine")
    analyst.press("Escape")
    expect(analyst.title).to_be_visible()
    expect(analyst.page).to_have_url(re.compile("#topic=1$"))
