import pytest

from topicarta.corpus import Source, as_sources, read_source
from topicarta.errors import InputError

TEXTS = [
    "The tide rises twice a day",
    "Bread needs flour and/or yeast",
    "Thanks",
    "Owls hunt mice",
    "Jazz is played at night",
]
RECORDS = [{"text": text} for text in TEXTS]


class Frame:
    """As much of a Polars data frame as a source needs."""

    columns = ("text",)

    def to_dicts(self):
        return RECORDS


def texts_by_name(value):
    readings = map(read_source, as_sources(value))
    return {each.source: [document.text for document in each.documents] for each in readings}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("news.JSONL.gz", "notes.v2.csv", "a=b.txt", "my old notes.txt"):
        (tmp_path / name).touch()
    (tmp_path / "papers.2024").mkdir()


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("news.JSONL.gz", "news"),
        ("notes.v2.csv", "notes.v2"),
        ("papers.2024/", "papers.2024"),
        ("press=news.JSONL.gz", "press"),
        ("a=b.txt", "a=b"),
        (["my old notes.txt"], "my old notes"),
    ],
)
def test_a_path_is_named_after_its_stem_unless_given_a_name(written, name):
    assert [source.name for source in as_sources(written)] == [name]


def test_the_current_folder_is_named_after_itself(tmp_path):
    assert as_sources(".")[0].name == tmp_path.name


@pytest.mark.parametrize("value", [TEXTS, RECORDS, Frame(), [TEXTS], [Frame()], iter(RECORDS)])
def test_records_in_any_form_are_one_source(value):
    assert texts_by_name(value) == {"documents": TEXTS}


def test_texts_without_spaces_are_not_taken_for_paths():
    texts = ["今日は天気がいいです", "猫が好きです"]
    assert texts_by_name(texts) == {"documents": texts}


def test_several_sources_keep_their_order_and_get_distinct_names():
    found = texts_by_name([RECORDS, Source("mine", ["one"]), (text for text in ["two"])])
    assert list(found.items()) == [
        ("documents", TEXTS),
        ("mine", ["one"]),
        ("documents-2", ["two"]),
    ]


def test_a_mapping_names_its_sources():
    sources = as_sources({"press": "news.JSONL.gz", "table": Frame()})
    assert [source.name for source in sources] == ["press", "table"]
    assert as_sources(sources) == sources


def test_a_pandas_frame_with_gaps_is_read():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(
        {
            "id": [7, None, 9],
            "text": ["one", "two", None],
            "date": pandas.to_datetime(["2020-03-04", None, None]),
        }
    )
    reading = read_source(as_sources(frame)[0])
    assert [(each.id, each.date) for each in reading.documents] == [("7", "2020-03-04"), ("2", "")]
    assert [skip.location for skip in reading.skipped] == ["documents, record 3"]


@pytest.mark.parametrize(
    "value",
    [
        "nwes.jsonl",
        "",
        "press=nwes.jsonl",
        "a long string is still a path when it is passed all on its own",
        ["my old papers"],
        ["My Documents/old papers", "some more of my notes.txt"],
        ["notes.v2.csv", "my old papers", "my new papers"],
        {"press": "nwes.jsonl"},
    ],
)
def test_a_mistyped_path_is_reported_before_anything_is_read(value):
    with pytest.raises(InputError, match="no such file or folder"):
        as_sources(value)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (["news.JSONL.gz", "news=notes.v2.csv"], '2 sources are named "news"'),
        ([], "no sources"),
        (42, "from int"),
        ("=notes.v2.csv", "name is empty"),
    ],
)
def test_unusable_sources_are_explained(value, message):
    with pytest.raises(InputError, match=message):
        as_sources(value)


def test_one_record_is_not_taken_for_named_sources():
    with pytest.raises(InputError, match="pass documents in a list"):
        as_sources({"text": "Owls hunt.", "title": "Owls"})
    with pytest.raises(InputError, match="no such file"):
        as_sources({"text": "my notes.csv"})
