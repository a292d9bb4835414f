"""The geometry of line plots. The template draws them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Floats
from topicarta.index.evaluation.records import Curve

LEFT, RIGHT, TOP, BOTTOM = 40, 246, 8, 148
_TICKS = 4
_DENSITY_POINTS = 80


@dataclass(frozen=True)
class Plot:
    title: str
    axis: str
    x_ticks: dict[float, str]
    """Labels by their place in the drawing."""
    y_ticks: dict[float, str]
    lines: dict[int, str]
    """SVG points, by the number of the series."""


class _Scale:
    def __init__(self, values: Floats, start: int, end: int) -> None:
        low, high = float(values.min()), float(values.max())
        if high - low < 1e-6:
            low, high = low - 0.5, high + 0.5
        rough = (high - low) / _TICKS
        unit = 10.0 ** math.floor(math.log10(rough))
        self._step = next(n * unit for n in (1, 2, 5, 10) if n * unit >= rough * 0.8)
        self._steps = range(math.floor(low / self._step), math.ceil(high / self._step) + 1)
        self._start, self._end = start, end

    def place(self, value: float) -> float:
        share = (value / self._step - self._steps[0]) / (len(self._steps) - 1)
        return round(self._start + share * (self._end - self._start), 1)

    @property
    def ticks(self) -> dict[float, str]:
        values = (n * self._step for n in self._steps)
        return {self.place(value): f"{value:,g}".replace("-", "−") for value in values}


def line_plot(
    title: str, axis: str, xs: Sequence[float], curves: Mapping[int, Curve]
) -> Iterator[Plot]:
    """One plot, or none if there is no point to draw."""
    series = {
        number: [(x, y) for x, y in zip(xs, curve, strict=False) if y is not None]
        for number, curve in curves.items()
    }
    if len(points := np.array([point for each in series.values() for point in each])):
        across, up = _Scale(points[:, 0], LEFT, RIGHT), _Scale(points[:, 1], BOTTOM, TOP)
        lines = {
            number: " ".join(f"{across.place(x)},{up.place(y)}" for x, y in each)
            for number, each in series.items()
        }
        yield Plot(title, axis, across.ticks, up.ticks, lines)


def density_plot(title: str, groups: Sequence[Curve]) -> Iterator[Plot]:
    """How the scores of each group are spread, each smoothed by a Gaussian of one width."""
    samples = [np.array([score for score in group if score is not None]) for group in groups]
    if not len(pooled := np.concatenate(samples)):
        return
    width = float(np.ptp(pooled)) / 30 or 0.01
    xs = np.linspace(pooled.min() - 2 * width, pooled.max() + 2 * width, _DENSITY_POINTS)
    scale = width * math.sqrt(math.tau)
    curves = {
        number: [float(np.exp(-(((x - sample) / width) ** 2) / 2).mean()) / scale for x in xs]
        for number, sample in enumerate(samples)
        if len(sample)
    }
    yield from line_plot(title, "score", xs.tolist(), {n: list(ys) for n, ys in curves.items()})
