"""Made-up trees, and slow, obvious ways to compute with them."""

from itertools import product

import numpy as np
from scipy import sparse

from topicarta.hlta.tree import NO_PARENT, Tree, table


def random_tree(seed, sizes=(6, 3, 2)):
    """Every latent has a child, and the top is linked in a random tree."""
    rng = np.random.default_rng(seed)
    starts, parents = np.cumsum([0, *sizes]), []
    for size, above, start in zip(sizes, sizes[1:], starts[1:], strict=False):
        parents += list(start + rng.permutation(np.arange(size) % above))
    order = rng.permutation(sizes[-1]) + starts[-2]
    links = {node: rng.choice(order[:i]) if i else NO_PARENT for i, node in enumerate(order)}
    parents += [links[node] for node in sorted(links)]
    tables = np.array([table(*rng.uniform(0.02, 0.98, 2)) for _ in parents])
    tables[order[0], 1] = tables[order[0], 0]
    return Tree(np.array(sizes), np.array(parents), tables)


def planted_tree():
    """Three subjects in a chain, each of three themes of four words."""
    parents = [*np.repeat(np.arange(36, 45), 4), *np.repeat([45, 46, 47], 3), 46, 47, NO_PARENT]
    tables = [table(0.02, 0.7)] * 36 + [table(0.03, 0.7)] * 9 + [table(0.2, 0.4)] * 2
    return Tree(np.array([36, 9, 3]), np.array(parents), np.array([*tables, table(0.3, 0.3)]))


def sample(tree, count, seed=0):
    rng = np.random.default_rng(seed)
    states = np.zeros((count, len(tree.parents)), int)
    for node in np.concatenate(tree.generations):
        states[:, node] = rng.random(count) < tree.tables[node, states[:, tree.parents[node]], 1]
    return rows(states[:, : tree.sizes[0]])


def rows(dense):
    return sparse.csr_array(np.asarray(dense, np.float32))


def all_states(tree):
    """Every state of all nodes, the state of each node's parent, and their probabilities."""
    states = np.array(list(product((0, 1), repeat=len(tree.parents))))
    above = np.where(tree.parents == NO_PARENT, 0, states[:, tree.parents])
    return states, above, tree.tables[np.arange(len(tree.parents)), above, states].prod(axis=1)


def dense_pass(tree, x):
    """Expected counts and the log-likelihood, by messages along every edge for every document."""
    order, words = np.concatenate(tree.generations), x.toarray()
    below = np.ones((len(order) + 1, len(words), 2))
    below[: words.shape[1]] = np.stack([1 - words.T, words.T], axis=-1)
    messages, likelihood = {}, 0.0
    for node in order[::-1]:
        scale = below[node].sum(axis=1, keepdims=True)
        below[node] /= scale
        messages[node] = below[node] @ tree.tables[node].T
        below[tree.parents[node]] *= messages[node]
        likelihood += np.log(scale).sum()
    beliefs, counts = {NO_PARENT: np.array([1, 0])}, np.zeros_like(tree.tables)
    for node in order:
        from_above = beliefs[tree.parents[node]] / messages[node]
        joint = from_above[:, :, None] * tree.tables[node] * below[node][:, None]
        beliefs[node], counts[node] = joint.sum(axis=1), joint.sum(axis=0)
    return counts, likelihood + np.log(below[-1, :, 0]).sum()
