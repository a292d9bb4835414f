"""Makes the fixture of a format, once, when it is released: `python -m tests.support.released`."""

import shutil
import tempfile
from pathlib import Path

import msgspec

from tests.support.library import make_library
from topicarta.index import Index
from topicarta.index.disk import FORMAT

FIXTURES = Path(__file__).parents[1] / "fixtures"
KINDS = {"artm": {"topics": (4, 12)}, "hlta": {"model": "hlta"}}
SETTINGS = {"vocabulary_size": 200}


def contents(index):
    """What people would miss."""
    records = {
        "topics": index.topics(),
        "documents": list(index.documents()),
        "votes": index.votes(),
    }
    return msgspec.json.decode(msgspec.json.encode(records))


def make(folder):
    records = make_library(8)
    for number, record in enumerate(records):
        record["date"] = f"{2000 + number % 9}-03"
        record["text"] += " Black holes." * 4 * ("stars" in record["tags"])
    for kind, settings in KINDS.items():
        with Index.build({"library": records}, folder / kind, **SETTINGS, **settings) as index:
            index.rename(1, "Моё имя")
            if edges := [region.path for region in index.regions() if len(region.path) == 2]:
                index.vote(*edges[0], "desk", "parent")
            (folder / f"{kind}.json").write_bytes(msgspec.json.encode(contents(index)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
        shutil.make_archive(str(FIXTURES / f"format-{FORMAT}"), "zip", scratch)
