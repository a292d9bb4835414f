"""Whole indexes that BigARTM trains, or has trained."""

import subprocess
import sys

import numpy as np
import pytest

from tests.support.library import make_library
from tests.support.vowpal import write_vowpal
from topicarta.errors import InputError
from topicarta.index import Index

WEIGHTS = {"@text": 1, "@author": 3, "@tags": 2}


@pytest.fixture(scope="module")
def folder(artm, tmp_path_factory):
    path = tmp_path_factory.mktemp("bigartm")
    write_vowpal(path / "docs.vw", make_library(10))
    return path


@pytest.fixture(scope="module")
def batches(artm, folder):
    places = {"data_path": str(folder / "docs.vw"), "target_folder": str(folder / "batches")}
    return artm.BatchVectorizer(data_format="vowpal_wabbit", **places)


@pytest.fixture(scope="module")
def hierarchy(artm, folder, batches):
    """A multimodal hARTM, which is also saved in every way."""
    model = artm.hARTM(
        dictionary=batches.dictionary, class_ids=WEIGHTS, seed=1, tmp_files_path=str(folder)
    )
    for name in ("saved", "dumps", "tables"):
        (folder / name).mkdir()
    for depth, count in enumerate((3, 6)):
        level = model.add_level(count)
        level.fit_offline(batches, 10)
        level.dump_artm_model(str(folder / "dumps" / str(depth)))
        level.get_phi().to_csv(folder / "tables" / f"phi{depth}.csv")
    model[1].get_psi().to_csv(folder / "tables" / "psi1.csv")
    model.save(str(folder / "saved"))
    return model


def test_engines_build_and_grow_the_same_map(artm, tmp_path):
    maps = []
    for engine in ("native", "bigartm"):
        with Index.build([make_library(10)], tmp_path / engine, topics=(4, 12), engine=engine) as x:
            assert x.add({"more": make_library(3, seed=1)}).retrained
            maps.append((x.topics(), x.matrices(1).phi["words"]))
    assert maps[0][0] == maps[1][0]
    assert np.abs(maps[0][1] - maps[1][1]).sum(axis=0).max() < 1e-3


def test_the_engine_leaves_no_files_behind(folder, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    command = ["-m", "topicarta.cli", "build", folder / "docs.vw", "--engine", "bigartm"]
    subprocess.run([sys.executable, *command], cwd=tmp_path, check=True, timeout=300)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["temporary", "topicarta-index"]
    assert not list((tmp_path / "temporary").iterdir())


FORMS = {
    "hARTM": lambda model, folder: model,
    "levels": lambda model, folder: list(model),
    "dumps": lambda model, folder: folder / "dumps",
    "saved": lambda model, folder: folder / "saved",
    "tables": lambda model, folder: folder / "tables",
    "frames": lambda model, folder: [level.get_phi() for level in model],
    "one frame": lambda model, folder: model.get_phi(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_trained_hierarchy_gives_bigartms_own_theta(hierarchy, batches, folder, tmp_path, form):
    options = {"trained": FORMS[form](hierarchy, folder)}
    if form not in ("hARTM", "levels", "dumps"):
        options["modalities"] = {"author": 3, "tags": 2}
    with Index.build(folder / "docs.vw", tmp_path, **options) as index:
        for depth, level in enumerate(hierarchy):
            ours, theirs = index.matrices(depth).theta, level.transform(batches).to_numpy().T
            order = np.abs(ours[:, :, None] - theirs[:, None]).sum(axis=0).argmin(axis=1)
            assert np.abs(ours - theirs[:, order]).sum(axis=1).max() < 1e-3


def test_a_damaged_model_is_named(hierarchy, folder, tmp_path):
    content = (folder / "saved" / "level0_pwt.model").read_bytes()
    (tmp_path / "cut.model").write_bytes(content[: len(content) // 2])
    with pytest.raises(InputError, match=r"cut\.model: the model is damaged"):
        Index.build(folder / "docs.vw", tmp_path / "index", trained=tmp_path / "cut.model")


def test_an_untrained_model_is_refused(artm, folder, tmp_path):
    with pytest.raises(InputError, match="not been initialized"):
        Index.build(folder / "docs.vw", tmp_path, trained=artm.ARTM(num_topics=3))
