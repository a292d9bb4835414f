"""Documents as points in a few dimensions, and k-means among them."""

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, members
from topicarta.threads import product

_POWER_STEPS = 3
_EXTRA_DIMENSIONS = 10
_MOST_ROUNDS = 25
_SETTLED = 0.002
_TRIED_CENTRES = 5


def embed(rows: Rows, dimensions: int, rng: np.random.Generator) -> Floats:
    """The rows' principal components, by randomized subspace iteration.

    Centring matters: otherwise the strongest direction is what all documents have in common.
    """
    columns = rows.T.tocsr()
    noise = rng.standard_normal((rows.shape[1], dimensions + _EXTRA_DIMENSIONS), np.float32)
    image = product(rows, noise)
    for _ in range(_POWER_STEPS):
        basis = _orthonormal(image - image.mean(axis=0))
        image = product(rows, product(columns, basis))
    variances, directions = np.linalg.eigh(basis.T @ image)
    points: Floats = basis @ (directions * np.sqrt(variances.clip(0)))[:, -dimensions:]
    return points


def spherical_k_means(points: Floats, count: int, rng: np.random.Generator) -> Integers:
    """Label points by their direction. Some labels may go unused."""
    points = unit(points)
    centres = _spread_centres(points, count, rng)
    labels = np.full(len(points), -1)
    for _ in range(_MOST_ROUNDS):
        previous, labels = labels, (points @ centres.T).argmax(axis=1)
        if np.mean(labels != previous) < _SETTLED:
            break
        centres = unit(members(labels, count) @ points)
    return labels


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    scaled: Floats = vectors / np.where(lengths > 0, lengths, 1)
    return scaled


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
        candidates = rng.choice(len(points), _TRIED_CENTRES, p=odds / odds.sum())
        outcomes = np.minimum(distances, 1 - points[candidates] @ points.T)
        best = outcomes.sum(axis=1).argmin()
        chosen.append(candidates[best])
        distances = outcomes[best]
    return points[chosen]
