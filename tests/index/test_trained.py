"""Serving a model that was trained elsewhere. Nothing here needs BigARTM."""

import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.support.library import SUBJECTS, make_library
from tests.support.vowpal import planted_tables, write_csv, write_vowpal
from topicarta.artm.bigartm import library
from topicarta.artm.bigartm.trained import read_levels
from topicarta.errors import InputError, UnavailableError
from topicarta.index import Index

TOP, BELOW = planted_tables()


@pytest.fixture
def docs(tmp_path):
    return write_vowpal(tmp_path / "docs.vw", make_library(10))


@pytest.fixture
def build(docs, tmp_path):
    return lambda trained, **more: Index.build(docs, tmp_path / "index", trained=trained, **more)


def assert_planted(index):
    themes = {(d.id.rpartition("/")[0], d.path) for d in index.documents()}
    assert len(themes) == len({path for _, path in themes}) == 12
    assert len({(theme.partition("/")[0], path[0]) for theme, path in themes}) == 4


def test_tables_are_served_as_they_are(build):
    with build([TOP, BELOW]) as index:
        assert_planted(index)
        level = index.matrices(1)
        assert level.passes == ()
        assert list(level.phi) == ["words"]
        assert np.unique(level.phi["words"]) == pytest.approx([0, 1 / 14])
        assert index.analyze("The jury's verdicts").path == index.search("jury").hits[0].path


def test_a_trained_map_grows_and_keeps_its_topics(build, tmp_path):
    with build([TOP, BELOW]) as index:
        paths, tokens = {d.key: d.path for d in index.documents()}, index.matrices().tokens
        changes = index.add(write_vowpal(tmp_path / "more.vw", make_library(5, seed=1)))
        assert (changes.added, changes.retrained, changes.gone) == (60, True, ())
        assert paths.items() <= {d.key: d.path for d in index.documents()}.items()
        assert index.matrices().tokens == tokens


def test_a_word_that_the_model_lacks_stays_out_though_it_is_not_everywhere(build, tmp_path):
    top = {name: {w: 1 for w in words if w != "telescope"} for name, words in TOP.items()}
    with build(top) as index:
        index.add(write_vowpal(tmp_path / "more.vw", make_library(5, seed=1)))
        assert "telescope" not in index.matrices().tokens["words"]


@pytest.mark.parametrize(
    "label",
    [lambda t: [t], lambda t: [str(("@text", t))], lambda t: ["@text", t]],
    ids=["tokens", "pairs", "two columns"],
)
def test_csv_files_are_served_from_the_command_line(topicarta, docs, tmp_path, label):
    top, below = (write_csv(tmp_path / f"{n}.csv", x, label) for n, x in enumerate([TOP, BELOW]))
    topicarta("build", docs, "--index", tmp_path / "index", "--trained", top, "--trained", below)
    with Index.open(tmp_path / "index") as index:
        assert_planted(index)


def test_csv_may_have_semicolons_and_a_bad_row_is_named(tmp_path):
    (path := tmp_path / "phi.csv").write_text("token; a; b\nowl; 1; 0\n\nmoon; 0; 1e-05\n")
    assert read_levels(path)[0].phi.rows == [("words", "owl"), ("words", "moon")]
    path.write_text(",a,b\nowl,1,0\nmoon,0,\n")
    with pytest.raises(InputError, match=r'phi\.csv: the row of "moon"'):
        read_levels(path)


def test_a_given_psi_is_kept_whatever_its_order(build):
    psi = {
        subject: {theme: 1 + n for n, theme in enumerate(reversed(SUBJECTS[subject][1]))}
        for subject in reversed(SUBJECTS)
    }
    with build([TOP, BELOW, psi]) as index:
        assert_planted(index)
        assert np.unique(index.matrices(1).psi) == pytest.approx([0, 1 / 6, 2 / 6, 3 / 6])


def test_background_topics_are_hidden(build):
    filler = {"background_0": dict.fromkeys(["the", "of", "and"], 1)}
    with build([TOP | filler, filler | BELOW]) as index:
        assert_planted(index)
        assert index.overview().topic_counts == (4, 12)


def test_a_model_of_other_words_is_refused_with_examples_of_both(build):
    with pytest.raises(InputError, match=r"knows 0% of their words.* such as сова, луна, and they"):
        build({"birds": {"сова": 2}, "sky": {"луна": 1}})


def test_words_that_no_document_has_are_reported(build, caplog):
    build({name: words | {"absent": 10} for name, words in TOP.items()}).close()
    assert "25% of the model's 4 topics" in caplog.text


@pytest.mark.parametrize(
    ("trained", "more", "message"),
    [
        ([BELOW, TOP], {}, "have 12, 4 topics, but each level must have more"),
        ([], {}, "no levels"),
        (np.ones((3, 2)), {}, "cannot read a trained model from ndarray"),
        ({"a": {"owl": -1}}, {}, "negative"),
        ({"a": {"owl": "many"}}, {}, "a number for each topic"),
        ({"a": 1}, {}, "map each topic"),
        ("nowhere.csv", {}, "nowhere.csv: No such file"),
        (
            [TOP, BELOW, {"one": dict.fromkeys(BELOW, 1)}],
            {},
            "1 columns, but the level above has 4",
        ),
        (TOP, {"topics": 4}, "its own topics"),
        (TOP, {"modalities": {"year": 1}}, 'no modality "year"'),
        ({"a": {("@author", "The_music_desk"): 1}}, {}, "only the modalities author"),
    ],
)
def test_what_cannot_be_served_is_explained(build, trained, more, message):
    with pytest.raises(InputError, match=message):
        build(trained, **more)


def test_add_refuses_a_trained_model(build, docs):
    with build(TOP) as index, pytest.raises(InputError, match="use build"):
        index.add(docs, trained=TOP)


def test_pickles_are_never_loaded(tmp_path):
    class Trace:
        def __reduce__(self):
            return Path.touch, (tmp_path / "loaded",)

    (tmp_path / "info.dump").write_bytes(pickle.dumps(Trace()))
    for path in (tmp_path, tmp_path / "info.dump"):
        with pytest.raises(InputError, match=r"hARTM\.save"):
            read_levels(path)
    assert not (tmp_path / "loaded").exists()


def test_a_missing_library_is_reported_before_anything_is_read(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "artm", None)
    library.load.cache_clear()
    records = iter(make_library(1))
    with pytest.raises(UnavailableError, match=r"topicarta\[bigartm\].*--engine native"):
        Index.build({"notes": records}, tmp_path / "index", engine="bigartm")
    assert len(list(records)) == 12
