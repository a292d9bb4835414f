"""Evaluates indexes against one reference."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from topicarta.artm import Model
from topicarta.errors import InputError
from topicarta.index.evaluation.held_out import Perplexities, by_refitting, on_other_texts
from topicarta.index.evaluation.judging import judge
from topicarta.index.evaluation.levels import score_level
from topicarta.index.evaluation.links import Links
from topicarta.index.evaluation.records import Coverage, Evaluation
from topicarta.index.evaluation.reference import Reference, VectorFile
from topicarta.index.evaluation.texts import Texts
from topicarta.index.snapshot import Snapshot
from topicarta.index.votes import current_votes, shown_words
from topicarta.stores import DataSource


@dataclass(frozen=True)
class Subject:
    """An index in one state."""

    store: DataSource
    snapshot: Snapshot

    @property
    def texts(self) -> Texts:
        return Texts.of_index(self.store, self.snapshot)


def evaluate(
    subjects: Sequence[Subject], vectors: VectorFile, corpus: object, held_out: object, refit: bool
) -> list[Evaluation]:
    if refit and held_out is not None:
        raise InputError("perplexity comes from held-out sources or from refitting; choose one")
    reference = reference_for(subjects, vectors, corpus)
    unseen = None if held_out is None else _read(held_out, subjects[0])
    return [_evaluate(each, reference, _perplexities(each, unseen, refit)) for each in subjects]


def reference_for(subjects: Sequence[Subject], vectors: VectorFile, corpus: object) -> Reference:
    """Drawn from the sources `corpus`, or else from all the subjects' documents.

    Trained vectors are kept beside the first one's generations, which is local on every store.
    """
    first = subjects[0]
    if corpus is None:
        texts = Texts.pooled([subject.texts for subject in subjects])
        kind = "own" if len(texts.fingerprints) == first.snapshot.overview.size else "pooled"
    else:
        texts, kind = _read(corpus, first), "reference"
    home = first.store.files(first.snapshot.name).parent
    topics = [topic for subject in subjects for topic in subject.snapshot.topics]
    return Reference(topics, texts, vectors, home / f"vectors-{kind}.npz")


def _read(sources: object, subject: Subject) -> Texts:
    return Texts.read(sources, subject.snapshot.generation.postings.vocabulary.languages)


def _perplexities(subject: Subject, unseen: Texts | None, refit: bool) -> Perplexities:
    generation = subject.snapshot.generation
    if not (unseen or refit) or not isinstance(generation.model, Model):
        return None, {}
    return on_other_texts(generation, unseen) if unseen else by_refitting(generation, subject.texts)


def _evaluate(subject: Subject, reference: Reference, perplexities: Perplexities) -> Evaluation:
    snapshot, (held_out, by_level) = subject.snapshot, perplexities
    levels = [
        score_level([t for t in snapshot.topics if t.level == n], links, reference, by_level.get(n))
        for n, links in enumerate([None, *Links.of(snapshot.generation)])
    ]
    words = {word for topic in snapshot.topics for word in shown_words(topic)}

    def coverage(source: str, known: Container[str]) -> Coverage:
        return Coverage(source, sum(word in known for word in words), len(words))

    votes = current_votes(subject.store, snapshot.topics)
    return Evaluation(
        index=str(subject.store),
        generation=snapshot.version,
        documents=snapshot.overview.size,
        cooccurrence=coverage(reference.corpus_name, reference.corpus),
        vectors=coverage(reference.vectors_name, reference.vectors),
        held_out=held_out,
        levels=levels,
        judgement=judge(votes, (pair for level in levels for pair in level.pairs)),
    )
