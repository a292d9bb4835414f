import json
import re

import pytest

from tests.support.tangle import TANGLED, make_tangle
from topicarta.index import Index

MARKUP = "<script>alert(1)</script>\x1b[2J"


@pytest.fixture
def path(tmp_path):
    with Index.build([make_tangle()], tmp_path / "<i>deep", **TANGLED) as index:
        for topic in index.topics():
            index.rename(topic.id, MARKUP)
    return tmp_path / "<i>deep"


def test_evaluate_prints_directions_and_evidence_or_json(topicarta, path):
    table = topicarta("evaluate", "--index", path).stdout
    level = json.loads(topicarta("evaluate", "--index", path, "--json").stdout)["levels"][1]
    assert re.search(rf"\nNPMI ↑ +\S+ +{level['scores']['npmi']:.3f}\n", table)
    assert "Embedding coherence ↓" in table
    assert re.search(r"trained on the collection, covering (\d+) of \1 top words", table)


def test_the_report_stands_alone_and_keeps_text_as_text(topicarta, path, tmp_path):
    with Index.open(path) as index:
        index.vote(1, 5, "someone", "parent")
    topicarta("evaluate", "--index", path, "--report", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 4 * 4 + 4 + 4
    assert "&lt;script&gt;" in page
    assert "ROC AUC of EmbedSim" in page
    assert not re.search(r"<script|<i>|href|src=|url\(|\bnan\b", page)


def test_compare_takes_indexes_of_any_depth_on_either_store(topicarta, path, tmp_path, mongo_url):
    Index.build([make_tangle()], tmp_path / "copies", store=mongo_url, topics=3).close()
    options = ("--index", tmp_path / "copies", "--report", tmp_path / "report.html")
    table = topicarta("compare", path, mongo_url, *options).stdout
    top, below = (row.split() for row in re.findall(r"Topics +(.*)", table))
    assert (top, len(below)) == (["4", "3"], 1)
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("The weakest topics") == 2


def test_prune_says_what_it_cut_and_how_to_go_back(topicarta, path):
    said = topicarta(
        "prune", "--index", path, "--keep", 0, "--measure", "kl_sim", color=True
    ).stdout
    undone = json.loads(topicarta("prune", "--index", path, "--undo", "--json").stdout)
    assert f"Cut {len(undone['restored'])} edges" in said
    assert "edges. To go back, run prune --undo." in said
    assert "\x1b[2J" not in said
    assert topicarta("prune", "--index", path, "--undo").stdout.startswith("No edge is cut;")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["compare", "one"], 2, "at least two"),
        (["evaluate", "--report", "nowhere/report.html"], 2, "no folder nowhere"),
        (["evaluate", "--vectors", __file__], 1, "not whole word vectors"),
        (["evaluate", "--reference", "nothing.jsonl"], 1, "nothing.jsonl"),
    ],
)
def test_mistakes_get_one_message(topicarta, library_path, arguments, status, message):
    assert message in topicarta(*arguments, "--index", library_path, status=status).stderr
