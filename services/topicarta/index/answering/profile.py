"""One topic in depth."""

from topicarta.arrays import top
from topicarta.index.answers import Term, Topic, TopicView, TopicWeight
from topicarta.index.generation import Generation

_RELATED = 5
_LEAST_OVERLAP = 0.05


def profile(topic: Topic, generation: Generation) -> TopicView:
    placement, spell = generation.placement, generation.postings.vocabulary.spelling
    wording, own = placement.wording, placement.column(topic.id)
    rows = (each[own].tolist() for each in (wording.terms, wording.probabilities, wording.lifts))
    terms = [Term(spell(term), p, lift) for term, p, lift in zip(*rows, strict=True) if p > 0]

    peers = [each.id for each in placement.levels[topic.level] if each.id != topic.id]
    overlaps = wording.overlaps(own, list(map(placement.column, peers)))
    best = top(overlaps * (overlaps >= _LEAST_OVERLAP), _RELATED).tolist()
    related = [TopicWeight(peers[place], round(float(overlaps[place]), 4)) for place in best]
    return TopicView(**vars(topic), terms=tuple(terms), related=tuple(related))
