"""People's judgements of pairs of topics. They live in the store, apart from any generation."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from typing import Literal, get_args

import msgspec

from topicarta.errors import DamagedError, InputError, NotFoundError, TooLargeError
from topicarta.index.answers import Topic
from topicarta.stores import DataSource

Answer = Literal["parent", "reversed", "unrelated", "skip"]
"""`parent`: the upper topic contains the lower one. `reversed`: the lower contains the upper."""

WORDS_SHOWN = 10
LONGEST_ASSESSOR = 40
MOST_VOTES = 20_000
KIND = "vote"
_JOINERS = str.maketrans("", "", "\u200c\u200d")
"""Invisible, but part of the spelling in Persian and in Indic scripts."""
_LEAST_SHARE_KEPT = 0.8
"""Of the words that were shown, how many a topic must still have to count as the same."""


@dataclass(frozen=True)
class Vote:
    """One assessor's answer about two topics on adjacent levels, whether linked or not."""

    parent: int
    child: int
    assessor: str
    answer: Answer
    parent_words: tuple[str, ...]
    child_words: tuple[str, ...]
    time: str
    """ISO 8601, in UTC."""


def shown_words(topic: Topic) -> tuple[str, ...]:
    return topic.words[:WORDS_SHOWN]


def digest(*values: object) -> str:
    """A name for the values that is the same in every process, and sorts as if at random."""
    return sha256(msgspec.json.encode(values)).hexdigest()[:16]


def pair_key(parent: Topic, child: Topic) -> str:
    """Names two topics as an assessor sees them: other words under the same ids get another key."""
    return digest(parent.id, child.id, sorted(shown_words(parent)), sorted(shown_words(child)))


def assessor_name(text: str) -> str:
    """The name under which votes are kept, however it was spaced or composed."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 0 < len(name) <= LONGEST_ASSESSOR:
        raise InputError(f"an assessor's name must have 1 to {LONGEST_ASSESSOR} characters")
    visible = name.translate(_JOINERS).strip()
    if not (visible and visible.isprintable()):
        raise InputError("an assessor's name must be plain text, without invisible characters")
    return name


def all_votes(store: DataSource) -> list[Vote]:
    """Every stored vote, oldest first."""
    return sorted(_decoded(store.edits(KIND).values()), key=lambda vote: vote.time)


def current_votes(store: DataSource, topics: Sequence[Topic]) -> list[Vote]:
    """The votes that still describe these topics: each assessor's latest for each pair."""
    by_id = {topic.id: topic for topic in topics}
    fitting = (vote for vote in all_votes(store) if _describes(vote, by_id))
    latest = {(vote.assessor, vote.parent, vote.child): vote for vote in fitting}
    return sorted(latest.values(), key=lambda vote: vote.time)


def own_answers(
    store: DataSource, topics: Sequence[Topic], assessor: str
) -> dict[tuple[int, int], Answer]:
    """One assessor's current answers, by the ids of parent and child."""
    votes = current_votes(store, topics)
    return {(v.parent, v.child): v.answer for v in votes if v.assessor == assessor}


def cast_vote(
    store: DataSource,
    topics: Sequence[Topic],
    ids: tuple[int, int],
    assessor: str,
    answer: Answer,
) -> None:
    """Store an answer in place of the assessor's earlier one about the same words."""
    assessor = assessor_name(assessor)
    if answer not in get_args(Answer):
        raise InputError(f"an answer is one of {', '.join(get_args(Answer))}; not {answer!r:.40}")
    parent, child = (_topic(topics, topic_id) for topic_id in ids)
    if child.level != parent.level + 1:
        raise InputError(f"topic {child.id} is not on the level just below topic {parent.id}")
    key, stored = f"{pair_key(parent, child)} {assessor}", store.edits(KIND)
    if key not in stored and len(stored) >= MOST_VOTES:
        raise TooLargeError(
            f"an index keeps at most {MOST_VOTES:,} votes; build another to collect more"
        )
    time = datetime.now(UTC).isoformat(timespec="microseconds")
    vote = Vote(
        parent.id, child.id, assessor, answer, shown_words(parent), shown_words(child), time
    )
    store.set_edit(KIND, key, msgspec.json.encode(vote).decode())


def _topic(topics: Sequence[Topic], topic_id: int) -> Topic:
    for topic in topics:
        if topic.id == topic_id:
            return topic
    raise NotFoundError(f"the index has no topic {topic_id}")


def _decoded(records: Iterable[str]) -> list[Vote]:
    try:
        return list(map(msgspec.json.Decoder(Vote).decode, records))
    except msgspec.DecodeError as error:
        raise DamagedError(f"a stored vote cannot be read ({error}); restore a backup") from error


def _describes(vote: Vote, topics: Mapping[int, Topic]) -> bool:
    parent, child = topics.get(vote.parent), topics.get(vote.child)
    if parent is None or child is None or child.level != parent.level + 1:
        return False
    return _still_has(parent, vote.parent_words) and _still_has(child, vote.child_words)


def _still_has(topic: Topic, words: Sequence[str]) -> bool:
    # A topic lists more words than are shown, so one that slips a few places is not lost.
    return len(set(words).intersection(topic.words)) >= _LEAST_SHARE_KEPT * len(words)
