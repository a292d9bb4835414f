"""One level of the model as arrays."""

from dataclasses import dataclass

from topicarta.arrays import Floats
from topicarta.artm.problem import Pass
from topicarta.corpus.document import WORDS
from topicarta.hlta import TreeModel
from topicarta.index.generation import Generation


@dataclass(frozen=True, kw_only=True)
class Matrices:
    topic_ids: list[int]
    """The T topics, in the order of every array."""
    tokens: dict[str, list[str]]
    """The rows of Φ, by modality."""
    phi: dict[str, Floats]
    """(tokens, T) by modality: p(w | t). Empty for a model that does not generate words."""
    theta: Floats
    """(documents, T): p(t | d) among the visible topics, in the order of `Index.documents`."""
    psi: Floats | None
    """(T, topics above): p(t | a). Above the top there is one root. Not every model has it."""
    passes: tuple[Pass, ...]
    """Perplexity and sparsity in each pass of the latest training."""

    @classmethod
    def of(cls, generation: Generation, level: int) -> "Matrices":
        model, collection = generation.model, generation.collection
        topic_ids = [topic.id for topic in generation.placement.levels[level]]
        if isinstance(model, TreeModel):
            tokens = [collection.words.vocabulary.tokens[term] for term in model.terms.tolist()]
            theta = model.infer(collection.matrices)[level]
            return cls(
                topic_ids=topic_ids,
                tokens={WORDS: tokens},
                phi={},
                theta=theta,
                psi=None,
                passes=(),
            )
        features, layer = model.features, model.layers[level]
        names = features.names(collection)
        return cls(
            topic_ids=topic_ids,
            tokens={modality: names[rows] for modality, rows in features.rows.items()},
            phi={modality: layer.phi[rows] for modality, rows in features.rows.items()},
            theta=layer.infer(features.weigh(collection.matrices)),
            psi=layer.psi,
            passes=layer.passes,
        )
