"""A large collection is worked on in parts. Here the parts are tiny instead."""

import numpy as np
import pytest

from tests.support.library import make_library
from topicarta import arrays, scratch
from topicarta.artm import em, sources
from topicarta.artm.regularizers import Cohere
from topicarta.index import Index


def outcome(place, settings):
    """The map of three sources, and what it becomes with a fourth."""
    records = make_library()
    quarter = len(records) // 4
    *first, (name, last) = (
        (f"part{n}", records[n * quarter : (n + 1) * quarter]) for n in range(4)
    )
    with Index.build(dict(first), place, **settings) as index:
        index.add({name: last})
        return index.topics(), [d.path for d in index.documents()], index.matrices().theta


@pytest.mark.parametrize(
    "settings",
    [{"topics": (3, 9)}, {"regularizers": [Cohere(strength=0.1)]}, {"model": "hlta"}],
    ids=["artm", "cohere", "hlta"],
)
def test_a_map_does_not_depend_on_the_size_of_blocks(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "_SMALLEST_GROUP", 50)
    topics, paths, theta = outcome(tmp_path / "whole", settings)
    monkeypatch.setattr(arrays, "BLOCK_SIZE", 1000)
    monkeypatch.setattr(em, "PARTITION_SIZE", 2000)
    monkeypatch.setattr(scratch, "HELD_BYTES", 0)
    parted_topics, parted_paths, parted_theta = outcome(tmp_path / "parted", settings)
    assert [topic.name for topic in parted_topics] == [topic.name for topic in topics]
    assert parted_paths == paths
    np.testing.assert_allclose(parted_theta, theta, atol=1e-3)
