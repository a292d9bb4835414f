import random

import numpy as np
import pytest

from tests.support.artm import random_problem
from tests.support.library import make_library
from tests.support.texts import collection_of, trained
from topicarta.arrays import unit_rows
from topicarta.artm import seeding


def untagged(records):
    return [{**record, "tags": ()} for record in records]


def is_same_grouping(first, second):
    return len(set(zip(first, second, strict=True))) == len(set(first)) == len(set(second))


@pytest.mark.parametrize("sample", [1000, 240], ids=["all", "sample"])
@pytest.mark.parametrize("seed", range(3))
def test_planted_topics_are_recovered_on_both_levels(seed, sample, monkeypatch):
    monkeypatch.setattr(seeding, "_MOST_ROWS", sample)
    monkeypatch.setattr(seeding, "_ROWS_PER_CLUSTER", 1)
    records = untagged(make_library(seed=seed))
    _, hierarchy = trained(collection_of(records), [4, 12], seed=seed)
    subjects, themes, _ = zip(*(record["id"].split("/") for record in records), strict=True)
    assert is_same_grouping(hierarchy.paths[:, 0], subjects)
    assert is_same_grouping(hierarchy.paths[:, 1], themes)


def test_a_sample_for_seeding_is_bounded_and_leaves_out_no_parent(monkeypatch):
    monkeypatch.setattr(seeding, "_MOST_ROWS", 60)
    monkeypatch.setattr(seeding, "_ROWS_PER_CLUSTER", 1)
    rows, groups = unit_rows(random_problem(0, documents=500)[0]), np.repeat([0, 1], [497, 3])
    is_seen = seeding.split(rows, groups, 4, np.random.default_rng(0)) >= 0
    assert 30 < is_seen.sum() <= 60
    assert is_seen[groups == 1].all()


def test_psi_rebuilds_parents_from_their_children():
    model, _ = trained(collection_of(untagged(make_library())), [4, 12])
    parents, children = model.layers
    assert np.abs(children.phi @ children.psi - parents.phi).sum(axis=0).max() < 0.25


def test_any_depth_gives_chains_of_edges_and_no_pseudo_documents():
    records = make_library()
    _, hierarchy = trained(collection_of(records), [2, 4, 12, 24])
    assert [level.memberships.shape for level in hierarchy.levels] == [
        (len(records), count) for count in (2, 4, 12, 24)
    ]
    for level, traffic in zip(hierarchy.levels, hierarchy.traffic(), strict=True):
        assert np.array_equal(traffic > 0, level.edges)


def test_the_background_takes_a_sources_filler():
    rng = random.Random(0)
    records = untagged(make_library())
    for record in records[::2]:
        record.update(
            source="press", text=record["text"] + " reporter spokesman" * rng.randint(1, 4)
        )
    collection = collection_of(records)
    model, hierarchy = trained(collection, [4])
    filler = np.searchsorted(hierarchy.terms, collection.words.vocabulary.ids["spokesman"])
    [layer] = model.layers
    assert layer.background[filler].max() > 10 * layer.phi[filler].max()
