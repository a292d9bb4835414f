"""The prose in the docstrings of some of SciPy's functions."""

import importlib
import inspect
import re
from collections import Counter
from collections.abc import Iterator

from topicarta.corpus.formats.wikitext import GAP
from topicarta.corpus.samples.prose import headline, sentences, whole_sentences

_SUBJECTS = {
    "scipy.stats": "Statistics",
    "scipy.signal": "Signal processing",
    "scipy.linalg": "Linear algebra",
    "scipy.optimize": "Optimization",
}
_MIN_WORDS = 50
_MAX_PER_MODULE = 60
_SECTION = re.compile(r"^(\w[\w ]*)\n-{3,}$", re.M)
_CITATION = re.compile(r"(?:,? ?\[\w+\]_)+")
_FORMULA = re.compile(r":math:`([^`]*)`")
_CODE = re.compile(r"(?::[\w:]+:)?`+[~.]*([^`<]*?)(?:\s*<[^`>]*>)?`+_*")
# Indented blocks, lists, tables, directives, examples and notes on the library's workings.
_NOT_PROSE = re.compile(r"^(?:\s|[-*+=|] |\.\. |>>>|\d\. |===)|Array API|np\.matrix", re.M)


def docstring_records() -> Iterator[dict[str, object]]:
    """Yield the functions of each module about which most is written."""
    for module, subject in _SUBJECTS.items():
        written = {name: inspect.getdoc(function) or "" for name, function in _functions(module)}
        docs = {name: _paragraphs(docstring) for name, docstring in written.items()}
        # A paragraph that many functions share says nothing about any of them.
        uses = Counter(paragraph for doc in docs.values() for paragraph in doc)
        own = {name: [part for part in doc if uses[part] <= 2] for name, doc in docs.items()}
        sizes = Counter({name: len(" ".join(doc).split()) for name, doc in own.items()})
        for name, size in sizes.most_common(_MAX_PER_MODULE):
            summary = _paragraphs(written[name].partition("\n\n")[0])
            if size >= _MIN_WORDS and summary:
                yield {
                    "id": f"{module}.{name}",
                    "title": f"{name}: {headline(sentences(summary[0])[0])}",
                    "text": own[name],
                    "tags": [subject],
                    "author": "The SciPy community",
                    "url": f"https://docs.scipy.org/doc/scipy/reference/generated/{module}.{name}.html",
                }


def _functions(module_name: str) -> Iterator[tuple[str, object]]:
    """Yield a module's public functions, each under its own name and not its aliases."""
    module = importlib.import_module(module_name)
    for name in sorted(module.__all__):
        if inspect.isfunction(function := vars(module).get(name)) and function.__name__ == name:
            yield name, function


def _paragraphs(docstring: str) -> list[str]:
    """Return the description and the notes."""
    description, *rest = _SECTION.split(docstring)
    notes = dict(zip(rest[::2], rest[1::2], strict=True)).get("Notes", "")
    blocks = (block.strip("\n") for block in re.split(r"\n\s*\n", f"{description}\n\n{notes}"))
    plain = (whole_sentences(_plain(block)) for block in blocks if not _NOT_PROSE.search(block))
    return [paragraph for paragraph in plain if paragraph[:1].isupper()]


def _plain(block: str) -> str:
    # A citation that a sentence needs, as in "see [1]_", leaves a gap; others just go.
    text = re.sub(
        r"(?i)(?:\b(?:in|of|see|by|from|to|on|and|example),?\s+|^|(?<=\. ))\[\w+\]_", GAP, block
    )
    text = _FORMULA.sub(lambda match: match[1] if match[1].isalnum() else GAP, text)
    text = _CODE.sub(r"\1", _CITATION.sub("", text))
    return re.sub(r"[`\\]", GAP, re.sub(r"\*+(\w[^*]*)\*+", r"\1", text))
