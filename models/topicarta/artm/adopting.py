"""Lays a hierarchy that was trained elsewhere over a collection, without training it again."""

import logging
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Integers, members, normalize
from topicarta.artm import em
from topicarta.artm.bigartm.tables import Table
from topicarta.artm.bigartm.trained import Level
from topicarta.artm.features import Features
from topicarta.artm.model import Layer, Model
from topicarta.artm.recipe import Recipe
from topicarta.corpus.bags import is_tags
from topicarta.corpus.collection import Collection
from topicarta.corpus.document import TAGS, WORDS
from topicarta.corpus.selection import find_terms
from topicarta.corpus.weights import idf
from topicarta.errors import InputError

logger = logging.getLogger(__name__)

_LEAST_IN_COMMON = 0.5
_NEARLY_ALL = 0.9
_RAREST = 0.25

_Part = tuple[Integers, Floats]
"""One modality of a level: the collection's ids of its tokens, and their rows of Φ."""


def adopt(
    collection: Collection, levels: Sequence[Level], recipe: Recipe
) -> tuple[Model, list[Floats]]:
    """The model, less the tokens that no document has, and its memberships (D, T)."""
    roles = _roles(levels, collection)
    parts = [_parts(level.phi, roles, collection) for level in levels]
    for level, each in zip(levels, parts, strict=True):
        _check_words(level.phi, roles, each.get(WORDS), collection)
    if absent := {name for level in levels for name, _ in level.phi.rows} - roles.keys():
        logger.warning("No document has the model's modality %s.", ", ".join(sorted(absent)))
    features = _features(collection, parts, _weights(levels[0].phi, roles, recipe), recipe)
    n_dw = features.weigh(collection.matrices)
    n_w: Floats = n_dw.sum(axis=0)
    shares = np.concatenate([np.full(len(n_w[r]), n_w[r].sum()) for r in features.rows.values()])
    layers: list[Layer] = []
    for depth, (level, each) in enumerate(zip(levels, parts, strict=True)):
        phi, hidden = _stacked(each, features, len(level.hidden)), np.array(level.hidden)
        if not depth:
            psi = (n_dw.sum(axis=1) @ em.infer(n_dw, phi))[:, None]
        elif level.psi is None:  # As in hARTM: the θ of the parents' pseudo-documents.
            psi = em.infer(sparse.csr_array(layers[-1].phi.T * shares), phi).T
        else:
            psi = level.psi[:, ~np.array(levels[depth - 1].hidden)]
        psi = normalize(psi[~hidden], axis=0).astype(np.float32)
        layers.append(Layer(phi[:, ~hidden], phi[:, hidden], psi, np.arange(len(psi))))
    return Model(features, tuple(layers)), [layer.infer(n_dw) for layer in layers]


def continuation(recipe: Recipe, features: Features, collection: Collection) -> dict[str, object]:
    """The settings under which an adopted model grows without taking in what it had left out.

    A word is taken for a stop word if the model lacks it, yet has rarer ones.
    """
    present = (name for name, x in collection.modalities.items() if len(x.vocabulary))
    words, known = collection.words, set(features.terms.tolist())
    frequencies = words.document_frequencies
    is_common = words.content & (frequencies > np.quantile(frequencies[features.terms], _RAREST))
    lacking = (words.vocabulary.tokens[n] for n in np.flatnonzero(is_common) if n not in known)
    # A stop word takes its other forms with it.
    stop_words = [word for word in lacking if known.isdisjoint(find_terms([word], words).tolist())]
    return {
        "modalities": {name: features.weights.get(name, 0.0) for name in present},
        "stop_words": [*recipe.stop_words, *stop_words],
    }


