import gzip
import logging
import os
import subprocess
import sys

import pytest

from tests.support.files import docx, epub, pdf, pptx, word_paragraph, xlsx
from tests.support.parsers import obey
from topicarta.corpus import Source, dispatch, read_source, read_upload, workers
from topicarta.corpus.formats import FORMATS, Single
from topicarta.errors import InputError, TooLargeError
from topicarta.limits import DEEPEST_NESTING, MAX_UNPACKED_BYTES, MOST_PAGES, Allowance


@pytest.fixture(autouse=True)
def odd_format(monkeypatch):
    monkeypatch.setitem(FORMATS, ".odd", Single(obey))


@pytest.fixture
def allow(monkeypatch):
    def set_allowance(seconds=30, megabytes=500):
        allowance = Allowance(seconds, megabytes)
        monkeypatch.setattr(dispatch, "file_allowance", lambda size: allowance)
        monkeypatch.setattr("topicarta.corpus.reading.UPLOAD_ALLOWANCE", allowance)

    return set_allowance


def read_folder(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return read_source(Source("notes", folder))


LINUX = pytest.mark.skipif(sys.platform != "linux", reason="memory is capped on Linux only")
MISHAPS = [
    (b"crash", 30, "its reader crashed"),
    (b"hang", 1, "took over 1 s"),
    (b"raise", 30, "damaged"),
    pytest.param(b"swell", 30, "over 500 MB of memory", marks=LINUX),
]


@pytest.mark.parametrize(("content", "seconds", "cause"), MISHAPS)
def test_a_parser_that_fails_costs_only_its_own_file(tmp_path, allow, content, seconds, cause):
    allow(seconds)
    reading = read_folder(tmp_path, {"a.odd": b"print", "b.odd": content, "c.odd": b"?"})
    assert [document.id for document in reading.documents] == ["a.odd", "c.odd"]
    [skip] = reading.skipped
    assert skip.location == "b.odd"
    assert cause in skip.cause
    with pytest.raises(InputError, match=f"^b.odd: .*{cause}"):
        read_upload("b.odd", content)


def test_a_small_folder_of_plain_files_starts_no_process(tmp_path, monkeypatch):
    monkeypatch.setattr(dispatch, "_SECONDS_ALONE", 60)
    monkeypatch.setitem(FORMATS, ".odd", Single(obey, is_plain=True))
    reading = read_folder(tmp_path, {"a.odd": b"?", "b.odd": b"?"})
    assert {document.text for document in reading.documents} == {str(os.getpid())}


def test_a_large_folder_is_shared_among_workers_and_keeps_its_order(tmp_path, monkeypatch):
    workers.stop_workers()
    monkeypatch.setattr(dispatch, "_SECONDS_ALONE", 0)
    monkeypatch.setattr("topicarta.threads.core_count", lambda: 3)
    files = {f"{number:03}.odd": b"?" for number in range(100)}
    documents = read_folder(tmp_path, files).documents
    assert [document.id for document in documents] == list(files)
    assert 1 < len({document.text for document in documents}) <= 3


def test_a_script_needs_no_main_guard_and_no_module_beside_it_is_run(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf("Owls hunt."))
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    (script := tmp_path / "scripts" / "run.py").parent.mkdir()
    script.write_text(
        "from topicarta.corpus import Source, read_source\n"
        "print(read_source(Source('a', 'a.pdf')).documents[0].text)"
    )
    assert subprocess.check_output([sys.executable, script], cwd=tmp_path) == b"Owls hunt.\n"


def test_skipped_files_are_named_together_under_their_cause(tmp_path, caplog):
    scans = {f"{number}.pdf": pdf("") for number in range(8)}
    with caplog.at_level(logging.WARNING, "topicarta"):
        read_folder(tmp_path, {**scans, "a.txt": b"Owls"})
    [message] = caplog.messages
    assert message.startswith(f"Skipped {', '.join(scans)}: the PDF has no text layer")


def declaring_a_huge_part(package):
    """Raise the size that the zip's table of contents gives for its last part."""
    at = package.rindex(b"PK\1\2") + 24
    return package[:at] + (MAX_UNPACKED_BYTES + 1).to_bytes(4, "little") + package[at + 4 :]


DEEP = DEEPEST_NESTING + 1
TOO_LARGE = {
    "long.pdf": (lambda: pdf(*[""] * (MOST_PAGES + 1)), "10,000 pages"),
    "long.pptx": (lambda: pptx([("", "")] * (MOST_PAGES + 1)), "10,000 slides"),
    "full.docx": (lambda: declaring_a_huge_part(docx("")), "512 MB unpacked"),
    "full.xlsx": (lambda: declaring_a_huge_part(xlsx()), "512 MB unpacked"),
    "deep.docx": (lambda: docx("<w:p>" * DEEP + "</w:p>" * DEEP), "256 levels"),
    "deep.epub": (lambda: epub(["<div>" * DEEP + "Owls"]), "256 levels"),
    "deep.html": (lambda: b"<div>" * DEEP + b"Owls", "256 levels"),
    "deep.json": (lambda: b"[" * 50_000 + b"]" * 50_000, "nested too deeply"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_file_past_a_limit_is_refused_with_the_limit_and_in_little_memory(allow, name):
    allow(megabytes=300)
    make, limit = TOO_LARGE[name]
    with pytest.raises(TooLargeError, match=f"^{name}: .*{limit}"):
        read_upload(name, make())


def test_markup_just_within_the_limit_is_read():
    depth = DEEPEST_NESTING - 6
    body = "<w:sdt>" * depth + word_paragraph("Owls") + "</w:sdt>" * depth
    assert read_upload("a.docx", docx(body)).text == "Owls"


def test_unpacking_stops_at_the_limit(read, allow):
    allow(megabytes=800)
    with pytest.raises(InputError, match="512 MB unpacked"):
        read("a.txt.gz", gzip.compress(b"a" * (1 << 20)) * 2000)


def test_a_sheet_with_a_cell_in_its_far_corner_cannot_exhaust_memory(allow):
    allow()
    rows = [["text"], *[[]] * 30_000, {"XFD": "Owls"}]
    with pytest.raises(TooLargeError, match="100 million cells"):
        read_upload("a.xlsx", xlsx(Data=rows))
