"""Names topics by the tags or words that best tell their documents from the rest."""

import os
from dataclasses import dataclass

import numpy as np
import regex

from topicarta.arrays import Floats, Integers, Mask, members, top
from topicarta.corpus.collection import Collection
from topicarta.corpus.counts import Counts
from topicarta.text import is_nameable, split_words, term_of
from topicarta.topics.hierarchy import Hierarchy, Level

NAME_LENGTH = 3
_WORDS_SHOWN = 15
_TAGS_SHOWN = 5
_CANDIDATES = 30
# A telling tag is on this share of a topic's documents, and has this share of its uses there.
_TAG_COVERAGE = 0.15
_TAG_PRECISION = 0.25
_LONGEST_TAG = 24
_PLAIN_WORDS = regex.compile(r"\p{L}[\p{L}\p{M}'’]*(?:(?:[ -]| \d+ ?)[\p{L}\p{M}'’]*){0,2}")


@dataclass(frozen=True)
class Description:
    name: tuple[str, ...]
    words: tuple[str, ...]
    tags: tuple[str, ...]


@dataclass(frozen=True)
class _Candidate:
    score: float
    topic: int
    text: str


def name_topics(hierarchy: Hierarchy, collection: Collection) -> list[list[Description]]:
    """Describe every topic, level by level."""
    words = _Usage(collection.words, hierarchy.terms)
    tags = _Usage(collection.tags, np.arange(len(collection.tags.vocabulary)))
    readable = _readable_tags(collection)
    descriptions = []
    inherited: list[list[str]] = [[]]
    for level, labels in zip(hierarchy.levels, hierarchy.paths.T, strict=True):
        topics = range(level.edges.shape[1])
        above = [[t for a in np.flatnonzero(up) for t in inherited[a]] for up in level.edges.T]
        names = _Names(above, siblings=level.edges.T @ level.edges)
        coverage, precision = tags.shares(labels)
        scores = coverage * np.sqrt(precision)
        is_telling = readable & (coverage >= _TAG_COVERAGE) & (precision >= _TAG_PRECISION)
        names.fill(tags.candidates(scores * is_telling))
        names.drop_incomplete()
        _name_by_words(names, level, words, labels)
        descriptions.append(
            [
                Description(
                    tuple(names.parts[t]),
                    words.spell(top(level.words[:, t], _WORDS_SHOWN)),
                    tags.spell(top(scores[t], _TAGS_SHOWN)),
                )
                for t in topics
            ]
        )
        inherited = [above[t] + names.parts[t] for t in topics]
    return descriptions


class _Usage:
    """Which documents use some tokens of one modality."""

    def __init__(self, counts: Counts, tokens: Integers) -> None:
        self._vocabulary, self._tokens = counts.vocabulary, tokens
        self._uses = counts.matrix[:, tokens].sign()

    def shares(self, labels: Integers) -> tuple[Floats, Floats]:
        """(T, tokens) twice: the share of a topic's documents with a token, and the reverse."""
        topics = members(labels, labels.max() + 1)
        both = (topics @ self._uses).toarray()
        # The added documents discount what a tiny topic or a rare token shows by chance.
        return both / topics.sum(axis=1)[:, None], both / (both.sum(axis=0) + 2)

    def spell(self, columns: Integers) -> tuple[str, ...]:
        return tuple(map(self._vocabulary.spelling, self._tokens[columns]))

    def candidates(self, scores: Floats) -> list[_Candidate]:
        """The best tokens of every topic, in one list, best first."""
        found = []
        for topic, row in enumerate(scores):
            best = top(row, _CANDIDATES)
            found += map(_Candidate, row[best].tolist(), [topic] * len(best), self.spell(best))
        return sorted(found, key=lambda candidate: -candidate.score)


class _Names:
    """The names of one level. A word goes to the sibling that it describes best."""

    def __init__(self, above: list[list[str]], siblings: Mask) -> None:
        self._above, self._siblings = above, siblings
        self.parts: list[list[str]] = [[] for _ in above]

    def fill(self, candidates: list[_Candidate]) -> None:
        for candidate in candidates:
            topic, text = candidate.topic, candidate.text
            if len(self.parts[topic]) < NAME_LENGTH and not self._repeats(topic, text):
                self.parts[topic].append(text)

    def drop_incomplete(self) -> None:
        self.parts = [parts if len(parts) == NAME_LENGTH else [] for parts in self.parts]

    def _repeats(self, topic: int, text: str) -> bool:
        family = [self.parts[sibling] for sibling in np.flatnonzero(self._siblings[topic])]
        taken = {term_of(part) for parts in [self._above[topic], *family] for part in parts}
        return term_of(text) in taken or any(_are_akin(text, part) for part in self.parts[topic])


def _name_by_words(names: _Names, level: Level, words: _Usage, labels: Integers) -> None:
    coverage, precision = words.shares(labels)
    weights = level.words.T / level.words.max(axis=0)[:, None]
    candidates = words.candidates(np.sqrt(weights * precision) * coverage)
    names.fill([candidate for candidate in candidates if is_nameable(candidate.text)])
    names.fill(candidates)
    for topic, parts in enumerate(names.parts):
        # Its family has taken every word that the topic has; a repeat is better than no name.
        parts += [] if parts else words.spell(top(weights[topic], NAME_LENGTH))


def _are_akin(first: str, second: str) -> bool:
    """Whether two parts of a name say the same: Israel and Israeli, Europe and European Union."""
    for a in split_words(first.casefold()):
        for b in split_words(second.casefold()):
            shared = len(os.path.commonprefix([a, b]))
            if a == b or shared >= max(4, min(len(a), len(b)) - 2) or shared >= 6:
                return True
    return False


def _readable_tags(collection: Collection) -> Mask:
    """Short tags of words that the texts use too; none where most are codes, such as cs.AI."""
    terms, tags = collection.words.vocabulary.ids, collection.tags
    readable = np.fromiter(
        (
            len(tag) <= _LONGEST_TAG
            and _PLAIN_WORDS.fullmatch(tag)
            and all(term_of(word) in terms for word in split_words(tag))
            for tag in tags.vocabulary.tokens
        ),
        np.bool_,
    )
    uses = tags.document_frequencies
    return readable & (3 * uses[readable].sum() >= uses.sum())
