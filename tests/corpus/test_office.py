from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.files import docx, epub, odt, pptx, word_paragraph, zipped
from topicarta.corpus import read_upload
from topicarta.corpus.formats import FORMATS
from topicarta.errors import InputError

RTF = rb"""{\rtf1\ansi\ansicpg1251{\info{\title Tides}{\author The sea desk}
{\creatim\yr2024\mo3\dy2}}\'cc\'ee\'f0\'e5 rises.\par
\trowd Hull\cell 7 m\cell\row}"""
FILES = {
    "a.docx": docx(
        word_paragraph("Море rises.")
        + f"<w:tbl><w:tr><w:tc>{word_paragraph('Hull')}</w:tc>"
        + f"<w:tc>{word_paragraph('7 m')}</w:tc></w:tr></w:tbl>"
    ),
    "a.odt": odt(
        "<p>Мо<span>ре</span><s/>rises.</p>"
        "<table-row><table-cell><p>Hull</p></table-cell>"
        "<table-cell><p>7 m</p></table-cell></table-row>"
    ),
    "a.epub": epub(["<p><b>М</b>оре&nbsp;rises.</p>", "<table><tr><td>Hull</td><td>7 m</td></tr>"]),
    "a.pptx": pptx([("Tides", "Море rises."), ("Hull · 7 m", "")]),
    "a.rtf": RTF,
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_its_text_tables_title_author_and_date(read, name):
    for document in (read(name, FILES[name]).documents[0], read_upload(name, FILES[name])):
        assert document.text.removeprefix("Tides\n\n") == "Море rises.\n\nHull · 7 m"
        assert (document.title, document.author) == ("Tides", "The sea desk")
        assert document.date == "2024-03-02"


def test_word_gives_the_text_as_revised_with_each_box_once_and_its_notes(read):
    box = word_paragraph("A box")
    body = f"""<w:p><w:r><w:t>Ti</w:t></w:r><w:ins><w:r><w:t>des</w:t><w:tab/></w:r></w:ins>
    <w:del><w:r><w:delText>fall</w:delText></w:r></w:del><w:r><w:instrText>PAGE</w:instrText>
    <w:t>rise</w:t></w:r><Choice>{box}</Choice><Fallback>{box}</Fallback></w:p>"""
    [document] = read("a.docx", docx(body, notes=word_paragraph("A note"))).documents
    assert document.text == "Tides rise\n\nA box\n\nA note"


def test_a_footnote_does_not_break_its_sentence(read):
    note = "<note><note-citation>1</note-citation><note-body><p>Twice.</p></note-body></note>"
    [document] = read("a.odt", odt(f"<p>Tides{note} rise.</p>")).documents
    assert document.text == "Tides rise.\n\nTwice."


def test_a_book_with_locked_fonts_or_a_lost_chapter_is_still_read(read):
    reading = read("a.epub", epub(["Tides rise.", None], encrypted="book/font.otf"))
    assert reading.documents[0].text == "Tides rise."
    assert reading.notices == ["a.epub: it lacks 1 of its 2 chapters"]


def test_an_entity_brings_in_no_other_file(read, tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    prolog = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{other.as_uri()}">]>'
    assert (
        read("a.docx", docx(word_paragraph("Tides&e;"), prolog=prolog)).documents[0].text == "Tides"
    )


LOCKED = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
UNREADABLE = {
    "locked.docx": (LOCKED, "encrypted"),
    "locked.xlsx": (LOCKED, "encrypted"),
    "locked.odt": (odt("", manifest="<encryption-data/>"), "encrypted"),
    "locked.epub": (epub(["?"], encrypted="book/part%200.xhtml"), "encrypted"),
    "empty.docx": ("", "it is empty"),
    "cut.docx": (FILES["a.docx"][:500], "damaged"),
    "broken.docx": (docx("<w:p>"), "damaged"),
    "other.pptx": (zipped({"a.txt": "Tides"}), "not an Office document"),
    "other.xlsx": (FILES["a.docx"], "not a spreadsheet"),
    "other.rtf": ("Tides", "not RTF"),
    "old.doc": ("", "save it as .docx"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_named_with_its_cause(read, name):
    content, cause = UNREADABLE[name]
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read(name, content)


WRITERS = {
    ".docx": lambda texts: docx("".join(map(word_paragraph, texts))),
    ".odt": lambda texts: odt("".join(f"<p><span>{text}</span></p>" for text in texts)),
    ".epub": lambda texts: epub([f"<div><p>{text}</p></div>" for text in texts]),
    ".pptx": lambda texts: pptx([(text, "") for text in texts]),
}
WORDS = st.lists(st.sampled_from(["tide", "<p>", "&amp;", "море", "海", '"', "]]>"]), min_size=1)


@pytest.mark.parametrize("suffix", WRITERS)
@given(st.lists(WORDS.map(" ".join), max_size=5))
def test_any_paragraphs_are_read_back_in_order(suffix, paragraphs):
    content = WRITERS[suffix](list(map(escape, paragraphs)))
    assert FORMATS[suffix].read(content)["text"] == paragraphs


@pytest.mark.parametrize("name", FILES)
@given(st.data())
def test_a_changed_byte_gives_a_document_or_an_error_and_never_a_crash(name, data):
    content = bytearray(FILES[name])
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    try:
        outcome = read_upload(name, bytes(content)).title
    except InputError as error:
        outcome = str(error)
    assert outcome
    assert "crashed" not in outcome
