"""Puts pairs of topics to an assessor, without showing what the model thinks of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from topicarta.errors import InputError, NotFoundError
from topicarta.index.answers import Topic
from topicarta.index.pairs import Pair, choose_pairs
from topicarta.index.placement import Placement
from topicarta.index.votes import (
    Answer,
    assessor_name,
    cast_vote,
    digest,
    own_answers,
    pair_key,
    shown_words,
)
from topicarta.stores import DataSource

Choice = Literal["a", "b", "unrelated", "skip"]
"""`a`: topic A contains topic B. `b`: the other way round."""


@dataclass(frozen=True)
class Question:
    """Two topics as words alone. Each assessor gets the topics and the words in their own order."""

    key: str
    a: tuple[str, ...]
    b: tuple[str, ...]
    choice: Choice | None
    """What the assessor has answered, if anything."""


class Assessment:
    """The questions about one generation's topics."""

    def __init__(self, store: DataSource, placement: Placement) -> None:
        self.placement = placement
        self._store = store

    def questions(self, assessor: str) -> list[Question]:
        assessor = assessor_name(assessor)
        answers = own_answers(self._store, self.placement.topics, assessor)
        questions = []
        for key, (parent, child) in self._pairs.items():
            meanings = _meanings(assessor, key)
            a, b = (parent, child) if meanings["a"] == "parent" else (child, parent)
            given = answers.get((parent.id, child.id))
            choice = next((c for c, answer in meanings.items() if answer == given), None)
            words = _shuffled(a, assessor, key), _shuffled(b, assessor, key)
            questions.append(Question(key, *words, choice))
        return questions

    def choose(self, assessor: str, key: str, choice: Choice) -> None:
        assessor = assessor_name(assessor)
        if key not in self._pairs:
            raise NotFoundError("the map has changed, and this pair is no longer asked about")
        meanings = _meanings(assessor, key)
        if choice not in meanings:
            raise InputError(f"a choice is one of {', '.join(meanings)}; not {choice!r:.40}")
        parent, child = self._pairs[key]
        ids = parent.id, child.id
        cast_vote(self._store, self.placement.topics, ids, assessor, meanings[choice])

    @cached_property
    def _pairs(self) -> dict[str, Pair]:
        return {pair_key(*pair): pair for pair in choose_pairs(self.placement)}


def _meanings(assessor: str, key: str) -> dict[Choice, Answer]:
    """The side on which the upper topic is shown is drawn by a digest, so no bridge keeps it."""
    if int(digest(assessor, key), 16) % 2:
        return {"a": "parent", "b": "reversed", "unrelated": "unrelated", "skip": "skip"}
    return {"a": "reversed", "b": "parent", "unrelated": "unrelated", "skip": "skip"}


def _shuffled(topic: Topic, assessor: str, key: str) -> tuple[str, ...]:
    return tuple(sorted(shown_words(topic), key=lambda word: digest(assessor, key, topic.id, word)))
