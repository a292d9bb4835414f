"""From documents that come as counted tokens to entries. Tokens are never changed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from topicarta.corpus.document import TAGS, WORDS
from topicarta.corpus.entries import Entry
from topicarta.corpus.report import Report, Skip, counted
from topicarta.corpus.values import as_line, clean
from topicarta.errors import InputError

# In order of preference.
_WORD_NAMES = (
    *("words", "word", "text", "lemmatized", "lemmas", "lemma", "tokens", "token"),
    *("unigram", "unigrams", "body", "content"),
)
_TAG_NAMES = ("tags", "tag", "keywords", "keyword")


def modality_name(namespace: str) -> str:
    """Drop the customary "@". The default namespace holds the words."""
    name = namespace.removeprefix("@")
    return WORDS if name in ("", "default_class") else name


def is_tags(modality: str) -> bool:
    return modality.casefold() in _TAG_NAMES


class Tokens:
    """One document's tokens, under the file's own names for the modalities."""

    __slots__ = ("_written", "bags", "id")

    def __init__(self, id: str, *, in_order: bool = True) -> None:
        self.id = id
        self.bags: dict[str, dict[str, float]] = {}
        self._written: dict[str, list[str]] | None = defaultdict(list) if in_order else None

    def add(self, modality: str, token: str, count: float) -> None:
        if not count:
            return
        bag = self.bags.setdefault(modality, {})
        bag[token] = bag[token] + count if token in bag else count
        if self._written is not None:
            self._written[modality].append(token)

    def text(self, modality: str) -> str:
        """Give running text as it was written, and counted tokens from the most frequent down."""
        bag = self.bags.get(modality, {})
        tokens = (self._written or {}).get(modality, [])
        if not tokens or len(tokens) != sum(bag.values()):
            tokens = sorted(bag, key=bag.__getitem__, reverse=True)
        return clean(" ".join(tokens))


BagRecord = tuple[str, Tokens | InputError]
"""A place such as "line 12", with the document found there or the reason why there is none."""


def bag_entries(name: str, records: Iterable[BagRecord], report: Report) -> list[Entry]:
    """Read the documents of the file called `name`, reporting those that are no use."""
    documents: list[Tokens] = []
    sizes: dict[str, float] = defaultdict(float)
    for place, document in records:
        if isinstance(document, InputError):
            report.skipped.append(Skip(f"{name}, {place}", str(document)))
        elif not document.bags:
            report.skipped.append(Skip(f"{name}, {place}", "no tokens after the document's name"))
        else:
            documents.append(document)
            for modality, bag in document.bags.items():
                sizes[modality] += sum(bag.values())
    roles = _roles(sizes)
    report.taken |= {(role, modality): None for modality, role in roles.items()}
    words = next(iter(roles), WORDS)
    entries = [_entry(number, each, words, roles) for number, each in enumerate(documents, 1)]
    if wordless := [entry.id or entry.number for entry in entries if not entry.bags[WORDS]]:
        where = "the default namespace" if words == WORDS else f'"{words}"'
        report.notices.append(
            f"{name}: {counted(len(wordless), 'document')} with no words in {where}, "
            f'such as "{wordless[0]}"; all are kept'
        )
        if words == WORDS and 2 * len(wordless) > len(entries):
            stray = next(entry for entry in entries if entry.bags[WORDS])
            report.notices.append(
                f'{name}: "{stray.id}" is followed by "{stray.text[:40]}" outside any namespace; '
                "if that is a comment or part of the name, remove it or write its spaces as _"
            )
    return entries


def merged_bags(entries: Iterable[Entry]) -> dict[str, dict[str, float]]:
    """Add up the bags of several documents."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        for modality, bag in entry.bags.items():
            totals[modality].update(bag)
    return {modality: dict(total) for modality, total in totals.items()}


def _roles(sizes: Mapping[str, float]) -> dict[str, str]:
    """Say what each of a file's modalities is read as, starting with the words."""

    def rank(modality: str) -> tuple[bool, int, bool, float]:
        name = modality.casefold()
        preference = _WORD_NAMES.index(name) if name in _WORD_NAMES else len(_WORD_NAMES)
        return modality != WORDS, preference, is_tags(name), -sizes[modality]

    roles = {name: TAGS if is_tags(name) else name for name in sizes}
    if not roles:
        return {}
    words = min(sizes, key=rank)
    del roles[words]
    return {words: WORDS} | roles


def _entry(number: int, document: Tokens, words: str, roles: Mapping[str, str]) -> Entry:
    bags: dict[str, dict[str, float]] = {WORDS: {}}
    tags: list[str] = []
    for modality, bag in document.bags.items():
        if roles[modality] == TAGS:
            tags += bag
        else:
            bags[roles[modality]] = bag
    name, text = as_line(document.id), document.text(words)
    described = {modality.casefold(): modality for modality in document.bags if modality != words}
    authors = document.bags.get(described.get("author") or described.get("authors", ""), {})
    return Entry(
        id=name,
        number=number,
        # A bare number says less about a document than its first words do.
        title=document.text(described.get("title", ""))
        or (name if any(map(str.isalpha, name)) or not text else ""),
        text=text,
        tags=tuple(dict.fromkeys(tags)),
        author=as_line(list(authors)),
        bags=bags,
    )
