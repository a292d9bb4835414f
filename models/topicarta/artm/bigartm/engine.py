"""The BigARTM engine: the library infers θ, counts tokens and normalizes Φ.

Regularizers reach it as numbers, since it knows neither our strengths nor users' own classes. A
term in Θ becomes its smoothing and its topic selection; one in Φ or Ψ is added to its matrices.
"""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from topicarta.arrays import Floats, Integers
from topicarta.artm.bigartm import library
from topicarta.artm.problem import STEPS, Fit, Pass, Problem
from topicarta.artm.scopes import Terms

_LARGEST_BATCH = 1000
_FEWEST_BATCHES = 8
_DOCUMENTS = "@documents_class"
"""The class under which the library looks for the θ that a title starts from."""


def fit(problem: Problem) -> Fit:
    with (
        tempfile.TemporaryDirectory(prefix="topicarta-") as folder,
        library.master(
            topic_name=list(map(str, range(problem.phi.shape[1]))),
            ptd_name="start",
            cache_theta=True,
        ) as master,
    ):
        run = _Run(problem, master, Path(folder))
        passes = tuple(map(run.take_pass, problem.pass_numbers()))
        theta, parents = np.vsplit(run.theta, [problem.document_count])
        sizes = (problem.row_weights[: len(theta)] * problem.n_dw.sum(axis=1)) @ theta
        return Fit(run.phi.copy(), sizes, parents.T, passes)


@dataclass(frozen=True)
class _Group:
    """Documents that one call can process: they weigh the same, and have the same topics open."""

    rows: Integers
    weight: float
    are_parents: bool
    batches: list[str]


class _Run:
    """One fit. `phi`, `_n_wt` and `_start` share their memory with the library."""

    def __init__(self, problem: Problem, master: Any, folder: Path) -> None:
        self._problem, self._master, self._terms = problem, master, Terms(problem)
        artm, self._first = library.load(), problem.starts[problem.row_backgrounds]
        self._messages, self._calls = artm.messages, artm.wrapper.LibArtm()
        self._classes = {f"@{n}": rows for n, rows in enumerate(problem.modalities.values())}
        classes = np.empty(len(problem.phi), np.object_)
        for name, rows in self._classes.items():
            classes[rows] = name
        self.phi, self._n_wt = (self._matrix(name, classes.tolist()) for name in ("pwt", "nwt"))
        self.phi[:], self.theta = problem.phi, np.zeros_like(self._first)
        # Documents that start alike share a title, but each parent has its own.
        kinds = np.unique(problem.row_backgrounds[: problem.document_count], return_inverse=True)[1]
        self._titles = np.append(kinds, kinds.max() + 1 + np.arange(problem.parent_count))
        self._start = self._matrix("start", [_DOCUMENTS] * (self._titles.max() + 1))
        self._groups = list(self._write_groups(folder))
        master.create_score("perplexity", self._messages.PerplexityScoreConfig())
        master.create_regularizer("shift", self._messages.SmoothSparseThetaConfig(), 1)
        master.create_regularizer("gain", self._messages.TopicSelectionThetaConfig(), 1)

    def take_pass(self, number: int) -> Pass:
        gain, shift = self._terms.in_theta(number)
        self._start[self._titles], self._n_wt[:] = self._first, 0
        log_likelihood = n = 0.0
        for group in self._groups:
            self._regularize_theta(gain, shift * (self._first[group.rows[0]] > 0))
            if group.are_parents and self._terms.tie_parents:
                self._step_parents(group, number)
                continue
            score = self._process(group, STEPS, nwt_target_name="nwt")
            if not group.are_parents:
                log_likelihood += group.weight * score.raw
                n += group.weight * score.normalizer
        self._terms.add_to_counts(number, self.phi, self._n_wt)
        self._master.normalize_model("pwt", "nwt")
        self._attach("pwt", self.phi)  # Normalizing makes a new matrix.
        visible, documents = self._problem.visible_count, self._problem.document_count
        return Pass(
            perplexity=float(np.exp(-log_likelihood / n)),
            phi_sparsity=float(np.mean(self.phi[:, :visible] == 0)),
            theta_sparsity=float(np.mean(self.theta[:documents, :visible] == 0)),
        )

    def _step_parents(self, group: _Group, number: int) -> None:
        parents = slice(self._problem.document_count, None)
        for _ in range(STEPS):
            self._process(group, 1)
            self._terms.add_to_psi(number, self.theta[parents])
            self._start[self._titles[parents]] = self.theta[parents]
        self._process(group, 0, nwt_target_name="nwt")

    def _regularize_theta(self, gain: Floats, shift: Floats) -> None:
        smoothing = self._messages.SmoothSparseThetaConfig()
        smoothing.item_topic_multiplier.add(value=shift.tolist())
        selection = self._messages.TopicSelectionThetaConfig(topic_value=(1 - gain).tolist())
        self._master.reconfigure_regularizer("shift", smoothing)
        self._master.reconfigure_regularizer("gain", selection)

    def _process(self, group: _Group, steps: int, **target: str) -> Any:
        """Take steps from the group's starting θ, and return its perplexity score."""
        request = self._messages.ProcessBatchesArgs(
            pwt_source_name="pwt",
            batch_filename=group.batches,
            batch_weight=[group.weight] * len(group.batches),
            num_document_passes=steps,
            regularizer_name=["shift", "gain"],
            regularizer_tau=[1, 1],
            reuse_theta=True,
            reset_nwt=False,
            theta_matrix_type=self._messages.ThetaMatrixType_Dense,
            **target,
        )
        self._master.clear_score_cache()
        result = self._calls.ArtmRequestProcessBatchesExternal(self._master.master_id, request)
        rows = group.rows[list(result.theta_matrix.item_id)]
        theta = np.zeros((len(rows), self.theta.shape[1]), np.float32)
        self._calls.ArtmCopyRequestedObject(theta)
        self.theta[rows] = theta
        return self._master.get_score("perplexity")

    def _matrix(self, name: str, classes: Sequence[str]) -> Floats:
        """A new matrix in the library, with a numbered row for each of `classes`."""
        tokens = list(map(str, range(len(classes))))
        rows = self._messages.DictionaryData(token=tokens, class_id=classes)
        self._master.create_dictionary(rows, name)
        self._master.initialize_model(model_name=name, dictionary_name=name)
        return self._attach(name, np.zeros((len(classes), self._first.shape[1]), np.float32))

    def _attach(self, name: str, memory: Floats) -> Floats:
        """Move one of the library's matrices into `memory`."""
        self._calls.ArtmAttachModel(self._master.master_id, {"model_name": name}, memory)
        return memory

    def _write_groups(self, folder: Path) -> Iterator[_Group]:
        problem, n_dw, weights = self._problem, self._problem.counts(), self._problem.row_weights
        are_parents = np.arange(len(weights)) >= problem.document_count
        traits = np.column_stack([weights, are_parents, problem.row_backgrounds])
        labels = np.unique(traits, axis=0, return_inverse=True)[1]
        has_tokens = n_dw.sum(axis=1) > 0
        for label in np.unique(labels[has_tokens]).tolist():
            rows = np.flatnonzero(has_tokens & (labels == label))
            size = min(len(rows) // _FEWEST_BATCHES + 1, _LARGEST_BATCH)
            titles, place = self._titles[rows].tolist(), folder / str(label)
            batches = library.write_batches(n_dw[rows], titles, self._classes, place, size)
            yield _Group(rows, float(weights[rows[0]]), bool(are_parents[rows[0]]), batches)
