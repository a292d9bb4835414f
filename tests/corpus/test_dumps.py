import bz2
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta.corpus.formats.wikitext import plain_text
from topicarta.errors import InputError


def page(title, *revisions, ns=0):
    stamp = "<timestamp>2024-03-02T10:00:00Z</timestamp>"
    texts = "".join(f"<revision>{stamp}<text>{escape(x)}</text></revision>" for x in revisions)
    return f"<page><title>{title}</title><ns>{ns}</ns><id>{len(title)}</id>{texts}</page>"


MARKUP = """{{Карточка|a=b}}'''Tides''' ({{IPA|t}}) follow the [[Moon|moon]].<ref>A book</ref>
[[Файл:Sea.png|thumb|The [[sea]]]]
== Kinds ==
* Spring
[[Категория:Sea]]"""
DUMP = f"""<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo>
<base>https://example.org/wiki/Main_Page</base>
<namespace key="6">Файл</namespace><namespace key="14">Категория</namespace></siteinfo>
{page("High tides", "A draft", MARKUP)}{page("Tide", "#REDIRECT [[High tides]]")}
{page("Talk:Tides", "Hello", ns=1)}{page("Owl", "Owls hunt.")}</mediawiki>"""


def test_a_dump_gives_the_last_revision_of_each_article(read):
    reading = read("wiki-articles1.xml-p1p99.bz2", bz2.compress(DUMP.encode()))
    tides, owl = reading.documents
    assert tides.text == "Tides follow the moon.\n\nKinds\n\nSpring"
    assert (tides.title, tides.tags, tides.date) == ("High tides", ("Sea",), "2024-03-02")
    assert (tides.url, owl.id) == ("https://example.org/wiki/High_tides", "3")
    assert "2 pages: redirects" in str(reading.skipped[0])


def test_a_dump_that_is_cut_short_gives_its_beginning_and_says_so(read):
    reading = read("a.xml", DUMP[:-40])
    assert len(reading.documents) == 1
    assert "from page 4: the XML is damaged or cut short" in str(reading.skipped[0])


def test_other_xml_is_refused(read):
    with pytest.raises(InputError, match="not a MediaWiki dump"):
        read("a.xml", "<rss/>")


PIECES = [
    "{{",
    "}}",
    "[[",
    "]]",
    "{|",
    "\n|}",
    "|",
    "'''",
    "<ref>",
    "</ref>",
    "\n== ",
    "convert",
    "x",
]


@given(st.lists(st.sampled_from(PIECES)))
def test_any_markup_leaves_no_brackets_and_keeps_the_words_around_it(pieces):
    text = plain_text(f"Tides {''.join(pieces)} rise")
    assert text.startswith("Tides")
    assert text.endswith("rise")
    assert not any(mark in text for mark in ("{", "}", "[[", "]]", "|"))
