"""How an ARTM hierarchy is trained and grown."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from topicarta.artm.regularizers import Decorrelate, Regularizer, SmoothPhi, SmoothTheta

Weight = Annotated[float, Meta(ge=0, le=1e6)]


class Growth(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Extensions of the heterogeneous algorithm. Its plain form has none, and a batch of 0.1."""

    balance: bool = True
    new_words: bool = True
    new_topics: bool = True
    batch: Annotated[float, Meta(ge=0.01)] | None = None
    """New documents join in batches of this share of those already in; by default all at once."""


class Recipe(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    engine: Literal["native", "bigartm"] = "native"
    scheduler: Annotated[str, Meta(min_length=1)] | None = None
    """The address of a Dask cluster to work on. An index does not remember it."""
    strategy: Literal["heterogeneous", "concat"] = "heterogeneous"
    seed: Annotated[int, Meta(ge=0)] = 0
    passes: Annotated[int, Meta(ge=1, le=10_000)] = 6
    weighting: Literal["tfidf", "counts"] = "tfidf"
    start: Literal["seeded", "random"] = "seeded"
    background: bool = True
    parent_weight: Annotated[float, Meta(gt=0, le=1e6)] = 0.1
    """What the pseudo-documents of a level's parents weigh together, relative to the collection."""
    vocabulary_size: Annotated[int, Meta(ge=10, le=1_000_000)] | None = None
    modalities: dict[str, Weight] = {}
    stop_words: tuple[str, ...] = ()
    seed_words: tuple[Annotated[tuple[str, ...], Meta(min_length=1)], ...] = ()
    regularizers: tuple[Regularizer, ...] = (
        SmoothTheta(strength=0.2, topics="background"),
        SmoothPhi(strength=-0.02, by="frequency"),
        Decorrelate(strength=0.03),
    )
    growth: Growth = Growth()


_CLASSIC = {"weighting": "counts", "background": False, "passes": 20}
PRESETS: dict[str, dict[str, Any]] = {
    "artm": {},
    "plsa": {**_CLASSIC, "regularizers": ()},
    "lda": {**_CLASSIC, "regularizers": (SmoothPhi(tau=0.01), SmoothTheta(tau=0.1))},
}
