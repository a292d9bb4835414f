"""One immutable state of an index, and its form on disk."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from topicarta.arrays import Integers, with_values
from topicarta.artm import Features, Layer, Model
from topicarta.corpus.counts import Counts
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.errors import StoreError
from topicarta.index.answers import SourceSize, Topic
from topicarta.index.files import Files
from topicarta.index.placement import Placement
from topicarta.index.settings import Settings
from topicarta.search import Postings

FORMAT = 1


@dataclass(frozen=True)
class _Version:
    format: int


@dataclass(frozen=True)
class _Manifest(_Version):
    settings: Settings
    sources: tuple[SourceSize, ...]
    topics: tuple[Topic, ...]


@dataclass(frozen=True, kw_only=True)
class Generation:
    """All that answers are computed from. A document is a row, and the store has its text."""

    settings: Settings
    sources: tuple[SourceSize, ...]
    """In the order of their rows."""
    keys: NDArray[np.bytes_]
    originals: Integers
    """For each document, the first row with the same text."""
    postings: Postings
    tags: Counts
    model: Model
    placement: Placement

    def save(self, folder: Path) -> None:
        files = Files(folder)
        topics = tuple(self.placement.topics)
        files.write_json("manifest", _Manifest(FORMAT, self.settings, self.sources, topics))
        files.write_array("keys", self.keys)
        files.write_array("originals", self.originals)
        files.write_json("tags", self.tags.vocabulary)
        files.write_rows("tags", self.tags.matrix)
        files.write_array("paths", self.placement.paths)
        files.write_rows("memberships", self.placement.memberships)
        files.write_array("typicality", self.placement.typicality)
        _save_postings(files, self.postings)
        _save_model(files, self.model)

    @classmethod
    def load(cls, folder: Path) -> "Generation":
        files = Files(folder)
        try:
            if (found := files.json("manifest", _Version).format) != FORMAT:
                raise StoreError(
                    f"the index has format {found}, and this version reads format {FORMAT}; "
                    "upgrade Topicarta"
                )
            return cls._read(files)
        except (OSError, EOFError, ValueError, msgspec.DecodeError) as error:
            raise StoreError(
                f"the index in {folder} is damaged ({error}); build it again"
            ) from error

    @classmethod
    def _read(cls, files: Files) -> "Generation":
        manifest, tags = files.json("manifest", _Manifest), files.json("tags", Vocabulary)
        paths, memberships = files.array("paths"), files.rows("memberships", len(manifest.topics))
        return cls(
            settings=manifest.settings,
            sources=manifest.sources,
            keys=files.array("keys"),
            originals=files.array("originals"),
            postings=_load_postings(files, len(paths)),
            tags=Counts(tags, files.rows("tags", len(tags))),
            model=_load_model(files, paths.shape[1]),
            placement=Placement(manifest.topics, paths, memberships, files.array("typicality")),
        )


def _save_postings(files: Files, postings: Postings) -> None:
    files.write_json("terms", postings.vocabulary)
    files.write_array("terms.content", postings.content)
    files.write_rows("postings", postings.counts)
    files.write_array("postings.saturations", postings.saturations.data)
    files.write_array("postings.vectors", postings.vectors.data)


def _load_postings(files: Files, document_count: int) -> Postings:
    counts = files.rows("postings", document_count)
    return Postings(
        files.json("terms", Vocabulary),
        files.array("terms.content"),
        counts,
        with_values(counts, files.array("postings.saturations")),
        with_values(counts, files.array("postings.vectors")),
    )


_FEATURE_ARRAYS = ("terms", "term_weights", "tags")
_LAYER_ARRAYS = ("phi", "background", "psi")


def _save_model(files: Files, model: Model) -> None:
    for name in _FEATURE_ARRAYS:
        files.write_array(f"artm.{name}", getattr(model.features, name))
    for depth, layer in enumerate(model.layers):
        for name in _LAYER_ARRAYS:
            files.write_array(f"artm.{depth}.{name}", getattr(layer, name))


def _load_model(files: Files, level_count: int) -> Model:
    features = Features(*(files.array(f"artm.{name}") for name in _FEATURE_ARRAYS))
    layers = (
        Layer(*(files.array(f"artm.{depth}.{name}") for name in _LAYER_ARRAYS))
        for depth in range(level_count)
    )
    return Model(features, tuple(layers))
