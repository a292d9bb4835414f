"""The report of what adding or removing a source did."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from topicarta.arrays import Mask
from topicarta.index.answers import Topic
from topicarta.index.placement import Placement
from topicarta.index.succession import Forebears


@dataclass(frozen=True)
class TopicChange:
    id: int
    level: int
    name: str
    before: int
    """Its size, in documents."""
    after: int


@dataclass(frozen=True, kw_only=True)
class Changes:
    added: int = 0
    changed: int = 0
    deleted: int = 0
    unchanged: int = 0
    """Among the documents that were read."""
    retrained: bool = False
    new: tuple[TopicChange, ...] = ()
    grown: tuple[TopicChange, ...] = ()
    """Topics that are larger for new documents: level by level, most first."""
    drifted: tuple[TopicChange, ...] = ()
    """Topics that are recognisably the same, but whose words have shifted."""
    gone: tuple[TopicChange, ...] = ()


def compare(
    counts: Changes,
    last: Placement,
    now: Placement,
    added: Mask,
    forebears: Forebears,
    names: Mapping[int, str],
) -> Changes:
    """Complete a report that has the counts of documents."""
    before, after = ({topic.id: topic.size for topic in each.topics} for each in (last, now))

    def change(topic: Topic) -> TopicChange:
        sizes = (before.get(topic.id, 0), after.get(topic.id, 0))
        return TopicChange(topic.id, topic.level, names.get(topic.id, topic.name), *sizes)

    drifted = {old.topic.id for known in forebears for old in known.values() if old.has_drifted}
    fed = {topic.id for topic in now.count(added)[0]}
    present = [change(topic) for topic in now.topics]
    grown = [each for each in present if 0 < each.before < each.after and each.id in fed]
    return replace(
        counts,
        new=tuple(each for each in present if not each.before),
        grown=tuple(sorted(grown, key=lambda each: (each.level, each.before - each.after))),
        drifted=tuple(each for each in present if each.id in drifted),
        gone=tuple(change(topic) for topic in last.topics if topic.id not in after),
    )
