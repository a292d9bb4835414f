"""Finds where EM should start: clusters of documents, whose words become the first Φ."""

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, members, normalize, sum_by
from topicarta.threads import product

_STARTS = 8
_LARGEST_SAMPLE = 10_000
_POWER_STEPS = 3
_ROUNDS = 25
_SPARSE_ROUNDS = 4


def cluster(rows: Rows, count: int, rng: np.random.Generator) -> Integers:
    """Label unit-length rows with at most `count` clusters, numbered from 0 with none empty.

    Spherical k-means runs from several starts in the rows' leading singular directions, where
    noise is weak, and the best outcome is refined on the rows themselves.
    """
    if count == 1 or rows.nnz == 0:
        return np.zeros(rows.shape[0], np.intp)
    rows = rows[:, np.flatnonzero(np.bincount(rows.indices))]
    points = _unit(_embed(rows, min(max(4 * count, 16), 200), rng))
    sample = points[rng.permutation(len(points))[: max(_LARGEST_SAMPLE, 100 * count)]]
    starts = (_refine(sample, _spread_centres(sample, count, rng)) for _ in range(_STARTS))
    centres = max(starts, key=lambda centres: (sample @ centres.T).max(axis=1).sum())
    labels = (points @ _refine(points, centres).T).argmax(axis=1)
    for _ in range(_SPARSE_ROUNDS):
        labels = _reassign(rows, labels)
    return np.unique(labels, return_inverse=True)[1]


def seed_phi(n_dw: Rows, labels: Integers) -> Floats:
    """Each cluster's own word counts, with a tenth of everyone's, since a zero never recovers."""
    own = sum_by(labels, n_dw).T
    return own + normalize(n_dw.sum(axis=0), 0)[:, None] * own.sum(axis=0) / 9


def _reassign(rows: Rows, labels: Integers) -> Integers:
    """Move each row to the nearest centre, leaving the row itself out of its own.

    Otherwise its rare words, found in no other centre, would hold it wherever it began.
    """
    sums = sum_by(labels, rows)
    squares = np.einsum("ij,ij->i", sums, sums)
    dots = product(rows, sums.T)
    cosines = dots / np.sqrt(squares.clip(1e-9))
    own = (np.arange(len(labels)), labels)
    cosines[own] = (dots[own] - 1) / np.sqrt((squares[labels] - 2 * dots[own] + 1).clip(1e-3))
    moved: Integers = cosines.argmax(axis=1)
    return moved


def _embed(rows: Rows, dimensions: int, rng: np.random.Generator) -> Floats:
    """Principal components of the rows, by randomized subspace iteration.

    Centring matters: otherwise the strongest direction is what all documents have in common.
    """
    columns = rows.T.tocsr()
    image = product(rows, rng.standard_normal((rows.shape[1], dimensions + 10), np.float32))
    for _ in range(_POWER_STEPS):
        basis = _orthonormal(image - image.mean(axis=0))
        image = product(rows, product(columns, basis))
    variances, directions = np.linalg.eigh(basis.T @ image)
    leading = (directions * np.sqrt(variances.clip(0)))[:, -dimensions:]
    points: Floats = basis @ leading
    return points


def _orthonormal(vectors: Floats) -> Floats:
    """A basis of the columns' span, through their small Gram matrix: far quicker than QR."""
    precise = vectors.astype(np.float64)
    squares, directions = np.linalg.eigh(precise.T @ precise)
    kept = squares > 1e-9 * squares.max(initial=1)
    basis: Floats = vectors @ (directions[:, kept] / np.sqrt(squares[kept])).astype(np.float32)
    return basis


def _spread_centres(points: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Greedy k-means++: of a few far points, take the one that brings the rest closest."""
    chosen = [rng.integers(len(points))]
    distances = 1 - points @ points[chosen[0]]
    for _ in range(count - 1):
        odds = distances.astype(np.float64).clip(1e-9)
        candidates = rng.choice(len(points), 5, p=odds / odds.sum())
        outcomes = np.minimum(distances, 1 - points[candidates] @ points.T)
        best = outcomes.sum(axis=1).argmin()
        chosen.append(candidates[best])
        distances = outcomes[best]
    return points[chosen]


def _refine(points: Floats, centres: Floats) -> Floats:
    labels = np.full(len(points), -1)
    for _ in range(_ROUNDS):
        previous, labels = labels, (points @ centres.T).argmax(axis=1)
        centres = _unit(members(labels, len(centres)) @ points)
        if np.mean(labels != previous) < 0.002:
            break
    return centres


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    scaled: Floats = vectors / np.where(lengths > 0, lengths, 1)
    return scaled
