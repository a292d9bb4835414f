import gzip
import logging
import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta.corpus import STORE_FOLDER, Source, read_source, read_upload
from topicarta.corpus.formats import FORMATS
from topicarta.errors import InputError, TooLargeError


def read_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return read_source(Source("notes", folder))


def test_a_folder_is_read_to_any_depth_in_a_fixed_order(tmp_path):
    files = {
        "b/deep/owls.md": "Owls hunt.",
        "a.txt": "Tides rise.",
        "c.csv": "text\nBread\nSoup",
        "d.jsonl": '{"id": 1, "text": "Jazz"}',
        "e.jsonl": '{"id": 1, "text": "Opera"}',
    }
    reading = read_folder(tmp_path, files)
    ids = [document.id for document in reading.documents]
    assert ids == ["a.txt", "b/deep/owls.md", "c.csv#1", "c.csv#2", "1", "1"]
    assert len({document.key for document in reading.documents}) == 6


def test_a_file_keeps_its_key_when_it_is_edited_or_the_folder_moves(tmp_path):
    [before] = read_folder(tmp_path / "here", {"a.txt": "old"}).documents
    [after] = read_folder(tmp_path / "there", {"a.txt": "new"}).documents
    assert before.key == after.key


def test_hidden_files_and_an_index_inside_the_folder_are_passed_over(tmp_path):
    names = ["a.txt", ".b.txt", ".git/c.txt", "~$d.docx", f"index/{STORE_FOLDER}/e.txt"]
    reading = read_folder(tmp_path, dict.fromkeys(names, "Owls hunt."))
    assert ([document.id for document in reading.documents], reading.skipped) == (["a.txt"], [])


def test_bad_files_are_named_while_the_rest_is_read(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nowhere")
    os.mkfifo(tmp_path / "pipe.txt")
    reading = read_folder(tmp_path, {"a.txt": "Owls hunt.", "b.pdf": "?", "c.csv": "x,y\n1,2"})
    assert len(reading.documents) == 1
    assert [skip.location for skip in reading.skipped] == ["b.pdf", "c.csv", "gone.txt", "pipe.txt"]


def test_a_source_without_documents_says_why(tmp_path):
    with pytest.raises(InputError, match="it is empty"):
        read_folder(tmp_path, {})
    with pytest.raises(InputError, match=r"a\.png: .*not supported.*\n.*b\.txt: .*no text"):
        read_folder(tmp_path, {"a.png": "", "b.txt": ""})


def test_the_summary_names_the_fields_locates_a_few_skips_and_counts_the_rest(read, caplog):
    with caplog.at_level(logging.INFO, "topicarta"):
        read("notes.jsonl", '{"Body": "Owls", "id": 1}\n' + "{}\n" * 8)
    assert caplog.messages[0] == 'Read 1 document from notes (text from "Body", id); skipped 8'
    assert caplog.messages[1] == "Skipped notes.jsonl, line 2: no text and no title"
    assert caplog.messages[6:] == ["Skipped 3 more in notes"]


def test_the_summary_of_a_folder_names_each_field_that_served_a_role(tmp_path, caplog):
    with caplog.at_level(logging.INFO, "topicarta"):
        read_folder(tmp_path, {"a.csv": "Body\nOwls", "b.csv": "text\nTides"})
    assert caplog.messages == ['Read 2 documents from notes (text from "Body" or "text")']


def test_an_upload_is_read_like_a_file_of_a_source(read):
    content = b"# Owls\n\nThey *hunt*."
    uploaded, [stored] = read_upload("C:\\notes\\a.md", content), read("a.md", content).documents
    assert (uploaded.id, uploaded.title, uploaded.text) == (stored.id, stored.title, stored.text)


def test_uploaded_records_become_one_text():
    document = read_upload("notes.csv.gz", gzip.compress(b"title,text\nOwls,hunt\n,Tides rise"))
    assert (document.title, document.text) == ("notes", "Owls\n\nhunt\n\nTides rise")


@pytest.mark.parametrize(("name", "pack"), [("a.txt", bytes), ("a.txt.gz", gzip.compress)])
def test_the_upload_limit_counts_unpacked_bytes(monkeypatch, name, pack):
    monkeypatch.setattr("topicarta.corpus.reading.MAX_UPLOAD_BYTES", 1000)
    assert len(read_upload(name, pack(b"a" * 1000)).text) == 1000
    with pytest.raises(TooLargeError, match=name):
        read_upload(name, pack(b"a" * 1001))


PIECES = st.sampled_from(["text", '{"text":', "\n", '"', ",", "}", "<p>", "# ", "---\n", "é", "\0"])


@pytest.mark.parametrize("suffix", [*FORMATS, ".csv.gz"])
@given(st.binary() | st.lists(PIECES).map(lambda pieces: "".join(pieces).encode()))
def test_any_bytes_give_a_document_or_a_clear_error(suffix, content):
    with suppress(InputError):
        document = read_upload(f"a{suffix}", content)
        assert document.text or document.title


def test_importing_loads_no_slow_library():
    slow = {"trafilatura", "pypdfium2", "chardet", "gensim", "scipy", "markdown_it", "pymongo"}
    code = "import sys, topicarta.corpus, topicarta.stores; print(*sys.modules)"
    assert not slow & set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
