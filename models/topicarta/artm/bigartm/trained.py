"""Finds the levels of a hierarchy in whatever BigARTM's users hold or have saved.

The library's folders also have pickles, which could run any code. They are never opened.
"""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from topicarta.arrays import Floats
from topicarta.artm.bigartm import library
from topicarta.artm.bigartm.tables import Table, from_csv, from_frame, from_mapping
from topicarta.corpus.values import is_list
from topicarta.errors import InputError

_DUMPED_PHI = "p_wt.bin"
_EXPORT = re.compile(rb"\0\d")
"""How the library's own files begin: a version, and then a length."""
_KINDS = "a folder from hARTM.save or dump_artm_model, a file from ARTM.save, or Φ as .csv"


@dataclass(frozen=True)
class Level:
    phi: Table
    psi: Floats | None = None
    """(T, A), if it was given."""

    @property
    def hidden(self) -> list[bool]:
        """Which topics are named as background."""
        return [name.casefold().startswith("background") for name in self.phi.topics]


def read_levels(trained: object) -> tuple[Level, ...]:
    """Tables come top level first. One whose rows are an earlier level's topics is its Ψ."""
    levels: list[Level] = []
    for table in _tables(trained):
        names = [name for _, name in table.rows]
        owners = [n for n, level in enumerate(levels) if sorted(level.phi.topics) == sorted(names)]
        if not owners:
            levels += map(Level, _split_levels(table))
            continue
        depth = owners[-1]
        parents = levels[depth - 1].phi.topics if depth else []
        if len(table.topics) != len(parents):
            raise InputError(
                f"Ψ of level {depth} has {len(table.topics)} columns, but the level above has "
                f"{len(parents)} topics"
            )
        psi = table.values[[names.index(name) for name in levels[depth].phi.topics]]
        if sorted(table.topics) == sorted(parents):  # get_parent_psi() only numbers them.
            psi = psi[:, [table.topics.index(name) for name in parents]]
        levels[depth] = replace(levels[depth], psi=psi)
    if not levels:
        raise InputError("the trained model has no levels")
    return tuple(levels)


def _split_levels(table: Table) -> Iterator[Table]:
    """hARTM.get_phi() puts the levels side by side, with topics named as in level0_topic_3."""
    parts = [re.fullmatch(r"(level\d+_)?(.*)", name, re.S) for name in table.topics]
    names = [(column, *part.groups()) for column, part in enumerate(parts) if part]
    for _, run in groupby(names, key=lambda name: name[1]):
        columns, _, topics = zip(*run, strict=True)
        yield replace(table, topics=topics, values=table.values[:, columns])


def _tables(value: Any) -> Iterator[Table]:
    if isinstance(value, str | os.PathLike):
        yield from map(_read_file, _files(Path(value).expanduser()))
    elif hasattr(value, "get_phi_dense"):
        if not any(each.name == value.model_pwt for each in value.info.model):
            raise InputError("the ARTM model has not been initialized or trained")
        cells, labels, topics = value.get_phi_dense()
        yield Table.of(labels, topics, cells, value.class_ids)
    elif hasattr(value, "iloc") and hasattr(value, "columns"):
        yield from_frame(value)
    elif isinstance(value, Mapping):
        yield from_mapping(value)
    elif is_list(value) and not hasattr(value, "shape"):  # An hARTM lists its levels.
        for each in value:
            yield from _tables(each)
    else:
        raise InputError(
            f"cannot read a trained model from {type(value).__name__}; pass an hARTM, ARTM "
            "levels, tables of Φ with a token for each row, or their paths"
        )


def _files(path: Path) -> list[Path]:
    if not os.path.isdir(path):  # noqa: PTH112 - Path's raises where it may not look.
        return [path]
    for pattern in (_DUMPED_PHI, "level*_pwt.model", f"*/{_DUMPED_PHI}", "*.model", "*.csv"):
        if found := sorted(path.glob(pattern), key=_by_numbers):
            return found
    raise InputError(f"{path}: no trained model is in it; give {_KINDS}")


def _by_numbers(path: Path) -> list[str]:
    """So that level10 follows level9."""
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", str(path))]


def _read_file(path: Path) -> Table:
    try:
        if path.exists() and not path.is_file():
            raise InputError("not a regular file")
        with path.open("rb") as file:
            is_export = _EXPORT.match(file.read(2))
        if is_export:
            return _import(path)
        if path.suffix.lower() == ".csv":
            return from_csv(path)
        raise InputError(f"not a model that can be read safely; give {_KINDS}")
    except (InputError, OSError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', error)}") from error


class _Parameters(msgspec.Struct):
    class_ids: dict[str, float] = {}


def _import(path: Path) -> Table:
    artm = library.load(", or give Φ as CSV: model.get_phi().to_csv(…)")
    weights, notes = {}, path.with_name("parameters.json")
    try:
        if path.name == _DUMPED_PHI and notes.is_file():
            weights = msgspec.json.decode(notes.read_bytes(), type=_Parameters).class_ids
        with library.master(topic_name=["unknown"]) as master:
            master.import_model("pwt", str(path))
            info, cells = master.get_phi_matrix("pwt")
    except (artm.wrapper.exceptions.ArtmException, ValueError) as error:
        raise InputError(f"the model is damaged ({error})") from error
    labels = list(zip(info.class_id, info.token, strict=True))
    return Table.of(labels, info.topic_name, cells, weights)
