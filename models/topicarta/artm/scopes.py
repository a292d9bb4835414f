"""Applies regularizers: to which topics and modalities, and with what τ in each pass."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from topicarta.arrays import Floats, Integers, normalize
from topicarta.artm.problem import Problem
from topicarta.artm.regularizers import Regularizer, Schedule, ThetaTerm
from topicarta.artm.state import State

_UNEVENNESS = 10
"""A term in Φ moves no more of any one topic's weight than this many times its strength."""


class Terms:
    """All the regularizers of one problem, as an engine needs them in pass `number`."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._scopes = [Scope(regularizer, problem) for regularizer in problem.regularizers]
        self.tie_parents = any(
            type(each).psi_term is not Regularizer.psi_term for each in problem.regularizers
        )
        """Whether any has a term in Ψ, which must then be added after each step."""

    def in_theta(self, number: int) -> tuple[Floats, Floats]:
        """The gain (T) and shift (T) of r_td = (gain_t − 1) n_td + shift_t."""
        gain = np.ones(self._problem.phi.shape[1], np.float32)
        shift = np.zeros_like(gain)
        for scope in self._scopes:
            if found := scope.theta_term(number):
                tau, term = found
                gain[scope.columns] += tau * term.factor
                shift[scope.columns] += tau * term.constant
        return gain, shift

    def add_to_psi(self, number: int, theta: Floats) -> None:
        """Regularize the parents' θ (A, T) in place."""
        if not self.tie_parents:
            return
        n_at = theta * self._problem.n_aw.sum(axis=1)[:, None]
        for scope, found in [(scope, scope.psi_term(number, n_at)) for scope in self._scopes]:
            if found:
                n_at[:, scope.columns] += found[0] * found[1]
                theta[:] = normalize(n_at.clip(0), axis=1)

    def add_to_counts(self, number: int, phi: Floats, n_wt: Floats) -> None:
        """Add r_wt to n_wt (W, T) in place."""
        if not self._scopes:
            return
        n_t = n_wt.sum(axis=0)
        for scope in self._scopes:
            scope.observe(phi, n_wt, n_t)
        terms = [(scope, *term) for scope in self._scopes for term in scope.phi_terms(number)]
        for scope, modality, tau, r_wt in terms:
            n_wt[self._problem.modalities[modality], scope.columns] += tau * r_wt
        # A topic that a term has made infinite or NaN is emptied, and later dropped.
        n_wt[:, ~np.isfinite(n_wt.sum(axis=0))] = 0


class Scope:
    """One regularizer on its topics of one problem. Each term comes with its τ, unmultiplied."""

    def __init__(self, regularizer: Regularizer, problem: Problem) -> None:
        self.regularizer = regularizer
        self.columns = _columns(regularizer, problem)
        self._problem = problem
        self._open, self._n = problem.open_counts[self.columns], problem.n
        self.states: dict[str, State] = {}
        for name, rows in problem.modalities.items():
            if regularizer.modalities is None or name in regularizer.modalities:
                phi = problem.phi[rows, self.columns]
                n_t = np.full(phi.shape[1], self._n / problem.phi.shape[1], np.float32)
                counts, n_w = partial(problem.counts, rows), problem.n_w[rows]
                self.states[name] = State(problem.tokens[rows], counts, n_w, phi, phi * n_t, n_t)

    def observe(self, phi: Floats, n_wt: Floats, n_t: Floats) -> None:
        for name, state in self.states.items():
            cells = (self._problem.modalities[name], self.columns)
            state.phi, state.n_wt, state.n_t = phi[cells], n_wt[cells], n_t[self.columns]

    def phi_terms(self, number: int) -> Iterator[tuple[str, float, Floats]]:
        """The modality, τ and r_wt of each term in pass `number`."""
        for name, state in self.states.items():
            if state.phi.size and (term := self.regularizer.phi_term(state)) is not None:
                sizes = np.broadcast_to(
                    np.abs(np.atleast_2d(term)).mean(axis=0) * len(state.phi), state.n_t.shape
                )
                weight = state.n_w.sum() * state.phi.shape[1] / self._problem.phi.shape[1]
                # Or two like topics among unlike ones would take the whole blow, and both die.
                own = state.n_t * (state.n_w.sum() / self._n)
                heaviest = np.max(sizes[own > 0] / own[own > 0], initial=0) * weight / _UNEVENNESS
                yield name, self._tau(number, weight, max(sizes.sum(), heaviest)), term

    def theta_term(self, number: int) -> tuple[float, ThetaTerm] | None:
        state = next(iter(self.states.values()), None)
        if not state or not state.n_t.size or not (term := self.regularizer.theta_term(state)):
            return None
        size = np.sum(np.abs(term.factor) * state.n_t + np.abs(term.constant) * self._open)
        return self._tau(number, self._n, size), term

    def psi_term(self, number: int, n_at: Floats) -> tuple[float, Floats] | None:
        n_at = n_at[:, self.columns]
        if (term := self.regularizer.psi_term(n_at)) is None:
            return None
        return self._tau(number, float(n_at.sum()), np.abs(term).sum()), term

    def _tau(self, number: int, weight: float, size: float) -> float:
        """A strength is the size of the whole term, as a share of the weight in its scope."""
        if self.regularizer.tau is not None:
            return _in_pass(self.regularizer.tau, number)
        strength = _in_pass(self.regularizer.strength or 0, number)
        return strength * float(weight / size) if size > 0 else 0


def _in_pass(schedule: Schedule, number: int) -> float:
    values: Floats = np.ravel(schedule)
    return float(values[min(number, len(values) - 1)])


def _columns(regularizer: Regularizer, problem: Problem) -> slice | Integers:
    visible = problem.visible_count
    if isinstance(regularizer.topics, str):
        groups = {"visible": slice(visible), "background": slice(visible, None), "all": slice(None)}
        return groups[regularizer.topics]
    return np.flatnonzero(np.isin(problem.numbers or range(visible), regularizer.topics))
