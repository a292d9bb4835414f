"""The one door to an index, for Python, the command line and the bridges."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from topicarta.corpus import Fields, Source, as_sources
from topicarta.errors import NotFoundError
from topicarta.index.assessment import Assessment, Choice, Question
from topicarta.index.changes import Changes
from topicarta.index.evaluation.records import Evaluation
from topicarta.index.explorer import Explorer
from topicarta.index.matrices import Matrices
from topicarta.index.names import give_name
from topicarta.index.settings import Config, Settings, gather
from topicarta.index.snapshot import Snapshot
from topicarta.index.votes import Answer, Vote, all_votes, cast_vote, current_votes
from topicarta.stores import DataSource, open_store

if TYPE_CHECKING:
    from topicarta.index.pruning import Pruning

DEFAULT_PATH = "topicarta-index"


class Index(Explorer):
    """A collection with its map of topics. Get one from `Index.build` or `Index.open`."""

    def __init__(self, store: DataSource) -> None:
        super().__init__(Snapshot.latest(store))
        self._store = store
        self._assessment = Assessment(store, self._snapshot.generation.placement)

    @classmethod
    def build(
        cls,
        sources: object,
        path: str | PathLike[str] = DEFAULT_PATH,
        *,
        store: str | None = None,
        config: Config = None,
        fields: Fields | Mapping[str, str] | None = None,
        replace: bool = False,
        **settings: Any,
    ) -> Self:
        """Map `sources` (paths, iterables of dicts or strings, data frames) and open the result.

        `store` is a MongoDB URL. `settings`, such as `topics=(20, 60)`, override those of the
        `config` file. Sources that the index holds and that are not given need `replace`.
        """
        from topicarta.index.building import build

        chosen = Settings.of(gather(config, settings))
        with open_store(Path(path), store) as opened:
            build(opened, as_sources(sources), _fields(fields) or Fields(), chosen, replace)
        return cls.open(path, store=store)

    @classmethod
    def open(cls, path: str | PathLike[str] = DEFAULT_PATH, *, store: str | None = None) -> Self:
        with ExitStack() as on_failure:
            index = cls(on_failure.enter_context(open_store(Path(path), store)))
            on_failure.pop_all()
        return index

    @classmethod
    def restore(
        cls,
        file: str | PathLike[str],
        path: str | PathLike[str] = DEFAULT_PATH,
        *,
        store: str | None = None,
        replace: bool = False,
    ) -> Self:
        """Make an index from a `backup`, and open it. An existing one gives way to `replace`."""
        from topicarta.index.backups import restore

        with open_store(Path(path), store) as opened:
            restore(Path(file), opened, replace)
        return cls.open(path, store=store)

    def backup(self, file: str | PathLike[str]) -> None:
        """Write the latest generation, with people's names and votes, to one ZIP file."""
        from topicarta.index.backups import back_up

        back_up(self._store, Path(file))

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def add(
        self,
        sources: object,
        *,
        config: Config = None,
        fields: Fields | Mapping[str, str] | None = None,
        **settings: Any,
    ) -> Changes:
        """Grow the map by new sources, and bring those that it has up to date.

        Settings, and a known source's fields, are the ones last used unless they are given.
        """
        return self._update(as_sources(sources), [], _fields(fields), gather(config, settings))

    def remove(self, *names: str, config: Config = None, **settings: Any) -> Changes:
        """Take sources out of the map."""
        return self._update([], names, None, gather(config, settings))

    def rename(self, topic_id: int, name: str) -> None:
        """Give a topic a name of your own; an empty one brings the automatic name back."""
        self.refresh()
        if all(topic.id != topic_id for topic in self.topics()):
            raise NotFoundError(f"the index has no topic {topic_id}")
        give_name(self._store, topic_id, name)
        self.refresh()

    def prune(
        self,
        *,
        measure: str = "embed_sim",
        keep: float | None = None,
        vectors: str | PathLike[str] | None = None,
        reference: object = None,
        undo: bool = False,
    ) -> "Pruning":
        """Keep the edges that are best by `measure`, without retraining; `undo` brings all back.

        `keep` is the share of the spare edges to keep; by default inverse DP chooses.
        """
        from topicarta.index import pruning

        if undo:
            done = pruning.undo(self._store)
        else:
            done = pruning.prune(self._store, measure, keep, vectors, reference)
        self.refresh()
        return done

    @property
    def generation(self) -> str:
        """Names the state that answers come from; every change makes a new one."""
        return self._snapshot.version

    def refresh(self) -> bool:
        """Switch to what others have published since. Returns whether there was anything."""
        known = self._snapshot
        self._snapshot = Snapshot.latest(self._store, known)
        return self._snapshot is not known

    def warm_up(self) -> None:
        """Load the kernels and dictionaries now, so that the first real answer is quick."""
        words = " ".join(word for topic in self.topics() for word in topic.words[:1])
        self.analyze(words)
        self.search(words[:100])
        self.search("misspeled tag:a author:a key:0000000000000000")
        self.breakdown()
        self.map()

    def matrices(self, level: int = 0) -> Matrices:
        """Φ, Θ and Ψ of one level, with the course of its training."""
        if not 0 <= level < len(self.overview().topic_counts):
            raise NotFoundError(f"the index has no level {level}")
        return Matrices.of(self._snapshot.generation, level)

    def evaluate(self, **options: Any) -> Evaluation:
        """Measure the topics, the edges and the hierarchy. The options are those of `compare`."""
        return self.compare(**options)[0]

    def compare(
        self,
        *others: "Index",
        vectors: str | PathLike[str] | None = None,
        reference: object = None,
        held_out: object = None,
        refit: bool = False,
    ) -> list[Evaluation]:
        """Evaluate this index and others against the sources `reference`, or all their documents.

        Word vectors come from the file `vectors`, or are trained on those documents. Perplexity
        needs `held_out` sources, or `refit` to train a twin without a tenth of the collection.
        """
        from topicarta.index.evaluation.evaluating import Subject, evaluate

        subjects = [Subject(index._store, index._snapshot) for index in (self, *others)]
        return evaluate(subjects, vectors, reference, held_out, refit)

    def votes(self, *, outdated: bool = False) -> list[Vote]:
        """People's votes on the present topics, oldest first; with `outdated`, all ever stored."""
        return all_votes(self._store) if outdated else current_votes(self._store, self.topics())

    def vote(self, parent: int, child: int, assessor: str, answer: Answer) -> None:
        """Store or change an assessor's answer about a topic and one from the level below."""
        cast_vote(self._store, self.topics(), (parent, child), assessor, answer)

    def questions(self, assessor: str) -> list[Question]:
        """The pairs that everyone is asked about, blinded, with this assessor's choices so far."""
        return self._current_assessment().questions(assessor)

    def choose(self, assessor: str, key: str, choice: Choice) -> None:
        """Answer one of the `questions`, which casts a vote."""
        self._current_assessment().choose(assessor, key, choice)

    def _current_assessment(self) -> Assessment:
        placement = self._snapshot.generation.placement
        if self._assessment.placement is not placement:
            self._assessment = Assessment(self._store, placement)
        return self._assessment

    def _update(
        self,
        sources: list[Source],
        removed: Sequence[str],
        fields: Fields | None,
        options: dict[str, Any],
    ) -> Changes:
        from topicarta.index.updating import update

        changes = update(self._store, sources, removed, fields, options)
        self.refresh()
        return changes


def _fields(given: Fields | Mapping[str, Any] | None) -> Fields | None:
    return Fields(**given) if isinstance(given, Mapping) else given
