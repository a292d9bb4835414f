import re
import tomllib
from typing import get_args
from unittest.mock import patch

import click
import pytest

from tests.support.library import make_library
from tests.support.manual import PAGES, examples, read, write_files
from tests.support.terminal import Terminal
from topicarta.artm.recipe import Growth
from topicarta.artm.regularizers import BuiltIn, Regularizer
from topicarta.cli import main
from topicarta.corpus.formats import FORMATS
from topicarta.hlta import TreeRecipe
from topicarta.index import Index
from topicarta.index.settings import Settings

# What a page takes for granted.
BEFORE = {
    "assessment.md": ["topicarta build papers/"],
    "deployment.md": ["topicarta build papers/"],
    "http.md": ["topicarta serve papers/"],
    "quality.md": ["topicarta build papers/"],
    "services.md": ["topicarta build papers/"],
}


def commands(name):
    """The lines of the blocks that need no other program, such as Docker, and no other host."""
    blocks = (block.replace("\\\n", "").splitlines() for block in examples(name, "sh"))
    return [
        line
        for block in blocks
        if all(re.match("topicarta |curl |export ", each) for each in block)
        and not any(".example" in each for each in block)
        for line in block
    ]


@pytest.mark.parametrize("name", sorted(n for n in PAGES if commands(n) or examples(n, "python")))
def test_examples_run(name, tmp_path, monkeypatch, capsys, request):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path)
    for settings in examples(name, "toml")[:1]:
        (tmp_path / "settings.toml").write_text(settings, encoding="utf-8")
    with Terminal(request) as terminal, patch.dict(FORMATS):
        for line in BEFORE.get(name, []) + commands(name):
            terminal.run(line)
        if code := examples(name, "python"):
            capsys.readouterr()
            exec("\n".join(code), {})
            assert capsys.readouterr().out


@pytest.mark.parametrize("name", ["tutorial.md", "commands.md", "http.md"])
def test_no_example_of_the_tutorial_or_a_reference_is_passed_over(name):
    assert commands(name) == "".join(examples(name, "sh")).replace("\\\n", "").splitlines() != []


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links_lead_to_a_file_and_its_heading(name):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(name)):
        target = PAGES[name].parent / (path or name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readme_leads_to_every_page():
    assert [name for name in PAGES if f"{name})" not in read("README.md")] == ["README.md"]


@pytest.mark.parametrize("name", main.commands)
def test_commands_and_options_are_documented(name):
    assert f"topicarta {name}" in read("commands.md")
    manual = read("commands.md", "sources.md", "services.md")
    options = [p.opts[0] for p in main.commands[name].params if isinstance(p, click.Option)]
    assert [option for option in options if option not in manual] == []


def test_the_python_interface_is_documented():
    public = [name for name in dir(Index) if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"[`.]{name}\b", read("python.md"))] == []


def test_settings_are_documented_and_their_example_builds(tmp_path):
    manual = read("settings.md", "growing.md", "hlta.md")
    kinds = [kind.__struct_config__.tag for kind in get_args(BuiltIn)]
    keys = [
        key
        for each in (Settings, Growth, TreeRecipe, Regularizer)
        for key in each.__struct_fields__
    ]
    assert [word for word in kinds + keys if f"`{word}`" not in manual] == []
    config = tomllib.loads(examples("settings.md", "toml")[0])
    with Index.build([make_library(10)], tmp_path, config=config) as index:
        assert index.overview().topic_counts == (4, 12)
