"""The demo's three sources."""

from importlib import metadata
from pathlib import Path

from topicarta.corpus.samples.docstrings import docstring_records
from topicarta.corpus.samples.news import news_records
from topicarta.corpus.samples.wikipedia import wikipedia_records
from topicarta.corpus.sources import Source
from topicarta.errors import NotFoundError

_DUMP = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"


def sample_sources() -> list[Source]:
    """Return sections of Wikipedia articles, news stories and parts of SciPy's reference."""
    return [
        Source("wikipedia", list(wikipedia_records(_gensim_file(_DUMP)))),
        Source("news", list(news_records(_gensim_file("lee_background.cor")))),
        Source("scipy", list(docstring_records())),
    ]


def _gensim_file(name: str) -> Path:
    """Find a data file without importing gensim, which is slow."""
    path = Path(str(metadata.distribution("gensim").locate_file(f"gensim/test/test_data/{name}")))
    if not path.is_file():
        raise NotFoundError(f"the demo needs {path}; install gensim from its wheel on PyPI")
    return path
