"""What a user may decide about a build."""

from dataclasses import dataclass
from itertools import pairwise

from topicarta.errors import InputError

MOST_TOPICS = 1000


@dataclass(frozen=True, kw_only=True)
class Settings:
    topics: tuple[int, ...] | None = None
    """Visible topics on each level, top first; by default they follow the collection's size."""
    seed: int = 0

    def __post_init__(self) -> None:
        if self.seed < 0:
            raise InputError("the seed must not be negative")
        if self.topics is None:
            return
        if not self.topics or not all(1 <= count <= MOST_TOPICS for count in self.topics):
            raise InputError(f"each level must have from 1 to {MOST_TOPICS} topics")
        if any(below <= above for above, below in pairwise(self.topics)):
            raise InputError("each level must have more topics than the one above, as in 20,60")
