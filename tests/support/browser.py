"""A visitor to the page, in Chromium."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.server import fetch

# Every corner of every line of a label is tested against the outline that is really drawn.
STRAY_LABELS = """() => {
  const corners = (text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    return [[left, top], [right, top], [right, bottom], [left, bottom]];
  };
  const covers = (face, [x, y]) =>
    face.isPointInFill(new DOMPoint(x, y).matrixTransform(face.getScreenCTM().inverse()));
  const faces = [...document.querySelectorAll("#map a[href] .face")];
  return [...document.querySelectorAll("#map text")]
    .filter((text) => faces.some((face) => corners(text).some(
      (corner) => covers(face, corner) !== face.parentNode.contains(text))))
    .map((text) => text.textContent);
}"""

DRAWN_AREA = """(link) => {
  const face = link.querySelector(".face");
  const points = Array.from({ length: 200 }, (_, i) =>
    face.getPointAtLength((face.getTotalLength() * i) / 200));
  return points.reduce((sum, p, i) => sum + p.x * points.at(i - 199 || 0).y
    - p.y * points.at(i - 199 || 0).x, 0) / 2;
}"""


def keys(links):
    hrefs = links.evaluate_all("links => links.map((link) => link.getAttribute('href'))")
    return [href.rpartition("document=")[2] for href in hrefs]


class Visitor:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.panel = page.get_by_role("complementary")
        self.title = self.panel.get_by_role("heading", level=2)
        self.reader = page.get_by_role("article")
        self.search_box = page.get_by_role("searchbox")
        self.crumbs = page.get_by_role("navigation", name="Breadcrumbs").get_by_role("link")

    def api(self, route):
        return fetch(f"{self.url}/api/{route}").json

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/#{fragment}")
        self.settle()

    def settle(self):
        """Wait until the page has caught up with its URL, and the map has stopped moving."""
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        expect(self.page.locator("body")).to_have_attribute("aria-busy", "false")
        expect(self.page.locator("[aria-busy=true], .skeleton")).to_have_count(0)

    def cells(self, role, tone=None):
        toned = f"[data-tone={tone}]" if tone else ""
        return self.page.locator(f"#map [data-role={role}]{toned} > a[href]")

    def cell(self, *path):
        return self.page.locator(f'#map [data-key="{"-".join(map(str, path))}"] > a')

    def click(self, locator):
        locator.click()
        self.settle()

    def press(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def back(self):
        self.page.go_back()
        self.settle()

    def type(self, text):
        self.search_box.press_sequentially(text)
        self.settle()

    def upload(self, name, content):
        self.page.get_by_role("button", name="Search by document").click()
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_text("Choose a file").click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
        self.settle()

    def link(self, name):
        return self.page.get_by_role("link", name=name).first

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def follow(self, name):
        self.click(self.link(name))

    def tick(self, name):
        self.click(self.page.get_by_role("checkbox", name=name))

    def export(self, name):
        """The content of the file that a choice in the Export menu saves."""
        self.button("Export").click()
        with self.page.expect_download() as download:
            self.page.locator("#export").get_by_text(name, exact=True).click()
        return Path(download.value.path()).read_bytes()

    def reload(self):
        self.page.reload()
        self.settle()

    def section(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def path_of(self, word):
        """The path of the best match for a word."""
        return self.api(f"search?q={word}")["hits"][0]["path"]

    def area(self, *path):
        return self.cell(*path).evaluate(DRAWN_AREA)

    def listed(self):
        """The keys of the documents in the panel."""
        return keys(self.panel.locator(".listings a"))

    def stray_labels(self):
        """Lines of text that leave their own cell or enter another."""
        return self.page.evaluate(STRAY_LABELS)


def route_once(page, pattern, handle):
    """Playwright's `times=1` stops intercepting at once, and may strand the request in hand."""
    handlers = [handle]
    page.route(pattern, lambda route: handlers.pop()(route) if handlers else route.continue_())
