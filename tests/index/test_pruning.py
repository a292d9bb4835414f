import pytest

from tests.support.library import make_library
from tests.support.tangle import TANGLED, make_tangle
from topicarta.errors import InputError
from topicarta.index import Index
from topicarta.index.pruning import Pruning

TANGLE = make_tangle()
TIGHT = {"measure": "hellinger_sim", "keep": 0}


@pytest.fixture
def index(place):
    with Index.build({"base": TANGLE}, **TANGLED, **place) as index:
        yield index


def edges(index):
    return {(parent, topic.id) for topic in index.topics() for parent in topic.parents}


def looks(index):
    return [(t.id, t.name, t.position, t.words) for t in index.topics()]


def everything(index):
    return index.topics(), list(index.documents()), index.map().regions


def test_documents_follow_the_edges_that_are_left_and_topics_keep_their_looks(index, place):
    index.rename(1, "Mine")
    before, whole, paths = looks(index), edges(index), [d.path for d in index.documents()]
    with Index.open(**place) as server:
        done = index.prune(keep=0)
        assert server.refresh()
        assert edges(server) == whole - set(done.cut) != whole
    assert (looks(index), done.edges) == (before, len(whole) - len(done.cut))
    assert all(topic.size for topic in index.topics())
    assert {d.path for d in index.documents()} == edges(index)
    moved = [old for old, d in zip(paths, index.documents(), strict=True) if old != d.path]
    assert (len(moved), set(moved)) == (done.moved, set(done.cut))


def test_undo_restores_the_map_exactly(index):
    before = everything(index)
    first, second = index.prune(**TIGHT | {"keep": 0.5}), index.prune(**TIGHT)
    assert first.cut
    assert second.cut
    assert set(index.prune(undo=True).restored) == {*first.cut, *second.cut}
    assert everything(index) == before


def test_pruning_again_or_undoing_nothing_publishes_nothing(index):
    generation = index.generation
    assert (index.prune(undo=True), index.generation) == (
        Pruning(edges=len(edges(index))),
        generation,
    )
    index.prune(**TIGHT)
    generation = index.generation
    assert (index.prune(**TIGHT), index.generation) == (
        Pruning(edges=len(edges(index))),
        generation,
    )


def test_cuts_outlast_an_add_and_can_still_be_undone(index):
    whole, done = edges(index), index.prune(**TIGHT)
    assert not index.add({"more": make_tangle(2, seed=1)}).retrained
    assert whole > edges(index)
    assert not edges(index) & set(done.cut)
    assert index.prune(undo=True).restored == done.cut
    assert index.overview().size == len(TANGLE) + 2


def test_a_cut_lapses_with_a_warning_when_its_topics_go(index, caplog):
    assert index.prune(**TIGHT).cut
    index.add({"base": make_library(20)}, strategy="concat")
    assert "pruning lapsed" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [({"measure": "taste"}, "one of embed_sim"), ({"keep": 2}, "from 0 to 1"),
     ({"reference": ["nothing in this text has to do with any of the topics"]}, "scores no edge")],
)  # fmt: skip
def test_a_refusal_leaves_the_index_as_it_was(tmp_path, options, message):
    with Index.build([TANGLE], tmp_path, **TANGLED) as index:
        with pytest.raises(InputError, match=message):
            index.prune(**options)
        assert not index.refresh()
