"""Names topics by the tags or words that best tell their documents from the rest."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import zip_longest

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, top
from topicarta.corpus.collection import Collection
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.topics.hierarchy import Hierarchy, Level
from topicarta.topics.readable import are_akin, readable_tags, recased
from topicarta.topics.usage import Usage

_NAME_LENGTH = 3
_WORDS_SHOWN = 15
_TAGS_SHOWN = 5
_CANDIDATES = 30
_PHRASE_BONUS = 1.75
"""A phrase is rarer than its words, and says more."""
# A telling tag is on this share of a topic's documents, and has this share of its uses there.
_TAG_COVERAGE = 0.15
_TAG_PRECISION = 0.25
# A name of tags must fit most of the topic, not just its best-tagged corner.
_NAME_COVERAGE = 2 / 3


@dataclass(frozen=True)
class Description:
    name: str
    words: tuple[str, ...]
    tags: tuple[str, ...]


@dataclass(frozen=True)
class _Candidate:
    topic: int
    token: int
    text: str


def name_topics(
    hierarchy: Hierarchy, collection: Collection, settled: Sequence[Mapping[int, str]] = ()
) -> list[list[Description]]:
    """Describe every topic, level by level. `settled` has the names to keep, by topic number."""
    namer = _Namer(collection, hierarchy.terms)
    terms_of = cache(partial(_terms, collection.words.vocabulary))
    descriptions = []
    taken: list[set[str]] = [set()]
    for level, labels, kept in zip_longest(hierarchy.levels, hierarchy.paths.T, settled):
        inherited = [set().union(*(taken[a] for a in np.flatnonzero(up))) for up in level.edges.T]
        names = _Names(inherited, kept or {}, level.edges.T @ level.edges, terms_of)
        descriptions.append(namer.describe(level, labels, names))
        taken = [above | names.terms(topic) for topic, above in enumerate(inherited)]
    return descriptions


class _Names:
    """The names of one level, which repeat neither an ancestor nor a sibling."""

    def __init__(
        self,
        inherited: list[set[str]],
        settled: Mapping[int, str],
        siblings: Mask,
        terms_of: Callable[[str], set[str]],
    ) -> None:
        self._inherited, self._settled, self._siblings = inherited, settled, siblings
        self._terms_of = terms_of
        self.parts: list[list[_Candidate]] = [[] for _ in inherited]

    def fill(self, candidates: Iterable[_Candidate]) -> None:
        """Candidates come best first, so a word goes to the sibling that it describes best."""
        for candidate in candidates:
            parts = self.parts[candidate.topic]
            is_open = len(parts) < _NAME_LENGTH and candidate.topic not in self._settled
            if is_open and not self._repeats(candidate):
                parts.append(candidate)

    def text(self, topic: int) -> str:
        return self._settled.get(topic) or ", ".join(part.text for part in self.parts[topic])

    def terms(self, topic: int) -> set[str]:
        return self._terms_of(self.text(topic))

    def _repeats(self, candidate: _Candidate) -> bool:
        topic, text = candidate.topic, candidate.text
        family = map(self.terms, np.flatnonzero(self._siblings[topic]).tolist())
        is_taken = self._terms_of(text) <= self._inherited[topic].union(*family)
        return is_taken or any(are_akin(text, part.text) for part in self.parts[topic])


class _Namer:
    def __init__(self, collection: Collection, terms: Integers) -> None:
        self._vocabulary = collection.words.vocabulary
        self._words = Usage(collection.words, terms)
        self._tags = Usage(collection.tags, np.arange(len(collection.tags.vocabulary)))
        self._readable = readable_tags(collection)

    def describe(self, level: Level, labels: Integers, names: _Names) -> list[Description]:
        tag_scores = self._name_by_tags(labels, names)
        self._name_by_words(level, labels, names)
        descriptions = []
        for topic, (phi, scores) in enumerate(zip(level.words.T, tag_scores, strict=True)):
            words = self._words.spell(top(phi, _WORDS_SHOWN))
            # Where its family has taken all its words, a repeat is better than no name.
            name = names.text(topic) or ", ".join(words[:_NAME_LENGTH])
            descriptions.append(
                Description(name, words, self._tags.spell(top(scores, _TAGS_SHOWN)))
            )
        return descriptions

    def _name_by_tags(self, labels: Integers, names: _Names) -> Floats:
        """Name the topics that have three telling tags, and return all tags' scores (T, tags)."""
        coverage, precision = self._tags.shares(labels)
        scores = coverage * np.sqrt(precision)
        is_telling = self._readable & (coverage >= _TAG_COVERAGE) & (precision >= _TAG_PRECISION)
        tags = _candidates(self._tags, scores * is_telling)
        names.fill(replace(tag, text=recased(tag.text, self._vocabulary)) for tag in tags)
        for topic, parts in enumerate(names.parts):
            rows, tokens = np.flatnonzero(labels == topic), [part.token for part in parts]
            if (
                len(parts) < _NAME_LENGTH
                or self._tags.joint_coverage(rows, tokens) < _NAME_COVERAGE
            ):
                parts.clear()
        return scores

    def _name_by_words(self, level: Level, labels: Integers, names: _Names) -> None:
        coverage, precision = self._words.shares(labels)
        weights = level.words.T / level.words.max(axis=0)[:, None]
        scores = coverage * np.sqrt(precision * weights * self._words.burstiness)
        words = _candidates(self._words, scores * np.where(self._words.is_phrase, _PHRASE_BONUS, 1))
        languages = self._vocabulary.languages
        names.fill(word for word in words if languages.is_nameable(word.text))
        names.fill(word for word in words if not languages.is_stop_word(word.text))


def _candidates(usage: Usage, scores: Floats) -> list[_Candidate]:
    """The best tokens of every topic in one list, best first."""
    found: list[_Candidate] = []
    for topic, row in enumerate(scores):
        best = top(row, _CANDIDATES)
        found += map(_Candidate, [topic] * len(best), best.tolist(), usage.spell(best))
    return sorted(found, key=lambda candidate: -scores[candidate.topic, candidate.token])


def _terms(vocabulary: Vocabulary, text: str) -> set[str]:
    return {term for part in text.split(", ") for term in vocabulary.terms_of(part)}
