"""The manual's pages, and the files that their examples name."""

import gzip
import re
from pathlib import Path

from tests.support.files import pdf
from tests.support.library import make_library, write_jsonl
from tests.support.vowpal import planted_tables, write_csv, write_vowpal

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


def read(*names):
    return "\n".join(PAGES[name].read_text(encoding="utf-8") for name in names)


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", read(name), re.DOTALL)


def write_files(folder):
    papers, others = make_library(10), make_library(1, seed=1)
    book = "\n\n".join(record["text"] for record in papers)
    texts = {f"papers/{number}.txt": record["text"] for number, record in enumerate(papers)}
    texts["books/book.txt"] = book
    texts["talk.srt"] = "1\n00:00:01,000 --> 00:00:04,000\nOwls hunt at night.\n"
    for name in ("papers", "books", "saved-hierarchy"):
        (folder / name).mkdir()
    for name, text in texts.items():
        (folder / name).write_text(text)
    for name in ("draft.pdf", "paper.pdf"):
        (folder / name).write_bytes(pdf("The probe is in orbit round the planet."))

    write_jsonl(folder / "notes.jsonl", papers)
    news = write_jsonl(folder / "news.jsonl", others)
    (folder / "news.jsonl.gz").write_bytes(gzip.compress(news.read_bytes()))
    for name, column in (("reports.csv", "text"), ("export.csv", "Story")):
        (folder / name).write_text("\n".join([column, *(record["text"] for record in others)]))

    write_vowpal(folder / "docs.vw", papers)
    for level, phi in enumerate(planted_tables()):
        for parent in (folder, folder / "saved-hierarchy"):
            write_csv(parent / f"phi{level}.csv", phi)
