"""A generation's form on disk. What a released version wrote, every later one must read."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from topicarta.arrays import with_values
from topicarta.corpus.counts import Counts
from topicarta.corpus.sequences import Sequences
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.errors import DamagedError, StoreError
from topicarta.index.answers import SourceSize, Topic
from topicarta.index.catalog import Catalog
from topicarta.index.disk_models import load_model, save_model
from topicarta.index.files import Files
from topicarta.index.generation import Generation, Lineage
from topicarta.index.placement import Placement
from topicarta.index.wording import Wording
from topicarta.search import Postings
from topicarta.stores.digests import row_count

FORMAT = 1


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


def save(generation: Generation, folder: Path) -> None:
    files, unpruned, sides = Files(folder), generation.unpruned, generation.side_modalities
    lineage, sources = generation.lineage, generation.sources
    manifest = _Manifest(FORMAT, lineage, sources, tuple(sides), unpruned is not None)
    files.write_json("manifest", manifest)
    _save_catalog(files, generation.catalog)
    files.write_array("untrained", generation.untrained)
    _save_placement(files, "", generation.placement)
    if unpruned:
        _save_placement(files, "unpruned.", unpruned)
    for number, counts in enumerate(sides.values()):
        _save_counts(files, f"modality.{number}", counts)
    _save_postings(files, generation.postings)
    save_model(files, generation.model)


def load(folder: Path) -> Generation:
    files = Files(folder)
    try:
        if (found := files.json("manifest", _Version).format) != FORMAT:
            raise StoreError(
                f"the index has format {found}, and this version reads format {FORMAT}; "
                "upgrade Topicarta"
            )
        generation = _load(files)
        if row_count(folder) != len(generation.untrained):
            raise ValueError("its list of documents is cut short")
        return generation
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
        catalog=_load_catalog(files),
        postings=_load_postings(files, len(placement.paths)),
        side_modalities={name: _load_counts(files, f"modality.{n}") for n, name in sides},
        model=load_model(files),
        untrained=files.array("untrained"),
        placement=placement,
        unpruned=_load_placement(files, "unpruned.") if manifest.has_unpruned else None,
    )


def _save_catalog(files: Files, catalog: Catalog) -> None:
    files.write_array("keys", catalog.keys)
    files.write_array("fingerprints", catalog.fingerprints)
    files.write_array("dates", catalog.dates)
    _save_counts(files, "authors", catalog.authors)


def _load_catalog(files: Files) -> Catalog:
    keys, fingerprints, dates = map(files.array, ("keys", "fingerprints", "dates"))
    return Catalog(keys, fingerprints, _load_counts(files, "authors"), dates)


def _save_placement(files: Files, prefix: str, placement: Placement) -> None:
    files.write_json(f"{prefix}topics", placement.topics)
    files.write_array(f"{prefix}paths", placement.paths)
    files.write_rows(f"{prefix}memberships", placement.memberships)
    files.write_array(f"{prefix}typicality", placement.typicality)
    files.write_fields(f"{prefix}wording", placement.wording)


def _load_placement(files: Files, prefix: str) -> Placement:
    topics = files.json(f"{prefix}topics", tuple[Topic, ...])
    memberships = files.rows(f"{prefix}memberships", len(topics))
    paths, typicality = files.array(f"{prefix}paths"), files.array(f"{prefix}typicality")
    return Placement(
        topics, paths, memberships, typicality, files.fields(f"{prefix}wording", Wording)
    )


def _save_counts(files: Files, name: str, counts: Counts) -> None:
    files.write_json(name, counts.vocabulary)
    files.write_rows(name, counts.matrix)


def _load_counts(files: Files, name: str) -> Counts:
    vocabulary = files.json(name, Vocabulary)
    return Counts.whole(vocabulary, files.rows(name, len(vocabulary)))


def _save_postings(files: Files, postings: Postings) -> None:
    files.write_json("terms", postings.vocabulary)
    files.write_array("terms.content", postings.content)
    files.write_rows("postings", postings.counts)
    files.write_array("postings.saturations", postings.saturations.data)
    files.write_array("postings.vectors", postings.vectors.data)
    files.write_rows("sketches", postings.sketches)
    files.write_fields("sequences", postings.sequences)


def _load_postings(files: Files, document_count: int) -> Postings:
    vocabulary, counts = files.json("terms", Vocabulary), files.rows("postings", document_count)
    return Postings(
        vocabulary,
        files.array("terms.content"),
        counts,
        with_values(counts, files.array("postings.saturations")),
        with_values(counts, files.array("postings.vectors")),
        files.rows("sketches", len(vocabulary)),
        files.fields("sequences", Sequences),
    )
