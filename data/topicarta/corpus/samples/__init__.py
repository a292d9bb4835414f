"""The demo's collection: real texts that come with our dependencies, so nothing is downloaded."""

from topicarta.corpus.samples.collection import sample_sources

__all__ = ["sample_sources"]
