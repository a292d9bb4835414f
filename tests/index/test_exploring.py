"""Filters, breakdowns, reasons and fresh maps."""

import io
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.library import make_library
from topicarta.errors import InputError, NotFoundError
from topicarta.index import Index
from topicarta.index.answers import Tally
from topicarta.index.exports import write_documents
from topicarta.text.passages import split_passages

PLANETS = "The probe entered orbit, and photographed a crater and a volcano on a moon. " * 3
BAKING = "Knead the flour, butter, sugar and yeast into a dough, for bread or pastry. " * 3


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    records = make_library(20)
    for number, record in enumerate(records):
        record["date"] = f"{2020 + number % 4}-0{1 + number % 3}"
        record["author"] = ["Ada Moon, Bo Star", "Moon, Cy", "Ada Star; Éva Sun"][number % 3]
    sources = {"odd one": records[1::2], "even": records[::2]}
    path = tmp_path_factory.mktemp("exploring")
    with Index.build(sources, path, topics=(4, 12), strategy="concat") as built:
        yield built


@pytest.mark.parametrize(
    ("query", "passes"),
    [
        ("tag:JAZZ", lambda d: "jazz" in d.tags),
        ("tag:jaz", lambda d: False),
        ("tag:jazz OR tag:soups", lambda d: "jazz" in d.tags or "soups" in d.tags),
        ("tag:music AND NOT tag:jazz", lambda d: "music" in d.tags and "jazz" not in d.tags),
        ("oboe OR yeast", lambda d: re.search("oboe|yeast", f"{d.title} {d.text}".lower())),
        ("tag:music -tag:jazz", lambda d: "music" in d.tags and "jazz" not in d.tags),
        ("tag:music tag:opera", lambda d: "opera" in d.tags),
        ('source:"odd one"', lambda d: d.source == "odd one"),
        ('source:"odd one" source:even', lambda d: True),
        ("author:moon", lambda d: "Moon" in d.author),
        ('author:"Ada Star"', lambda d: "Ada Star" in d.author),
        ("author:eva", lambda d: "Éva" in d.author),
        ("date:2021..2022-01", lambda d: "2021" <= d.date <= "2022-01"),
        ("date:>2021 date:<2023", lambda d: d.date.startswith("2022")),
        ("date:>2021 -date:>=2023", lambda d: d.date.startswith("2022")),
        ("date:2020 tag:soups", lambda d: d.date < "2021" and "soups" in d.tags),
    ],
)
def test_filters_and_the_counts_on_the_map_agree_with_the_list(index, query, passes):
    expected = [document for document in index.documents() if passes(document)]
    assert {each.key for each in index.documents(query)} == {each.key for each in expected}
    result, filtered = index.search(query), index.filtered(query)
    assert result.total == filtered.overview().size == len(expected)
    leaves = Counter(document.path for document in expected)
    for regions in (result.regions, filtered.regions(), filtered.map().regions):
        assert {region.path: region.count for region in regions if region.path[1:]} == leaves


def test_a_filter_combines_with_search_and_with_a_topics_list(index):
    even = index.filtered("source:even")
    assert even.search("moon").total == index.search("source:even moon").total > 0
    topic = even.topics()[0]
    page = even.topic_documents(topic.id, limit=100)
    assert page.total == topic.size == 30
    assert {each.source for each in page.documents} == {"even"}


def test_a_breakdown_counts_sources_tags_authors_and_periods(index):
    found = index.breakdown("tag:music")
    assert found.total == 60
    assert {(each.name, each.count) for each in found.sources} == {("odd one", 30), ("even", 30)}
    assert found.tags[0] == Tally("music", 60)
    names = {"Ada Moon", "Bo Star", "Moon, Cy", "Ada Star", "Éva Sun"}
    assert {each.name for each in found.authors} == names
    assert sum(period.count for period in found.timeline) == 60
    assert sum(period.total for period in found.timeline) == 240
    assert [each.name for each in index.breakdown(containing="EVA").authors] == ["Éva Sun"]


def test_a_topic_has_its_terms_and_its_siblings_as_related_topics(index):
    leaf = index.topics()[-1]
    view = index.topic(leaf.id)
    assert tuple(term.text for term in view.terms[:5]) == leaf.words[:5]
    assert max(term.lift for term in view.terms) > 5
    assert index.topic(view.related[0].id).parents == leaf.parents
    with pytest.raises(NotFoundError):
        index.topic(0)


def test_passages_are_tinted_by_their_own_topics(index):
    analysis = index.analyze(f"{PLANETS}\n\n{BAKING}")
    assert "".join(each.text for each in analysis.passages) == f"{PLANETS}\n\n{BAKING}"
    leaves = [index.analyze(text).path[-1] for text in (PLANETS, BAKING)]
    assert [each.topic for each in analysis.passages] == leaves
    document = next(index.documents())
    assert {each.topic for each in index.passages(document.key)} == {document.path[-1]}


@given(st.lists(st.sampled_from(["word " * 30, ". ", "\n\n", "。", "x" * 700])).map("".join))
def test_passages_make_up_the_text(text):
    assert "".join(split_passages(text)) == text


def test_a_similar_document_says_what_it_has_in_common(index):
    for similar in index.analyze(BAKING).similar:
        text = index.document(similar.key)
        assert similar.shared
        assert all(word in BAKING for word in similar.shared)
        assert all(word in f"{text.title} {text.text}".lower() for word in similar.shared)


def test_more_like_these_leaves_out_the_documents_themselves(index):
    keys = [hit.key for hit in index.search("tag:jazz", limit=3).hits]
    assert {each.key for each in index.documents(f"key:{','.join(keys)}")} == set(keys)
    hits = index.search(f"like:{','.join(keys)}").hits
    assert all("jazz" in hit.tags and hit.key not in keys for hit in hits)
    assert len(hits) == 10


def test_results_become_a_fresh_map_of_just_those_documents(index):
    fresh = index.remap("tag:music")
    assert [each.key for each in fresh.documents()] == [
        each.key for each in index.documents() if "music" in each.tags
    ]
    for topic in fresh.topics():
        assert len({each.tags for each in fresh.documents(within=[topic.id])}) == 1
    assert fresh.search("recipe").total == 0
    again = fresh.remap(within=fresh.regions()[0].path)
    assert {each.key for each in again.documents()} == {
        each.key for each in fresh.documents(within=fresh.regions()[0].path)
    }
    with pytest.raises(InputError, match="no documents to map"):
        index.remap("zebra")


def test_a_reference_keeps_each_value_on_one_line(tmp_path):
    record = {"title": "Moons", "text": "Orbit.\nER  - \nTY  - X", "author": "Ada Moon, Bo Star"}
    with Index.build([[record | {"date": "2020-03"}]], tmp_path) as index:
        write_documents(index.documents(), stream := io.BytesIO(), "ris")
    lines = stream.getvalue().decode().splitlines()
    assert lines[:7] == [
        *("TY  - GEN", "TI  - Moons", "AU  - Ada Moon", "AU  - Bo Star", "PY  - 2020"),
        *("DA  - 2020/03", "AB  - Orbit. ER - TY - X"),
    ]
