import gzip
import json
import random

import pytest

from tests.support.library import make_library, write_jsonl
from topicarta.errors import InputError, NotFoundError
from topicarta.index import Index

LIBRARY = make_library()
MUSIC = [record for record in LIBRARY if record["id"].startswith("music")]
BASE = [record for record in LIBRARY if record not in MUSIC]
RUSSIAN = [
    {"text": " ".join(words[n % 3 :] + words[: n % 5])}
    for words in ["рыба река удочка лодка озеро берег улов сеть".split()]  # noqa: SIM905
    for n in range(12)
]


@pytest.fixture
def index(place):
    with Index.build({"base": BASE}, topics=(3, 9), **place) as index:
        yield index


def paths(index, source="base"):
    return {d.id: d.path for d in index.documents() if d.source == source}


def looks(index, ids=None):
    return [(t.id, t.name, t.position) for t in index.topics() if ids is None or t.id in ids]


def test_a_new_subject_opens_topics_and_the_rest_stays_as_it_was(index):
    index.rename(2, "Mine")
    before, places = looks(index), paths(index)
    changes = index.add({"music": MUSIC})
    assert (changes.added, changes.retrained, changes.gone, changes.drifted) == (90, True, (), ())
    assert looks(index, {topic_id for topic_id, *_ in before}) == before
    assert paths(index) == places
    opened = {topic.id for topic in changes.new}
    assert {topic_id for path in paths(index, "music").values() for topic_id in path} == opened
    assert min(opened) == 13
    assert index.analyze("A soprano sings an aria").path[0] in opened

    changes = index.remove("music")
    assert (changes.deleted, {topic.id for topic in changes.gone}) == (90, opened)
    assert (looks(index), paths(index)) == (before, places)
    assert index.search("soprano").total == 0
    assert min(topic.id for topic in index.add({"music": MUSIC}).new) > max(opened)


def test_more_of_the_same_opens_nothing(index):
    more = [record for record in make_library(10, seed=1) if "music" not in record["id"]]
    changes = index.add({"more": more})
    assert (changes.retrained, changes.new, len(changes.grown)) == (True, (), 12)
    assert set(paths(index, "more").values()) == set(paths(index).values())


def test_a_few_documents_are_placed_at_once_until_they_add_up(index):
    phi, places = index.matrices(1).phi["words"].copy(), paths(index)
    changes = index.add({"few": BASE[:3]})
    assert (changes.added, changes.retrained) == (3, False)
    assert [topic.after - topic.before for topic in changes.grown] == [3, 3]
    assert (index.matrices(1).phi["words"] == phi).all()
    assert paths(index) == places
    assert index.add({"others": BASE[3:7]}).retrained


def test_a_tiny_source_in_another_language_gets_its_own_topic(index):
    index.add({"рыбалка": RUSSIAN})
    assert index.overview().unplaced == 0
    tops = [{path[0] for path in paths(index, name).values()} for name in ("base", "рыбалка")]
    assert tops[0].isdisjoint(tops[1])


@pytest.mark.parametrize("count", [60, 150])
def test_a_source_of_one_subject_is_not_taken_for_filler(index, count):
    rng, words = random.Random(0), ["kayak", "paddle", "rapids", "canoe", "helmet", "portage"]
    index.add({"boats": [{"text": " ".join(rng.choices(words, k=50))} for _ in range(count)]})
    assert index.overview().unplaced == 0
    assert index.analyze("kayak paddle").path[0] > 12


def test_adding_again_notices_just_what_differs(index):
    generation = index.generation
    assert index.add({"base": BASE}).unchanged == len(BASE)
    assert index.generation == generation
    edited = [{**BASE[0], "title": "Quokka", "text": BASE[-1]["text"]}, *BASE[2:], MUSIC[0]]
    changes = index.add({"base": edited})
    assert (changes.added, changes.changed, changes.deleted, changes.unchanged) == (1, 1, 1, 268)
    assert [document.id for document in index.documents()] == [r["id"] for r in edited]
    [hit] = index.search("quokka").hits
    assert hit.path == paths(index)[BASE[-1]["id"]]


def test_a_namesake_from_elsewhere_is_refused_but_a_moved_file_is_not(tmp_path):
    paths = [tmp_path / year / "news.jsonl" for year in ("2023", "2024", "moved")]
    for path, records in zip(paths, (BASE, MUSIC, BASE[1:]), strict=True):
        path.parent.mkdir()
        write_jsonl(path, records)
    with Index.build(paths[0], tmp_path / "index") as index:
        with pytest.raises(InputError, match="no document in common"):
            index.add(paths[1])
        assert index.add(paths[2]).deleted == 1


