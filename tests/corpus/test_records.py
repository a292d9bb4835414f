import re
from datetime import date
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta.corpus import Fields, Source, read_source
from topicarta.corpus.fields import USUAL_NAMES
from topicarta.errors import InputError


def read_records(*records, source="notes", **fields):
    return read_source(Source(source, records), Fields(**fields))


def column(name, *values):
    reading = read_records(*({"text": f"row {at}", name: value} for at, value in enumerate(values)))
    return [getattr(document, name) for document in reading.documents], reading.notices


def keys(*records, **options):
    return [document.key for document in read_records(*records, **options).documents]


def test_usual_names_are_recognised_in_any_case_and_others_are_never_read():
    record = {"Abstract": "Owls hunt.", " TITLE": "Owls", "Author_Keywords": "a", "label": "secret"}
    [document] = read_records(record).documents
    assert (document.title, document.text, document.tags) == ("Owls", "Owls hunt.", ("a",))
    assert "secret" not in repr(document)


def test_the_manual_lists_the_usual_names():
    manual = (Path(__file__).parents[2] / "docs" / "sources.md").read_text("utf-8")
    for role, names in USUAL_NAMES.items():
        assert f"| `--{role}-field` | {', '.join(names)} |" in manual


def test_a_named_field_wins_and_serves_one_role_only():
    [document] = read_records({"title": "Owls", "text": "unused"}, text="Title").documents
    assert (document.title, document.text) == ("", "Owls")


@pytest.mark.parametrize("fields", [{}, {"text": "esay"}])
def test_without_a_text_field_the_fields_and_the_option_are_named(fields):
    with pytest.raises(InputError, match=r'notes: no .* "title", "essay".* --text-field'):
        read_records({"title": "Owls", "essay": "They hunt."}, **fields)


def test_a_named_field_that_is_absent_is_noticed():
    assert "--tags-field" in read_records({"text": "Owls"}, tags="topics").notices[0]


def test_a_title_is_enough_and_a_record_with_nothing_is_located():
    reading = read_records({"title": "Owls", "text": None}, {"text": float("nan")}, {"text": " "})
    assert [document.title for document in reading.documents] == ["Owls"]
    assert [skip.location for skip in reading.skipped] == ["notes, record 2", "notes, record 3"]


def test_numbers_serve_as_ids_and_the_position_stands_in_for_none():
    assert column("id", 0, 12.0, "007", None)[0] == ["0", "12", "007", "4"]


@pytest.mark.parametrize(
    ("value", "tags"),
    [
        (
            ["deep sea", "a: b", "c|d", "e, f", "deep sea", None],
            ("deep sea", "a: b", "c|d", "e, f"),
        ),
        ("sea, deep; moon;", ("sea, deep", "moon")),
        ("cyst (diagnosis, surgery), owl", ("cyst (diagnosis, surgery)", "owl")),
        ("action|comedy", ("action", "comedy")),
        ("['sea', \"it's, here\"]", ("sea", "it's, here")),
        ([{"name": "sea", "id": 3}], ("sea",)),
        ("[]", ()),
        (float("nan"), ()),
    ],
)
def test_tags_are_read_from_lists_and_strings(value, tags):
    assert column("tags", value)[0] == [tags]


def test_a_pipe_stays_in_a_tag_when_other_rows_have_lists():
    assert column("tags", ["a"], "b|c")[0] == [("a",), ("b|c",)]


def test_only_web_addresses_are_kept():
    urls, _ = column("url", "HTTPS://example.org/a", "javascript:alert(1)", "file:///a", "http://")
    assert urls == ["HTTPS://example.org/a", "", "", ""]


