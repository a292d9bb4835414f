from hypothesis import given, settings
from hypothesis import strategies as st

from topicarta.corpus.tallies import tally, tally_spaced


def assert_tallied_alike(texts):
    matrix, columns = tally_spaced([text.encode() for text in texts])
    expected, expected_columns = tally(map(str.split, texts))
    assert columns == expected_columns
    assert matrix.indices.tolist() == expected.indices.tolist()
    assert matrix.indptr.tolist() == expected.indptr.tolist()


@settings(deadline=None)
@given(st.lists(st.text("abя猫 \n\t")))
def test_the_compiled_tally_equals_the_plain_one(texts):
    assert_tallied_alike(texts)


def test_the_table_grows_when_all_chunks_differ():
    assert_tallied_alike([" ".join(a + b for a in "abcdefghijklmnopq" for b in "rstuvwxyz"), "ar"])