def test_a_source_that_is_rewritten_gets_a_new_map(index):
    changes = index.add({"base": MUSIC})
    assert (len(changes.gone), index.overview().size, index.overview().unplaced) == (12, 90, 0)


def test_the_plain_form_of_the_algorithm_keeps_topics_and_vocabulary(index):
    words = index.matrices().tokens["words"]
    plain = {"balance": False, "new_words": False, "new_topics": False, "batch": 0.1}
    mixed = [{"text": f"{a['text']} {b['text']}"} for a, b in zip(BASE[::3], MUSIC, strict=True)]
    changes = index.add({"mixed": mixed}, growth=plain)
    assert (changes.new, changes.gone, index.matrices().tokens["words"]) == ((), (), words)


def test_concat_trains_afresh_and_still_recognises_topics(index):
    places = paths(index)
    changes = index.add({"music": MUSIC}, strategy="concat", topics=(4, 12))
    assert (len(changes.new), paths(index)) == (4, places)


def test_a_flat_map_that_outgrows_its_size_gets_a_level(tmp_path):
    with Index.build({"few": BASE[::10]}, tmp_path) as index:
        assert len(index.overview().topic_counts) == 1
        index.add({"many": make_library(60)})
        assert len(index.overview().topic_counts) == 2


@pytest.mark.parametrize("strategy", ["heterogeneous", "concat"])
def test_either_strategy_builds_the_topics_asked_for(strategy, tmp_path):
    sources = {"base": BASE, "music": [r for r in make_library(40) if "music" in r["id"]]}
    with Index.build(sources, tmp_path, topics=(5, 15), strategy=strategy) as index:
        assert index.overview().topic_counts == (5, 15)
        tops = [{path[0] for path in paths(index, name).values()} for name in sources]
        assert tops[0].isdisjoint(tops[1])


def test_a_build_keeps_peoples_names_and_refuses_to_drop_a_source(index, place):
    named = paths(index)[BASE[0]["id"]][0]
    index.rename(named, "  Sky\nthings ")
    with pytest.raises(InputError, match="also holds base"):
        Index.build({"other": LIBRARY}, **place)
    Index.build({"other": LIBRARY}, topics=(4, 12), seed=3, replace=True, **place).close()
    assert index.refresh()
    assert paths(index, "other")[BASE[0]["id"]][0] == named
    assert [topic.id for topic in index.topics() if topic.name == "Sky things"] == [named]


def test_a_name_reaches_other_readers_and_can_be_taken_back(index, place):
    automatic = index.topics()[0].name
    with Index.open(**place) as reader:
        index.rename(1, "<b>Mine</b>")
        assert reader.refresh()
        assert (reader.generation, reader.map().topics[0].name) == (index.generation, "<b>Mine</b>")
    index.rename(1, "")
    assert index.topics()[0].name == automatic


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (lambda index: index.remove("bass"), NotFoundError, 'no source "bass"; it has base'),
        (lambda index: index.remove("base"), InputError, "leave the index empty"),
        (lambda index: index.add({"base": [" "]}), InputError, "base"),
        (lambda index: index.rename(99, "x"), NotFoundError, "no topic 99"),
        (lambda index: index.rename(1, "x" * 81), InputError, "80 characters"),
    ],
)
def test_a_refused_change_changes_nothing(index, change, error, message):
    generation = index.generation
    with pytest.raises(error, match=message):
        change(index)
    index.refresh()
    assert index.generation == generation


@pytest.mark.parametrize("field", ["id", "nothing"])
def test_a_file_that_turns_unreadable_keeps_its_documents(tmp_path, field, caplog):
    folder = tmp_path / "papers"
    folder.mkdir()
    lines = "".join(json.dumps({field: n, "text": f"moon orbit {n}"}) + "\n" for n in range(9))
    (folder / "records.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    (folder / "note.txt.gz").write_bytes(gzip.compress(b"A note on the moon."))
    for name in ("stays.txt", "goes.txt"):
        (folder / name).write_text(f"This moon {name}.")
    with Index.build([folder], tmp_path / "index") as index:
        for path in folder.glob("*.gz"):
            path.write_bytes(path.read_bytes()[:20])
        (folder / "goes.txt").unlink()
        assert index.add([folder]).deleted == 1
        assert index.overview().size == 11
    assert "Keeping 9 documents from the last good records.jsonl.gz" in caplog.text
