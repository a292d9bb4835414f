"""Holds the edge measures against people's votes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from topicarta.index.evaluation.records import EDGE_MEASURES, Judgement, ScoredPair, score_of
from topicarta.index.votes import Vote
from topicarta.quality import krippendorff_alpha, pairwise_agreement, roc_auc

_CLEAR_MAJORITY = 0.8


def judge(votes: Sequence[Vote], pairs: Iterable[ScoredPair]) -> Judgement | None:
    """People seldom tell a parent from a child by their words, so either way round is related."""
    if not (votes := [vote for vote in votes if vote.answer != "skip"]):
        return None
    verdicts: dict[tuple[int, int], list[bool]] = defaultdict(list)
    for vote in votes:
        verdicts[vote.parent, vote.child].append(vote.answer != "unrelated")
    related, unrelated = (
        [
            ids
            for ids, given in verdicts.items()
            if given.count(side) / len(given) >= _CLEAR_MAJORITY
        ]
        for side in (True, False)
    )
    scores = {(pair.parent, pair.child): pair.scores for pair in pairs}
    is_good = np.arange(len(related) + len(unrelated)) < len(related)

    def auc(measure: str) -> float:
        return roc_auc(np.array([scores[p][measure] for p in related + unrelated], float), is_good)

    return Judgement(
        votes=len(votes),
        assessors=len({vote.assessor for vote in votes}),
        agreement=score_of(pairwise_agreement(list(verdicts.values()))),
        alpha=score_of(krippendorff_alpha(list(verdicts.values()))),
        related=related,
        unrelated=unrelated,
        auc={measure: score_of(auc(measure)) for measure in EDGE_MEASURES},
    )
