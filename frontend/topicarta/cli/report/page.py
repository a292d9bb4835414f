"""The HTML report: one file, without scripts, that asks the network for nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined

from topicarta.cli.report import plots, tables
from topicarta.cli.report.plots import Plot, density_plot, line_plot
from topicarta.index.evaluation.records import (
    EDGE_MEASURES,
    RANKING_MEASURES,
    THRESHOLDS,
    Evaluation,
    ScoredPair,
    ScoredTopic,
)

_WEAKEST = 8

T = TypeVar("T", ScoredTopic, ScoredPair)


@dataclass(frozen=True)
class Figure:
    title: str
    series: Sequence[str]
    plots: list[Plot]
    is_folded: bool = False


def render(evaluations: Sequence[Evaluation]) -> str:
    environment = Environment(
        loader=PackageLoader("topicarta.cli.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["figure"] = tables.figure
    names = tables.short_names(evaluations)
    return environment.get_template("report.html").render(
        names=names,
        evaluations=evaluations,
        tables=list(tables.tables(evaluations)),
        legend=tables.LEGEND,
        evidence=list(tables.evidence(evaluations)),
        curves=list(_curves(evaluations, names)),
        details=[_details(each) for each in evaluations],
        frame=plots,
    )


def _curves(evaluations: Sequence[Evaluation], names: Sequence[str]) -> Iterator[Figure]:
    for depth in range(1, max(len(each.levels) for each in evaluations)):
        levels = {n: e.levels[depth] for n, e in enumerate(evaluations) if depth < len(e.levels)}
        for name, measure in EDGE_MEASURES.items():
            if not (found := {n: lv.curves[name] for n, lv in levels.items() if name in lv.curves}):
                continue
            averages = {n: curves.average_quality for n, curves in found.items()}
            drawn = list(line_plot("Average quality", "threshold on Ψ", THRESHOLDS, averages))
            for key, ranking in RANKING_MEASURES.items():
                lines = {n: getattr(curves, key) for n, curves in found.items()}
                ks = range(1, max(map(len, lines.values())) + 1)
                drawn += line_plot(f"{ranking.title} at k", "k", ks, lines)
            title = f"Level {depth} by {measure.title}"
            yield Figure(title, names if len(names) > 1 else (), drawn, name != "embed_sim")


def _details(evaluation: Evaluation) -> dict[str, object]:
    topics = [topic for level in evaluation.levels for topic in level.topics]
    edges = [edge for level in evaluation.levels for edge in level.edges]
    return {
        "topics": {topic.id: topic for topic in topics},
        "weak_topics": _weakest(topics, "npmi"),
        "weak_edges": _weakest(edges, "embed_sim"),
        "densities": [figure for figure in _densities(evaluation) if figure.plots],
    }


def _weakest(items: Sequence[T], measure: str) -> list[T]:
    scored = (item for item in items if item.scores[measure] is not None)
    return sorted(scored, key=lambda item: item.scores[measure] or 0)[:_WEAKEST]


def _densities(evaluation: Evaluation) -> Iterator[Figure]:
    pairs = {(p.parent, p.child): p for level in evaluation.levels for p in level.pairs}
    sides = {
        "On the map": {
            "Edges": [ids for ids, pair in pairs.items() if pair.is_edge],
            "Other pairs": [ids for ids, pair in pairs.items() if not pair.is_edge],
        }
    }
    if judged := evaluation.judgement:
        sides["By people's votes"] = {"Related": judged.related, "Unrelated": judged.unrelated}
    for title, groups in sides.items():
        drawn: list[Plot] = []
        for name, measure in EDGE_MEASURES.items():
            scores = [[pairs[ids].scores[name] for ids in group] for group in groups.values()]
            drawn += density_plot(measure.title, scores)
        yield Figure(title, list(groups), drawn)