def _roles(levels: Sequence[Level], collection: Collection) -> dict[str, str]:
    """What the collection calls each of the model's modalities that it has."""
    rows = dict.fromkeys(row for level in levels for row in level.phi.rows)
    names = list(dict.fromkeys(name for name, _ in rows))
    roles = {name: TAGS if is_tags(name) else name for name in names}
    roles = {name: role for name, role in roles.items() if len(collection.counts(role).vocabulary)}
    # The reader has renamed the namespace that it took for the words.
    if WORDS not in roles and (others := [name for name in names if name not in roles]):
        known = [name for name, token in rows if token in collection.words.vocabulary.ids]
        roles[max(others, key=known.count)] = WORDS
    if WORDS not in roles.values():
        raise InputError(
            f"the trained model has only the modalities {', '.join(names)}, and none of them "
            "was read as the documents' words"
        )
    return roles


def _parts(table: Table, roles: Mapping[str, str], collection: Collection) -> dict[str, _Part]:
    parts = {}
    for role in set(roles.values()):
        if rows := [n for n, (name, _) in enumerate(table.rows) if roles.get(name) == role]:
            tokens = [table.rows[n][1] for n in rows]
            tokens = [token.casefold() for token in tokens] if role == TAGS else tokens
            ids = collection.counts(role).vocabulary.find(tokens)
            parts[role] = ids[ids >= 0], normalize(table.values[rows], axis=0)[ids >= 0]
    return parts


def _check_words(
    table: Table, roles: Mapping[str, str], part: _Part | None, collection: Collection
) -> None:
    """Either side may know far more than the other, but one must mostly lie within the other."""
    ids, phi = part or (np.arange(0), np.zeros(1))
    words = collection.words
    uses: Floats = words.matrix.sum(axis=0) * words.content
    of_model = float(phi.sum()) / np.count_nonzero(table.values.any(axis=0))
    of_documents = float(uses[np.unique(ids)].sum() / (uses.sum() or 1))
    if max(of_model, of_documents) < _LEAST_IN_COMMON:
        heaviest = (table.rows[n] for n in np.argsort(-table.values.sum(axis=1)))
        theirs = [token for name, token in heaviest if roles.get(name) == WORDS][:3]
        ours = (words.vocabulary.tokens[n] for n in np.argsort(-uses)[:3])
        raise InputError(
            f"the trained model does not fit these documents: it knows {of_documents:.0%} of their "
            f"words. It has tokens such as {', '.join(theirs)}, and they have {', '.join(ours)}. "
            "Give the Vowpal Wabbit or UCI file that it was trained on"
        )
    if of_model < _NEARLY_ALL:
        message = "No document has the words that make up %.0f%% of the model's %d topics."
        logger.warning(message, 100 * (1 - of_model), len(table.topics))


def _weights(top: Table, roles: Mapping[str, str], recipe: Recipe) -> dict[str, float]:
    if unknown := [name for name in recipe.modalities if name not in (*roles, *roles.values())]:
        present = ", ".join(roles)
        raise InputError(f'the trained model has no modality "{unknown[0]}"; there are {present}')
    weights = {role: top.weights.get(name, float(not top.weights)) for name, role in roles.items()}
    weights |= {roles.get(name, name): weight for name, weight in recipe.modalities.items()}
    if not weights[WORDS]:
        raise InputError("the weight of the words modality must be above zero")
    return {name: weight for name, weight in ({WORDS: 0} | weights).items() if weight}


def _features(
    collection: Collection,
    parts: Sequence[Mapping[str, _Part]],
    weights: Mapping[str, float],
    recipe: Recipe,
) -> Features:
    tokens = {
        name: np.unique(np.concatenate([each[name][0] for each in parts if name in each]))
        for name in weights
    }
    term_weights = idf(collection.words.document_frequencies[tokens[WORDS]], len(collection))
    return Features(tokens, weights, term_weights, recipe.weighting)


def _stacked(parts: Mapping[str, _Part], features: Features, topic_count: int) -> Floats:
    """Φ in the rows of `features`. It is not scaled again, so θ is as it was in BigARTM."""
    phi = np.zeros((sum(map(len, features.tokens.values())), topic_count), np.float32)
    for name, tokens in features.tokens.items():
        if name in parts:
            ids, values = parts[name]
            phi[features.rows[name]] = members(np.searchsorted(tokens, ids), len(tokens)) @ values
    return phi
