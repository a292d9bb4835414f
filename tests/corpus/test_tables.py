import datetime
import gzip
import io
import json

import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet
from hypothesis import given
from hypothesis import strategies as st

from tests.support.files import xlsx
from topicarta.corpus import Fields
from topicarta.corpus.formats.json_file import read_json
from topicarta.errors import InputError

HEADER = ["ID", "Body", "Keywords", "Date"]
ROWS = [
    [1, "Café tides rise.", "sea; moon", "2024-03-02"],
    [2, "Owls hunt.", "birds", "2023-01-25"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
COLUMNS = {name: [record[name] for record in RECORDS] for name in HEADER}


def parquet(**columns):
    buffer = io.BytesIO()
    write_parquet(Table.from_pydict(columns), buffer)
    return buffer.getvalue()


def strings(values):
    return Array(values, DataType.string())


PARQUET = parquet(
    ID=Array([1, 2], DataType.int64()),
    Body=strings(COLUMNS["Body"]),
    Keywords=strings(COLUMNS["Keywords"]),
    Date=Array([19784, 19382], DataType.int32()).cast(DataType.date32()),
)
TYPED = [[float(id), text, tags, datetime.date.fromisoformat(day)] for id, text, tags, day in ROWS]
SAVINGS = {
    "plain.xlsx": xlsx(Data=[HEADER, *ROWS]),
    "typed.xlsx": xlsx(Data=[HEADER, *TYPED]),
    "titled.xlsx": xlsx(Data=[["Summary"], [], [None, *HEADER], [], *([None, *r] for r in ROWS)]),
    "sheets.xlsx": xlsx(One=[HEADER, ROWS[0]], Two=[HEADER[::-1], ROWS[1][::-1]]),
    "plain.parquet": PARQUET,
    "packed.parquet.gz": gzip.compress(PARQUET),
    "list.json": json.dumps(RECORDS, indent=1).encode("utf-16"),
    "wrapped.json": json.dumps({"errors": [1, 2, 3], "response": {"docs": RECORDS}}),
    "described.json": json.dumps({"description": "x", "items": RECORDS}),
    "keyed.json": json.dumps({record["ID"]: record for record in RECORDS}),
    "columns.json": json.dumps(COLUMNS),
    "pandas.json": json.dumps({name: dict(enumerate(cells)) for name, cells in COLUMNS.items()}),
    "split.json": json.dumps({"columns": HEADER, "data": ROWS}),
    "array.jsonl": json.dumps(RECORDS, indent=1),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
}


@pytest.mark.parametrize("name", SAVINGS)
def test_every_saving_of_a_table_gives_the_same_documents(read, name):
    reading = read(name, SAVINGS[name])
    assert [(each.id, each.text, each.tags, each.date) for each in reading.documents] == [
        ("1", "Café tides rise.", ("sea", "moon"), "2024-03-02"),
        ("2", "Owls hunt.", ("birds",), "2023-01-25"),
    ]
    assert reading.skipped == reading.notices == []


def test_sheets_and_rows_that_are_left_out_are_located(read):
    sheets = {"Data": [[], HEADER, ROWS[0], [3]], "Sums": [["n"], [2]], "Old": [HEADER, ROWS[1]]}
    assert list(map(str, read("a.xlsx", xlsx(hidden=["Old"], **sheets)).skipped)) == [
        'a.xlsx, sheet "Data", row 4: no text and no title',
        'a.xlsx, sheet "Sums": no text field',
        'a.xlsx, sheet "Old": it is hidden; show it to have it read',
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", xlsx(Data=[["Story", "Size"], ["Owls", 2]])),
        ("a.parquet", parquet(Story=strings(["Owls"]), Size=strings(["2"]))),
        ("a.json", '{"rows": [{"Story": "Owls", "Size": 2}]}'),
    ],
    ids=["xlsx", "parquet", "json"],
)
def test_unusual_columns_are_listed_and_can_be_named(read, name, content):
    with pytest.raises(InputError, match=r'"Story", "Size".*--text-field'):
        read(name, content)
    assert read(name, content, text="story").documents[0].text == "Owls"


def test_a_json_file_may_be_one_record_or_a_list_of_texts(read):
    article = {"title": "Owls", "text": "They hunt.", "comments": [{"text": "Nice"}]}
    assert [each.text for each in read("a.json", json.dumps(article)).documents] == ["They hunt."]
    assert [each.text for each in read("a.json", '["Owls", "Tides"]').documents] == [
        "Owls",
        "Tides",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.json", '[\n{"text": }]', "line 2, column 10"), ("a.parquet", PARQUET[:-9], "cut short")],
    ids=["json", "parquet"],
)
def test_damage_is_explained(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


KEYS = st.sampled_from(["text", "id", "data", "columns", "0", "items"])
VALUES = st.recursive(
    st.none() | st.integers() | KEYS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner)
)


@given(st.dictionaries(KEYS, VALUES, min_size=1))
def test_any_json_object_gives_records_or_reasons(value):
    found = [record for _, record in read_json(io.BytesIO(json.dumps(value).encode()), Fields())]
    assert found
    assert all(isinstance(record, dict | InputError) for record in found)