def test_markup_stays_text_and_unstorable_characters_go():
    assert column("title", "<b>=1+1</b>", "a\0b\ud800", "\x1b[31me\u0301\r\nf")[0] == [
        "<b>=1+1</b>",
        "ab\ufffd",
        "é f",
    ]


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2024-03-05T23:10:00-05:00", "2024-03-05"),
        ("2024/3", "2024-03"),
        (2024.0, "2024"),
        (20240305, "2024-03-05"),
        (1709640000000, "2024-03-05"),
        ("Tue, 5 Mar 2024 10:00:00 +0100", "2024-03-05"),
        ("March 5th, 2024", "2024-03-05"),
        ("5 мая 2024 г.", "2024-05-05"),
        ("05.03.2024", "2024-03-05"),
        ("3/25/2024", "2024-03-25"),
        (date(2024, 3, 5), "2024-03-05"),
    ],
)
def test_unambiguous_dates_become_iso(written, iso):
    assert column("date", written) == ([iso], [])


def test_the_column_settles_the_order_of_day_and_month():
    assert column("date", "01/02/2024", "13/02/2024")[0] == ["2024-02-01", "2024-02-13"]
    assert column("date", "01/02/2024", "02/13/2024")[0] == ["2024-01-02", "2024-02-13"]


def test_a_year_of_two_digits_is_read_where_it_is_sure_to_come_last():
    assert column("date", "1/2/24", "3/25/98 10:00") == (["2024-01-02", "1998-03-25"], [])
    assert column("date", "01.02.24") == (["2024-02-01"], [])
    assert column("date", "25/03/24")[0] == [""]


@pytest.mark.parametrize(
    ("written", "kept"), [("01/02/2024", "2024"), ("2024-02-30", ""), ("1/2/24", ""), ("soon", "")]
)
def test_an_unclear_date_is_never_guessed(written, kept):
    dates, [notice] = column("date", written)
    assert dates == [kept]
    assert written in notice


def test_keys_follow_the_id_through_edits_and_differ_between_sources():
    record = {"id": 1, "text": "old"}
    assert keys(record) == keys(record | {"text": "new"}) != keys(record, source="other")


def test_keys_are_the_same_in_every_version():
    assert keys({"id": 1, "text": "Owls"}, "Owls") == ["450872a91d515bd4", "5e30caed3f07451e"]


def test_inserting_a_row_leaves_the_other_keys_alone():
    assert keys("new", "one", "two", "two")[1:] == keys("one", "two", "two")


def test_duplicates_are_all_kept_with_a_notice():
    reading = read_records(*({"id": 1, "text": text} for text in "abbb"))
    assert len({document.key for document in reading.documents}) == 4
    assert "3 documents with the same id" in reading.notices[0]
    assert "2 documents with the same text" in reading.notices[1]


VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(st.characters()) | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)
NAMES = st.sampled_from(["text", "title", "id", "tags", "author", "date", "url"])


@given(st.lists(st.dictionaries(NAMES, VALUES), max_size=5))
def test_any_record_is_either_storable_under_its_own_key_or_reported(records):
    reading = read_records({"text": "first"}, *records)
    assert len(reading.documents) + len(reading.skipped) == len(records) + 1
    assert len({document.key for document in reading.documents}) == len(reading.documents)
    assert all(re.fullmatch("[0-9a-f]{16}", document.key) for document in reading.documents)
    assert b"\\u0000" not in msgspec.json.encode(reading.documents)


@given(st.lists(st.dates(date(1000, 1, 1)), min_size=1), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y"]))
def test_day_and_month_are_never_swapped(days, pattern):
    dates, _ = column("date", *(day.strftime(pattern) for day in days))
    assert all(iso in (str(day), str(day.year)) for iso, day in zip(dates, days, strict=True))


def test_whole_ids_lose_the_fraction_that_a_spreadsheet_gave_them(read):
    ids = [d.id for d in read("a.csv", "id,text\n100.0,Owls hunt\n101,Tides turn\n").documents]
    assert ids == ["100", "101"]
    assert column("id", 100.0, 101.0)[0] == ["100", "101"]
    assert column("id", "1.0", "1.1")[0] == ["1.0", "1.1"]


def test_words_and_tags_are_not_further_modalities():
    record = {"text": "Owls hunt.", "tags": "birds", "words": 2}
    [document] = read_records(record, modalities=("words", "tags")).documents
    assert (document.tags, document.bags) == (("birds",), {})
