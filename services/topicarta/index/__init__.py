"""The Python interface: build an index, open it and ask it questions."""

from topicarta.index.explorer import Explorer
from topicarta.index.index import Index

__all__ = ["Explorer", "Index"]
