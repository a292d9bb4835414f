"""What is said of one text: its topics, passage by passage, its tags and its like."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from topicarta.arrays import Floats, Rows
from topicarta.corpus import Document
from topicarta.corpus.counting import count_known_words
from topicarta.corpus.document import WORDS
from topicarta.index.answering.finding import Finder
from topicarta.index.answering.shelf import Shelf, values_of
from topicarta.index.answers import Analysis, DocumentView, Passage, Similar, TopicWeight
from topicarta.index.placement import NO_TOPIC, join_levels, to_columns
from topicarta.search import shared_words
from topicarta.search.tags import VOTERS
from topicarta.text.passages import split_passages

_SIMILAR = 5
_MOST_TINTS = 4
_LEAST_TINTED = 0.25
"""A passage's share in a topic from which it is tinted."""
_LONGEST_TINTED = 100_000
"""Characters; no one reads further in a browser."""


class Adviser:
    def __init__(self, shelf: Shelf, finder: Finder) -> None:
        self._shelf, self._finder, self._model = shelf, finder, shelf.generation.model
        self._postings, self._placement = shelf.generation.postings, shelf.generation.placement

    def view(self, key: str) -> DocumentView:
        row, document = self._shelf.look_up(key)
        shares = self._placement.memberships[[row]]
        advice = self._advise(document, self._count([document]), shares, [row])
        return DocumentView(**self._shelf.values(document, row), text=document.text, **advice)

    def passages(self, key: str) -> tuple[Passage, ...]:
        row, document = self._shelf.look_up(key)
        return self._tint(document.text, self._placement.weights(self._placement.memberships, row))

    def analyze(self, document: Document) -> Analysis:
        counts = self._count([document])
        memberships = self._infer(counts)
        paths = self._placement.route(self._model.evidence(memberships))
        shares = join_levels(memberships, paths)
        topics = self._placement.weights(shares, 0)
        return Analysis(
            title=document.title,
            path=self._placement.path_ids(to_columns(paths, [m.shape[1] for m in memberships])[0]),
            topics=topics,
            passages=self._tint(document.text[:_LONGEST_TINTED], topics),
            **self._advise(document, counts, shares),
        )

    def _count(self, documents: Sequence[Document]) -> Rows:
        return count_known_words(documents, self._postings.vocabulary)

    def _infer(self, counts: Rows) -> list[Floats]:
        return self._model.infer({WORDS: self._postings.vocabulary.merged(counts)})

    def _advise(
        self, document: Document, counts: Rows, shares: Rows, own: Sequence[int] = ()
    ) -> dict[str, Any]:
        vector = self._postings.vectorize(counts)
        neighbours = self._finder.neighbours(vector, shares, np.array(own, np.intp), VOTERS)
        rows = neighbours.rows[:_SIMILAR]
        pairs = zip(
            self._shelf.listings(rows), shared_words(vector, rows, self._postings), strict=True
        )
        return {
            "suggested_tags": tuple(self._finder.tagger.suggest(counts, neighbours, document.tags)),
            "similar": tuple(
                Similar(**values_of(listing), shared=words) for listing, words in pairs
            ),
        }

    def _tint(self, text: str, weights: Sequence[TopicWeight]) -> tuple[Passage, ...]:
        """Give each passage the one of the text's own lowest topics that explains it best."""
        places = {topic.id: place for place, topic in enumerate(self._placement.levels[-1])}
        own = [weight.id for weight in weights if weight.id in places][:_MOST_TINTS]
        texts, rest = split_passages(text[:_LONGEST_TINTED]), text[_LONGEST_TINTED:]
        shares = self._infer(self._count([Document.of(each) for each in texts]))[-1]
        contest = np.insert(shares[:, [places[topic] for topic in own]], 0, _LEAST_TINTED, axis=1)
        winners = np.array([NO_TOPIC, *own])[contest.argmax(axis=1)].tolist()
        return (*map(Passage, texts, winners), *([Passage(rest, NO_TOPIC)] if rest else []))
