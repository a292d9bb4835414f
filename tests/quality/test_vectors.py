import gzip

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from tests.support.library import make_library
from topicarta.errors import InputError
from topicarta.quality import embedding_coherence, read_vectors, train_vectors

ROWS = "neural 1 0\nnetwork 0 1\nnew_york 2 2\nелка_NOUN 3 0\nелка_VERB 0 3\n"
WORDS = ["Neural", "networks", "neural network", "New York", "ёлка", "unheard of"]
FOUND = dict(zip(WORDS, [[1, 0], [0, 1], [0.5, 0.5], [2, 2], [3, 0]], strict=False))
TEXTS = [record["text"].lower().replace(".", "").split() for record in make_library(10)]


def read(path):
    return {word: vector.tolist() for word, vector in read_vectors(path, WORDS).items()}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.vec", f"5 2\n{ROWS}".encode()),
        ("glove.txt", ROWS.encode()),
        ("windows.txt", f"5 2\n{ROWS}".replace("\n", "\r\n").encode("utf-8-sig")),
        ("packed.vec.gz", gzip.compress(f"5 2\n{ROWS}".encode(), mtime=0)),
    ],
)
def test_words_are_found_by_case_lemma_tag_or_parts(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read(tmp_path / name) == FOUND


def test_binary_word2vec_is_told_by_its_content(tmp_path):
    (path := tmp_path / "vectors").write_text(f"5 2\n{ROWS}", encoding="utf-8")
    KeyedVectors.load_word2vec_format(path).save_word2vec_format(str(path), binary=True)
    assert read(path) == FOUND


def test_fasttext_covers_words_that_it_never_saw(tmp_path):
    model = FastText(TEXTS, vector_size=4, bucket=50, epochs=1, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    found = read_vectors(tmp_path / "model.bin", ["planet", "planetoid"])
    np.testing.assert_allclose(list(found.values()), model.wv[["planet", "planetoid"]], atol=1e-6)


@pytest.mark.parametrize(
    "content", [b"", b"some prose\n", b"9 2\nword 1 2\n", b"\x80\x04pickle", b"\xba\x16O/cut"]
)
def test_other_files_are_refused_by_name(tmp_path, content):
    (tmp_path / "odd.bin").write_bytes(content)
    with pytest.raises(InputError, match=r"odd\.bin: not whole word vectors"):
        read(tmp_path / "odd.bin")


def test_trained_vectors_know_the_themes_and_repeat():
    vectors = train_vectors(TEXTS)
    near, far = (embedding_coherence(["oven", word], vectors) for word in ("dough", "jury"))
    assert near < far - 0.3
    assert (train_vectors(TEXTS)["oven"] == vectors["oven"]).all()
    assert train_vectors([["alone"], []]) == {}
