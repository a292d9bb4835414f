"""Finds where EM should start: clusters of documents, whose words become the first Φ."""

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, normalize, row_counts, sum_by
from topicarta.artm.embedding import embed, spherical_k_means, unit
from topicarta.threads import product
from topicarta.topics import UNPLACED
from topicarta.topics.sizing import share_out

_MOST_ROWS, _ROWS_PER_CLUSTER = 40_000, 100
"""Clusters are found in a sample of this size, unless that leaves each fewer rows than this."""
_MOST_SPARE_CLUSTERS = 200
_MOST_DIMENSIONS = 100
_ROUNDS = 3
_BALANCE = 0.85
"""How much a cluster's size counts against merging it: 1 is Ward's criterion, 0 ignores size."""


def split(rows: Rows, groups: Integers, count: int, rng: np.random.Generator) -> Integers:
    """Divide groups of rows into about `count` clusters, so that children start inside parents.

    A row that is in no group stays UNPLACED, as does one outside the sample of a large collection.
    """
    labels = np.full(len(groups), UNPLACED)
    placed = np.flatnonzero((groups != UNPLACED) & (np.diff(rows.indptr) > 0) & (count > 0))
    parents, sizes = np.unique(groups[placed], return_counts=True)
    shares, most = share_out(count, sizes), max(_MOST_ROWS, _ROWS_PER_CLUSTER * count)
    for parent, share in zip(parents, shares, strict=True):
        own, allowed = placed[groups[placed] == parent], most * share // shares.sum()
        if len(placed) > most and len(own) > allowed:
            own = np.sort(rng.choice(own, allowed, replace=False))
        labels[own] = labels.max() + 1 + _cluster(rows[own], int(share), rng)
    if len(parents) > 1:  # A theme that crosses its parent's border may now gather the rest.
        seen = np.flatnonzero(labels != UNPLACED)
        labels[seen] = _refine(rows[seen], labels[seen], labels.max() + 1)
    return labels


def seed_phi(n_dw: Rows, labels: Integers) -> Floats:
    return softened(sum_by(labels, n_dw).T, n_dw)


def softened(n_wt: Floats, n_dw: Rows) -> Floats:
    """Give each topic a tenth of everyone's words, since a zero in Φ never recovers."""
    counts: Floats = n_wt + normalize(n_dw.sum(axis=0), 0)[:, None] * n_wt.sum(axis=0) / 9
    return counts


def own_cosines(dots: Floats, sums: Floats, labels: Integers) -> Floats:
    """The cosine between each unit row and the sum of the other rows of its cluster.

    `dots` (rows, clusters) are the rows' products with the whole `sums` (clusters, W).
    """
    own, squares = dots[np.arange(len(labels)), labels], np.einsum("ij,ij->i", sums, sums)
    cosines: Floats = (own - 1) / np.sqrt((squares[labels] - 2 * own + 1).clip(1e-3))
    return cosines


def _cluster(rows: Rows, count: int, rng: np.random.Generator) -> Integers:
    """Label unit-length rows with at most `count` clusters, numbered from 0 with none empty.

    K-means alone lumps unrelated subjects together when there are more subjects than clusters.
    So it finds three times too many, and those with the most alike vocabularies are merged.
    """
    if count == 1:
        return np.zeros(rows.shape[0], np.intp)
    rows = rows[:, np.flatnonzero(row_counts(rows))]
    fine = max(count, min(3 * count, count + _MOST_SPARE_CLUSTERS, rows.shape[0] // 3))
    points = embed(rows, min(2 * fine + 10, _MOST_DIMENSIONS), rng)
    labels = _refine(rows, _renumber(spherical_k_means(points, fine, rng)), count)
    return _refine(rows, _merge(rows, labels, count), count)


def _refine(rows: Rows, labels: Integers, fewest: int) -> Integers:
    """Move each row to the nearest centre, leaving the row itself out of its own.

    Otherwise its rare words, found in no other centre, would hold it wherever it began. Clusters
    may dissolve on the way, as long as `fewest` are left.
    """
    for _ in range(_ROUNDS):
        sums = sum_by(labels, rows)
        dots = product(rows, sums.T)
        cosines = dots / np.linalg.norm(sums, axis=1)
        cosines[np.arange(len(labels)), labels] = own_cosines(dots, sums, labels)
        moved = _renumber(cosines.argmax(axis=1))
        if moved.max() < min(int(labels.max()), fewest - 1):
            break
        labels = moved
    return labels


def _merge(rows: Rows, labels: Integers, count: int) -> Integers:
    """Join the two most alike clusters until `count` are left.

    Square roots of the word weights let a shared register count, not only the leading words.
    """
    sizes = np.bincount(labels).astype(np.float64)
    vectors = unit(np.sqrt(sum_by(labels, rows)))
    products = vectors @ vectors.T * np.outer(sizes, sizes)
    owners = np.arange(len(sizes))
    while len(left := np.unique(owners)) > count:
        n, lengths = sizes[left], np.sqrt(products.diagonal()[left])
        distances = 1 - products[np.ix_(left, left)] / np.outer(lengths, lengths)
        costs = distances * (np.outer(n, n) / np.add.outer(n, n)) ** _BALANCE
        np.fill_diagonal(costs, np.inf)
        kept, joined = left[list(divmod(costs.argmin(), len(left)))]
        products[kept] += products[joined]
        products[:, kept] += products[:, joined]
        sizes[kept] += sizes[joined]
        owners[owners == joined] = kept
    return _renumber(owners[labels])


def _renumber(labels: Integers) -> Integers:
    return np.unique(labels, return_inverse=True)[1]
