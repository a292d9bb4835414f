import re

import pytest

from topicarta.corpus import read_source, sample_sources
from topicarta.corpus.formats.wikitext import strip_markup
from topicarta.corpus.samples.prose import headline, paragraphs


@pytest.fixture(scope="module")
def samples():
    return {source.name: read_source(source) for source in sample_sources()}


def test_the_samples_are_three_clean_sources_of_titled_documents(samples):
    sizes = {name: len(reading.documents) for name, reading in samples.items()}
    assert sizes["wikipedia"] > 400 > sizes["news"] > 250 > sizes["scipy"] > 100
    for reading in samples.values():
        assert reading.skipped == reading.notices == []
        assert all(document.title and document.text for document in reading.documents)


def test_no_markup_is_left_in_the_samples(samples):
    markup = re.compile(r"\{\{|\[\[[A-Z]|'''|<ref|&nbsp;|thumb\||``|:math:|>>>|\]_|----|\ufffc")
    documents = [document for reading in samples.values() for document in reading.documents]
    assert [each.id for each in documents if markup.search(each.title + each.text)] == []


def test_a_section_links_to_its_place_in_the_article(samples):
    section = next(
        each for each in samples["wikipedia"].documents if each.id == "Apollo_11#Mission_highlights"
    )
    assert section.title == "Apollo 11: Mission highlights"
    assert section.url == "https://en.wikipedia.org/wiki/Apollo_11#Mission_highlights"
    assert "Missions to the Moon" in section.tags
    assert "\n\n" in section.text


def test_what_plain_text_cannot_show_goes_with_its_aside_or_sentence():
    markup = (
        "{{Infobox|a={{b}}}}\n[[File:Owl.jpg|thumb|An [[owl]]]]\n"
        "The '''owl''' ({{IPA|aul}}) is a [[Bird|bird]] that flies {{convert|3|km|mi}} in a night."
        "<ref>A book</ref> Its speed is <math>v</math>. It hunts [[vole]]s.{{citation needed}}\n"
        "* a list\n{|\n| a table\n|}"
    )
    assert paragraphs(strip_markup(markup)) == [
        "The owl is a bird that flies 3 km in a night. It hunts voles."
    ]


def test_a_headline_ends_at_a_clause_or_else_at_a_word():
    sentence = "The harbour has been closed to ships after a storm damaged the pier."
    assert headline(sentence) == sentence[:-1]
    assert headline(sentence, 50) == "The harbour has been closed to ships"
    assert headline(sentence, 33) == "The harbour has been closed…"
