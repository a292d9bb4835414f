import pytest

from tests.support.files import pdf
from topicarta.errors import InputError

RUSSIAN = "Сегодня в городе тепло и светит солнце, а завтра обещают сильный дождь и ветер."
ARTICLE = "Tides are the rise and fall of the sea, caused by the pull of the Moon and the Sun."

LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -1/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "koi8-r"])
def test_text_is_read_in_any_encoding_and_titled_by_its_name(read, encoding):
    [document] = read("Погода.txt", RUSSIAN.encode(encoding)).documents
    assert (document.id, document.title, document.text) == ("Погода.txt", "Погода", RUSSIAN)


def test_an_accent_far_into_a_file_is_decoded(read):
    assert read("a.txt", "plain words\n" * 30_000 + "café").documents[0].text.endswith("café")


def test_markdown_becomes_readable_text(read):
    markdown = (
        "# The *tides*\n\nThe [Moon](https://example.org) **pulls**{: .term}\n"
        "the `sea` &amp; more.![a figure](sea.png)\n\n- high\n- low\n\n"
        "| Port | Range |\n|---|---|\n| Hull | 7 m |\n\n<div>*Boxed*<script>code()</script></div>\n"
    )
    [document] = read("a.md", markdown).documents
    assert document.title == "The tides"
    assert document.text.split("\n\n") == [
        *("The Moon pulls the sea & more.", "• high", "• low"),
        *("Port · Range", "Hull · 7 m", "Boxed"),
    ]


def test_front_matter_gives_metadata_and_no_text(read):
    markdown = (
        '---\r\ntitle: "Tides: a note"\r\nlayout: page\r\ntags:\r\n- sea\r\n- moon\r\n---\r\nText'
    )
    [document] = read("a.md", markdown).documents
    assert (document.title, document.text) == ("Tides: a note", "Text")
    assert document.tags == ("sea", "moon")


def test_front_matter_may_be_toml(read):
    [document] = read("a.md", '+++\ntitle = "Tides"\ndate = 2024-03-02\n+++\nText').documents
    assert (document.title, document.date, document.text) == ("Tides", "2024-03-02", "Text")


def test_a_web_page_gives_its_article_without_menus(read):
    page = f"""<html><head><title>Tides</title><meta name="author" content="The sea desk"></head>
    <body><nav><a href="/">Home</a><a href="/shop">Shop</a></nav><script>track()</script>
    <article><h1>Tides</h1><p>{ARTICLE}</p><p>{ARTICLE * 3}</p></article>
    <footer>Imprint</footer></body></html>"""
    [document] = read("a.html", page).documents
    assert (document.title, document.author) == ("Tides", "The sea desk")
    assert document.text == f"{ARTICLE}\n\n{ARTICLE * 3}"


def test_a_fragment_of_html_is_read(read):
    [document] = read("note.htm", "<p>Fish &amp; chips</p>").documents
    assert (document.title, document.text) == ("note", "Fish & chips")


@pytest.mark.parametrize(
    ("own", "title"), [("Tides", "Tides"), ("Microsoft Word - a.doc", "paper")]
)
def test_a_pdf_gives_its_text_and_a_title_that_means_something(read, own, title):
    [document] = read("paper.pdf", pdf(ARTICLE, info=f"/Title({own})")).documents
    assert (document.title, document.text) == (title, ARTICLE)


def test_a_pdf_gives_its_author_and_date(read):
    info = "/Author(The sea desk)/CreationDate(D:20240302100000Z)"
    [document] = read("a.pdf", pdf(ARTICLE, info=info)).documents
    assert (document.author, document.date) == ("The sea desk", "2024-03-02")


def test_columns_are_read_in_turn_and_broken_words_are_mended(read):
    columns = ["The well-known tides fol-\nlow the Moon.", "Owls are well-\nknown hunters."]
    [document] = read("a.pdf", pdf(columns)).documents
    expected = "The well-known tides follow the Moon. Owls are well-known hunters."
    assert document.text.split() == expected.split()


def test_a_pdf_that_is_partly_scanned_says_so(read):
    assert "no text on 2 of 3 pages" in read("a.pdf", pdf(ARTICLE, "", "")).notices[0]


UNREADABLE = {
    "scan.pdf": (pdf(""), "no text layer"),
    "locked.pdf": (pdf(ARTICLE, trailer=LOCK), "encrypted"),
    "cut.pdf": (pdf(ARTICLE)[:40], "damaged"),
    "empty.md": ("\n", "no text"),
    "empty.html": ("", "no text"),
    "program.txt": (bytes(range(256)) * 4, "binary"),
    "picture.png": ("", "not supported"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_named_with_its_cause(read, name):
    content, cause = UNREADABLE[name]
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read(name, content)
