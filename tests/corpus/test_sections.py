import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.files import docx, epub, odt, pdf, word_paragraph
from topicarta.corpus import Fields, Source, read_source
from topicarta.corpus.sections import LONG_TEXT, LONGEST_SECTION
from topicarta.index import Index

CHAPTERS = {
    f"Chapter {number}": f"The {subject} is seen in the evening. " * 250
    for number, subject in enumerate(["moon", "owl", "tide"], 1)
}


def written(form):
    return [form.format(*chapter) for chapter in CHAPTERS.items()]


BOOKS = {
    "Tides.txt": "A preface.\n\n" + "".join(written("{}\n\n{}\n\n")),
    "Tides.md": "# Tides\n\n" + "".join(written("## {}\n\n{}\n\n")),
    "Tides.html": "<title>Tides</title><article>" + "".join(written("<h2>{}</h2><p>{}</p>")),
    "Tides.epub": epub(written("<h1>{}</h1><p>{}</p>")),
    "Tides.odt": odt("".join(written("<h>{}</h><p>{}</p>"))),
    "Tides.docx": docx("".join(written(word_paragraph("{}", "1") + word_paragraph("{}")))),
    "Tides.pdf": pdf(*CHAPTERS.values(), bookmarks=list(zip(CHAPTERS, range(3), strict=True))),
}


@pytest.mark.parametrize("name", BOOKS)
def test_a_book_is_split_at_its_chapters_only_on_request(read, name):
    assert len(read(name, BOOKS[name]).documents) == 1
    sections = read(name, BOOKS[name], sections=True).documents
    assert [each.title for each in sections] == [f"Tides: {chapter}" for chapter in CHAPTERS]
    assert [each.id for each in sections] == [f"{name}§{number}" for number in (1, 2, 3)]
    assert ["owl" in each.text for each in sections] == [False, True, False]


def test_a_short_document_stays_whole_under_the_same_key(read):
    text = "# Tides\n\nThey rise.\n\n## Owls\n\nThey hunt."
    assert read("a.md", text, sections=True).documents == read("a.md", text).documents


PIECES = st.sampled_from(["word ", "海", "A sentence. ", "\n", "\n\nChapter 2\n\n", "line\n"])


@given(st.lists(st.tuples(PIECES, st.sampled_from([1, 40, 3000])), max_size=8))
def test_sections_have_all_the_text_in_order_and_none_is_too_long(runs):
    text = "x" * LONG_TEXT + "".join(piece * count for piece, count in runs) + "end"
    sections = read_source(Source("a", [text]), Fields(sections=True)).documents
    assert "".join("".join(each.text for each in sections).split()) == "".join(text.split())
    assert all(0 < len(each.text) <= LONGEST_SECTION for each in sections)
    assert len({each.key for each in sections}) == len({each.id for each in sections})


def test_the_option_is_remembered_until_it_is_taken_back(topicarta, tmp_path):
    (book := tmp_path / "Tides.md").write_text(BOOKS["Tides.md"])
    for command, size in (["build", "--sections"], 3), (["add"], 3), (["add", "--no-sections"], 1):
        topicarta(*command, book, "--index", tmp_path / "index")
        with Index.open(tmp_path / "index") as index:
            assert len(list(index.documents())) == size
