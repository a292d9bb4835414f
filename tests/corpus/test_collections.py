import bz2
import csv
import gzip
import io
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta.corpus import read_upload
from topicarta.errors import InputError

ROWS = [
    ["id", "title", "text"],
    ["1", "Погода", 'Сегодня в городе тепло, светит солнце;\nзавтра обещают "сильный" дождь.'],
    ["2", "Новости", "Учёные нашли новый вид бабочек в горах на юге страны."],
]
LINES = "".join(
    json.dumps(dict(zip(ROWS[0], row, strict=True)), ensure_ascii=False) + "\n" for row in ROWS[1:]
)


def table(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def texts(reading):
    return [document.text for document in reading.documents]


SAVINGS = {
    "plain.jsonl": LINES,
    "windows.jsonl": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "powershell.jsonl": LINES.encode("utf-16"),
    "packed.jsonl.gz": gzip.compress(LINES.encode()),
    "packed.jsonl.bz2": bz2.compress(LINES.encode()),
    "packed.jsonl.xz": lzma.compress(LINES.encode()),
    "plain.csv": table(ROWS),
    "PACKED.CSV.GZ": gzip.compress(table(ROWS).encode("utf-8-sig")),
    "excel.csv": ("sep=;\r\n" + table(ROWS, delimiter=";")).encode("cp1251"),
    "unicode.tsv": table(ROWS, delimiter="\t").encode("utf-16"),
    "titled.csv": table([["Summary", "", ""], [], *ROWS[:2], ["", "", ""], ROWS[0], ROWS[2]]),
}


@pytest.mark.parametrize("name", SAVINGS)
def test_every_saving_of_a_table_gives_the_same_documents(read, name):
    reading = read(name, SAVINGS[name])
    assert [[each.id, each.title, each.text] for each in reading.documents] == ROWS[1:]
    assert reading.skipped == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "cut', "not valid JSON"),
        (b'"text"', "not an object"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b'{"text": NaN}', "no text"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"text": ' + b"[" * 500 + b"]" * 500 + b"}", "no text"),
    ],
    ids=range(6),
)
def test_one_bad_line_is_located_and_the_rest_is_read(read, line, cause):
    good = b'{"text": "fine"}\n'
    reading = read("notes.jsonl", good * 11 + line + b"\n" + good)
    [skip] = reading.skipped
    assert (len(reading.documents), skip.location) == (12, "notes.jsonl, line 12")
    assert cause in skip.cause


def test_what_python_writes_beyond_json_is_read(read):
    line = json.dumps({"text": "a\ud83d b\u2028c", "title": float("nan"), "id": 10**30})
    [document] = read("notes.jsonl", line).documents
    assert (document.text, document.title, document.id) == ("a\ufffd b\u2028c", "", str(10**30))


def test_a_truncated_archive_gives_its_beginning_and_says_so(read):
    packed = gzip.compress("".join(f'{{"text": "row {n}"}}\n' for n in range(5000)).encode())
    reading = read("notes.jsonl.gz", packed[: len(packed) // 2])
    assert len(reading.documents) > 1000
    assert reading.skipped[0].location == f"notes.jsonl.gz, from line {len(reading.documents) + 1}"
    assert "cut short" in reading.skipped[0].cause


@pytest.mark.parametrize("name", ["a.jsonl.gz", "a.csv.bz2", "a.txt.xz"])
def test_a_file_that_is_no_archive_is_called_damaged(read, name):
    with pytest.raises(InputError, match=f"{name}: .*damaged archive"):
        read(name, "this was never compressed")


def test_a_very_long_cell_is_read_whole(read):
    text = "word " * 100_000 + "end"
    assert texts(read("long.csv", f"id,text\n1,{text}\n")) == [text]


def test_broken_rows_are_located_and_swallow_no_others(read):
    reading = read(
        "a.csv", 'id,text\n1,"open, and\n2,two\n3,"three"\n4,four,too many\n5,NaN\n6,six'
    )
    assert texts(reading) == ["two", "three", "six"]
    assert [skip.location for skip in reading.skipped] == [f"a.csv, line {n}" for n in (2, 5, 6)]


def test_tables_written_without_quoting_are_read(read):
    assert texts(read("a.tsv", 'id\ttext\n1\t"Hello," she said\n')) == ['"Hello," she said']
    assert texts(read("a.csv", "text\nsalt, pepper\n")) == ["salt, pepper"]


def test_a_row_of_data_is_not_taken_for_the_header(read):
    with pytest.raises(InputError, match='"essay", "kind"'):
        read("a.csv", "essay,kind\nOwls hunt,review\nBread rises,article\n")


WORDS = st.text('ab ,;|\t"\n', max_size=12).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_whatever_a_csv_writer_writes_is_read_back(rows, delimiter):
    content = table([("other", "text"), *rows], delimiter=delimiter).encode()
    assert read_upload("a.csv", content).text == "\n\n".join(text for _, text in rows)
