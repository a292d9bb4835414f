"""The four scenarios of the thesis's section "User experience"."""

import re

from playwright.sync_api import expect

from tests.support.library import SUBJECTS


def text_about(subject, *themes):
    shared, words = SUBJECTS[subject]
    return " ".join([shared, *(words[theme] for theme in themes or words)]) + ". "


def test_scenario_1_exploring_a_known_area(visit, server_url):
    visitor = visit(server_url, motion="no-preference")
    topic, subtopic = visitor.path_of("saxophone")
    expect(visitor.cells("topic")).to_have_count(4)
    small = visitor.area(topic)

    visitor.click(visitor.cell(topic))
    assert sum(visitor.area(*key) for key in subtopics_of(visitor, topic)) > 1.5 * small
    visitor.click(visitor.cell(topic, subtopic))
    expect(visitor.cells("document")).to_have_count(10)
    expect(visitor.cells("more")).to_contain_text("…")

    best = visitor.api(f"topics/{subtopic}/documents?within={topic}")["documents"][0]
    whole = visitor.api(f"documents/{best['key']}")
    visitor.click(visitor.cells("document").first)
    expect(visitor.reader.get_by_role("heading", level=1)).to_have_text(best["title"])
    for fact in ("The music desk", "library", whole["text"]):
        expect(visitor.reader).to_contain_text(fact)
    link = visitor.reader.get_by_role("link", name="example.org")
    expect(link).to_have_attribute("href", best["url"])
    expect(visitor.section("Tags").get_by_role("link")).to_have_text(["music", "jazz"])
    suggested = visitor.section("Suggested tags").get_by_role("link")
    expect(suggested).to_have_text(whole["suggested_tags"])

    similar = visitor.section("Similar documents").get_by_role("link")
    expect(similar).to_have_count(5)
    visitor.click(similar.first)
    expect(visitor.reader).to_contain_text(
        visitor.api(f"documents/{whole['similar'][0]['key']}")["text"]
    )


def subtopics_of(visitor, topic):
    return [r["path"] for r in visitor.api("map")["regions"] if r["path"][:-1] == [topic]]


def test_scenario_2_discovering_areas_while_typing(visitor):
    topic, subtopic = visitor.path_of("saxophone")
    total = visitor.api("search?q=saxoph")["total"]
    before = visitor.area(topic)

    visitor.type("saxoph")
    assert visitor.area(topic) > 1.5 * before
    expect(visitor.cells("topic", "lit")).to_have_count(1)
    expect(visitor.cell(topic)).to_contain_text(f"{total} matches")
    expect(visitor.panel.get_by_role("heading")).to_have_text(f"{total} matches")
    expect(visitor.panel.locator("mark").first).to_have_text(re.compile("saxophone", re.I))

    visitor.click(visitor.cell(topic))
    visitor.click(visitor.cell(topic, subtopic))
    expect(visitor.cells("document").first.locator("text").first).to_have_css("font-weight", "700")
    visitor.search_box.fill("telescope")
    expect(visitor.panel).to_contain_text("No matches here")
    expect(visitor.cells("document").first.locator("text").first).to_have_css("font-weight", "500")


def test_scenario_3a_uploading_a_text_that_touches_several_areas(visitor):
    text = text_about("cooking") + text_about("music") + text_about("government")
    visitor.upload("news.txt", text.encode())
    expect(visitor.cells("topic", "lit")).to_have_count(3)
    for word in ("flour", "violin", "ballot"):
        expect(visitor.cell(visitor.path_of(word)[0])).to_contain_text(re.compile(r"\d\d%"))
    expect(visitor.section("Topics").get_by_role("link")).to_have_count(3)


def test_scenario_3b_uploading_a_focused_article(visitor):
    topic, subtopic = visitor.path_of("quasar")
    before = visitor.area(topic)
    visitor.upload("paper.txt", (text_about("astronomy", "galaxies") * 5).encode())
    expect(visitor.cells("topic", "lit")).to_have_count(1)
    assert visitor.area(topic) > 1.5 * before
    expect(visitor.section("Suggested tags")).to_contain_text("galaxies")
    expect(visitor.section("Similar documents").get_by_role("link")).to_have_count(5)

    visitor.click(visitor.cell(topic))
    expect(visitor.cell(topic, subtopic)).to_contain_text("%")
    visitor.click(visitor.section("Suggested tags").get_by_role("link", name="galaxies"))
    expect(visitor.search_box).to_have_value('tag:"galaxies"')
    expect(visitor.title).to_have_text("30 matches")
