"""A generation's form on disk. What a released version wrote, every later one must read."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from topicarta.arrays import with_values
from topicarta.artm import Features, Layer, Model
from topicarta.artm.problem import Pass
from topicarta.corpus.counts import Counts
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.errors import DamagedError, StoreError
from topicarta.index.answers import SourceSize, Topic
from topicarta.index.catalog import Catalog
from topicarta.index.files import Files
from topicarta.index.generation import Generation, Lineage
from topicarta.index.placement import Placement
from topicarta.search import Postings

FORMAT = 1
_LAYER_ARRAYS = ("phi", "background", "psi", "numbers")


@dataclass(frozen=True)
class _Version:
    format: int


@dataclass(frozen=True)
class _Manifest(_Version):
    lineage: Lineage
    sources: tuple[SourceSize, ...]
    side_modalities: tuple[str, ...]
    """Files refer to these by number, so that no user's text becomes a path."""
    has_unpruned: bool


@dataclass(frozen=True)
class _Artm:
    weighting: str
    weights: dict[str, float]
    passes: list[tuple[Pass, ...]]


def save(generation: Generation, folder: Path) -> None:
    files, unpruned, sides = Files(folder), generation.unpruned, generation.side_modalities
    lineage, sources = generation.lineage, generation.sources
    manifest = _Manifest(FORMAT, lineage, sources, tuple(sides), unpruned is not None)
    files.write_json("manifest", manifest)
    files.write_array("keys", generation.catalog.keys)
    files.write_array("fingerprints", generation.catalog.fingerprints)
    files.write_array("untrained", generation.untrained)
    _save_placement(files, "", generation.placement)
    if unpruned:
        _save_placement(files, "unpruned.", unpruned)
    for number, counts in enumerate(sides.values()):
        files.write_json(f"modality.{number}", counts.vocabulary)
        files.write_rows(f"modality.{number}", counts.matrix)
    _save_postings(files, generation.postings)
    _save_model(files, generation.model)


def load(folder: Path) -> Generation:
    files = Files(folder)
    try:
        if (found := files.json("manifest", _Version).format) != FORMAT:
            raise StoreError(
                f"the index has format {found}, and this version reads format {FORMAT}; "
                "upgrade Topicarta"
            )
        return _load(files)
    except (OSError, EOFError, ValueError, msgspec.DecodeError) as error:
        raise DamagedError(
            f"the index in {folder} is damaged ({error}); build it again with --replace"
        ) from error


def _load(files: Files) -> Generation:
    manifest = files.json("manifest", _Manifest)
    placement = _load_placement(files, "")
    sides = enumerate(manifest.side_modalities)
    return Generation(
        lineage=manifest.lineage,
        sources=manifest.sources,
        catalog=Catalog(files.array("keys"), files.array("fingerprints")),
        postings=_load_postings(files, len(placement.paths)),
        side_modalities={name: _load_counts(files, f"modality.{n}") for n, name in sides},
        model=_load_model(files),
        untrained=files.array("untrained"),
        placement=placement,
        unpruned=_load_placement(files, "unpruned.") if manifest.has_unpruned else None,
    )


def _save_placement(files: Files, prefix: str, placement: Placement) -> None:
    files.write_json(f"{prefix}topics", placement.topics)
    files.write_array(f"{prefix}paths", placement.paths)
    files.write_rows(f"{prefix}memberships", placement.memberships)
    files.write_array(f"{prefix}typicality", placement.typicality)


def _load_placement(files: Files, prefix: str) -> Placement:
    topics = files.json(f"{prefix}topics", tuple[Topic, ...])
    memberships = files.rows(f"{prefix}memberships", len(topics))
    paths, typicality = files.array(f"{prefix}paths"), files.array(f"{prefix}typicality")
    return Placement(topics, paths, memberships, typicality)


def _load_counts(files: Files, name: str) -> Counts:
    vocabulary = files.json(name, Vocabulary)
    return Counts(vocabulary, files.rows(name, len(vocabulary)), np.ones(len(vocabulary), np.bool_))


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


def _save_model(files: Files, model: Model) -> None:
    features, passes = model.features, [layer.passes for layer in model.layers]
    weights = {name: features.weights[name] for name in features.tokens}
    files.write_json("artm", _Artm(features.weighting, weights, passes))
    files.write_array("artm.term_weights", features.term_weights)
    for number, tokens in enumerate(features.tokens.values()):
        files.write_array(f"artm.tokens.{number}", tokens)
    for depth, layer in enumerate(model.layers):
        for name in _LAYER_ARRAYS:
            files.write_array(f"artm.{name}.{depth}", getattr(layer, name))


def _load_model(files: Files) -> Model:
    artm = files.json("artm", _Artm)
    tokens = {name: files.array(f"artm.tokens.{n}") for n, name in enumerate(artm.weights)}
    features = Features(tokens, artm.weights, files.array("artm.term_weights"), artm.weighting)
    layers = (
        Layer(
            **{name: files.array(f"artm.{name}.{depth}") for name in _LAYER_ARRAYS}, passes=passes
        )
        for depth, passes in enumerate(artm.passes)
    )
    return Model(features, tuple(layers))
