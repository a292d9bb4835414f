"""Which row is a table's header, and which of its columns are read."""

import pytest

from topicarta.corpus import Source, read_source


def read(tmp_path, *lines):
    (tmp_path / "table.csv").write_text("\n".join(lines), encoding="utf-8")
    return read_source(Source("table", tmp_path / "table.csv")).documents


@pytest.mark.parametrize("corner", ["Name", ""])
def test_a_row_of_data_that_names_fields_is_not_the_header(tmp_path, corner):
    rows = ["Owls,Post,Draft,Owls hunt", "Bees,Article,Published,Bees hum", "Cats,Post,Draft,Purr"]
    documents = read(tmp_path, f"{corner},Type,Status,Body", *rows)
    assert [document.text for document in documents] == ["Owls hunt", "Bees hum", "Purr"]


@pytest.mark.parametrize(
    ("lines", "title", "text"),
    [
        (["title,text,abstract", "A,,An abstract"], "A", "An abstract"),
        (["title,text,comment", "A,Short,A longer comment"], "A", "Short"),
        (["Summary,Description", "A crash,It fails on start"], "A crash", "It fails on start"),
        (["Article,Title,Description", "1001,Lamp,Made of brass"], "Lamp", "Made of brass"),
    ],
)
def test_the_text_is_where_a_record_has_it(tmp_path, lines, title, text):
    [document] = read(tmp_path, *lines)
    assert (document.title, document.text) == (title, text)


@pytest.mark.parametrize(
    ("written", "dates"),
    [
        (["25-Mar-24,", "02/Jan/24 3:15 PM,"], ["2024-03-25", "2024-01-02"]),
        (["25/03/24,", "01/11/23,"], ["2024-03-25", "2023-11-01"]),
        (["24/03/25,", "23/11/01,"], ["", ""]),
        ([",2021.0", "MAR 15,2020"], ["2021", "2020"]),
    ],
)
def test_dates_as_spreadsheets_write_them(tmp_path, written, dates):
    documents = read(tmp_path, "text,Publication Date,Year", *(f"Owls,{x}" for x in written))
    assert [document.date for document in documents] == dates
