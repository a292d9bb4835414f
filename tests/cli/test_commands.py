import csv
import io
import json
import subprocess
import sys

import pytest

from tests.support.library import make_library, write_jsonl
from tests.support.programs import free_port


def test_build_reports_on_standard_error_only(topicarta, tmp_path):
    rows = [{"key": r["id"], "prose": r["text"]} for r in make_library(5)] + [{"key": "empty"}]
    source = write_jsonl(tmp_path / "rows.jsonl", rows)
    options = ("--text-field", "prose", "--id-field", "key", "--index", tmp_path / "index")
    result = topicarta("build", f"notes={source}", "--topics", "4,12", *options)
    assert result.stdout == ""
    assert "Read 60 documents from notes" in result.stderr
    assert "rows.jsonl, line 61" in result.stderr
    assert "4 + 12 topics" in result.stderr


def test_topics_are_listed_under_their_ids(topicarta, library, library_path):
    lines = topicarta("topics", "--index", library_path).stdout.splitlines()
    assert {int(line.split()[0]) for line in lines} == {topic.id for topic in library.topics()}
    answer = json.loads(topicarta("topics", "--json", "--index", library_path).stdout)
    assert [topic["name"] for topic in answer["topics"]] == [t.name for t in library.topics()]


def test_search_gives_the_indexs_answer(topicarta, library, library_path):
    expected = library.search("jazz trump", limit=2)
    arguments = ("search", "jazz", "trump", "--limit", 2, "--index", library_path)
    assert expected.hits[1].title in topicarta(*arguments).stdout
    answer = json.loads(topicarta(*arguments, "--json").stdout)
    assert [hit["key"] for hit in answer["hits"]] == [hit.key for hit in expected.hits]
    assert answer["total"] == expected.total


def test_analyze_reads_a_file_or_standard_input(topicarta, library_path, tmp_path):
    text = "A soprano and a tenor sing an aria."
    (tmp_path / "note.md").write_text(text)
    assert (
        "music/opera" in topicarta("analyze", tmp_path / "note.md", "--index", library_path).stdout
    )
    result = topicarta("analyze", "-", "--json", "--index", library_path, input=text)
    assert "opera" in json.loads(result.stdout)["suggested_tags"]


def test_exports_hold_every_record_and_no_formula(topicarta, tmp_path):
    records = [*make_library(2), {"id": "x", "title": "=1+1", "text": 'a "moon",\nзвезда'}]
    index = ("--index", tmp_path / "index")
    topicarta("build", write_jsonl(tmp_path / "notes.jsonl", records), *index)
    lines = topicarta("export", "documents", *index).stdout.splitlines()
    assert [json.loads(line)["title"] for line in lines] == [r["title"] for r in records]
    topicarta("export", "documents", "--output", tmp_path / "out.csv", *index)
    *_, last = csv.DictReader(io.StringIO((tmp_path / "out.csv").read_bytes().decode("utf-8-sig")))
    assert (last["title"], last["text"]) == ("'=1+1", records[-1]["text"])
    assert json.loads(last["path"]) == json.loads(lines[-1])["path"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["build", "absent.jsonl"], 1, "absent.jsonl"),
        (["build", "broken.pdf"], 1, "broken.pdf"),
        (["build", "note.txt", "--topics", "many"], 2, "as in 20,60"),
        (["build", "note.txt", "--index", "note.txt/below"], 1, "note.txt"),
        (["build", "note.txt", "--topics", "60,20"], 2, "more topics than the one above"),
        (["search", "moon", "--limit", "1000"], 2, "--limit"),
        (["build", "note.txt", "--config", "note.txt"], 1, "note.txt: Expected '='"),
        (["add", "note.txt"], 1, "there is no index"),
        (["serve", "--topics", "5"], 2, "need a SOURCE"),
        (["search", "moon"], 1, "there is no index"),
        (["analyze", "absent.txt"], 1, "absent.txt: No such file"),
        (["topics", "--store", "mongodb://127.0.0.1:{port}"], 1, "MongoDB"),
    ],
)
def test_a_failure_is_one_clear_message(
    topicarta, tmp_path, monkeypatch, arguments, status, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.pdf").write_text("not a PDF")
    (tmp_path / "note.txt").write_text("The moon")
    result = topicarta(*(part.format(port=free_port()) for part in arguments), status=status)
    assert message in result.stderr.splitlines()[-1]
    assert not (tmp_path / "topicarta-index").exists()


def test_sources_come_and_go_with_a_report(topicarta, tmp_path):
    index, records = ("--index", tmp_path / "index"), make_library(10)
    rows = [{"id": record["id"], "prose": record["text"]} for record in records]
    base, more = write_jsonl(tmp_path / "base.jsonl", rows[:90]), tmp_path / "more.jsonl"
    topicarta("build", base, "--text-field", "prose", "--topics", "3", *index)
    topicarta("rename", 2, "Mine", *index)
    report = topicarta("add", write_jsonl(more, records[90:]), *index).stdout
    assert "30 added" in report
    assert "New topics" in report
    assert "also holds more" in topicarta("build", base, *index, status=1).stderr
    assert json.loads(topicarta("add", base, "--json", *index).stdout)["unchanged"] == 90
    assert "Gone topics" in topicarta("remove", "more", *index).stdout
    assert "2  Mine (30)" in topicarta("topics", *index).stdout


def test_help_loads_no_numerical_code():
    script = "import sys, topicarta.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
