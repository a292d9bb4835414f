"""The figures of one or more evaluations, for the terminal and the page alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from topicarta.corpus.report import counted
from topicarta.index.evaluation.records import (
    EDGE_MEASURES,
    LEVEL_MEASURES,
    RANKING_MEASURES,
    TOPIC_MEASURES,
    Coverage,
    Evaluation,
    HeldOut,
    Judgement,
    LevelQuality,
    Measure,
    Scores,
)

LEGEND = (
    "↑ higher is better, ↓ lower is better, – does not apply. Ranking is by EmbedSim, at k = edges."
)
_MEASURES = TOPIC_MEASURES | LEVEL_MEASURES | EDGE_MEASURES | RANKING_MEASURES
_AGREEMENT = {"agreement": Measure("Agreement"), "alpha": Measure("Krippendorff's α")}
_AUC = {name: Measure(f"ROC AUC of {each.title}") for name, each in EDGE_MEASURES.items()}


@dataclass(frozen=True)
class Cell:
    text: str
    is_best: bool = False


@dataclass(frozen=True)
class Row:
    label: str
    cells: list[Cell]


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[Row]


def tables(evaluations: Sequence[Evaluation]) -> Iterator[Table]:
    """One index has a column for each level; several have a table for each."""
    named = dict(zip(short_names(evaluations), evaluations, strict=True))
    if len(evaluations) == 1:
        levels = {f"Level {n}": level for n, level in enumerate(evaluations[0].levels)}
        yield _level_table("Measure", levels, are_rivals=False)
    else:
        for n in range(max(len(each.levels) for each in evaluations)):
            levels = {name: each.levels[n] for name, each in named.items() if n < len(each.levels)}
            yield _level_table(f"Level {n}", levels, are_rivals=True)
    if judged := {name: each.judgement for name, each in named.items() if each.judgement}:
        yield _vote_table(judged)


def evidence(evaluations: Sequence[Evaluation]) -> Iterator[tuple[str, str]]:
    """What the figures rest on."""
    yield "Co-occurrence", _coverage([each.cooccurrence for each in evaluations])
    yield "Word vectors", _coverage([each.vectors for each in evaluations])
    for name, each in zip(short_names(evaluations), evaluations, strict=True):
        if each.held_out:
            yield f"Held out{f' for {name}' * (len(evaluations) > 1)}", _held_out(each.held_out)
    if not any(each.held_out for each in evaluations):
        yield "Held out", "nothing. Perplexity needs --held-out or --refit, and a generative model."


def short_names(evaluations: Sequence[Evaluation]) -> list[str]:
    """The last part of where each index is, numbered if that does not tell them apart."""
    names = [PurePath(each.index).name for each in evaluations]
    return names if len(set(names)) == len(names) else [f"{n}: {x}" for n, x in enumerate(names, 1)]


def figure(score: float | None) -> str:
    if score is None:
        return "–"
    return f"{score:z,.{0 if abs(score) >= 100 else 3}f}".replace("-", "−")


def _level_table(title: str, levels: Mapping[str, LevelQuality], *, are_rivals: bool) -> Table:
    rows = [
        _count_row("Topics", [len(level.topics) for level in levels.values()]),
        _count_row("Edges", [len(level.edges) for level in levels.values()]),
    ][: 2 if any(level.pairs for level in levels.values()) else 1]
    rows += _score_rows(_MEASURES, [level.scores for level in levels.values()], are_rivals)
    return Table(title, list(levels), rows)


def _vote_table(judged: Mapping[str, Judgement]) -> Table:
    each = judged.values()
    rows = [
        _count_row("Votes", [j.votes for j in each]),
        _count_row("Assessors", [j.assessors for j in each]),
        _count_row("Related pairs", [len(j.related) for j in each]),
        _count_row("Unrelated pairs", [len(j.unrelated) for j in each]),
        *_score_rows(_AGREEMENT, [{"agreement": j.agreement, "alpha": j.alpha} for j in each]),
        *_score_rows(_AUC, [j.auc for j in each]),
    ]
    return Table("Assessment", list(judged), rows)


def _count_row(label: str, counts: Sequence[int]) -> Row:
    return Row(label, [Cell(f"{count:,}" if count else "–") for count in counts])


def _score_rows(
    measures: Mapping[str, Measure], columns: Sequence[Scores], are_rivals: bool = False
) -> Iterator[Row]:
    for name, measure in measures.items():
        if any(name in scores for scores in columns):
            values = [scores.get(name) for scores in columns]
            given = {value for value in values if value is not None}
            choose, arrow = (max, "↑") if measure.higher_is_better else (min, "↓")
            best = figure(choose(given)) if are_rivals and len({*map(figure, given)}) > 1 else ""
            cells = [Cell(text, text == best) for text in map(figure, values)]
            yield Row(f"{measure.title} {arrow}", cells)


def _coverage(coverages: Sequence[Coverage]) -> str:
    counts = " and ".join(f"{each.covered:,} of {each.total:,}" for each in coverages)
    return f"{coverages[0].source}, covering {counts} top words."


def _held_out(held: HeldOut) -> str:
    return (
        f"{held.method} ({counted(held.documents, 'document')}; {held.known_share:.0%} of their "
        f"words are known). Word frequencies alone give a perplexity of {figure(held.baseline)}."
    )
