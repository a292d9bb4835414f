"""How a latent tree is learned."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from topicarta.topics.sizing import usual_top


class TreeRecipe(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    split_threshold: Annotated[float, Meta(ge=0, le=1e6)] = 3.0
    """δ: an island is closed once a second latent would gain more BIC than this."""
    island_size: Annotated[int, Meta(ge=4, le=30)] = 15
    """μ: an island is closed at this size, unless that would strand one or two variables."""
    linkage: Literal["average", "single"] = "average"
    """An island tries next the variable with the most MI with all its members, or with any one."""
    correlation_test: bool = False
    """Whether an island is also closed when its closest outsider is hardly related to it."""
    top_size: Annotated[int, Meta(ge=1, le=500)] | None = None
    """τ: levels are added until one has no more latents. By default it follows the collection."""
    sample_size: Annotated[int, Meta(ge=1)] = 10_000
    """The documents from which the structure is learned; the tables are fitted to all."""
    starts: Annotated[int, Meta(ge=1, le=1000)] = 5
    """Random starts of each local fit."""
    bridging: Literal["top", "all"] = "top"
    em: Literal["stepwise", "batch"] = "stepwise"
    minibatch: Annotated[int, Meta(ge=1)] = 1000
    updates: Annotated[int, Meta(ge=0, le=100_000)] = 100
    """The most minibatches of stepwise EM."""
    passes: Annotated[int, Meta(ge=0, le=10_000)] = 50
    """κ: the most passes of batch EM."""
    finest_level: Annotated[int, Meta(ge=1, le=10_000)] = 500
    """The map leaves out lower levels that have more topics than this."""

    def top_for(self, document_count: int) -> int:
        return self.top_size or usual_top(document_count)
