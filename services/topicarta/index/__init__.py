"""The Python interface: build an index, open it and ask it questions."""

from topicarta.index.index import Index

__all__ = ["Index"]
