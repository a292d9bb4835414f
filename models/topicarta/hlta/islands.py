"""Divides columns into islands: groups whose correlations one latent Y can explain."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Floats
from topicarta.hlta.progressive import Fitter
from topicarta.hlta.recipe import TreeRecipe
from topicarta.hlta.tree import NO_PARENT, Tree, table
from topicarta.hlta.words import oriented


@dataclass(frozen=True)
class Island:
    prior: Floats
    """The table of Y, as a root."""
    tables: dict[int, Floats]
    """P(column | Y), in the order of joining."""

    @property
    def seeds(self) -> list[int]:
        return list(self.tables)[:2]

    def without(self, column: int) -> "Island":
        return Island(self.prior, {c: own for c, own in self.tables.items() if c != column})


class _Pool:
    """The columns that are in no island yet."""

    def __init__(self, information: Floats) -> None:
        self._information = information
        self._is_free = np.ones(len(information), np.bool_)
        self._partners, self._bonds = information.argmax(axis=1), information.max(axis=1)

    def __len__(self) -> int:
        return int(np.count_nonzero(self._is_free))

    def remove(self, columns: list[int]) -> None:
        self._is_free[columns], self._bonds[columns] = False, -np.inf

    def closest_pair(self) -> list[int]:
        """A bond can only weaken as columns leave, so it is renewed only when it seems the best."""
        while not self._is_free[self._partners[column := int(self._bonds.argmax())]]:
            _, partner = self.closest_to([column])
            self._partners[column] = partner
            self._bonds[column] = self._information[column, partner]
        return [column, int(self._partners[column])]

    def closest_to(self, members: list[int]) -> tuple[int, int]:
        """The member and the other column that have the highest mutual information."""
        scores = np.where(self._is_free, self._information[members], -np.inf)
        scores[:, members] = -np.inf
        member, column = divmod(int(scores.argmax()), scores.shape[1])
        return members[member], column


def find_islands(fitter: Fitter, recipe: TreeRecipe) -> Iterator[Island]:
    if (count := len(fitter.columns)) < 3:
        # Too few to identify a latent: let it stand for their presence.
        yield Island(table(0.5, 0.5), dict.fromkeys(range(count), table(0.1, 0.9)))
        return
    pool = _Pool(fitter.columns.mutual_information())
    while len(pool):
        for island in _grow(pool, fitter, recipe):
            pool.remove(list(island.tables))
            yield island


def _grow(pool: _Pool, fitter: Fitter, recipe: TreeRecipe) -> list[Island]:
    """The next island; and the last one too, if only two columns would be left."""
    members = pool.closest_pair()
    members.append(pool.closest_to(members)[1])
    *tables, prior = fitter.fit(members, [3, 3, 3], [None] * 4)
    island = Island(prior, dict(zip(members, tables, strict=True)))
    # A second latent has two more parameters, which cost ln N in BIC.
    threshold = recipe.split_threshold + math.log(fitter.columns.documents)
    while outside := len(pool) - len(island.tables):
        if len(island.tables) >= recipe.island_size and outside >= 3:
            break
        w, x = pool.closest_to(list(island.tables))
        joined, pair, gain = _test_unidimensionality(island, w, x, fitter)
        if gain > threshold:
            return [island.without(w), pair] if outside == 1 else [island.without(w)]
        island = joined
    return [island]


def _test_unidimensionality(
    island: Island, w: int, x: int, fitter: Fitter
) -> tuple[Island, Island, float]:
    """The island with X; W and X under a latent Z below Y; and the log-likelihood that Z gains."""
    rest, prior = island.without(w), island.prior
    anchors = [rest.tables[seed] for seed in rest.seeds]
    x_y = fitter.fit([*rest.seeds, x], [3, 3, 3], [*anchors, None, prior])[2]
    w_z, x_z, z_y = fitter.fit(
        [*rest.seeds, w, x], [5, 5, 4, 4, 5], [*anchors, None, None, None, prior]
    )[2:5]
    one = np.einsum("y,yw,yx->ywx", prior[0], island.tables[w], x_y)
    two = np.einsum("y,yz,zw,zx->ywx", prior[0], z_y, w_z, x_z)
    shared = np.array(list(rest.tables.values()))
    gain = fitter.columns.likelihood_gain([*rest.tables, w, x], shared, one, two)
    return Island(prior, island.tables | {x: x_y}), Island(prior @ z_y, {w: w_z, x: x_z}), gain


def side_by_side(islands: Sequence[Island]) -> Tree:
    """The flat model in which the islands are independent."""
    count = sum(len(island.tables) for island in islands)
    parents = np.full(count + len(islands), NO_PARENT)
    tables = np.empty((len(parents), 2, 2))
    for latent, island in enumerate(islands, count):
        members = list(island.tables)
        parents[members], tables[members] = latent, list(island.tables.values())
        tables[latent] = island.prior
    return oriented(Tree(np.array([count, len(islands)]), parents, tables))
