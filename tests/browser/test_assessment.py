"""The page on which people judge pairs of topics."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import route_once
from tests.support.library import make_library
from tests.support.server import fetch, serving, wait_until
from topicarta.index import Index


class Assessor:
    def __init__(self, visitor, index, name):
        self.page, self.index, self.name = visitor.page, index, name
        visitor.panel.get_by_role("link", name="Help judge these topics").click()
        self.give_name(name)
        self.expect_pair(1)

    def give_name(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def words(self, side):
        items = self.page.get_by_role("list", name=f"Topic {side}").get_by_role("listitem")
        return items.all_text_contents()

    def expect_pair(self, number):
        expect(self.page.get_by_text(f"Pair {number} of")).to_be_visible()

    def press(self, key, leads_to):
        self.page.keyboard.press(key)
        self.expect_pair(leads_to)

    def votes(self):
        return [vote for vote in self.index.votes(outdated=True) if vote.assessor == self.name]


@pytest.fixture(scope="module")
def site(library_path, tmp_path_factory):
    path = shutil.copytree(library_path, tmp_path_factory.mktemp("assessed") / "index")
    with serving(path, "--bridges", 1) as server, Index.open(path) as index:
        yield server.url, index, path


@pytest.fixture
def assessor(visit, site, request):
    return Assessor(visit(site[0]), site[1], request.node.name[-40:])


def test_the_stored_answer_means_what_its_button_says(assessor):
    for number, (lower, upper) in enumerate(["AB", "BA"] * 3, start=2):
        shown = {side: set(assessor.words(side)) for side in "AB"}
        assessor.button(f"{lower} is a subtopic of {upper}").click()
        assessor.expect_pair(number)
        vote = assessor.votes()[-1]
        levels = [set(vote.parent_words), set(vote.child_words)]
        assert levels[:: {"parent": 1, "reversed": -1}[vote.answer]] == [shown[upper], shown[lower]]


def test_all_pairs_can_be_judged_by_keyboard_and_reviewed(assessor):
    total = len(assessor.index.questions(assessor.name))
    for number in range(1, total):
        assessor.press("123"[number % 3], leads_to=number + 1)
    expect(assessor.page.get_by_text("1 to go")).to_be_visible()
    assessor.page.keyboard.press("4")
    expect(assessor.page.get_by_text(f"judged {total - 1} pairs and skipped 1")).to_be_visible()
    assessor.page.keyboard.press("1")
    assessor.page.get_by_role("link", name="Review answers").click()
    assessor.expect_pair(total)
    expect(assessor.page.get_by_role("button", pressed=True)).to_contain_text("skip")
    assert len(assessor.votes()) == total


def test_going_back_shows_the_answer_and_lets_it_be_changed(assessor):
    words = assessor.words("A")
    expect(assessor.button("Back")).to_be_disabled()
    assessor.press("1", leads_to=2)
    expect(assessor.button("Next")).to_be_disabled()
    assessor.press("ArrowLeft", leads_to=1)
    assert assessor.words("A") == words
    expect(assessor.page.get_by_role("button", pressed=True)).to_contain_text("A is a subtopic")
    assessor.press("3", leads_to=2)
    assessor.page.go_back()
    assessor.expect_pair(1)
    assessor.press("ArrowRight", leads_to=2)
    assert [vote.answer for vote in assessor.votes()] == ["unrelated"]


def test_each_name_resumes_at_its_own_place(assessor, site):
    assessor.press("3", leads_to=2)
    assessor.page.goto(f"{site[0]}/assess")
    assessor.expect_pair(2)
    assessor.button("Change").click()
    assessor.give_name("  ")
    expect(assessor.page.get_by_role("alert")).to_contain_text("1 to 40 characters")
    assessor.give_name("<i>1</i>")
    assessor.expect_pair(1)
    assessor.button("<i>1</i>").click()
    assessor.give_name(assessor.name)
    assessor.expect_pair(2)


def test_a_held_key_or_a_double_click_answers_one_pair(assessor):
    assessor.page.keyboard.down("3")
    assessor.expect_pair(2)
    assessor.page.keyboard.down("3")
    assessor.page.keyboard.up("3")
    assessor.button("not related").dblclick(delay=200)
    assessor.expect_pair(3)
    expect(assessor.page.locator("body")).to_have_attribute("aria-busy", "false")
    assert len(assessor.votes()) == 2


def test_an_answer_that_is_not_saved_keeps_its_pair_on_show(assessor):
    route_once(assessor.page, "**/api/vote", lambda route: route.abort())
    assessor.page.keyboard.press("3")
    expect(assessor.page.get_by_role("alert")).to_contain_text("was not saved")
    assert assessor.votes() == []
    assessor.press("3", leads_to=2)
    expect(assessor.page.get_by_text("was not saved")).to_have_count(0)


def test_pairs_that_fail_to_load_can_be_tried_again(assessor):
    route_once(assessor.page, "**/api/questions*", lambda route: route.abort())
    assessor.page.reload()
    expect(assessor.page.get_by_role("alert")).to_contain_text("not answering")
    assessor.button("Try again").click()
    assessor.expect_pair(1)


def test_a_pair_and_its_answers_fit_a_phone(visit, site):
    assessor = Assessor(visit(site[0], size=(360, 660)), site[1], "W" * 40)
    for name in ("Change", "not related", "skip"):
        expect(assessor.button(name)).to_be_in_viewport(ratio=1)
    assert assessor.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_rebuilt_map_brings_new_pairs_instead_of_a_misplaced_vote(assessor, site):
    url, index, path = site
    words = assessor.words("A")
    backwards = [record["text"][::-1] for record in make_library(10)]
    Index.build([backwards], path, topics=(4, 12), replace=True).close()
    index.refresh()
    wait_until(lambda: fetch(f"{url}/api/map").headers["Topicarta-Generation"] == index.generation)
    assessor.page.keyboard.press("3")
    expect(assessor.page.get_by_role("alert")).to_have_text(re.compile("not saved.*has changed"))
    assert (assessor.votes(), set(words) & set(assessor.words("A"))) == ([], set())
    assessor.press("3", leads_to=2)
