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

_LEAST_EVIDENCE = 3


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

    def __init__(self, information: Floats, linkage: str) -> None:
        self._information = information
        self._is_summed = linkage == "average"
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
        """The free column that is closest to these by MI, after the member it is closest to."""
        scores = np.where(self._is_free, self._information[members], -np.inf)
        scores[:, members] = -np.inf
        column = int((scores.sum(axis=0) if self._is_summed else scores.max(axis=0)).argmax())
        return members[int(scores[:, column].argmax())], column


def find_islands(fitter: Fitter, recipe: TreeRecipe) -> Iterator[Island]:
    if (count := len(fitter.columns)) < 3:
        # Too few to identify a latent: let it stand for their presence.
        yield Island(table(0.5, 0.5), dict.fromkeys(range(count), table(0.1, 0.9)))
        return
    pool = _Pool(fitter.columns.attractions(), recipe.linkage)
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
    # In BIC a parameter costs ½ ln N. A link from Y to X has one, and a second latent two.
    cost = math.log(fitter.columns.documents) / 2
    while outside := len(pool) - len(island.tables):
        may_close = outside >= 3
        if may_close and len(island.tables) >= recipe.island_size:
            break
        trial = _Trial(island, *pool.closest_to(list(island.tables)), fitter)
        if may_close and recipe.correlation_test and trial.link_gain() - cost < _LEAST_EVIDENCE:
            break
        pair, gain = trial.split()
        if gain - 2 * cost > recipe.split_threshold:
            return [trial.rest, pair] if outside == 1 else [trial.rest]
        island = trial.joined
    return [island]


class _Trial:
    """Weighs the ways to model a newcomer X, whose closest member of the island is W."""

    def __init__(self, island: Island, w: int, x: int, fitter: Fitter) -> None:
        self._w, self._x, self._fitter = w, x, fitter
        self.rest = island.without(w)
        self._anchors = [island.tables[seed] for seed in self.rest.seeds]
        frozen = [*self._anchors, None, island.prior]
        x_y = fitter.fit([*self.rest.seeds, x], [3, 3, 3], frozen)[2]
        self.joined = Island(island.prior, island.tables | {x: x_y})

    def link_gain(self) -> float:
        """The log-likelihood that X gains under Y, over being independent."""
        columns = self._fitter.columns
        share = (columns.pattern_counts([self._x])[1] + 1) / (columns.documents + 2)
        return -self._gain(self.joined.tables[self._w][:, :, None] * table(share, share)[:, None])

    def split(self) -> tuple[Island, float]:
        """The unidimensionality test: W and X under a latent Z below Y, and what that gains."""
        w, x, prior = self._w, self._x, self.rest.prior
        frozen = [*self._anchors, None, None, None, prior]
        w_z, x_z, z_y = self._fitter.fit([*self.rest.seeds, w, x], [5, 5, 4, 4, 5], frozen)[2:5]
        gain = self._gain(np.einsum("yz,zw,zx->ywx", z_y, w_z, x_z))
        return Island(prior @ z_y, {w: w_z, x: x_z}), gain

    def _gain(self, rival: Floats) -> float:
        """The log-likelihood that another P(W, X | Y) gains over that of the joined island."""
        tables, prior = self.joined.tables, self.rest.prior[0, :, None, None]
        own = tables[self._w][:, :, None] * tables[self._x][:, None]
        shared = np.array(list(self.rest.tables.values()))
        columns = [*self.rest.tables, self._w, self._x]
        return self._fitter.columns.likelihood_gain(columns, shared, prior * own, prior * rival)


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
