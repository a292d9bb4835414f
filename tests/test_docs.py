import re
import tomllib
from pathlib import Path
from typing import get_args

import click
import pytest

from tests.support.library import make_library, write_jsonl
from topicarta.artm.recipe import Growth
from topicarta.artm.regularizers import BuiltIn, Regularizer
from topicarta.cli import main
from topicarta.hlta import TreeRecipe
from topicarta.index import Index
from topicarta.index.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def read(*names):
    return "\n".join(PAGES[name].read_text(encoding="utf-8") for name in names)


def examples(name):
    return re.findall(r"```python\n(.*?)```", read(name), re.DOTALL)


@pytest.mark.parametrize("name", sorted(filter(examples, PAGES)))
def test_python_examples_run(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_jsonl(tmp_path / "notes.jsonl", make_library(10))
    exec("\n".join(examples(name)), {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links_lead_somewhere(name):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", read(name))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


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
    config = tomllib.loads(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[0])
    with Index.build([make_library(10)], tmp_path, config=config) as index:
        assert index.overview().topic_counts == (4, 12)
